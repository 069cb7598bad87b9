package recall

import (
	"fmt"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/search"
)

// A command and its error each have at most this many characters.
const commandLength = 900

// commandAt returns the calls on a hit's line. After a failure it adds the turn's next command, which is often the fix.
func (r *record) commandAt(hit search.Hit) exchange {
	x := exchange{r, map[int]part{}, true}
	failed := false
	for i, e := range r.Events {
		if e.Line > hit.Line && (!failed || e.IsRequest() || r.asking > 0 && e.Line >= r.asking) {
			break
		}
		if e.Line < hit.Line || !search.IsCommand(e) {
			continue
		}
		isMatch := e.Line == hit.Line
		x.parts[i] = part{quote: quote{e.Line, r.commandLabel(e), disarm(e.Call.Target), e.Time}, match: isMatch}
		failed = isMatch && (failed || e.Result.Status == transcript.Failed || !e.Failure().IsEmpty())
	}
	return x
}

// commandLabel says how a call ended. Exit code 0 is not called a success, since a pipe can hide a failure.
func (r *record) commandLabel(e *conversation.Event) string {
	name, ending := "command", "exit code 0"
	if e.Call.Action != transcript.Shell {
		name = "call of " + conversation.Mask(e.Call.Tool).Excerpt(80)
	}
	switch result := e.Result; {
	case result.Status == transcript.Failed && result.ExitCode > 0:
		ending = fmt.Sprint("failed with exit code ", result.ExitCode)
	case result.Status == transcript.Failed:
		ending = "failed"
	case result.Background:
		ending = "started in the background"
	}
	return name + aside(r.dropped(e.Line), ending)
}

// printCommands prints each call, or the two ends of a long one, and the line of its output that reports an error.
func (x exchange) printCommands(places []int, room int, matchLabel string) string {
	var out strings.Builder
	for _, i := range places {
		p, result := x.parts[i], x.Events[i].Result
		if p.match {
			p.label += matchLabel
		} else {
			p.label = "the next " + p.label
		}
		out.WriteString("\n" + p.print(p.spans(room, true)...))
		if cause := x.Events[i].Failure(); !cause.IsEmpty() {
			label := "from its output" + aside(x.dropped(result.Line))
			failure := part{quote: quote{line: result.Line, label: label, text: disarm(cause)}}
			out.WriteString("\n" + failure.print(failure.spans(room, false)...))
		}
	}
	return out.String()
}
