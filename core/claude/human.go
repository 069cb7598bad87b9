package claude

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/text"
	"holdfast/core/transcript"
)

// This file tells the human's words from the rest of what the host writes under the user's name.

const planHandOver = "Implement the following plan:"

var (
	// contextTags wrap text that the host adds beside a prompt.
	contextTags = []string{"system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics", "user-prompt-submit-hook", "session-start-hook"}
	// machineStarts begin a message that no person wrote.
	machineStarts = []string{
		"<local-command-", "<bash-stdout>", "<bash-stderr>", "<teammate-message", "<tick>", "<channel ", "<cross-session-message",
		"Caveat: The messages below were generated", "Stop hook feedback:", "Unknown skill:", "Unknown slash command:",
	}
	// hostCommands set up the client. Their arguments are not about the work.
	hostCommands = strings.Fields("/add-dir /autocompact /branch /clear /color /config /context /copy /cost /effort /exit /export /fast " +
		"/ide /login /logout /mcp /model /output-style /permissions /plugin /rename /resume /rewind /status /theme /usage")
	slashCommand = text.Pattern(`^(/[\w:-]+)(?:\s+|$)`)
)

func (d *Decoder) user(record *value) {
	content := record.Get("message", "content")
	for _, block := range content.GetArray() {
		if is(block, "type", "tool_result") {
			d.result(block, record)
		}
	}
	switch {
	case record.GetBool("isCompactSummary"):
		d.emit(transcript.Event{Kind: summary, Text: string(joinText(content))})
	case record.GetBool("isMeta"):
	default:
		d.speech(content, transcript.Typed, byHuman(record))
	}
}

func byHuman(record *value) bool {
	origin := str(record, "origin", "kind")
	return origin == "" || origin == "human"
}

func (d *Decoder) queue(record *value) {
	switch str(record, "operation") {
	case "enqueue":
		for _, e := range message(record.Get("content")) {
			if isTyped(&e) && !slashCommand().MatchString(e.Text) { // a command comes back as a record
				e.Kind, e.Via = enqueued, transcript.MidTurn
			}
			if e.Kind == enqueued || e.Kind == transcript.JobEnd {
				d.emit(e)
			}
		}
	case "popAll":
		d.emit(transcript.Event{Kind: unqueued, Text: withoutContext(string(joinText(record.Get("content"))))})
	}
}

func (d *Decoder) speech(content *value, via transcript.Via, human bool) {
	for _, e := range message(content) {
		if isTyped(&e) {
			if e.Via = via; via == transcript.Typed {
				e.Link = str(d.record, "parentUuid")
			}
		}
		if human || e.Kind != transcript.Prompt {
			d.emit(e)
		}
	}
}

func isTyped(e *transcript.Event) bool {
	return e.Kind == transcript.Prompt && e.Via == transcript.Typed
}

// message classifies block by block, since the host puts its own beside the user's. The user's are joined.
func message(content *value) (events []transcript.Event) {
	var words []string
	for _, block := range blocks(content) {
		said := withoutContext(string(blockText(block)))
		if e := classify(said); isTyped(&e) {
			words = append(words, e.Text)
		} else if e.Kind != 0 {
			events = append(events, e)
		}
		if isCommand(said) { // what follows is its expansion
			break
		}
	}
	if words != nil {
		events = append(events, transcript.Event{Kind: transcript.Prompt, Text: strings.Join(words, "\n\n")})
	}
	return events
}

// withoutContext removes the wrappers before and after a prompt. One in mid-sentence, or never closed, is the user's own text.
func withoutContext(said string) string {
	said = strings.TrimSpace(said)
	for strings.HasPrefix(said, "<") {
		tag, _, _ := strings.Cut(said[1:], ">")
		_, rest, closed := strings.Cut(said, "</"+tag+">")
		if !closed || !slices.Contains(contextTags, tag) {
			break
		}
		said = strings.TrimSpace(rest)
	}
	for strings.HasSuffix(said, ">") {
		tag := strings.TrimPrefix(said[strings.LastIndexByte(said, '<')+1:len(said)-1], "/")
		at := strings.LastIndex(said, "\n<"+tag+">")
		if at < 0 || !slices.Contains(contextTags, tag) || !strings.HasSuffix(said, "</"+tag+">") {
			break
		}
		said = strings.TrimSpace(said[:at])
	}
	return said
}

