package work_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestRecord(t *testing.T) {
	check(t, []story{
		{"each kind as it last ran, in time order", func(s *session) {
			s.fail("go test ./pay", "--- FAIL: TestRefund")
			s.edit("pay/a.go")
			s.run("cd api && DB=test go test ./...", "ok  \tapi\t1s")
			s.run("go test ./...", "ok  \tshop/pay\t1s\n?  \tshop/cmd\t[no test files]\n?  \tshop/ui\t[no test files]")
			s.edit("pay/b.go")
			s.run("git commit -qam Refund && git push", "   1111aaa..2222bbb  main -> main")
		}, []string{
			"Changed: pay/a.go",
			"Ran: `DB=test go test ./...` (in api) → exit 0 “ok api 1s”",
			"Ran: `go test ./...` → exit 0 “ok shop/pay 1s”",
			"Changed: pay/b.go",
			"Committed: Refund",
			"Ran: `git commit -qam Refund && git push` → exit 0 “1111aaa..2222bbb main -> main”",
		}},
		{"hosts and remote programs are kinds", func(s *session) {
			s.run("ssh -p 22 web1 'cd /srv && ./deploy.sh'", "")
			s.run("ssh -p 22 web1 ls", "")
			s.run("psql -h db1 -c 'select 1'", "")
			s.run("psql -h db2 -c 'select 1'", "")
			s.run("psql -h db2 -c 'select 2'", "")
		}, []string{
			"Ran: `ssh -p 22 web1 'cd /srv && ./deploy.sh'` → exit 0",
			"Ran: `ssh -p 22 web1 ls` → exit 0",
			"Ran: `psql -h db1 -c 'select 1'` → exit 0",
			"Ran: `psql -h db2 -c 'select 2'` → exit 0",
		}},
		{"the form that worked replaces the one that failed", func(s *session) {
			s.fail("ssh stage uptime", "Permission denied")
			s.run("ssh deploy@stage uptime", "up")
			s.fail("rails test", "KeyError: DB")
			s.run("DB=test rails test", "")
		}, []string{"Ran: `ssh deploy@stage uptime` → exit 0 “up”", "Ran: `DB=test rails test` → exit 0"}},
		{"a form that worked stays beside a later failure", func(s *session) {
			s.run("uv run pytest", "3 passed")
			s.exit(127, "pytest", "bash: pytest: command not found")
		}, []string{"Ran: `uv run pytest` → exit 0 “3 passed”", "Ran: `pytest` → exit 127 “bash: pytest: command not found”"}},
		{"the cause comes before the count, and a pipe's exit code is not shown", func(s *session) {
			s.run("bun test | tail", " 1 fail\n(fail) clock > rolls over\nRan 51 tests")
		}, []string{"Ran: `bun test | tail` → “(fail) clock > rolls over” “1 fail”"}},
		{"a deployment ends with its result", func(s *session) { s.run("./deploy.sh prod", "pack\nupload\nswitch\nlive as v41") },
			[]string{"Ran: `./deploy.sh prod` → exit 0 “live as v41”"}},
		{"no line of a listing is quoted", func(s *session) {
			s.run("gh run list", "queued c\nfailure b\nsuccess a")
		}, []string{"Ran: `gh run list` → exit 0"}},
		{"a long line keeps its variables and options", func(s *session) {
			s.run("export REPO=shop\n# open it\necho "+strings.Repeat("=", 200)+
				"\ngh pr create --body \"$(cat <<'EOF'\nlong\nEOF\n)\" --base main\ngit status", "")
		}, []string{"Ran: `export REPO=shop ⏎ … ⏎ gh pr create --body \"…\" --base main ⏎ …` → no output"}},
		{"a long variable keeps its host", func(s *session) {
			s.run(`H="`+strings.Repeat("-o A=b ", 15)+`web1" ./deploy.sh; echo `+strings.Repeat("=", 200), "")
		}, []string{"Ran: `H=\"" + strings.Repeat("-o A=b ", 15) + "web1\" ./deploy.sh; …` → no output"}},
		{"what is not recorded", func(s *session) {
			for _, command := range []string{
				"ls; git status | grep x", "cd /tmp/x && make", "python3 /tmp/try.py", "node -e 1", "go --version",
				"git stash && go test && git stash pop", "holdfast recall queue",
			} {
				s.run(command, "")
			}
			s.fail("cd api && make test", "bash: cd: api: No such file or directory")
			s.result(s.call("Bash", `{"command":"make deploy"}`), "The user doesn't want to proceed", true, `"x"`)
		}, nil},
	})
}

func TestACommandThatWasUsedOftenOutlastsManyOthers(t *testing.T) {
	s := newSession()
	for range 9 {
		s.run("ssh deploy@web1 ./deploy.sh", "done")
	}
	for i := range 100 {
		s.run(fmt.Sprintf("./tool%d --all", i), "done")
	}
	if got := s.facts(t); !strings.Contains(got, "deploy@web1") || !strings.Contains(got, "tool99") {
		t.Errorf("got\n%s", got)
	}
}

func TestCheckFailed(t *testing.T) {
	for _, test := range []struct {
		command, output string
		exit            int
		want            bool
	}{
		{"make test", "", 2, true},
		{"set +e; pytest; echo done", "2 failed, 10 passed in 1s\ndone", 0, true},
		{"cargo check 2>&1 | tail", "error: could not compile `shop`", 0, true},
		{"docker exec web bin/rails test | tail", "9 runs, 1 failures, 0 errors", 0, true},
		{"go vet ./... && git push", "a.go:1:2: unreachable code", 1, true},
		{"go vet ./... && git push", "error: failed to push some refs", 1, false},
		{"go test ./... | grep FAIL", "", 1, false},
		{"npm test | tail", "Error: connection refused\n12 passed", 0, false},
		{"npm test", "Error: connection refused", 0, false},
		{"timeout 9 npm test", "", 124, false},
	} {
		s := newSession()
		s.fail("mypy", "Found 1 error in 1 file")
		if test.exit > 0 {
			s.exit(test.exit, test.command, test.output)
		} else {
			s.run(test.command, test.output)
		}
		s.fail("git pull", "fatal: no remote")
		s.result(s.call("Bash", `{"command":"pytest"}`), "Permission for this tool use was denied.", true, `"x"`)
		if got := s.state(t).CheckFailed; got != test.want {
			t.Errorf("%q, which printed %q: got %v", test.command, test.output, got)
		}
	}
}
