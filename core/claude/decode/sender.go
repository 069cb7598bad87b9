package decode

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// This file decides who sent a message. The record's own fields count first. Many versions of Claude Code write
// none, so the form of the text counts next: programs put their words in tags or behind a banner.

// A sender is where a message came from.
type sender uint8

const (
	fromUnknown sender = iota // The record does not say. It is a person's unless its text shows otherwise.
	fromPerson
	fromShell // A person typed it as a shell command.
	fromHost
	fromAgent
	fromSchedule
	fromProgram
)

func (s sender) isAutomated() bool { return s == fromAgent || s == fromSchedule || s == fromProgram }

// systemBanner opens the notice that Claude Code puts before the end of a job.
const systemBanner = "[SYSTEM NOTIFICATION"

var (
	// schedulingTools let Claude write a prompt that a timer sends later.
	schedulingTools = []string{"ScheduleWakeup", "CronCreate"}
	// contextTags wrap text that Claude Code adds beside a prompt.
	contextTags = []string{
		"system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics", "user-prompt-submit-hook",
		"session-start-hook", "local-command-caveat", "local-command-stdout", "local-command-stderr",
		"bash-stdout", "bash-stderr",
	}
	// userTags wrap something that the user did.
	userTags = []string{"pasted_content", "command-name", "command-message", "command-args", "bash-input"}
	// instructionTags wrap what a front end adds to a prompt. It may mark the whole as typed by a person.
	instructionTags = []string{"system_instruction", "system-instruction", "system"}
	// hostOpenings begin a text that Claude Code wrote.
	hostOpenings = []string{
		"<local-command-", "<bash-stdout>", "<bash-stderr>",
		"This session is being continued from a previous conversation",
		"Operation stopped by hook", "Unknown skill:", "Unknown slash command:", "[Image: ", systemBanner,
		"Base directory for this skill:",
		"<<autonomous-loop", // A timer sends this in place of a prompt.
	}

	openingTag = text.Pattern(`^<([A-Za-z][\w-]*)(\s[^<>]*)?>`)
	senderName = text.Pattern(`\s(?:teammate_id|from|name|source)="([^"]*)"`)
	// agentBanner and hookBanner match a first line that introduces the words of another agent, or of a hook.
	agentBanner = text.Pattern(
		`^(?:Another Claude session|A peer session|The coordinator|.* plugin) sent a message.{0,40}:$`)
	hookBanner = text.Pattern(`^[A-Z][\w:]+ hook (?:feedback|blocking error|stopped continuation)\b`)
	// requestWords matches the signs that a person wrote a text.
	requestWords = text.Pattern("[?？`]|ください|请|\\b(?:I|[Mm]y|me|[Ww]e|[Pp]lease|[Ff]ix|[Ww]hy)\\b")
)

// senderOf reads the fields that say who sent a user record, a queued command or an entry in the queue.
func senderOf(record *value) sender {
	origin := str(record, "origin", "kind")
	subkind := str(record, "origin", "subkind")
	mode := str(record, "commandMode")
	switch {
	case record.Exists("scheduledTaskId") || subkind == "scheduled-trigger":
		return fromSchedule
	case origin == "peer" || origin == "coordinator" || origin == "observer" || subkind == "peer-send-message":
		return fromAgent
	case origin == "task-notification" || origin == "auto-continuation":
		return fromHost
	case origin != "" && origin != "human":
		return fromProgram
	case record.GetBool("isMeta") || is(record, "promptSource", "system"):
		return fromHost
	case mode == "bash":
		return fromShell
	case mode != "" && mode != "prompt":
		return fromHost
	case record.Exists("planContent"): // A person approved the plan, but Claude wrote it.
		return fromUnknown
	case origin == "human" || is(record, "promptSource", "typed"):
		return fromPerson
	}
	return fromUnknown
}

// relaySender is the sender of a message that Claude Code passes on inside this tag. It is unknown for other tags.
func relaySender(tag string) sender {
	switch {
	case tag == "scheduled-task":
		return fromSchedule
	case tag == "teammate-message", tag == "cross-session-message", tag == "agent-message":
		return fromAgent
	case tag == "channel":
		return fromProgram
	case tag == "tick", strings.HasSuffix(tag, "-notification"):
		return fromHost
	}
	return fromUnknown
}

func automated(from sender, name, said string) part {
	if from == fromAgent && isJSONObject(said) {
		said = teamNotice(said)
	}
	e := transcript.Event{Kind: transcript.Automated, Via: transcript.FromProgram, About: name, Text: said}
	switch from {
	case fromAgent:
		e.Via = transcript.FromAgent
	case fromSchedule:
		e.Via = transcript.FromSchedule
	}
	return part{turnEvent, e}
}

// teamNotice puts into words the JSON with which teammates report that they are idle, have shut down, and so on.
func teamNotice(said string) string {
	notice, err := fastjson.Parse(said)
	if err != nil || str(notice, "type") == "" {
		return said
	}
	lines := []string{"(" + strings.ReplaceAll(str(notice, "type"), "_", " ") + ")"}
	notice.GetObject().Visit(func(_ []byte, field *value) {
		if strings.Contains(str(field), " ") { // The other fields are ids and times.
			lines = append(lines, str(field))
		}
	})
	return strings.Join(lines, "\n")
}

// isHostText reports whether Claude Code wrote a text that its record does not flag.
func isHostText(said string, from sender) bool {
	if from == fromPerson && said[0] != '<' {
		return false
	}
	opens := func(opening string) bool { return strings.HasPrefix(said, opening) }
	return said == "Tool loaded." || slices.ContainsFunc(hostOpenings, opens) || hookBanner().MatchString(said)
}

