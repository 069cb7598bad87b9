package hook

import (
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/lessons"
	"holdfast/core/lessons/remind"
	"holdfast/core/project"
	"holdfast/core/project/state"
)

// A Preview is what a text would bring at the start of a session.
type Preview struct {
	remind.Reminder
	// Note tells the user why there is no reminder, or why a lesson that matches is not in it. It may be "".
	Note string `json:"note,omitempty"`
}

// Remind previews the reminder for a prompt, a path or a command. For a command that failed, the text is the command
// with its output on the next lines.
func Remind(p *project.Project, file brief.Lessons, text string) Preview {
	var preview Preview
	var matches []remind.Match
	given := remind.NewContext(briefFingerprints(file, claude.Parts))
	switch {
	case !p.Config.Enabled:
		preview.Note = `No reminder comes, because "enabled" is false in the config.`
	case !p.Config.Reminders:
		preview.Note = `No reminder comes, because "reminders" is false in the config.`
	default:
		matches = remind.Find(file.Sources, triggerText(p, file.Sources, text), given)
		preview.Note = noteOn(matches, given)
	}
	preview.Reminder = remind.Build(matches, given)
	return preview
}

func noteOn(matches []remind.Match, brief remind.Context) string {
	if len(matches) == 0 {
		return "No lesson matches."
	}
	var given []string
	for _, match := range matches {
		if match.IsIn(brief) {
			given = append(given, match.String())
		}
	}
	if len(given) == 0 {
		return ""
	}
	return "The text matches " + strings.Join(given, ", ") + ", which every session already gets in full."
}

// triggerText removes the project's folder from the paths in text, since lessons name paths without it and its words
// would match at every call. It returns "" if the text is about a lessons file, which the model is then looking at.
func triggerText(p *project.Project, sources lessons.Sources, text string) string {
	for _, root := range []string{p.Root, p.Env.ProjectDir} {
		if filepath.IsAbs(root) && filepath.Dir(root) != root {
			text = strings.NewReplacer(root+string(filepath.Separator), "", root, ".").Replace(text)
		}
	}
	isNamed := func(source lessons.Source) bool {
		return strings.Contains(text, strings.TrimPrefix(source.Path, p.Root+string(filepath.Separator)))
	}
	if slices.ContainsFunc(sources, isNamed) || strings.Contains(text, "holdfast lessons ") {
		return ""
	}
	return strings.TrimSpace(text)
}

// remind answers a prompt or a tool call. It reports no errors: SessionStart has told the user once.
func (h *Hook) remind() string {
	if !h.project.Config.Reminders || h.payload.Interrupted {
		return ""
	}
	listed, _ := h.project.ListLessons()
	if len(listed) == 0 {
		return ""
	}
	record := h.reminded().Read()
	isPrompt := h.payload.Event == claude.UserPromptSubmit
	// Only after a prompt's hook does the transcript show that a rewind has removed what the prompt called for.
	retriesPrompt := record.Withheld && !isPrompt
	text := triggerText(h.project, listed, h.payloadText())
	// Nearly every call ends here, before the lessons are parsed and before the transcript is opened.
	if !retriesPrompt && !h.project.MayMatch(listed, text) {
		return ""
	}

	all, _ := h.project.Lessons()
	inBrief := record.Brief
	// A session with no record began before this release, and is taken to have today's brief.
	if !record.Briefed && h.payload.AgentID == "" {
		inBrief = briefFingerprints(all, claude.Parts)
	}
	end := h.readEnd(record)
	matches := remind.Find(all.Sources, text, remind.NewContext(inBrief))
	recorded := len(record.Reminders)
	h.correct(&record, end)
	if retriesPrompt && len(record.Reminders) < recorded {
		prompt := triggerText(h.project, listed, end.LastPrompt().String())
		matches = append(matches, remind.Find(all.Sources, prompt, remind.NewContext(inBrief))...)
	}
	isSilent := remind.Build(matches, contextOf(inBrief, record.Reminders)).Text == ""
	if isSilent && !end.isRead && !retriesPrompt || !isSilent && h.isDuplicate() {
		return ""
	}

	// A parallel tool call may have given a lesson meanwhile, so the reminder is built again under the lock.
	var reminder remind.Reminder
	err := h.reminded().Update(func(record *state.Reminded) {
		h.correct(record, end)
		reminded := contextOf(nil, record.Reminders)
		record.Withheld = isPrompt && slices.ContainsFunc(matches, func(m remind.Match) bool { return m.IsIn(reminded) })
		reminder = remind.Build(matches, contextOf(inBrief, record.Reminders))
		if reminder.Text != "" {
			record.Reminders = append(record.Reminders, recordOf(reminder.Text, h.payload.PromptID, end.size))
		}
	})
	if err != nil {
		return "" // Without a record, the same lesson would come again at every call.
	}
	return claude.HookOutput(h.payload.Event, reminder.Text, receipt(reminder.Notice(), nil))
}

// payloadText is what the user typed, or the tool call's path or command, followed by its output if it failed.
func (h *Hook) payloadText() string {
	payload := h.payload
	switch {
	case payload.Event == claude.UserPromptSubmit:
		return payload.Typed()
	case payload.Command() == "":
		return payload.File() + "\n" + payload.ErrorText()
	case payload.Event == claude.PostToolUseFailure:
		return remind.CallText(payload.Command(), payload.ErrorText(), true)
	}
	return remind.CallText(payload.Command(), payload.Response.Stdout+"\n"+payload.Response.Stderr, false)
}
