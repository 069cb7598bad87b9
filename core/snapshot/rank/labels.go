package rank

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"holdfast/core/text"
)

// This file reads the labels of options: the 2 in "2. Use Redis", and the B in "go with B".

// A token is a letter or small number that stands alone, with the text on its two sides.
// The text before it is in lower case.
type token struct{ before, label, after string }

var numerals = strings.NewReplacer("案一", "案1", "案二", "案2", "案三", "案3", "案四", "案4")

func tokens(s string) iter.Seq[token] {
	if len(s) != utf8.RuneCountInString(s) {
		s = numerals.Replace(norm.NFKC.String(s)) // also reads ２ and ② as 2
	}
	return func(yield func(token) bool) {
		for start := 0; start < len(s); start++ {
			end := start
			for end < len(s) && text.IsWordByte(s[end]) {
				end++
			}
			word, after := s[start:end], s[end:]
			if isLabel(word) && !joins(after) && !joinsBackwards(s[:start]) {
				before := strings.ToLower(strings.TrimRight(s[:start], " (#"))
				if !yield(token{before, word, after}) {
					return
				}
			}
			start = end
		}
	}
}

// isLabel reports a letter from A to H, or a number of one or two digits.
func isLabel(word string) bool {
	if len(word) == 1 && strings.ContainsAny(word, "abcdefghABCDEFGH") {
		return true
	}
	return word != "" && len(word) <= 2 && strings.Trim(word, "0123456789") == ""
}

// joins reports a mark that makes a longer word, as in 1.5, e-mail and C#.
func joins(next string) bool {
	if len(next) > 1 && strings.Contains(".'-_/", next[:1]) {
		return text.IsWordByte(next[1])
	}
	return strings.HasPrefix(next, "#") && len(next) != 2 || strings.HasPrefix(next, "++")
}

// joinsBackwards is joins for the text before a word.
func joinsBackwards(before string) bool {
	last := len(before) - 1
	return last >= 1 && joins(string([]byte{before[last], before[last-1]}))
}

func (t token) follows(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		rest, found := strings.CutSuffix(t.before, word)
		return found && (rest == "" || !text.IsWordByte(rest[len(rest)-1]) || !text.IsWordByte(word[0]))
	})
}

// counts reports a number or an "a" that belongs to the word after it, as in "2 spaces" and "3回".
func (t token) counts() bool {
	next := strings.ToLower(strings.TrimLeft(t.after, " "))
	first, _ := utf8.DecodeRuneInString(next)
	return (t.label[0] <= '9' || t.mayBeArticle() && first < utf8.RuneSelf) && unicode.IsLetter(first) &&
		!slices.ContainsFunc(afterLabels, func(word string) bool { return strings.HasPrefix(next+" ", word) })
}

// mayBeArticle is false for a capital A inside a sentence.
func (t token) mayBeArticle() bool { return t.label == "a" || t.label == "A" && t.before == "" }

// labelRange matches the 1-3 in "fix 1-3".
var labelRange = text.Pattern(
	`(?i)^(?:[a-z' ,]{0,30}\b(?:do|fix|address|apply|implement|take) )?#?([1-8]) ?[-–〜] ?#?([2-9])(?:$|[^\w.])`)

// namedLabels gives the labels that an answer opens with or names.
// In a very short one, any number or capital is a label.
func namedLabels(answer string) (labels []string) {
	short := text.Units(answer) <= terseAnswer
	for t := range tokens(answer) {
		isListed := labels != nil && t.follows(joiningWords)
		likely := t.before == "" || t.follows(choosingWords) || isListed || short && t.label[0] < 'a'
		if t.follows(optionWords) || likely && !t.counts() {
			labels = append(labels, strings.ToLower(t.label))
		}
	}
	if bounds := labelRange().FindStringSubmatch(answer); bounds != nil {
		for digit := bounds[1][0]; digit <= bounds[2][0]; digit++ {
			labels = append(labels, string(digit))
		}
	}
	lower := text.LowerASCII(answer)
	for i, words := range ordinals {
		isNamed := slices.ContainsFunc(words[1:], func(word string) bool { return strings.Contains(lower, word) })
		if isNamed || strings.TrimRight(lower, ".!") == words[0] {
			labels = append(labels, string(rune('1'+i)), string(rune('a'+i)))
		}
	}
	return labels
}

// labelEnds follow the label that starts an option.
var labelEnds = []string{".", ")", ":", "、", "案", " - ", " – ", " — ", " | ", " ("}

// optionLabels reads the start of a sentence. "1. Option B: …" is named b and numbered 1.
func optionLabels(sentence string) (named, numbered string) {
	for t := range tokens(sentence[:min(len(sentence), 40)]) {
		rest := strings.TrimLeft(t.before, "0123456789.、) ")
		isNext := func(mark string) bool { return strings.HasPrefix(t.after, mark) }
		switch {
		case slices.Contains(optionWords, rest):
			return strings.ToLower(t.label), numbered
		case t.before == "" && slices.ContainsFunc(labelEnds, isNext):
			numbered = strings.ToLower(t.label)
		}
	}
	return "", numbered
}
