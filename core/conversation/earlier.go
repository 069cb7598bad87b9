package conversation

import "holdfast/core/claude/transcript"

// Earlier reads the start of the transcript that c was made from. It takes over the events that c has masked
// already, so it costs little, and a secret that was named only later is masked too.
func (c *Conversation) Earlier(start *transcript.Transcript) *Conversation {
	events := make(Events, len(start.Events))
	answered := questionsOf(start.Events)
	onLine := 0 // how many events came before on the same line
	for i, raw := range start.Events {
		e := new(Event)
		events[i] = e
		onLine++
		if i == 0 || raw.Line != start.Events[i-1].Line {
			onLine = 0
		}
		if later := c.Everything.Range(raw.Line, raw.Line); onLine < len(later) && isUnchanged(raw, later[onLine]) {
			*e = *later[onLine]
			if e.Result != nil {
				e.Result = new(*e.Result) // assemble writes to it
			}
			continue
		}
		e.given = givenIn(raw, answered[i], nil)
		e.fill(raw, func(said string) Text { return c.Secrets.MaskIn(e, said) })
	}
	return assemble(start, events, c.Secrets)
}

// isUnchanged reports whether later lines have added nothing to an event, such as a result or a summary.
func isUnchanged(raw *transcript.Event, later *Event) bool {
	isSame := raw.ID == later.ID && raw.Kind == later.Kind && raw.Via == later.Via
	return isSame && (raw.Result == nil) == (later.Result == nil) && (raw.Text == "") == later.Text.IsEmpty()
}
