package hook_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"holdfast/core/claude"
	"holdfast/core/conversation"
	"holdfast/core/hook"
	"holdfast/core/internal/testhome"
	"holdfast/core/lessons/remind"
	"holdfast/core/project/state"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

const (
	schemaLesson = "`db/schema.sql` is generated."
	shellLesson  = "`pkill -f` ends its own shell."
	smallTraps   = "## Traps\n- " + schemaLesson + "\n- 🔴 " + shellLesson + "\n" +
		"- `remaining connection slots are reserved` means a leaked pool.\n"
	inSubagent = `"agent_id":"a1",`
)

// withTraps makes a project whose lessons file is too large to be given whole.
func withTraps(t *testing.T) *testhome.Home {
	w := testhome.New(t)
	w.Write("app/lessons.md", smallTraps+"\n## Fonts\n"+strings.Repeat("- Serif glyphs blur below nine points.\n", 120))
	return w
}

// contextFor returns what the model gets at an event of session s.
func contextFor(w *testhome.Home, event, members string) string {
	printed := w.Hook(1, 1, w.Payload(event, "s", members))
	if printed == "" {
		return ""
	}
	var out testhome.StartOutput
	w.Must(json.Unmarshal([]byte(printed), &out))
	if out.Specific.Event != event || out.Specific.Context == "" {
		w.Errorf("Claude Code would discard %s", printed)
	}
	return out.Specific.Context
}

func afterRead(w *testhome.Home, file string, members ...string) string {
	input := fmt.Sprintf(`"tool_name":"Read","tool_input":{"file_path":%q}`, w.Path("app/"+file))
	return contextFor(w, claude.PostToolUse, strings.Join(members, "")+input)
}

func bashCall(command string) string {
	return fmt.Sprintf(`"tool_name":"Bash","tool_input":{"command":%q}`, command)
}

func TestThePreviewIsTheOutputAtEachEvent(t *testing.T) {
	const failure = "FATAL: remaining connection slots are reserved"
	for _, c := range []struct{ event, members, typed string }{
		{claude.UserPromptSubmit, `"prompt":"Add a column to db/schema.sql"`, "Add a column to db/schema.sql"},
		{claude.PostToolUse, `"tool_name":"Edit","tool_input":{"file_path":"db/schema.sql"}`, "db/schema.sql"},
		{claude.PostToolUse, bashCall("cat db/schema.sql"), "cat db/schema.sql"},
		{claude.PostToolUseFailure, bashCall("make") + `,"error":"Exit code 2\n` + failure + `"`, "make\n" + failure},
	} {
		w := withTraps(t)
		p := w.Project(w.Dir)
		file, err := p.Lessons()
		w.Must(err)
		preview := hook.Remind(p, file, c.typed).Text
		if got := contextFor(w, c.event, c.members); got == "" || got != preview {
			t.Errorf("%s gave %q, and the preview %q", c.event, got, preview)
		}
	}
}

func TestALessonComesOnceInEachContext(t *testing.T) {
	w := withTraps(t)
	session := w.Session("s", w.Dir, "hello")
	expect := func(when string, inSession, inAgent bool) {
		t.Helper()
		if got := afterRead(w, "db/schema.sql"); (got != "") != inSession {
			t.Errorf("%s, the session got %q", when, got)
		}
		if got := afterRead(w, "db/schema.sql", inSubagent); (got != "") != inAgent {
			t.Errorf("%s, the subagent got %q", when, got)
		}
	}
	expect("at first", true, true)
	expect("the second time", false, false)
	session.Hook(claude.PostToolUse, afterRead(withTraps(t), "db/schema.sql"))
	w.Save(session)
	w.Start("s", claude.Resume)
	w.PreCompact("s", "null")
	expect("after a resume and a compaction that did not happen", false, false)
	w.Start("s", claude.Compact)
	expect("after a compaction", true, false)
	w.Start("s", claude.Compact, inSubagent)
	expect("after the subagent's compaction", false, true)
}

func TestOnlyASubagentWithoutABriefGetsWhatTheBriefGives(t *testing.T) {
	w := withTraps(t)
	call := bashCall("pkill -f vite")
	w.Expect(contextFor(w, claude.PostToolUse, call), "!Reminder")
	w.Expect(contextFor(w, claude.PostToolUse, inSubagent+call), shellLesson)
	w.Start("s", claude.Compact, inSubagent)
	w.Expect(contextFor(w, claude.PostToolUse, inSubagent+call), "!Reminder")

	w.Write("app/lessons.md", smallTraps)
	w.Expect(afterRead(w, "db/schema.sql"), "!Reminder")
}

func turn(id string) string { return fmt.Sprintf(`"prompt_id":%q,`, id) }

func TestALessonThatIsAddedOrChangedInMidSessionComes(t *testing.T) {
	for _, before := range []string{"", "- Take a copy first.\n", "- 🔴 `db/schema.sql` is written by hand.\n"} {
		w := testhome.New(t)
		w.Write("app/lessons.md", before)
		w.Start("s", claude.Startup)
		w.Write("app/lessons.md", "- 🔴 "+schemaLesson+"\n")
		w.Expect(afterRead(w, "db/schema.sql"), schemaLesson)
		w.Expect(afterRead(w, "db/schema.sql"), "!Reminder")
	}
}