func isCommand(said string) bool {
	return strings.HasPrefix(said, "<command-name>") || strings.HasPrefix(said, "<command-message>")
}

func classify(said string) transcript.Event {
	starts := func(prefix string) bool { return strings.HasPrefix(said, prefix) }
	for starts("[Request interrupted by user") {
		_, said, _ = strings.Cut(said, "]")
		if said = strings.TrimSpace(said); said == "" {
			return transcript.Event{Kind: transcript.Aside, Text: "interrupted"}
		}
	}
	switch {
	case said == "", said == "Tool loaded.", slices.ContainsFunc(machineStarts, starts):
		return transcript.Event{}
	case starts("<task-notification>"):
		return jobEnd(said)
	case starts("<bash-input>"):
		return transcript.Event{Kind: transcript.Aside, Text: "! " + inTag(said, "bash-input")}
	case isCommand(said):
		return command("/"+strings.TrimPrefix(inTag(said, "command-name"), "/"), inTag(said, "command-args"))
	case starts(planHandOver + "\n"):
		return transcript.Event{Kind: transcript.Plan, Text: strings.TrimSpace(said[len(planHandOver):])}
	}
	return transcript.Event{Kind: transcript.Prompt, Text: said}
}

func command(name, arguments string) transcript.Event {
	switch {
	case arguments == "" || slices.Contains(hostCommands, name):
		return transcript.Event{Kind: transcript.Aside, Text: strings.TrimSpace(name + " " + arguments)}
	case name == "/compact":
		return transcript.Event{Kind: transcript.Prompt, Via: transcript.CompactText, Text: arguments}
	}
	return transcript.Event{Kind: transcript.Prompt, Via: transcript.Command, Text: name + " " + arguments}
}

func inTag(s, tag string) string {
	_, inner, _ := strings.Cut(s, "<"+tag+">")
	inner, _, _ = strings.Cut(inner, "</"+tag+">")
	return strings.TrimSpace(inner)
}

// rejection emits the reason that the user typed on refusing a call.
func (d *Decoder) rejection(record *value, output, callID string) {
	var reason string
	if strings.HasPrefix(output, "The user doesn't want") || strings.HasPrefix(output, "Permission for this tool use was denied") {
		_, reason, _ = strings.Cut(output, "the user said:") // in any other error, a tool or a hook wrote these words
	}
	reason = withoutContext(cmp.Or(str(record, "userFeedback"), reason))
	if strings.HasPrefix(reason, "The user wants to clarify") { // the host's words, around the answers given so far
		for _, asked := range answeredQuestion().FindAllStringSubmatch(reason, -1) {
			d.emit(transcript.Event{Kind: transcript.Prompt, Via: transcript.Answer, About: asked[1], Text: asked[2]})
		}
	} else if reason != "" {
		d.emit(transcript.Event{Kind: transcript.Prompt, Via: transcript.Rejection, Text: reason, Link: callID})
	}
}

var answeredQuestion = text.Pattern(`(?m)^- "(.+)"\n\s+Answer: (.+)$`)

// answers emits what the user picked or typed for each question of AskUserQuestion.
func (d *Decoder) answers(outcome *value, callID string) {
	outcome.GetObject("answers").Visit(func(key []byte, answer *value) {
		question, said := string(key), string(joinText(answer))
		if notes := str(outcome, "annotations", question, "notes"); notes != "" && notes != said {
			said += " (" + notes + ")"
		}
		if said != "" {
			d.emit(transcript.Event{Kind: transcript.Prompt, Via: transcript.Answer, About: question, Text: said, Link: callID})
		}
	})
}
