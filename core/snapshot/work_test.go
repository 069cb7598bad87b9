package snapshot

import (
	"strings"
	"testing"

	"holdfast/core/claude/fake"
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
		{"go test ./pay", "go test -timeout 60s -count 1 ./...", true},
		{"pytest tests/a.py::test_x", "pytest -n 4 tests/", true},
		{"go test \\\n  ./pay", "go test ./pay", true},
		{"# let's see\npytest", "cat > a.py <<'EOF'\nit's\nEOF\npytest", true},
		{"mvn clean test", "mvn clean test -q", true},
		{"go test ./pay", "go test ./ship", false},
		{"go test ./...", "go test -run=TestOther ./...", false},
		{"go test ./...", "go test .", false},
		{"go test ./...", "git stash && go test ./... ; git stash pop", false},
		{"go test ./payments", "go test ./pay", false},
		{"go test ./pay", "go test", false},
		{"pytest", "pytest --collect-only", false},
		{"pytest", "make test-docs", false},
		{"cargo test", "cargo test --doc", false},
		{"npm test --workspace=api", "npm test --workspace=web", false},
		{"cd services/api/src && npm test", "cd web/src && npm test", false},
		{"pnpm --filter api test", "pnpm --filter api build", false},
		{"make -C api test", "make -C api clean", false},
		{"./gradlew clean test", "./gradlew clean", false},
		{"docker compose exec web pytest", "docker compose ps", false},
		{"npm run lint && npm test", "npm test", false},
		{"git add -A && git commit -m x", "git add a.go", false},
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

func TestAPipeHidesNoFailure(t *testing.T) {
	for _, c := range []struct{ command, output, label string }{
		{"npx tsc --noEmit 2>&1 | head -20", "a.ts(3,1): error TS2304: no such name", FailingLabel},
		{"go build ./... 2>&1 | tail", "# app\n./a.go:3:1: undefined: x", FailingLabel},
		{"mvn clean verify | tail", "[INFO] BUILD FAILURE", FailingLabel},
		{"bundle exec rspec | tail", "9 examples, 3 failures", FailingLabel},
		{"node --test | tail", "  2 failing", FailingLabel},
		{"npx eslint . | tail", "✖ 3 problems", FailingLabel},
		{"python manage.py test | tail", "9 examples, 0 failures", PassedLabel},
		{"go test -v ./... | tail", "    a_test.go:12: a note\nok", PassedLabel},
		{"go test ./...", "retry 2 failed, trying again\nok", PassedLabel},
		{"# run them\ngo test ./...", "ok", PassedLabel + ": `go test ./...`"},
	} {
		if got := Build(input(t, func(s *fake.Session) { s.Run(c.command, c.output) })).Text; !strings.Contains(got, c.label) {
			t.Errorf("%q: want %q in\n%s", c.command, c.label, got)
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
	check(t, map[string]story{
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
		"a search that finds no failure": {tell: func(s *fake.Session) { s.Fail("go test ./... | grep FAIL", "") }, lacks: []string{FailingLabel}},
		"formatting is no check":         {tell: func(s *fake.Session) { s.Run("ruff format .", ""); s.Run("npx playwright install", "") }, lacks: []string{PassedLabel}},
		"a background check that failed": {
			tell: func(s *fake.Session) {
				s.Tool("Bash", fake.Input{Command: "npm test"}, fake.Outcome{JobID: "b1"})
				s.User("<task-notification><task-id>b1</task-id><summary>It failed with exit code 1</summary></task-notification>")
			},
			has: []string{"Still failing: `npm test`"}, lacks: []string{RunningLabel},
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
			adjust: func(in *Input) { in.SubagentEdits = []Edit{{Path: "/src/app/sub.go", Line: 4}} },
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