func TestALessonReturnsOnlyIfItLeftTheContext(t *testing.T) {
	const prompt = `"prompt":"Add a column to db/schema.sql"`
	for _, fate := range []string{"kept", "rewound", "blocked"} {
		t.Run(fate, func(t *testing.T) {
			w := withTraps(t)
			s := w.Session("s", w.Dir, "hello")
			s.Say("Hello.")
			before := s.Leaf
			given := contextFor(w, claude.UserPromptSubmit, turn("p1")+prompt)
			if fate != "blocked" {
				s.User("Add a column to db/schema.sql")
				s.Hook(claude.UserPromptSubmit, given)
				s.Say("Added.")
			}
			if fate == "rewound" {
				s.Leaf = before
			}
			w.Save(s)
			atPrompt := contextFor(w, claude.UserPromptSubmit, turn("p2")+prompt)
			s.User("Add a column to db/schema.sql")
			s.Say("Adding.")
			w.Save(s)
			atCall := afterRead(w, "web/index.html", turn("p2"))
			if (atPrompt != "") != (fate == "blocked") || (atCall != "") != (fate == "rewound") {
				t.Errorf("the prompt brought %q, and the next call %q", atPrompt, atCall)
			}
			w.Expect(afterRead(w, "db/schema.sql", turn("p2")), "!Reminder")
		})
	}
}

func TestAForkKeepsTheRemindersThatItCopied(t *testing.T) {
	w := withTraps(t)
	s := w.Session("s", w.Dir, "hello")
	s.Hook(claude.PostToolUse, afterRead(withTraps(t), "db/schema.sql"))
	w.Save(s)
	w.Start("s", claude.Fork)
	w.Expect(afterRead(w, "db/schema.sql", turn("p1")), "!Reminder")
}

func TestOnlyTheUsersWordsAndFailuresBringALesson(t *testing.T) {
	const notice = `"prompt":"<task-notification>\n<result>I read db/schema.sql</result>\n</task-notification>"`
	const printed = `,"tool_response":{"stdout":"FATAL: remaining connection slots are reserved"}`
	w := withTraps(t)
	w.Expect(contextFor(w, claude.UserPromptSubmit, notice), "!Reminder")
	w.Expect(w.Hook(1, 1, w.Payload(claude.PostToolUse, "s", bashCall("make test | tail")+printed)),
		"leaked pool", `"systemMessage":"holdfast: reminded Claude of lessons.md L4: `)
}

func TestASubagentGetsTheRedLessonsAndTheMarksOnce(t *testing.T) {
	w := withTraps(t)
	w.Session("s", w.Dir, "words for the parent")
	note := conversation.Mark{Text: conversation.Mask("Leave billing alone")}
	w.Must(state.Store{Dir: w.Env.StateDir}.AdoptMarks("s", conversation.Marks{Notes: []conversation.Mark{note}}))
	started := contextFor(w, claude.SubagentStart, inSubagent+`"agent_type":"Explore"`)
	w.Expect(started, shellLesson, "Leave billing alone", "!"+schemaLesson, "!for the parent")
	w.Expect(contextFor(w, claude.PostToolUse, inSubagent+bashCall("pkill -f vite")), "!Reminder")
	w.Expect(afterRead(w, "db/schema.sql", inSubagent), schemaLesson)
	parts, _ := w.Start("s", claude.Compact, inSubagent)
	w.Expect(strings.Join(parts, ""), shellLesson, "Leave billing alone", "!for the parent")
}

func TestAForkedSubagentHasWhatItsParentHad(t *testing.T) {
	w := withTraps(t)
	w.Start("s", claude.Startup)
	afterRead(w, "db/schema.sql")
	got := contextFor(w, claude.SubagentStart, inSubagent+`"agent_type":"fork"`) +
		afterRead(w, "db/schema.sql", inSubagent) + contextFor(w, claude.PostToolUse, inSubagent+bashCall("pkill -f vite"))
	if got != "" {
		t.Errorf("it got %q", got)
	}
}

func TestRedLessonsThatDoNotFitForASubagentAreCountedAndStillCome(t *testing.T) {
	w := testhome.New(t)
	var file strings.Builder
	for n := range 40 {
		fmt.Fprintf(&file, "- 🔴 `parts/gasket%d.go` leaks. %s\n", n, strings.Repeat("It needs care. ", 30))
	}
	w.Write("app/lessons.md", file.String())
	got := contextFor(w, claude.SubagentStart, inSubagent+`"agent_type":"Plan"`)
	w.Expect(got, fmt.Sprintf("No room for %d 🔴 lessons", 40-strings.Count(got, "leaks.")))
	if text.Units(got) > claude.Cap {
		t.Errorf("it got %d units", text.Units(got))
	}
	w.Expect(afterRead(w, "parts/gasket39.go", inSubagent), "gasket39.go` leaks")
}

