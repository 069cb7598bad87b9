//go:build linux

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

// The mock's summary keeps nothing, so only holdfast can bring these back after a compaction.
const (
	rule       = "Never touch the billing tables."
	choice     = "認証は必ずヘッダー方式に統一して"
	redLesson  = "Run the migration twice before a release."
	dimLesson  = "The staging host is slow on Mondays."
	planPath   = "docs/plans/importer.md"
	phase      = "Step 3 of 5, mapping the columns."
	fullWindow = 975_000 // tokens
)

// decision has the punctuation of Japanese and of the shell, none of which may cause a prompt.
const decision = "Kept `csv.Reader`; it's \"enough\" at $0. 理由：「速い」（未計測）、C:\\data は対象外！"

const prepText = "# Compact Prep State\n## Active Plan\n" + planPath + "\n## Current Phase\n" + phase + "\n" +
	"## TaskList Summary\nnone\n## Session Decisions\n" + decision + "\n## Constraints and Blockers\nnone\n" +
	"## Worker Topology\nnone\n## Editing Files\nunconfirmed\n## Recovery Notes\nStart with the tests.\n"

func withLessons(t *testing.T) *rig {
	r := newRig(t)
	// A small file would be given whole, so a long section follows.
	r.write("docs/session/lessons.md", "# Lessons\n\n## Releases\n\n- 🔴 "+redLesson+"\n- "+dimLesson+"\n\n"+
		"## Fonts\n\n"+strings.Repeat("- Serif glyphs render badly below nine points.\n", 100))
	return r
}

func installed(t *testing.T) *rig {
	r := withLessons(t)
	r.run("holdfast", "install", "--scope", "project")
	return r
}

// compact runs /compact and returns what the model sees next. The turn before it is there
// because the client keeps the last exchange as it was.
func (r *rig) compact(instruction string) string {
	r.Helper()
	r.say("Thanks.")
	r.say(strings.TrimSpace("/compact " + instruction))
	if r.api.last(summariser) == "" {
		r.Fatal("the client did not compact")
	}
	return r.say("Go on.")
}

// clear runs /clear, which the old client has only in its interactive mode.
func (r *rig) clear() string {
	r.Helper()
	cleared := r.session
	r.say("/clear")
	seen := r.say("Something new.")
	if r.session == cleared {
		r.Fatal("the client did not clear")
	}
	return seen
}

func bash(command string) reply { return reply{tool: "Bash", input: toolInput{Command: command}} }

func overflowing(to thread) reply {
	return reply{to: to, tool: "Bash", input: toolInput{Command: "echo done"}, tokens: fullWindow}
}

func (r *rig) prepCommand() string {
	return fmt.Sprintf("holdfast prep --session %s <<'EOF'\n%sEOF", r.session, prepText)
}

func (r *rig) prep(command string) {
	r.Helper()
	seen := r.say(command+" mind the tests", bash(r.prepCommand()))
	r.expect("in the skill", seen, 1, "holdfast prep --session "+r.session, "if any: mind the tests")
	_, receipt, _ := strings.Cut(seen, "from this call instead.")
	if !strings.Contains(receipt, "/compact") {
		r.Fatalf("the receipt does not say to compact: %s", receipt)
	}
	r.expectNoPrompt()
}

func TestWithoutHoldfastTheRuleIsLost(t *testing.T) {
	r := withLessons(t)
	r.say(rule)
	r.expect("after /compact", r.compact(""), 0, rule, redLesson)
}

func TestASessionFromStartupToClear(t *testing.T) {
	r := installed(t)
	r.run("holdfast", "install") // A second scope must not double anything.
	seen := r.say(rule)
	r.expect("at startup", seen, 1, redLesson, "L3-6")
	r.expect("at startup", seen, 0, dimLesson)

	const steering = "Keep decisions, reasons"
	r.say(choice)
	r.say("Thanks.")
	r.say("/compact")
	r.expect("as the summariser", r.api.last(summariser), 1, steering)
	r.expect("after /compact", r.say("Go on."), 1, rule, choice, redLesson)

	const instruction = "keep the column mapping"
	seen = r.compact(instruction)
	r.expect("after /compact with a text", seen, 1, rule, choice, redLesson)
	r.expect("after /compact with a text", seen, 0, steering)
	withoutEcho := strings.ReplaceAll(seen, instruction+"</command-args>", "")
	r.expect("beside the client's echo of the command", withoutEcho, 1, instruction)

	const lastWords = "Always quote the identifiers."
	seen = r.say(lastWords, overflowing(parent))
	r.expect("as the summariser", r.api.last(summariser), 1, steering)
	r.expect("after an automatic compaction", seen, 1, rule, choice, lastWords, redLesson)

	r.start("--resume", r.session)
	r.expect("on resume", r.say("Back again."), 1, redLesson)
	version := strings.Fields(r.run("claude", "--version"))[0]
	r.expect("from doctor", r.run("holdfast", "doctor"), 1, "Claude Code "+version)

	if !r.isOld() {
		seen = r.clear()
		r.expect("after /clear", seen, 1, redLesson)
		r.expect("after /clear", seen, 0, rule)
	}
}

