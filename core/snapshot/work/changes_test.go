package work_test

import (
	"strings"
	"testing"

	"holdfast/core/snapshot/work"
)

func TestShellCommandsThatChangeFiles(t *testing.T) {
	const unnamed = "Ran, and may have changed files"
	for command, want := range map[string]string{
		"sed -i 's/a/b/' pay/a.go":                         "Changed: pay/a.go",
		"sed -i '' -e 's/a/b/' -e 's/c/d/' a.go":           "Changed: a.go",
		"cd pay && perl -pi -e 's/a/b/' a.go":              "Changed: pay/a.go",
		"cat > new.go <<'EOF'\npackage a\nEOF":             "Changed: new.go",
		`F=go.mod; echo x >> "$F"`:                         "Changed: go.mod",
		"echo x | tee -a .npmrc":                           "Changed: .npmrc",
		"git mv a.go b.go":                                 "Changed: b.go",
		"cp /tmp/fixed.go pay/":                            "Changed: pay/fixed.go",
		"sed -i s/a/b/ *.go":                               unnamed,
		"grep -rl old . | xargs sed -i s/old/new/":         unnamed,
		"python3 - <<'EOF'\nopen('a', 'w').write('')\nEOF": unnamed,
		"gofmt -w .":                                       "Ran: `gofmt -w .`",
		"git diff > /tmp/all.diff":                         "",
		"sed -n 1,9p a.go":                                 "",
		"echo x > /dev/null":                               "",
		"ls | tee output.txt":                              "",
		"cd /tmp/x && sed -i s/a/b/ a.go":                  "",
		`python3 -c 'print(open("a"))'`:                    "",
		"D=$(mktemp -d); echo x > $D/a.txt":                "",
	} {
		s := newSession()
		s.run("go test ./...", "ok")
		s.run(command, "")
		if _, got, _ := strings.Cut(s.facts(t), "\n"); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", command, got, want)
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
			s.run("cd /c/Users/ana/shop/ui && make", "")
		}, []string{"Changed: ui/x.go", "Ran: `make` (in ui) → exit 0"}},
		{"files that are not the project's", func(s *session) {
			s.edit("/tmp/try.py", "/private/tmp/a/b.txt", "/var/folders/x/y/T/z.js",
				"/home/ana/.claude/projects/shop/memory/MEMORY.md", "/home/ana/.config/claude/plans/b.md",
				"/data/plans/calm-rowing-otter.md", "docs/plans/roadmap.md")
		}, []string{"Changed: docs/plans/roadmap.md"}},
		{"a plan that ExitPlanMode names", func(s *session) {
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
		}, []string{"Ran: `make` → exit 0", "Changed: sub.go"}},
	})
}

func TestCommits(t *testing.T) {
	first := func(s *session) { s.run("git commit -am one", "[main 1111aaa] One\n 1 file changed") }
	check(t, []story{
		{"an amended commit", func(s *session) {
			first(s)
			s.run("git commit -m two", "[main 2222bbb] Two")
			s.run("git commit --amend", "[main 3333ccc] Two, better")
		}, []string{"Committed: 1111aaa One", "Committed: 3333ccc Two, better"}},
		{"commits that -q or a pipe hid", func(s *session) {
			s.run("git commit -qam 'Add the queue' -m 'It retries.'", "")
			s.run("git commit -m \"$(cat <<'EOF'\nRetry twice\n\nWhy.\nEOF\n)\" | tail -1", " 1 file changed")
			s.run("git commit -q -F - <<'EOF'\nLog it\nEOF\ngit log --oneline -1", "4444ddd Log it")
		}, []string{"Committed: Add the queue", "Committed: Retry twice", "Committed: 4444ddd Log it"}},
		{"commits that a pipe hid, and that failed", func(s *session) {
			s.run("git commit -m a | tail -1", "nothing to commit, working tree clean")
			s.run("git commit -m b 2>&1 | tail -3", "ruff.....Failed")
			s.run("git commit -m d 2>&1 | tail -1", "mypy.....Passed")
			s.fail("git commit -qm c", "")
		}, nil},
		{"more commits than are listed", func(s *session) {
			for _, n := range []string{"1", "2", "3", "4", "5", "6"} {
				s.run("git commit -qm Step"+n, "")
			}
		}, []string{"Committed: Step3 (and 2 earlier)", "Committed: Step4", "Committed: Step5", "Committed: Step6"}},
		{"a quiet amend changes the hash", func(s *session) {
			first(s)
			s.run("git commit -q --amend --no-edit", "")
		}, []string{"Committed: One"}},
		{"a commit that was taken back", func(s *session) {
			first(s)
			s.run("git reset --soft HEAD~1", "")
		}, nil},
		{"a rebase", func(s *session) {
			first(s)
			s.run("git rebase main", "")
		}, []string{"Ran: `git rebase main` → exit 0"}},
		{"a commit in another repository", func(s *session) { s.run("git --no-pager -C ~/lib commit -m x", "[main 1111aaa] One") },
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
