package decode

import (
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// This file reads the messages that Claude Code records under the user's name. Most are not the user's:
// sender.go decides whose they are.

const (
	planHandOver = "Implement the following plan:\n"
	planFeedback = "\nUser feedback on this plan:"
	planAdvice   = "\nIf you need specific details from before exiting plan mode"
	oldCaveat    = "Caveat: The messages below were generated"
	interruption = "[Request interrupted by user"
)

var (
	// hostCommands set up Claude Code. Their arguments are not about the work.
	hostCommands = []string{
		"/add-dir", "/autocompact", "/branch", "/clear", "/color", "/config", "/context", "/copy", "/cost", "/effort",
		"/exit", "/export", "/fast", "/ide", "/login", "/logout", "/mcp", "/model", "/output-style", "/permissions",
		"/plugin", "/rename", "/resume", "/rewind", "/status", "/theme", "/usage",
	}
	slashCommand = text.Pattern(`^(/[\w:-]+)(?:\s+|$)`)
	// outerImages matches the placeholders for images at the start or the end of a line. One inside a sentence stays,
	// because the sentence refers to it.
	outerImages = text.Pattern(`(?m)^(?:\[Image #\d+\] *)+|(?: *\[Image #\d+\])+$`)
	// pastedText matches a paste with its tags. The closing tag may repeat the id.
	pastedText = text.Pattern(`(?s)<pasted_content id=[^<>\n]*>\n?(.*?)\n?</pasted_content(?: id=[^<>\n]*)?>`)
)

// A part is a stretch of a message that has one sender.
type part struct {
	role role
	transcript.Event
}

func aside(role role, text string) part {
	return part{role, transcript.Event{Kind: transcript.Aside, Text: text}}
}

// shellCommand is a command that the user typed after "!".
func shellCommand(role role, command string) part {
	p := aside(role, "! "+command)
	p.Call = &transcript.Call{Action: transcript.Shell, Target: command}
	return p
}

func hidden(text string) part { return part{hiddenMessage, transcript.Event{Text: text}} }

func (p *part) isTyped() bool { return p.Kind == transcript.Prompt && p.Via == transcript.Typed }

func (d *decoder) user(record *value) {
	content := record.Get("message", "content")
	list := content.GetArray()
	results := 0
	for _, block := range list {
		if is(block, "type", "tool_result") {
			d.result(block, record)
			results++
		}
	}
	if results > 0 && results == len(list) {
		return
	}
	if record.GetBool("isCompactSummary") {
		d.emitAs(summaryText, 0, transcript.Event{Text: string(joinText(content))})
		return
	}
	d.from = senderOf(record)
	for _, p := range splitMessage(content, d.from) {
		if p.role == turnEvent && results > 0 { // Words beside a result belong to the turn that is running.
			p.role = plainEvent
		}
		d.emitAs(p.role, 0, p.Event)
	}
}

// midTurnMessage reads a message that left the queue while the model worked.
func (d *decoder) midTurnMessage(attachment *value) {
	d.from = senderOf(attachment)
	for _, p := range splitMessage(attachment.Get("prompt"), d.from) {
		if p.isTyped() {
			p.Via = transcript.MidTurn
		}
		if p.role == turnEvent {
			p.role = plainEvent
		}
		d.emitAs(p.role, 0, p.Event)
	}
}

func (d *decoder) queueOperation(record *value) {
	parts := splitMessage(record.Get("content"), senderOf(record))
	switch str(record, "operation") {
	case "enqueue":
		for _, p := range parts {
			d.enqueue(p)
		}
	case "remove":
		d.add(entry{role: queueRead})
	case "popAll", "popOne":
		if parts == nil { // Old versions do not always say which message was taken back.
			parts = []part{{}}
		}
		for _, p := range parts {
			d.emitAs(withdrawnMessage, 0, p.Event)
		}
	}
}

func (d *decoder) enqueue(p part) {
	switch {
	case p.Kind == transcript.JobEnd || p.Kind == transcript.Automated:
		d.emitAs(enqueuedMessage, 0, p.Event)
	case !p.isTyped():
	case slashCommand().MatchString(p.Text): // A command comes back as a record if it runs.
	case isJSONObject(p.Text): // Claude Code keeps its own notes about tasks in the queue.
	default:
		p.Via = transcript.MidTurn
		d.emitAs(enqueuedMessage, 0, p.Event)
	}
}

// splitMessage reads a message block by block, because Claude Code puts its own blocks beside the user's.
// The user's blocks are joined into one prompt.
func splitMessage(content *value, from sender) (parts []part) {
	var typed []string
	for _, block := range blocks(content) {
		wrapped, said := splitWrappers(string(blockText(block)), from)
		parts = append(parts, wrapped...)
		for _, p := range classify(said, from) {
			if p.isTyped() {
				typed = append(typed, p.Text)
			} else {
				parts = append(parts, p)
			}
		}
		if isCommand(said) { // The blocks that follow are the command's expansion.
			break
		}
	}
	if typed != nil {
		parts = append(parts, prompt(transcript.Typed, strings.Join(typed, "\n\n")))
	}
	return parts
}

// classify says what the text of one block is.
func classify(said string, from sender) []part {
	for strings.HasPrefix(said, interruption) {
		_, said, _ = strings.Cut(said, "]")
		said = strings.TrimSpace(said)
		if said == "" {
			p := aside(plainEvent, "interrupted")
			p.Via = transcript.Interruption
			return []part{p}
		}
	}
	if said == "" {
		return nil
	}
	if parts, found := relayedMessage(said, from); found {
		return parts
	}
	switch {
	case strings.HasPrefix(said, oldCaveat):
		return []part{{role: commandCaveat}}
	case from == fromHost || isHostText(said, from):
		return []part{hidden(said)}
	case from.isAutomated():
		return []part{automated(from, "", said)}
	case from == fromShell:
		return []part{shellCommand(plainEvent, said)}
	case strings.HasPrefix(said, "<bash-input>"):
		return []part{shellCommand(turnEvent, inTag(said, "bash-input"))}
	case isCommand(said):
		name := "/" + strings.TrimPrefix(inTag(said, "command-name"), "/")
		return []part{command(name, inTag(said, "command-args"))}
	case said == "/compact" || strings.HasPrefix(said, "/compact "):
		// The command is recorded again after the compaction. Until then, only this record shows a rewind before it.
		return []part{{role: tipMarker}, {attachedFile, transcript.Event{Text: said}}}
	case from != fromPerson && strings.HasPrefix(said, planHandOver):
		return handedOverPlan(said[len(planHandOver):])
	}
	return []part{{turnEvent, transcript.Event{Kind: transcript.Prompt, Text: said}}}
}

// handedOverPlan separates Claude's plan from what the user typed on approving it.
func handedOverPlan(said string) []part {
	plan, feedback, _ := strings.Cut(said, planFeedback)
	plan, _, _ = strings.Cut(plan, planAdvice)
	parts := []part{{turnEvent, transcript.Event{Kind: transcript.Plan, Text: strings.TrimSpace(plan)}}}
	feedback = strings.TrimSpace(feedback)
	if feedback != "" {
		parts = append(parts, part{turnEvent, transcript.Event{Kind: transcript.Prompt, Text: feedback}})
	}
	return parts
}

func isCommand(said string) bool {
	return strings.HasPrefix(said, "<command-name>") || strings.HasPrefix(said, "<command-message>")
}

func command(name, arguments string) part {
	whole := strings.TrimSpace(name + " " + arguments)
	switch {
	case name == "/compact" && arguments != "":
		p := prompt(transcript.CompactText, arguments)
		p.role = plainEvent
		return p
	case name == "/compact" || slices.Contains(hostCommands, name):
		return aside(plainEvent, whole)
	case arguments == "":
		p := aside(turnEvent, name)
		p.Via = transcript.BareCommand
		return p
	}
	return prompt(transcript.Command, whole)
}

// prompt makes a prompt from what the user sent, without the marks that Claude Code adds for images and pastes.
func prompt(via transcript.Via, sent string) part {
	if strings.Contains(sent, "[Image #") {
		sent = strings.TrimSpace(outerImages().ReplaceAllString(sent, ""))
		if sent == "" {
			return aside(turnEvent, "sent an image")
		}
	}
	p := part{turnEvent, transcript.Event{Kind: transcript.Prompt, Via: via, Text: sent}}
	if strings.Contains(sent, "<pasted_content") {
		p.Text, p.Pasted = unwrapPastes(sent)
	}
	return p
}

func unwrapPastes(sent string) (plain string, pasted []transcript.Span) {
	var out strings.Builder
	copied := 0
	for _, match := range pastedText().FindAllStringSubmatchIndex(sent, -1) {
		out.WriteString(sent[copied:match[0]])
		start := out.Len()
		out.WriteString(sent[match[2]:match[3]])
		pasted = append(pasted, transcript.Span{Start: start, End: out.Len()})
		copied = match[1]
	}
	out.WriteString(sent[copied:])
	return out.String(), pasted
}

// inTag returns the text of the first element with that name.
func inTag(s, tag string) string {
	_, inner, _ := strings.Cut(s, "<"+tag+">")
	inner, _, _ = strings.Cut(inner, "</"+tag+">")
	return strings.TrimSpace(inner)
}
