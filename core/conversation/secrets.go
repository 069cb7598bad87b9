package conversation

// This file learns a session's secrets. A secret has its name beside it only once, if at all: Claude, a tool or a
// note may repeat the bare value, and an answer has the name only in its question.

import (
	"net/url"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
	"holdfast/core/text"
)

// Secrets are the values that are masked wherever a session repeats them. A nil *Secrets knows none, and still
// masks what a text itself shows to be a secret.
type Secrets struct {
	values []string      // sorted
	index  *text.Phrases // of their first bytes, which all the hashes in a dump may share
	prints []Fingerprint // of the values that only the session's marks named
	shown  bool          // nothing is masked
}

// Join returns the secrets of several sessions, for a text that may quote any of them.
func Join(all ...*Secrets) *Secrets {
	var values []string
	var prints []Fingerprint
	for _, secrets := range all {
		if secrets != nil {
			values = append(values, secrets.values...)
			prints = append(prints, secrets.prints...)
		}
	}
	joined := newSecrets(values)
	joined.prints = prints
	return joined
}

func newSecrets(values []string) *Secrets {
	slices.Sort(values)
	s := &Secrets{values: slices.Compact(values)}
	if len(values) > 0 {
		var starts []string
		for _, value := range s.values {
			starts = append(starts, value[:min(len(value), 3)])
		}
		s.index = text.NewPhrases(slices.Compact(starts))
	}
	return s
}

// Mask makes a Text of a string that came from the session, or that may quote it.
func (s *Secrets) Mask(raw string) Text { return s.maskWith(nil, raw) }

// AreIn reports whether a text repeats one of the secrets.
func (s *Secrets) AreIn(raw string) bool { return s.find(text.Clean(raw)) != nil }

// MaskIn is Mask for a text that belongs to an event, such as the output of a call.
func (s *Secrets) MaskIn(e *Event, raw string) Text { return s.maskWith(e.given, raw) }

// maskWith finds all secrets before it replaces any, since one may be a part of another.
func (s *Secrets) maskWith(given []string, raw string) Text {
	clean := text.Clean(raw)
	if s != nil && s.shown {
		return Text{clean}
	}
	spans := append(redact.Find(clean), s.find(clean)...)
	if given != nil {
		spans = append(spans, newSecrets(slices.Clone(given)).find(clean)...)
	}
	if len(spans) == 0 {
		return Text{clean}
	}
	return Text{redact.Mask(redact.Replace(clean, spans))}
}

// find returns the places of the known values in a text.
func (s *Secrets) find(clean string) (spans []redact.Span) {
	if s == nil {
		return nil
	}
	for _, fingerprint := range s.prints {
		spans = append(spans, fingerprint.find(clean)...)
	}
	if s.index == nil {
		return spans
	}
	s.index.Find(clean, func(_, at int) {
		// Each step skips the values that sort before the text, and ends when the next value starts otherwise.
		values := s.values
		for end := at + 1; end <= len(clean); end++ {
			first, _ := slices.BinarySearch(values, clean[at:end])
			if values = values[first:]; len(values) == 0 || !strings.HasPrefix(values[0], clean[at:end]) {
				return
			}
			for end < len(clean) && end-at < len(values[0]) && clean[end] == values[0][end-at] {
				end++
			}
			if span := (redact.Span{Start: at, End: end}); end-at == len(values[0]) && redact.IsRepetition(clean, span) {
				spans = append(spans, span)
			}
		}
	})
	return spans
}

// A finding is the secrets that the texts of one event show by themselves.
type finding []string

// learn notes the secrets in a text. What it returns is final only if the event has no secret of any kind.
func (f *finding) learn(raw string) Text {
	if raw == "" {
		return Text{}
	}
	clean := text.Clean(raw)
	for _, span := range redact.Find(clean) {
		*f = append(*f, clean[span.Start:span.End])
	}
	return Text{clean}
}

// attached returns the secrets in the credentials files that were shown to the model without a call.
func attached(t *transcript.Transcript) (found finding) {
	for _, file := range t.Attached {
		if file.Path == "" || redact.Reveals(file.Path) {
			found = append(found, redact.Printed(file.Path, text.Clean(file.Text))...)
		}
	}
	return found
}

