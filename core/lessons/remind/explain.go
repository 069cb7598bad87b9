package remind

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/conversation/redact"
)

// evidence is a run of bytes in the query that a lesson has too, and how much it counted.
type evidence struct {
	start, end int
	weight     float64
}

// evidenceIn joins the words of a passage that the document has into phrases.
func (sc *scorer) evidenceIn(words []word) []evidence {
	var phrases []evidence
	lastFound := -1
	for i := range words {
		w := &words[i]
		if sc.strength[w.id] == 0 {
			continue
		}
		weight := w.weight*sc.strength[w.id] + sc.bestName(w).weight
		followsLast := len(phrases) > 0 && lastFound == i-1
		if followsLast && (sc.continuesRun(*w) || w.group == words[i-1].group) {
			last := &phrases[len(phrases)-1]
			*last = evidence{min(last.start, w.Start), w.End, last.weight + weight}
		} else {
			phrases = append(phrases, evidence{w.Start, w.End, weight})
		}
		lastFound = i
	}
	return phrases
}

// phrases returns the parts of the query s that counted most, the strongest first.
func (h hit) phrases(s string) []string {
	const maxPhrases, maxPhraseUnits, minShareOfStrongest = 4, 50, 0.25
	slices.SortStableFunc(h.evidence, func(a, b evidence) int { return cmp.Compare(b.weight, a.weight) })
	var phrases []string
	for _, e := range h.evidence {
		if len(phrases) == maxPhrases || e.weight < minShareOfStrongest*h.evidence[0].weight {
			break
		}
		unquoted := strings.NewReplacer("`", "", `"`, "").Replace(s[withPrefix(s, e.start):e.end])
		phrase := redact.Excerpt(unquoted, maxPhraseUnits)
		if !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

// withPrefix moves start back over the dashes of a flag, or the dot or slash that starts a path.
func withPrefix(s string, start int) int {
	before := strings.TrimRight(s[:start], "-./")
	if before == "" || strings.HasSuffix(before, " ") {
		return len(before)
	}
	return start
}
