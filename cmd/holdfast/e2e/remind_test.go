//go:build linux

package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

const (
	promptLesson  = "Upgrading Tailwind breaks the typography plugin."
	fileLesson    = "db/schema.sql is generated from the migrations."
	commandLesson = "Pipe nothing into `uname --kernel-release`."
	failureLesson = "`remaining connection slots are reserved` means a leaked pool."
)

func withTraps(t *testing.T) (*rig, reply) {
	r := installed(t)
	traps := strings.Join([]string{promptLesson, fileLesson, commandLesson, failureLesson}, "\n- ")
	r.write("docs/session/lessons.md", "# Lessons\n\n## Traps\n\n- "+traps+"\n\n"+
		"## Fonts\n\n"+strings.Repeat("- Serif glyphs render badly below nine points.\n", 100))
	r.write("db/schema.sql", "create table orders (id int);\n")
	return r, reply{tool: "Read", input: toolInput{FilePath: filepath.Join(r.project, "db", "schema.sql")}}
}

func TestEachEventBringsItsReminderOnce(t *testing.T) {
	r, readSchema := withTraps(t)
	r.write("error.txt", "FATAL: remaining connection slots are reserved\n")
	all := []string{promptLesson, fileLesson, commandLesson, failureLesson}
	r.expect("before any match", r.say("Hello.", bash("echo fine")), 0, all...)
	r.expect("after a prompt", r.say("Upgrade Tailwind, please."), 1, promptLesson)
	r.expect("after two reads", r.say("Go on.", readSchema, readSchema), 1, fileLesson)
	r.expect("after a command", r.say("Go on.", bash("uname --kernel-release")), 1, commandLesson)
	r.expect("after a failure", r.say("Go on.", bash("cat error.txt; exit 1")), 1, all...)

	r.expect("after a compaction", r.compact(""), 0, all...)
	r.expect("after a compaction and a read", r.say("Go on.", readSchema), 1, fileLesson)
	if !r.isOld() { // The old client cannot clear when it is run by a script.
		r.expect("after /clear", r.clear(), 0, all...)
		r.expect("after /clear and a read", r.say("Go on.", readSchema), 1, fileLesson)
	}
}

func TestASubagentGetsItsOwnReminder(t *testing.T) {
	r, readSchema := withTraps(t)
	if r.isOld() {
		t.Skip("the old client does not tell the hook that a call is a subagent's")
	}
	r.say("Go on.", readSchema)
	task := reply{tool: "Agent", input: toolInput{
		Description: "Survey", Prompt: subagentTask + " survey the code.",
		SubagentType: "general-purpose", Background: new(false),
	}}
	readSchema.to = subagent
	r.expect("in the parent", r.say("Delegate the survey.", task, readSchema), 1, fileLesson)
	r.expect("in the subagent", r.api.last(subagent), 1, fileLesson)
}
