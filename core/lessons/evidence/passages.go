package evidence

// This file finds what the user typed in one session, and weighs it by where it stands and how it is worded.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/snapshot/rank"
	"holdfast/core/text"
)

const (
	passageUnits   = 190 // a longer message is split, between sentences
	passagesOfEach = 3   // the most that one message gives
	shortUnits     = 70  // a shorter correction means little without what it corrected
	contextUnits   = 90
)

// A Passage is a message of the user, or some neighbouring sentences of a long one.
type Passage struct {
	Place
	Text    string
	Context string `json:",omitempty"` // what it answered or corrected
	Name    string `json:",omitempty"` // the first address, port or variable in it
	Weight  float64
}

// A moment is what came just before a message.
type moment struct {
	work        *conversation.Event // the latest reply or call
	interrupted bool
}

func passagesOf(events conversation.Events, driver transcript.Driver) (found []Passage) {
	var before moment
	prompts := 0
	for _, e := range events {
		switch {
		case e.IsWork():
			before = moment{work: e}
		case e.Via == transcript.Interruption:
			before.interrupted = true
		case e.Speaker == conversation.User && e.Option.IsEmpty(): // Claude wrote the words of an option.
			prompts++
			found = append(found, before.passages(e)...)
			before.interrupted = false
		}
	}
	// A script gives a prompt or two. A longer run through the SDK is a person in another front end.
	const scriptPrompts = 2
	if driver == transcript.Script && prompts <= scriptPrompts {
		return nil
	}
	return found
}

// passages returns the best parts of a message.
func (m moment) passages(e *conversation.Event) []Passage {
	var parts []Passage
	weight, context := m.occasion(e)
	sentences := e.Sentences()
	for _, group := range ownWords(sentences) {
		var quoted []string
		wording, isCorrection := -1.0, weight >= correction
		for _, s := range group {
			quoted = append(quoted, s.Text.Quote())
			cues := rank.WordingOf(s.Text.String())
			// The strongest sentence counts in full, and another adds a little.
			own := wordingWeight(s, cues)
			wording = max(wording, own) + max(0, min(wording, own))/3
			isCorrection = isCorrection || cues.Objection
		}
		part := Passage{Place: placeOf(e), Text: strings.Join(quoted, " "), Weight: weight + wording}
		part.Name = strings.TrimRight(setupName().FindString(part.Text), " `=,")
		// Rules are seldom in a long message, which is mostly a plan or a paste.
		part.Weight -= min(float64(len(sentences)-1)/20, 1.5)
		part.Weight -= float64(text.Units(part.Text)) / (2 * passageUnits) // It takes room from others.
		// A few words, such as "go ahead", hold a rule only if they say so. Bytes are fairer to Japanese than units.
		const fewBytes = 24
		if len(part.Text) < fewBytes && wording <= 0 {
			part.Weight -= 2
		}
		isShort := text.Units(e.Text.String()) < shortUnits
		if isShort && isCorrection || e.Via == transcript.Answer || e.Via == transcript.Rejection {
			part.Context = context
		}
		if group[0] != sentences[0] {
			part.Text = text.Ellipsis + " " + part.Text
		}
		if group[len(group)-1] != sentences[len(sentences)-1] {
			part.Text += " " + text.Ellipsis
		}
		parts = append(parts, part)
	}
	slices.SortStableFunc(parts, func(a, b Passage) int { return cmp.Compare(b.Weight, a.Weight) })
	parts = parts[:min(len(parts), passagesOfEach)]
	for i := range parts {
		parts[i].Weight -= 0.4 * float64(i) // The first part already leads a reader to the message.
	}
	return parts
}

// correction is the least weight of an occasion on which the user stepped in.
const correction = 1.0

// occasion weighs the moment at which a message was typed, and says what it responded to.
func (m moment) occasion(e *conversation.Event) (weight float64, context string) {
	switch {
	case e.Via == transcript.Answer:
		return 0.3, "answering “" + e.About.Excerpt(contextUnits) + "”"
	case e.Via == transcript.Command:
		return -1, ""
	case m.work == nil:
		return 0.3, ""
	case e.Via == transcript.Rejection && m.work.Call != nil && m.work.Call.Action == transcript.ProposePlan:
		return correction, "refusing a plan"
	case e.Via == transcript.Rejection, m.work.Result != nil && m.work.Result.Status == transcript.NotRun:
		return 1.6, "refusing " + describe(m.work)
	case m.interrupted:
		return 1.3, "interrupting " + describe(m.work)
	case e.Via == transcript.MidTurn:
		return correction, "during " + describe(m.work)
	}
	return 0.3, "after " + describe(m.work)
}

func describe(work *conversation.Event) string {
	if work.Call == nil {
		return "Claude's “" + work.Text.Excerpt(contextUnits) + "”"
	}
	return strings.TrimSuffix(work.Call.Tool+" `"+call(work, contextUnits)+"`", " ``")
}

var lastLines = text.Pattern(` 2>&1( \| (tail|head) [-n \d]+)?$`)

// call is the start of a call's command, or its file's name. It leaves out the folder that it ran in,
// and a final "2>&1 | tail".
func call(e *conversation.Event, limit int) string {
	target := strings.TrimPrefix(e.Call.Target.Excerpt(comparedUnits), "cd "+e.Call.Dir+" && ")
	if e.Call.Action != transcript.Shell && strings.HasPrefix(target, "/") {
		target = path.Base(target)
	}
	return text.Clip(lastLines().ReplaceAllString(relative(e, target), ""), limit)
}

// relative shortens the paths below the folder that a call ran in, which also makes them alike in all worktrees.
func relative(e *conversation.Event, s string) string {
	if len(e.Call.Dir) <= len("/") {
		return s
	}
	return strings.ReplaceAll(s, e.Call.Dir+"/", "")
}

var (
	// setupName matches an address, a port, a variable or a path in the home folder.
	setupName = text.Pattern(`\b\d+\.\d+\.\d+\.\d+\b|[a-z]:\d{4,5}\b|\b[A-Z]+_[A-Z_]+($|[^.\w])|~/[\w.]+`)
	// oneOff matches a link to an issue or a run, or its number.
	oneOff = text.Pattern(`https?://\S+/\d+|#\d+`)
)

func wordingWeight(s *conversation.Sentence, cues rank.Wording) (weight float64) {
	add := func(holds bool, more float64) {
		if holds {
			weight += more
		}
	}
	add(cues.Rule, 1.6)
	add(cues.Preference, 0.5)
	add(cues.Objection, 0.4)
	add(cues.Negation, 0.4)
	add(cues.Negation && cues.Preference && !cues.Rule, 0.8) // "should not" is as firm as "never"
	add(setupName().MatchString(s.Text.String()), 1)
	add(oneOff().MatchString(s.Text.String()), -0.8)
	add(s.IsQuestion(), -0.5)
	return weight
}

// ownWords groups neighbouring sentences into passages. It leaves out what was pasted or quoted.
func ownWords(sentences []*conversation.Sentence) (groups [][]*conversation.Sentence) {
	// In a short message, a line that looks like code is more often an address or a command than a log.
	const fewSentences = 3
	room := 0
	for _, s := range sentences {
		isWriting := s.Form == conversation.Prose || s.Form == conversation.ListItem
		if s.Pasted || !isWriting || !s.IsProse && len(sentences) > fewSentences {
			room = 0
			continue
		}
		size := text.Units(s.Text.String())
		if size >= room {
			groups = append(groups, nil)
			room = passageUnits
		}
		room -= size
		groups[len(groups)-1] = append(groups[len(groups)-1], s)
	}
	return groups
}
