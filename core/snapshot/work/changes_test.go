package work_test

import (
	"strings"
	"testing"

	"holdfast/core/snapshot/work"
)

func TestShellCommandsThatChangeFiles(t *testing.T) {
	const named, unnamed = "Changed since the last passing check: ", "May have changed files"
	for command, want := range map[string]string{
		"sed -i 's/a/b/' pay/a.go":                         named + "pay/a.go\n",
		"sed -i '' -e 's/a/b/' -e 's/c/d/' a.go":           named + "a.go\n",
		"cd pay && perl -pi -e 's/a/b/' a.go":              named + "pay/a.go\n",
		"cat > new.go <<'EOF'\npackage a\nEOF":             named + "new.go\n",
		"F=go.mod; echo x >> \"$F\"":                       named + "go.mod\n",
		"echo x | tee -a .npmrc":                           named + ".npmrc\n",
		"git mv a.go b.go":                                 named + "b.go\n",
		"cp /tmp/fixed.go pay/":                            named + "pay/fixed.go\n",
		"sed -i s/a/b/ *.go":                               unnamed,
		"for f in a b; do sed -i s/a/b/ $f.go; done":       unnamed,
		"grep -rl old . | xargs sed -i s/old/new/":         unnamed,
		`find . -name '*.go' -exec sed -i s/a/b/ {} +`:     unnamed,
		"python3 - <<'EOF'\nopen('a', 'w').write('')\nEOF": unnamed,
		"gofmt -w .":                          unnamed,
		"npm run format":                      unnamed,
		"go mod tidy":                         unnamed,
		"npm install left-pad":                unnamed,
		"bash -c 'sed -i s/a/b/ a.go'":        unnamed,
		"sd a b a.go":                         unnamed,
		"git pull":                            unnamed,
		"git apply /tmp/x.diff":               unnamed,
		"git stash":                           unnamed,
		"rm pay/a.go":                         unnamed,
		"git show main:pay/a.go > pay/a.go":   unnamed,
		"git rm -r legacy":                    unnamed,
		"rm -rf pay/legacy":                   unnamed,
		"rm -rf .next pay/__pycache__ /tmp/x": "",
		"git clean -fd":                       unnamed,
		"gh pr checkout 12":                   unnamed,
		"uv add httpx":                        unnamed,
		"rsync -a /tmp/new/ pay/":             unnamed,
		"touch pay/__init__.py":               unnamed,
		"tar -xzf /tmp/lib.tgz":               unnamed,
		"unzip /tmp/lib.zip -d vendor":        unnamed,
		"curl -s example.test/a -o api.json":  unnamed,
		"rsync -a pay/ web1:/srv/pay":         "",
		"tar -xzf lib.tgz -C /tmp/x":          "",
		"tar -czf /tmp/lib.tgz pay":           "",
		"unzip -l lib.zip":                    "",
		"curl -o /dev/null example.test":      "",
		"./shop > server.log":                 "",
		"git diff > /tmp/all.diff":            "",
		"sed -n 1,9p a.go":                    "",
		"gofmt -l .":                          "",
		"cargo fmt --check":                   "",
		"git checkout -b next":                "",
		"git stash list":                      "",
		"rm -rf dist run.log":                 "",
		"cat a.go > /tmp/copy.go":             "",
		"echo x > /dev/null":                  "",
		"./shop 2>&1 | tee output.txt":        "",
		"cd /tmp/x && sed -i s/a/b/ a.go":     "",
		"python3 -c 'print(open(\"a\"))'":     "",
		"D=$(mktemp -d); echo x > $D/a.txt":   "",
	} {
		s := newSession()
		s.run("go test ./...", "ok")
		s.run(command, "")
		pass := "Passed before later edits: `go test ./...`"
		if want == "" {
			pass = "Passed: `go test ./...`"
			want = pass
		}
		if got := s.facts(t); !strings.HasPrefix(got, want) || !strings.HasSuffix(got, pass) {
			t.Errorf("%q: got\n%s", command, got)
		}
	}
}

func TestTheUsersOwnCommandsCanChangeFiles(t *testing.T) {
	for command, want := range map[string]string{
		"git pull": "May have changed files since the last passing check: `git pull`\nPassed before later edits: `mypy`",
		"git push": "Passed: `mypy`",
		"pytest":   "Passed: `mypy`",
	} {
		s := newSession()
		s.run("mypy", "")
		s.user("<bash-input>" + command + "</bash-input>")
		if got := s.facts(t); got != want {
			t.Errorf("%q: got\n%s", command, got)
		}
	}
}