func TestParallelCallsGiveALessonOnce(t *testing.T) {
	w := withTraps(t)
	outputs := make([]string, 12)
	var calls sync.WaitGroup
	for i := range outputs {
		calls.Go(func() { outputs[i] = afterRead(w, "db/schema.sql") })
	}
	calls.Wait()
	if count := strings.Count(strings.Join(outputs, ""), schemaLesson); count != 1 {
		t.Errorf("the lesson came %d times", count)
	}
}

func TestTheTotalForAContextIsBounded(t *testing.T) {
	w := testhome.New(t)
	const count = 40
	var file strings.Builder
	for n := range count {
		fmt.Fprintf(&file, "- `parts/gasket%d.go` leaks. %s\n", n, strings.Repeat("It needs care. ", 60))
	}
	w.Write("app/lessons.md", file.String())
	total := 0
	for n := range count {
		total += text.Units(afterRead(w, fmt.Sprintf("parts/gasket%d.go", n)))
	}
	if total > remind.MaxContextUnits || total < remind.MaxContextUnits-remind.MaxUnits {
		t.Errorf("the reminders took %d units", total)
	}
}

func TestSilenceWritesNothing(t *testing.T) {
	w := withTraps(t)
	for _, got := range []string{
		afterRead(w, "web/index.html"),
		contextFor(w, claude.PostToolUse, bashCall("grep db/schema.sql lessons.md")),
		contextFor(w, claude.PostToolUse, bashCall("holdfast lessons match db/schema.sql")),
		contextFor(w, claude.PostToolUseFailure, bashCall("cat db/schema.sql")+`,"is_interrupt":true`),
	} {
		w.Expect(got, "!Reminder")
	}
	if safefile.Exists(w.Env.StateDir) {
		t.Error("the state folder was made")
	}
}

func TestTheProjectsOwnFolderMatchesNothing(t *testing.T) {
	w := withTraps(t)
	w.Dir = w.Path("remaining-connection-slots")
	w.Must(os.Rename(w.Path("app"), w.Dir))
	w.Expect(contextFor(w, claude.PostToolUse, bashCall("cd "+w.Dir+" && ls "+w.Dir+"/web")), "!Reminder")
}

func TestRemindersStayOutOfTheLog(t *testing.T) {
	w := withTraps(t)
	w.Expect(afterRead(w, "db/schema.sql"), schemaLesson)
	runs, err := state.Store{Dir: w.Env.StateDir}.Runs()
	if err != nil || len(runs) > 0 {
		t.Errorf("logged %+v, %v", runs, err)
	}
}

func TestALessonThatCannotBeRecordedIsNotGiven(t *testing.T) {
	w := withTraps(t)
	w.Write("state/reminded", "a file where the folder should be")
	w.Expect(afterRead(w, "db/schema.sql"), "!Reminder")
}

func TestTheConfigSwitchesHooksOff(t *testing.T) {
	w := withTraps(t)
	w.Session("s", w.Dir, "never touch billing")
	w.Write("app/.claude/holdfast.json", `{"reminders": false}`)
	parts, _ := w.Start("s", claude.Startup)
	w.Expect(afterRead(w, "db/schema.sql")+strings.Join(parts, ""), "!Reminder", shellLesson)

	w.Write("app/.claude/holdfast.json", `{"enabled": false}`)
	printed := w.PreCompact("s", "null") + afterRead(w, "db/schema.sql")
	parts, message := w.Start("s", claude.Compact)
	if all := printed + strings.Join(parts, "") + message; all != "" || safefile.Exists(w.Path("state/snapshots")) {
		t.Errorf("the hooks printed %q, or saved a snapshot", all)
	}
}

func TestOnlyAProjectWithRemindersHasACachedIndex(t *testing.T) {
	for config, want := range map[string]bool{`{}`: true, `{"enabled":false}`: false, `{"reminders":false}`: false} {
		w := withTraps(t)
		w.Write("app/.learnings/dates.md", "Dates are UTC.\n")
		w.Write("app/.claude/holdfast.json", config)
		afterRead(w, "db/schema.sql")
		if got := safefile.Exists(w.Project(w.Dir).Store().CacheDir() + "/" + state.LessonsCache); got != want {
			t.Errorf("with %s, there is an index: %v", config, got)
		}
	}
}

func TestALessonWithASecretIsKnownAgainInTheTranscript(t *testing.T) {
	w := withTraps(t)
	w.Start("s", claude.Startup)
	w.Write("app/lessons.md", "- `db/schema.sql` is dumped with DB_PASSWORD=maple"+"442 and the password: elm"+"9913x\n")
	s := w.Session("s", w.Dir, "hello")
	given := afterRead(w, "db/schema.sql", turn("p1"))
	w.Expect(given, "is dumped", "!maple")
	s.Hook(claude.PostToolUse, given)
	w.Save(s)
	w.Expect(afterRead(w, "db/schema.sql", turn("p2")), "!Reminder")
}
