package decode

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
	"holdfast/core/sys/parallel"
)

// This file masks the user's secrets where they have no name beside them: in the answer to a question that asked for
// one, and wherever Claude or a tool repeats one. Only the reader sees enough of the session to know what they are.

// minRepeated is the length from which a secret is masked everywhere. A shorter one, such as a PIN, is too likely to
// be part of other text.
const minRepeated = 6

// addNamedSecrets notes the secrets that a prompt gives with their names, as in "the password is ...".
func (d *decoder) addNamedSecrets(prompt string) {
	for _, secret := range redact.Distinctive(prompt) {
		d.add(entry{role: namedSecret, event: &transcript.Event{Text: secret}})
	}
}

// A dialogue remembers the last things that were said, since a message may answer any of them.
type dialogue struct{ earlier, last string }

// An exchange is something that the user said, and the two messages before it.
type exchange struct {
	answer            *transcript.Event
	question, earlier string
}

// add returns the exchange that an event ends, if the user said it. It must see the events in order.
func (d *dialogue) add(e *transcript.Event) (exchange, bool) {
	if e.Sidechain || e.Kind != transcript.Prompt && e.Kind != transcript.Reply {
		return exchange{}, false
	}
	if e.Via == transcript.Answer {
		return exchange{answer: e, question: e.About}, true
	}
	ended := exchange{answer: e, question: d.last, earlier: d.earlier}
	d.earlier = d.last
	d.last = e.Text
	return ended, e.Kind == transcript.Prompt
}

// secrets returns the secrets that the user gave as an answer.
func (x exchange) secrets() []string { return redact.Given(x.answer.Text, x.question, x.earlier) }

// maskSecrets masks the named secrets, and those that the user gave as answers, in a whole transcript.
func maskSecrets(t *transcript.Transcript, secrets []string) {
	var said dialogue
	var exchanges []exchange
	for i := range t.Events {
		if x, ended := said.add(&t.Events[i]); ended {
			exchanges = append(exchanges, x)
		}
	}
	given := make([][]string, len(exchanges))
	parallel.Must(len(exchanges), func(i int) { given[i] = exchanges[i].secrets() })
	for i, x := range exchanges {
		if given[i] != nil {
			maskText(x.answer, newMasker(given[i], 0))
			secrets = append(secrets, given[i]...)
		}
	}
	masker := newMasker(secrets, minRepeated)
	Mask(t.Events, masker)
	t.MaskTitle(masker)
}

// Mask applies an event's Masker, which may be nil, to other events, such as those of the subagent that it ran.
func Mask(events []transcript.Event, masker *transcript.Masker) {
	if masker == nil {
		return
	}
	for i := range events {
		maskEvent(&events[i], masker)
	}
}

// newMasker masks the secrets that have at least minLength bytes, and any secret where the result of AskUserQuestion
// quotes it.
func newMasker(secrets []string, minLength int) *transcript.Masker {
	if secrets == nil {
		return nil
	}
	// The longest goes first, because one secret may begin with another.
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, secret := range slices.Compact(secrets) {
		if len(secret) >= minLength {
			pairs = append(pairs, secret, redact.Masked)
		} else {
			pairs = append(pairs, `"="`+secret+`"`, `"="`+redact.Masked+`"`)
		}
	}
	return transcript.NewMasker(pairs...)
}

// maskEvent copies the call and the result before it changes them, because the reader's entries share them.
func maskEvent(e *transcript.Event, masker *transcript.Masker) {
	maskText(e, masker)
	e.About = masker.Replace(e.About)
	e.Option = masker.Replace(e.Option)
	e.Output = masker.Replace(e.Output)
	if e.Call != nil {
		call := *e.Call
		call.Target = masker.Replace(call.Target)
		call.Body = masker.Replace(call.Body)
		call.Purpose = masker.Replace(call.Purpose)
		call.Tasks = maskTasks(call.Tasks, masker)
		e.Call = &call
		e.Masker = masker
	}
	if e.Result != nil {
		result := *e.Result
		result.Failure = masker.Replace(result.Failure)
		result.Commit = masker.Replace(result.Commit)
		result.Tasks = maskTasks(result.Tasks, masker)
		e.Result = &result
	}
}

func maskTasks(tasks []transcript.Task, masker *transcript.Masker) []transcript.Task {
	tasks = slices.Clone(tasks)
	for i := range tasks {
		tasks[i].Subject = masker.Replace(tasks[i].Subject)
	}
	return tasks
}

// maskText masks an event's text, and moves its pasted spans to match.
func maskText(e *transcript.Event, masker *transcript.Masker) {
	var out strings.Builder
	var pasted []transcript.Span
	copied := 0
	for _, span := range e.Pasted {
		out.WriteString(masker.Replace(e.Text[copied:span.Start]))
		start := out.Len()
		out.WriteString(masker.Replace(e.Text[span.Start:span.End]))
		pasted = append(pasted, transcript.Span{Start: start, End: out.Len()})
		copied = span.End
	}
	e.Text = out.String() + masker.Replace(e.Text[copied:])
	e.Pasted = pasted
}
