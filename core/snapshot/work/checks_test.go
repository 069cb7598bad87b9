package work_test

import (
	"fmt"
	"strings"
	"testing"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/snapshot/work"
)

func TestAFailureIsClearedOnlyByARunThatCoversIt(t *testing.T) {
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
		{"cd pay && go test .", "go test ./pay", true},
		{"cd pay && go test ./card", "make test", true},
		{"pytest -q", "uv run --with httpx pytest -p no:cacheprovider", true},
		{"npx vitest run", "pnpm exec vitest run", true},
		{"git merge main", "git commit --no-edit", true},
		{"cargo test -p api", "cargo test -p web", false},
		{"npm run test:e2e", "npm test", false},
		{"npm run test:e2e", "make test", false},
		{"go test -tags=slow ./...", "make test", false},
		{"cd web && npm test", "npm test", false},
		{"cargo check", "cargo run -- check", false},
	} {
		s := newSession()
		s.fail(c.failed, "boom")
		s.run(c.passed, "ok")
		if cleared := work.Of(s.read(t), work.Options{}).Failing == nil; cleared != c.cleared {
			t.Errorf("%q, then %q: cleared is %v", c.failed, c.passed, cleared)
		}
	}
}

func TestTheResultOfACheck(t *testing.T) {
	const passed, failing, unknown, nothing = "Passed", "Still failing", "Result not known", ""
	for _, c := range []struct {
		command string
		exit    int
		output  string
		want    string
	}{
		// The exit code is the check's own.
		{"go test ./...", 0, "retry 2 failed, trying again", passed},
		{"go test ./... && echo fine", 0, "fine", passed},
		{"# Run them.\ntime go test ./...", 0, "", passed},
		{"set -o pipefail; go test ./... | tail -1", 0, "coverage: 3%", passed},
		{"set -e\nmake lint\necho fine", 0, "fine", passed},
		{"bash scripts/run-tests.sh", 2, "", failing},
		{"cargo fmt && cargo test", 101, "", failing},
		{"npm ci && npm test", 1, "network is down", failing},
		{"timeout 5 pytest", 124, "", unknown},
		{"pytest", 143, "Command timed out after 2m 0s", unknown},

		// Another step set the exit code.
		{"npx tsc --noEmit 2>&1 | head -20", 0, "a.ts(3,1): error TS2304: no such name", failing},
		{"go build ./... 2>&1 | tail", 0, "# app\n./a.go:3:1: undefined: x", failing},
		{"mvn clean verify | tail", 0, "[INFO] BUILD FAILURE", failing},
		{"bundle exec rspec | tail", 0, "9 examples, 3 failures", failing},
		{"node --test | tail", 0, "  2 failing", failing},
		{"npx eslint . | tail", 0, "✖ 3 problems (1 error, 2 warnings)", failing},
		{"pytest; git status", 0, "\x1b[31m1 failed\x1b[0m, 4 passed", failing},
		{"pytest || true", 0, "FAILED a.py::test_b", failing},
		{"pytest 2>&1 | tail", 0, "sh: pytest: command not found", failing},
		{"make test 2>&1 | tail", 0, "ok  \tshop\nmake[1]: *** [e2e] Error 2", failing},
		{"yarn test | tail", 0, "PASS cart.test.js\nerror Command failed with exit code 1.", failing},
		{"npm run build | tail", 0, "✓ Compiled successfully\nFailed to compile.", failing},
		{"npm run build | tail", 0, "✓ built in 2s\nerror during build:", failing},
		{"ctest | tail -4", 0, "75% tests passed, 2 tests failed out of 8", failing},
		{"node --test | tail", 0, "ok 7 - rounds\n# pass 6\n# fail 10", failing},
		{"dotnet build | tail -3", 0, "    0 Warning(s)\n    4 Error(s)", failing},
		{"pytest | tail -3", 0, "!!!!! KeyboardInterrupt !!!!!\n9 passed", failing},
		{"ctest | tail -4", 0, "100% tests passed, 0 tests failed out of 8", passed},
		{"node --test | tail", 0, "ℹ pass 6\nℹ fail 0", passed},
		{"pytest & mypy . & wait", 0, "9 passed\nFound 2 errors", failing},
		{"pytest & mypy . & wait", 0, "9 passed\nSuccess", passed},
		{"pytest > all.log; tail -1 all.log", 0, "9 passed", passed},
		{"pytest > all.log & sleep 9; cat all.log", 0, "a.py PASSED\n9 passed", unknown},
		{"npx eslint . | tail", 0, "✖ 3 problems (0 errors, 3 warnings)", passed},
		{"npx vitest run | tail", 0, "✓ locks after 3 failed logins\nTests 4 passed", passed},
		{"python manage.py test | tail", 0, "9 examples, 0 failures", passed},
		{"go test -v ./... | tail", 0, "    a_test.go:12: a note\nok", passed},
		{"go vet ./... 2>&1 | tail", 0, "", passed},
		{"pnpm typecheck | tail", 0, "> shop@1 typecheck\n> tsc", passed},
		{"go test ./... | head -2", 0, "ok  \ta\nok  \tb", unknown},
		{"go test ./... | grep ^ok", 0, "ok  \ta", unknown},
		{"go test ./... | grep FAIL", 1, "", unknown},
		{"go test ./... > all.log 2>&1; true", 0, "", unknown},
		{`pytest; echo "exit: $?"`, 0, "3 passed\nCoverage is too low\nexit: 1", unknown},
		{`pytest; echo "--- EXIT=$? ---"`, 0, "3 passed\n--- EXIT=20 ---", unknown},
		{`pytest; echo "exit: $?"`, 0, "3 passed\nexit: 0", passed},
		{"go test ./... &", 0, "", unknown},
		{"make test | tail -1", 0, "leaving the folder", unknown},
		{"go test ./... | cat", 0, "ok  \ta\n\n... [90 lines truncated] ...", unknown},

		// These are no checks of the project.
		{"cat old.log", 0, "FAIL: long ago", nothing},
		{"ruff format . && npx playwright install", 0, "", nothing},
		{"grep -r foo .", 1, "", nothing},
		{"git diff --exit-code", 1, "", nothing},
		{"gh pr checks 4", 8, "pending", nothing},
		{"echo '{}' | hooks/check-input.sh", 0, "", nothing},
		{`python3 -c "import shop"`, 1, "ImportError", nothing},
		{"uv run python - <<'EOF'\nassert 0\nEOF", 1, "AssertionError", nothing},
		{"node -e 'require(\"x\")'", 1, "Error: Cannot find module", nothing},
		{"python /tmp/try.py", 1, "Error", nothing},
		{"cd $(mktemp -d) && go test .", 1, "FAIL", nothing},
		{"pytest /tmp/test_try.py", 0, "1 passed", nothing},
		{"git stash && pytest; git stash pop", 0, "1 failed", nothing},
	} {
		s := newSession()
		if c.exit == 0 {
			s.run(c.command, c.output)
		} else {
			s.exit(c.exit, c.command, c.output)
		}
		if got, _, _ := strings.Cut(s.facts(t), ":"); got != c.want {
			t.Errorf("%q: got %q, want %q", c.command, s.facts(t), c.want)
		}
	}
}

