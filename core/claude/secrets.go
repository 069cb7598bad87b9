package claude

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/redact"
	"holdfast/core/transcript"
)

// This file masks the user's secrets where they have no name beside them: in the answer to a question that asked for
// one, and wherever Claude or a tool repeats one. Only the reader sees enough of the session to know what they are.

// minRepeated is the length from which a secret is masked everywhere. A shorter one, such as a PIN, is too likely to
// be part of other text.
const minRepeated = 6

// addNamedSecrets notes the secrets that a prompt gives with their names, as in "the password is ...".
func (d *Decoder) addNamedSecrets(prompt string) {
	for _, secret := range redact.Distinctive(prompt) {
		d.add(entry{role: namedSecret, event: &transcript.Event{Text: secret}})
	}
}

// maskSecrets masks in all events the known secrets, and those that the user gave as answers.
func maskSecrets(events []transcript.Event, secrets []string) {
	lastReply := ""
	for i := range events {
		e := &events[i]
		if e.Kind == transcript.Reply && !e.Sidechain {
			lastReply = e.Text
		}
		if e.Speaker() != transcript.User {
			continue
		}
		question := lastReply
		if e.Via == transcript.Answer {
			question = e.About
		}
		if given := maskedParts(e.Text, redact.Answer(question, e.Text)); given != nil {
			maskText(e, newMasker(given, 0))
			secrets = append(secrets, given...)
		}
	}
	if secrets != nil {
		Mask(events, newMasker(secrets, minRepeated))
	}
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

// maskedParts returns the parts of a text that its masked form hides.
func maskedParts(text, masked string) (parts []string) {
	if masked == text {
		return nil
	}
	kept := strings.Split(masked, redact.Masked)
	text = strings.TrimSuffix(strings.TrimPrefix(text, kept[0]), kept[len(kept)-1])
	for i := 1; i < len(kept)-1; i++ {
		if kept[i] != "" {
			var part string
			part, text, _ = strings.Cut(text, kept[i])
			parts = append(parts, part)
		}
	}
	return slices.DeleteFunc(append(parts, text), func(part string) bool { return part == "" })
}

// newMasker masks the secrets that have at least minLength bytes, and any secret where the result of AskUserQuestion
// quotes it.
func newMasker(secrets []string, minLength int) *transcript.Masker {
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