// SecretsIn returns the secrets that a text names, for one that belongs to a session but is not in its transcript yet.
func SecretsIn(raw string) *Secrets { return collectSecrets(nil, nil, nil, raw) }

// collectSecrets keeps the values that can be nothing but a secret. A plain word is masked only where it was given.
func collectSecrets(known *Secrets, events Events, findings []finding, title string) *Secrets {
	var inTitle finding
	inTitle.learn(title)
	values := []string(inTitle)
	for _, e := range events {
		values = append(values, e.given...)
	}
	for _, found := range findings {
		values = append(values, found...)
	}
	values = slices.DeleteFunc(values, func(value string) bool { return !redact.Repeatable(value) })
	for _, value := range values {
		values = append(values, url.QueryEscape(value)) // as Claude writes it in a connection string
	}
	return Join(known, &Secrets{values: values})
}

// finalMask returns the mask for an event once all secrets are known, or nil if its texts need none.
func (s *Secrets) finalMask(e *Event, found finding) func(string) Text {
	switch {
	case found != nil || e.given != nil:
		return func(raw string) Text { return s.MaskIn(e, raw) }
	case s.index != nil || s.prints != nil:
		return func(raw string) Text {
			clean := text.Clean(raw)
			return Text{redact.Replace(clean, s.find(clean))}
		}
	}
	return nil
}

// A question is the two messages before a prompt, either of which it may answer.
type question struct{ last, earlier string }

// questionsOf maps the index of each of the user's prompts to what it may answer.
func questionsOf(events []*transcript.Event) map[int]question {
	questions := map[int]question{}
	var said question
	for i, e := range events {
		switch {
		case e.Sidechain:
		case e.Via == transcript.Answer:
			questions[i] = question{last: e.About}
		case e.Kind == transcript.Reply:
			said = question{e.Text, said.last}
		case e.Kind == transcript.Prompt || e.Kind == transcript.Automated:
			questions[i] = said
			said = question{e.Text, said.last}
		}
	}
	return questions
}

// givenIn returns the secrets that the event's own texts do not show: an answer, and what a call was given or printed.
func givenIn(e *transcript.Event, asked question, toolText func(transcript.Place) string) (secrets []string) {
	switch {
	case e.Kind == transcript.Prompt || e.Kind == transcript.Automated:
		return redact.Given(text.Clean(e.Text), asked.last, asked.earlier)
	case e.Call == nil:
		return nil
	case e.Kind == transcript.Aside: // a command after "!"
		return redact.Printed(e.Call.Target, text.Clean(e.Output))
	case toolText == nil:
		return nil
	}

	call := e.Call.Target
	switch name := transcript.ShortName(e.Call.Tool); {
	case name != e.Call.Tool:
		// The name of an MCP tool says what it does, and any of its arguments may be a secret.
		call = name + " " + call
		secrets = redact.Printed("", text.Clean(e.Call.Arguments))
	case name == "Grep":
		call = "grep " + strings.ReplaceAll(e.Call.Arguments, "\n", " ") // Target has the pattern, but not the file.
	case e.Call.Arguments != "": // what an agent was told
		secrets = redact.Printed("", text.Clean(e.Call.Arguments))
	}
	if redact.Reveals(call) {
		secrets = append(secrets, redact.Printed(call, text.Clean(toolText(e.Place())))...)
	}
	return secrets
}

// shareAnswersWithCalls masks an answer in the result of the call that asked for it, which repeats it.
func shareAnswersWithCalls(events Events) {
	byLine := map[int][]string{}
	for _, e := range events {
		if e.Via == transcript.Answer || e.Via == transcript.Rejection {
			byLine[e.Line] = append(byLine[e.Line], e.given...)
		}
	}
	for _, e := range events {
		if e.Kind == transcript.ToolCall && e.Result != nil {
			e.given = append(e.given, byLine[e.Result.Line]...)
		}
	}
}
