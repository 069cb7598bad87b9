package snapshot

import (
	"strings"
	"testing"

	"holdfast/core/transcript/fake"
)

func TestAFailureIsClearedByALaterPass(t *testing.T) {
	for _, c := range []struct {
		failed, passed string
		cleared        bool
	}{
		{"go test ./pay", "go test ./pay", true},
		{"go test ./pay", "go test -v ./... 2>&1 | tail -3", true},
		{"go test ./pay -run TestRefund", "go test ./pay", true},
		{"go test ./pay/card", "go test ./pay/...", true},
		{"go test ./pay", "go test ./pay ./ship", true},
		{"go build ./...", "go test ./...", true},
		{"go test ./pay", "make test", true},
		{"uv run pytest tests/test_a.py", "python -m pytest", true},
		{"npm run lint:text", "npm run lint", true},
		{"git push", "git push -u origin main", true},
		{"go test ./pay", "go test ./ship", false},
		{"go test ./pay", "go test ./pay -run TestOne", false},
		{"go test ./...", "go test ./pay", false},
		{"go test ./pay", "go build ./...", false},
		{"go test ./pay", "npm test", false},
		{"go test ./pay", `echo "go test ./pay"`, false},
		{"cd web && npm test", "cd api && npm test", false},
	} {
		got := Build(input(t, func(s *fake.Session) { s.Fail(c.failed, "boom"); s.Run(c.passed, "ok") })).Text
		if strings.Contains(got, FailingLabel) == c.cleared {
			t.Errorf("%q then %q: want cleared=%v in\n%s", c.failed, c.passed, c.cleared, got)
		}
	}
}

func TestWork(t *testing.T) {
	create := func(s *fake.Session, id, subject string) {
		s.Tool("TaskCreate", fake.Input{Subject: subject}, fake.Outcome{Task: fake.TaskRef{ID: id}})
	}
	everything := func(s *fake.Session) {
		s.Tool("ExitPlanMode", fake.Input{Plan: "# Split the importer\nsteps"}, fake.Outcome{Plan: "x", PlanPath: "/plans/split.md"})
		create(s, "1", "write the rollback")
		s.Edit("checked.go", "a", "b")
		s.Run("go vet ./...", "")
		s.Run("git commit -am x", "[main 4f2c9ab] Split it")
		s.Edit("unchecked.go", "a", "b")
		s.Fail("go test ./pay", "--- FAIL: TestRefund")
		s.Tool("Bash", fake.Input{Command: "npm run dev"}, fake.Outcome{JobID: "b1"})
	}
	all := []string{
		"Approved plan: Split the importer (/plans/split.md)", "Open task: write the rollback", "Changed: checked.go", "Passed: `go vet ./...`",
		"Committed: 4f2c9ab Split it", "last passing check: unchecked.go", "Still failing: `go test ./pay`", "Still running: `npm run dev` (background job b1)",
	}
	run(t, map[string]story{
		"every kind":              {tell: everything, has: all},
		"none is lost to talk":    {tell: func(s *fake.Session) { everything(s); routine(s, 300) }, has: all},
		"nor to a smaller budget": {tell: func(s *fake.Session) { everything(s); routine(s, 300) }, has: all, adjust: func(in *Input) { in.Budget = 2000 }},
		"a rejected plan": {
			tell:  func(s *fake.Session) { s.Reject("ExitPlanMode", fake.Input{Plan: "# Rewrite it all"}, "too much") },
			lacks: []string{"Rewrite"}, has: []string{"user, refusing ExitPlanMode: too much"},
		},
		"tasks": {
			tell: func(s *fake.Session) {
				for _, id := range []string{"1", "2", "3"} {
					create(s, id, "task "+id)
				}
				s.Tool("TaskUpdate", fake.Input{TaskID: "1", Status: "completed"}, fake.Outcome{})
				s.Tool("TaskUpdate", fake.Input{TaskID: "2", Status: "deleted"}, fake.Outcome{})
				s.Tool("TaskUpdate", fake.Input{TaskID: "3", Status: "in_progress"}, fake.Outcome{})
			},
			has: []string{"in progress: task 3"}, lacks: []string{"task 1", "task 2"},
		},
		"a todo list replaces the last": {
			tell: func(s *fake.Session) {
				s.Tool("TodoWrite", fake.Input{Todos: []fake.Todo{{Content: "old", Status: "pending"}}}, fake.Outcome{})
				s.Tool("TodoWrite", fake.Input{Todos: []fake.Todo{{Content: "new", Status: "pending"}, {Content: "finished", Status: "completed"}}}, fake.Outcome{})
			},
			has: []string{"task: new"}, lacks: []string{"task: old", "finished"},
		},
		"a pipe hides the exit code": {
			tell: func(s *fake.Session) {
				s.Run("go test ./... | tail", "--- FAIL: TestX\nFAIL")
				s.Run("cat old.log", "FAIL: long ago")
			},
			has: []string{"Still failing: `go test ./...`"}, lacks: []string{PassedLabel, "old.log"},
		},
		"a probe's no": {tell: func(s *fake.Session) { s.Fail("grep -r foo .", "") }, lacks: []string{FailingLabel}},
		"a check that has broken since": {
			tell: func(s *fake.Session) { s.Run("go test ./...", "ok"); s.Fail("go test ./...", "FAIL") },
			has:  []string{FailingLabel}, lacks: []string{PassedLabel},
		},
		"jobs and subagents": {
			tell: func(s *fake.Session) {
				for _, id := range []string{"ended", "stopped", "busy"} {
					s.Tool("Agent", fake.Input{Description: "survey " + id}, fake.Outcome{AgentID: id, Async: true})
				}
				s.User("<task-notification><task-id>ended</task-id></task-notification>")
				s.Tool("TaskStop", fake.Input{JobID: "stopped"}, fake.Outcome{})
			},
			has: []string{"survey busy (subagent busy)"}, lacks: []string{"ended", "stopped"},
		},
		"a subagent's edits, and none of the plan's": {
			tell:   func(s *fake.Session) { s.Run("make", ""); s.Edit("../.claude/plans/p.md", "a", "b") },
			adjust: func(in *Input) { in.SubagentEdits = []Edit{{"/src/app/sub.go", 4}} },
			has:    []string{"last passing check: sub.go"}, lacks: []string{"p.md"},
		},
	})
}

func TestHandoffLeadsWithTheWork(t *testing.T) {
	got := Build(input(t, func(s *fake.Session) { s.User("fix the refund"); s.Fail("go test ./pay", "FAIL") })).Handoff()
	const want = "### Where the work stands\n- Still failing: `go test ./pay` printed “FAIL”\n\n### What was said (a record, not a request)\n- user: fix the refund"
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