func TestOneChecksSuccessIsNotAnothers(t *testing.T) {
	for _, rest := range []string{"; npm test > all.log 2>&1 &", "; npm test > all.log; echo $?", " || npm test"} {
		s := newSession()
		s.run("mypy ."+rest, "Success: no issues found")
		if got, want := s.facts(t), "Result not known: `npm test`\nPassed: `mypy .`"; got != want {
			t.Errorf("%q: got\n%s", rest, got)
		}
	}
}

func TestAJobThatCompletedWithAnExitCodeFailed(t *testing.T) {
	for summary, want := range map[string]string{
		`Background command "Specs" completed (exit code 3)`:           "Still failing: `rspec` exited with 3",
		`Background command "Why exit code 3" completed (exit code 0)`: "Passed: `rspec`",
	} {
		s := newSession()
		s.start("b4", "rspec")
		s.notice("<task-id>b4</task-id><status>completed</status><summary>" + summary + "</summary>")
		if got := s.facts(t); got != want {
			t.Errorf("%s: got %q", summary, got)
		}
	}
}

func TestChecks(t *testing.T) {
	const stored = "<persisted-output>\nOutput too large (60KB). Full output saved to: /x/tool-results/k.txt\n\n" +
		"Preview (first 2KB):\nok  \tshop/a\n...\n</persisted-output>"
	check(t, []story{
		{"a pass that broke later", func(s *session) {
			s.run("go test ./...", "ok")
			s.fail("go test ./pay", "--- FAIL: TestYen\nFAIL")
		}, []string{"Still failing: `go test ./pay` printed “--- FAIL: TestYen”"}},
		{"a failure and an attempt to fix it", func(s *session) {
			s.exit(2, "cd web && npm test", "")
			s.edit("web/a.ts")
		}, []string{
			"Still failing when last run: `npm test` (in web) exited with 2; files were changed afterwards",
			"Changed: web/a.ts",
		}},
		{"the shell stays in its folder", func(s *session) {
			s.fail("cd web && npm test", "1 failed")
			s.dir = root + "/web"
			s.run("npm test", "")
		}, []string{"Passed: `npm test` (in web)"}},
		{"a call that was recorded after its cd", func(s *session) {
			s.user("test the site")
			s.dir = root + "/web"
			s.run("cd web && npm test", "")
		}, []string{"Passed: `npm test` (in web)"}},
		{"a narrower pass", func(s *session) {
			s.fail("pytest", "FAILED tests/test_a.py::test_x")
			s.run("pytest tests/test_b.py", "")
		}, []string{
			"Still failing when last run: `pytest` printed “FAILED tests/test_a.py::test_x”; " +
				"a narrower run passed at L3",
			"Passed: `pytest tests/test_b.py`",
		}},
		{"the failing test passes alone", func(s *session) {
			s.fail("go test ./...", "--- FAIL: TestYen (0.1s)")
			s.run("go test ./pay -run TestYen", "ok")
		}, []string{"Passed: `go test ./pay -run TestYen`"}},
		{"a rerun whose result is hidden", func(s *session) {
			s.fail("make test", "FAIL")
			s.run("make test | wc -l", "40")
		}, []string{"Result not known: `make test`; it had failed at L1"}},
		{"a failure that the work has moved past", func(s *session) {
			s.fail("go vet -tags=old ./...", "FAIL")
			s.edit("a.go")
			s.run("go test ./...", "ok")
			s.run("git commit -am x", "[main 1a2b3c4] Drop the tag")
		}, []string{"Changed: a.go", "Passed: `go test ./...`", "Committed: 1a2b3c4 Drop the tag"}},
		{"a failed push", func(s *session) { s.fail("git push", "error: failed to push") },
			[]string{"Still failing: `git push` printed “error: failed to push”"}},
		{"an error that may be the push's", func(s *session) {
			s.fail("go test ./... && git push", "ok  \tshop\nerror: failed to push")
		}, []string{
			"Still failing: at least one of `go test ./...`, `git push` printed “error: failed to push”",
			"Result not known: `go test ./...`",
		}},
		{"a failure that is plainly the check's", func(s *session) { s.fail("go test ./... && git push", "FAIL") },
			[]string{"Still failing: `go test ./...` printed “FAIL”"}},
		{"a failed push two prompts ago", func(s *session) {
			s.fail("git push", "error: failed to push")
			s.user("leave that")
			s.user("what else?")
		}, nil},
		{"a command that a hook denied", func(s *session) {
			s.result(s.call("Bash", `{"command":"make test"}`), "Hook PreToolUse:Bash denied this tool", true, `"x"`)
		}, nil},
		{"stored output that is gone", func(s *session) { s.run("go test ./... | tee all.log", stored) },
			[]string{"Result not known: `go test ./...`"}},
		{"stored output with its verdict", func(s *session) {
			s.run("go test ./... | tee all.log", stored)
			s.options.WithStoredOutput = func(r conversation.Result) conversation.Result {
				r.Verdict, r.Failure = transcript.ReportsFailure, conversation.Mask("FAIL in "+r.Stored)
				return r
			}
		}, []string{"Still failing: `go test ./...` printed “FAIL in k.txt”"}},
	})
}

func BenchmarkOf(b *testing.B) {
	for _, rounds := range []int{1_000, 10_000} {
		s := newSession()
		for i := range rounds {
			s.edit(fmt.Sprintf("part%d/file%d.go", i%50, i))
			s.fail(fmt.Sprintf("go test ./part%d 2>&1 | tail -5", i), "FAIL")
			s.run(fmt.Sprintf("go test ./other%d && git status", i), "ok")
		}
		read := s.read(b)
		b.Run(fmt.Sprint(rounds), func(b *testing.B) {
			for b.Loop() {
				work.Of(read, work.Options{}).Facts(2500, nil)
			}
		})
	}
}