func isJSONObject(said string) bool {
	return strings.HasPrefix(said, `{"`) && fastjson.Validate(said) == nil
}

// An element is a tag with its content.
type element struct {
	tag, attributes, content string
	whole                    string
}

// cutElement reads the element that s starts with, if the element is closed.
func cutElement(s string) (e element, rest string, found bool) {
	if !strings.HasPrefix(s, "<") {
		return element{}, s, false
	}
	opening := openingTag().FindStringSubmatch(s)
	if opening == nil {
		return element{}, s, false
	}
	content, rest, found := strings.Cut(s[len(opening[0]):], "</"+opening[1]+">")
	if !found && relaySender(opening[1]) == fromUnknown { // A long message that is passed on may be cut short.
		return element{}, s, false
	}
	return element{opening[1], opening[2], strings.TrimSpace(content), s[:len(s)-len(rest)]}, rest, true
}

// name is what the element's attributes call its sender.
func (e element) name() string {
	if match := senderName().FindStringSubmatch(e.attributes); match != nil {
		return match[1]
	}
	return ""
}

// relayedMessage reads a message that Claude Code passes on for someone else: elements such as <teammate-message>,
// perhaps with a banner before them and advice after them. No part of such a text is the user's.
func relayedMessage(said string, from sender) (parts []part, found bool) {
	if from == fromPerson && !strings.HasPrefix(said, "<scheduled-task") { // A person can paste any of these.
		return nil, false
	}
	rest := skipBanner(said)
	for {
		e, after, closed := cutElement(rest)
		relayed := relaySender(e.tag)
		if !closed || relayed == fromUnknown {
			break
		}
		found = true
		rest = strings.TrimSpace(after)
		if relayed != fromHost {
			parts = append(parts, automated(relayed, e.name(), e.content))
		} else if e.tag != "tick" {
			for _, end := range jobEnds(e.whole) {
				parts = append(parts, part{plainEvent, end})
			}
		}
	}
	if found {
		return parts, true
	}
	firstLine, body, _ := strings.Cut(said, "\n")
	switch {
	case strings.HasSuffix(firstLine, ":") && agentBanner().MatchString(firstLine):
		return []part{automated(fromAgent, "", strings.TrimSpace(body))}, true
	case strings.HasPrefix(firstLine, "[SCHEDULED TASK"):
		return []part{automated(fromSchedule, "", strings.TrimSpace(body))}, true
	}
	return nil, false
}

// skipBanner returns the text from the first line that starts with a tag, if what comes before could be a banner:
// one paragraph that opens no code block and does not read like a request.
func skipBanner(said string) string {
	at := strings.Index(said, "\n<")
	if at < 0 || strings.HasPrefix(said, "<") {
		return said
	}
	banner := strings.TrimSpace(said[:at])
	if strings.HasPrefix(banner, systemBanner) {
		return said[at+1:]
	}
	if strings.Contains(banner, "\n\n") || requestWords().MatchString(banner) && !strings.HasPrefix(banner, "[") {
		return said
	}
	return said[at+1:]
}

// splitWrappers takes the elements that programs add off both ends of a text. What Claude Code added is dropped, and
// what another program added is returned. A tag in mid-sentence, or one that is never closed, is the user's own text.
func splitWrappers(said string, from sender) (wrapped []part, rest string) {
	isWrapper := func(e element, after string) bool {
		switch e.tag {
		case "local-command-caveat":
			wrapped = append(wrapped, part{role: commandCaveat})
		case "bash-stdout", "bash-stderr":
			wrapped = append(wrapped, part{shellOutput, transcript.Event{Text: html.UnescapeString(e.content)}})
		}
		if slices.Contains(contextTags, e.tag) {
			// Claude Code also puts a message that it passes on inside a reminder.
			relayed, _ := relayedMessage(e.content, from)
			wrapped = append(wrapped, relayed...)
			return true
		}
		if from == fromHost || !isProgramTag(e.tag, from) || after != "" && after[0] != '\n' && after[0] != '<' {
			return false
		}
		wrapped = append(wrapped, automated(fromProgram, cmp.Or(e.name(), e.tag), e.content))
		return true
	}
	rest = strings.TrimSpace(said)
	for {
		e, after, found := cutElement(rest)
		if !found || !isWrapper(e, after) {
			break
		}
		rest = strings.TrimSpace(after)
	}
	for strings.HasSuffix(rest, ">") {
		tag := strings.TrimPrefix(rest[strings.LastIndexByte(rest, '<')+1:len(rest)-1], "/")
		// People end a prompt with markup of their own, so only a known tag counts at this end.
		if !slices.Contains(contextTags, tag) && !slices.Contains(instructionTags, tag) {
			break
		}
		at := strings.LastIndex(rest, "\n<"+tag+">")
		e, after, found := cutElement(rest[at+1:])
		if at < 0 || !found || after != "" || !isWrapper(e, after) {
			break
		}
		rest = strings.TrimSpace(rest[:at])
	}
	return wrapped, rest
}

// isProgramTag reports whether a tag that opens a message was put there by a program. Such tags have names of
// several words, as in <task_context>, which HTML and most markup that people paste do not.
func isProgramTag(tag string, from sender) bool {
	if slices.Contains(instructionTags, tag) {
		return true
	}
	isOwnKind := slices.Contains(userTags, tag) || relaySender(tag) != fromUnknown
	return from == fromUnknown && strings.ContainsAny(tag, "-_") && !isOwnKind
}
