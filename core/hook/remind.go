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
	switch {
	case !p.Config.Enabled:
		preview.Note = `No reminder comes, because "enabled" is false in the config.`
	case !p.Config.Reminders:
		preview.Note = `No reminder comes, because "reminders" is false in the config.`
	default:
		matches = remind.Find(file.Sources, triggerText(p, file, text), inBrief(file))
		preview.Note = noteOn(matches)
	}
	preview.Reminder = remind.Build(matches, remind.History{})
	return preview
}

func noteOn(matches []remind.Match) string {
	if len(matches) == 0 {
		return "No lesson matches."
	}
	var given []string
	for _, match := range matches {
		if match.InBrief {
			given = append(given, match.String())
		}
	}
	if len(given) == 0 {
		return ""
	}
	return "The text matches " + strings.Join(given, ", ") + ", which every session already gets in full."
}

// inBrief returns the lines that a session's brief gives in full.
func inBrief(file brief.Lessons) brief.Given { return file.Given(claude.Parts, claude.Cap) }

// triggerText removes the project's folder from the paths in text, since lessons name paths without it and its words
// would match at every call. It returns "" if the text is about a lessons file, which the model is then looking at.
func triggerText(p *project.Project, file brief.Lessons, text string) string {
	for _, root := range []string{p.Root, p.Env.ProjectDir} {
		if filepath.IsAbs(root) && filepath.Dir(root) != root {
			text = strings.NewReplacer(root+string(filepath.Separator), "", root, ".").Replace(text)
		}
	}
	isNamed := func(source lessons.Source) bool {
		return strings.Contains(text, strings.TrimPrefix(source.Path, p.Root+string(filepath.Separator)))
	}
	if slices.ContainsFunc(file.Sources, isNamed) || strings.Contains(text, "holdfast lessons ") {
		return ""
	}
	return strings.TrimSpace(text)
}

// remind answers a prompt or a tool call. It reports no errors: SessionStart has told the user once.
func (h *Hook) remind() string {
	if !h.project.Config.Reminders || h.payload.Interrupted {
		return ""
	}
	file, _ := h.project.Lessons()
	if len(file.Sources) == 0 {
		return ""
	}
	text := triggerText(h.project, file, h.payloadText())
	// Nearly every call ends here, before the file is masked and before any state is read.
	if !remind.MatchesAny(file.Sources, text) {
		return ""
	}
	store := h.project.Store()
	earlier := store.Reminded(h.context())
	var given brief.Given
	if h.payload.AgentID == "" || earlier.Briefed {
		given = inBrief(file)
	}
	matches := remind.Find(file.Sources, text, given)
	build := func(past state.Reminded) remind.Reminder {
		return remind.Build(matches, remind.History{Lessons: past.Lessons, Units: past.Units})
	}
	if build(earlier).Text == "" || h.isDuplicate() {
		return ""
	}

	// A parallel tool call may have given a lesson meanwhile, so the reminder is built again under the lock.
	var reminder remind.Reminder
	err := store.UpdateReminded(h.context(), func(past *state.Reminded) {
		reminder = build(*past)
		past.Lessons = reminder.History.Lessons
		past.Units = reminder.History.Units
	})
	if err != nil {
		return "" // Without a record, the same lesson would come again at every call.
	}
	return claude.HookOutput(h.payload.Event, reminder.Text, "")
}

// payloadText is the prompt, or the tool call's path or command, followed by the error if the call failed.
func (h *Hook) payloadText() string {
	payload := h.payload
	return payload.Prompt + payload.File() + payload.Command() + "\n" + payload.ErrorText()
}

func (h *Hook) context() state.Context {
	return state.Context{Session: h.payload.SessionID, Agent: h.payload.AgentID}
}

// resetReminders lets each lesson come again once a compaction or /clear has removed it from the context.
func (h *Hook) resetReminders() error {
	isEmptied := h.payload.Source == claude.Compact || h.payload.Source == claude.Clear
	if h.Part > 1 || !isEmptied {
		return nil
	}
	return h.project.Store().ResetReminded(h.context())
}