func TestChangedFiles(t *testing.T) {
	const tree = root + "/.claude/worktrees/yen"
	enter := func(s *session) {
		s.tool("EnterWorktree", `{"name":"yen"}`, `{"worktreePath":"`+tree+`"}`)
		s.edit(tree + "/pay/a.go")
	}
	check(t, []story{
		{"by folder, the newest first", func(s *session) {
			s.edit("pay/a.go", "go.mod", "ui/x.go", "pay/b.go", "pay/a.go")
		}, []string{"Changed: pay/{a.go, b.go}, ui/x.go, go.mod"}},
		{"from the root of the project", func(s *session) {
			s.dir = root + "/pay"
			s.options.Root = root
			s.edit("ui/x.go", "/home/ana/lib/y.go")
		}, []string{"Changed: /home/ana/lib/y.go, ui/x.go"}},
		{"in a project that has moved", func(s *session) {
			s.options.Root = "/srv/shop"
			s.edit("ui/x.go")
		}, []string{"Changed: ui/x.go"}},
		{"on Windows", func(s *session) {
			s.dir = `C:\Users\ana\shop`
			s.edit(`c:\Users\ana\shop\ui\x.go`, `C:\Users\ana\AppData\Local\Temp\t.py`)
			s.run("cd /c/Users/ana/shop/ui && echo x > y.go", "")
		}, []string{"Changed: ui/{y.go, x.go}"}},
		{"an edit and a check on one line", func(s *session) { s.run("sed -i s/a/b/ a.go && go test ./...", "ok") },
			[]string{"Changed: a.go", "Passed: `go test ./...`"}},
		{"files that are not the project's", func(s *session) {
			s.options.ConfigDir = "/etc/cc"
			s.edit("/tmp/try.py", "/private/tmp/a/b.txt", "/var/folders/x/y/T/z.js", "/etc/cc/plans/a.md",
				"/home/ana/.claude/projects/shop/memory/MEMORY.md", "/home/ana/.config/claude/plans/b.md",
				"/data/plans/calm-rowing-otter.md", "docs/plans/roadmap.md")
		}, []string{"Changed: docs/plans/roadmap.md"}},
		{"a plan that ExitPlanMode names", func(s *session) {
			s.edit("/data/p.md")
			s.tool("ExitPlanMode", `{"plan":"# Split it\nsteps"}`, `{"plan":"x","filePath":"/data/p.md"}`)
		}, []string{"Approved plan: Split it (/data/p.md)"}},
		{"a project in the temporary folder", func(s *session) {
			s.dir = "/tmp/box/shop"
			s.edit("/tmp/box/shop/a.go", "/tmp/try.py")
		}, []string{"Changed: a.go"}},
		{"files that were deleted or restored", func(s *session) {
			s.edit("try/a.go", "b.go", "c.go", "d.go")
			s.run("rm -r try d.go && git restore b.go", "")
			s.edit("d.go")
		}, []string{"Changed: d.go, c.go"}},
		{"in a worktree", enter, []string{"Changed: pay/a.go"}},
		{"in a worktree that was kept", func(s *session) {
			enter(s)
			s.tool("ExitWorktree", `{"action":"keep"}`, `{"worktreePath":"`+tree+`"}`)
		}, []string{"Changed: .claude/worktrees/yen/pay/a.go"}},
		{"in a worktree that was removed", func(s *session) {
			enter(s)
			s.tool("ExitWorktree", `{"action":"remove"}`, `{"worktreePath":"`+tree+`"}`)
		}, nil},
		{"by a subagent", func(s *session) {
			s.run("make", "")
			s.options.SubagentEdits = []work.Edit{{Path: root + "/sub.go", Line: 4}}
		}, []string{"Changed since the last passing check: sub.go", "Passed before later edits: `make`"}},
	})
}

func TestCommits(t *testing.T) {
	first := func(s *session) { s.run("git commit -am one", "[main 1111aaa] One\n 1 file changed") }
	check(t, []story{
		{"an amended commit", func(s *session) {
			first(s)
			s.run("git commit -m two", "[main 2222bbb] Two")
			s.run("git commit --amend", "[main 3333ccc] Two, better")
		}, []string{"Committed: 3333ccc Two, better", "Committed: 1111aaa One"}},
		{"a commit that was taken back", func(s *session) {
			first(s)
			s.run("git reset --soft HEAD~1", "")
		}, nil},
		{"a rebase", func(s *session) {
			first(s)
			s.run("git rebase main", "")
		}, nil},
		{"a commit in another repository", func(s *session) { s.run("git -C ~/lib commit -m x", "[main 1111aaa] One") },
			[]string{"Committed: 1111aaa One (in /home/ana/lib)"}},
		{"experiments", func(s *session) {
			s.run("cd /tmp/x && git commit -m a", "[main 1111aaa] a")
			s.run("D=$(mktemp -d)\ngit -C \"$D\" commit -m b", "[main 2222bbb] b")
			s.run("mkdir t && cd t && git init && git commit -m c", "[main (root-commit) 3333ccc] c")
			s.run("cd `mktemp -d` && git commit -m f", "[main 6666fff] f")
			s.run("cd ${TMPDIR:-/tmp}/try && git commit -m g", "[main 7777aaa] g")
			s.run("git status; cat notes.txt", "[main 4444ddd] quoted")
			s.dir = "/tmp/x"
			s.run("git commit -m e", "[main 5555eee] e")
		}, nil},
	})
}