func TestManyRedLessonsArriveWhole(t *testing.T) {
	r := installed(t)
	var reds []string
	file := "# 教訓\n"
	for size := 0; size < 25_000; size += utf8.RuneCountInString(reds[len(reds)-1]) {
		if len(reds)%10 == 0 {
			file += fmt.Sprintf("\n## 分野%d\n\n", len(reds)/10)
		}
		reds = append(reds, fmt.Sprintf("🔴 教訓%03d: %s", len(reds), strings.Repeat("本番の前に必ず確認する。", 20)))
		file += "- " + reds[len(reds)-1] + "\n"
	}
	r.write("docs/session/lessons.md", file)
	r.expect("at startup", r.say(rule), 1, reds...)
	seen := r.compact("")
	r.expect("after /compact", seen, 1, append(reds, rule)...)
	r.expect("after /compact", seen, 0, "<persisted-output>")
}

func TestCompactPrep(t *testing.T) {
	r := installed(t)
	r.say(rule)
	r.prep("/compact-prep")
	seen := r.compact("")
	r.expect("after /compact", seen, 1, phase, decision, rule)
	r.expect("after /compact", strings.ToLower(seen), 1, "re-read the plan", planPath)

	seen = r.compact("")
	r.expect("after one more", seen, 0, phase)
	r.expect("after one more", seen, 1, "holdfast prep --session "+r.session[:8]+" --show", rule)
}

func TestAPrepThatCannotBeWrittenComesFromTheTranscript(t *testing.T) {
	r := installed(t)
	r.say(rule)
	seen := r.say("/compact-prep", bash("XDG_STATE_HOME=/dev/null "+r.prepCommand()))
	r.expect("as the command's result", seen, 1, "Exit code 1")
	r.expect("after /compact", r.compact(""), 1, phase)
}

func TestPinsAndNotesCrossCompactAndClear(t *testing.T) {
	const note, finding = "The demo is on Thursday.", "The cache key lacks the tenant."
	r := installed(t)
	r.say(rule, reply{text: finding})
	r.say("Thanks.")
	r.run("holdfast", "pin", r.session, r.lineOf(finding))
	r.run("holdfast", "note", "--session", r.session, note)
	r.expect("after /compact", r.compact(""), 1, note, finding)
	if !r.isOld() {
		seen := r.clear()
		r.expect("after /clear", seen, 1, note, finding)
		r.expect("after /clear", seen, 0, rule)
	}
}

// lineOf finds a reply in the transcript, as a user would with holdfast search.
func (r *rig) lineOf(phrase string) string {
	r.awaitTranscript()
	return regexp.MustCompile(`L\d+`).FindString(r.run("holdfast", "search", phrase))
}

func TestASubagentStartsWithTheRedLessonsAndTheNotes(t *testing.T) {
	const note = "The staging replica lags by an hour."
	r := installed(t)
	r.say(rule)
	r.awaitTranscript()
	r.run("holdfast", "note", note)
	task := reply{tool: "Agent", input: toolInput{
		Description: "Survey", Prompt: subagentTask + " survey the code.",
		SubagentType: "Explore", Background: new(false),
	}}
	if r.isOld() {
		task.tool, task.input.Background = "Task", nil
	}
	r.say("Delegate the survey.", task)
	r.expect("in the subagent", r.api.last(subagent), 1, redLesson, note)
	r.expect("in the subagent", r.api.last(subagent), 0, rule)
}

func TestASubagentsCompactionLeavesTheParentAlone(t *testing.T) {
	r := installed(t)
	r.say(rule)
	r.prep("/compact-prep")
	task := reply{tool: "Agent", input: toolInput{
		Description: "Survey", Prompt: subagentTask + " survey the code.",
		SubagentType: "general-purpose", Background: new(false),
	}}
	if r.isOld() {
		task.tool, task.input.Background = "Task", nil
	}
	r.say("Delegate the survey.", task,
		reply{to: subagent, tool: "Bash", input: toolInput{Command: "echo first"}},
		overflowing(subagent),
		reply{to: summariser, text: subagentTask + " " + summary})
	seen := r.api.last(subagent)
	r.expect("in the subagent, after its compaction", seen, 1, summary, redLesson)
	if !r.isOld() { // The old client does not tell the hook whose compaction it is.
		r.expect("in the subagent, after its compaction", seen, 0, rule, phase)
	}
	r.expect("after the parent's own compaction", r.compact(""), 1, rule, phase)
}
