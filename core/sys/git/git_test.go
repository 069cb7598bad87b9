package git_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"holdfast/core/sys/git"
)

func TestTheShellCannotPointGitAtAnotherRepository(t *testing.T) {
	repository := func(branch string) string {
		dir := t.TempDir()
		if output, err := exec.Command("git", "init", "-b", branch, dir).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		return dir
	}
	shop, dotfiles := repository("refunds"), repository("laptop")
	t.Setenv("GIT_DIR", filepath.Join(dotfiles, ".git"))
	if status, err := git.Ask(t.Context(), shop); status.Branch != "refunds" || err != nil {
		t.Errorf("got %+v, %v", status, err)
	}
}

func TestPending(t *testing.T) {
	dir := t.TempDir()
	run := func(args ...string) {
		args = append([]string{"-C", dir, "-c", "user.name=T", "-c", "user.email=t@example.com"}, args...)
		if output, err := exec.Command("git", args...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	expect := func(want string) {
		t.Helper()
		p, err := git.PendingIn(t.Context(), dir, "docs/next.md")
		got := fmt.Sprint(p.Branch, p.Uncommitted, len(p.Unpushed), p.HasRemote, err)
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	run("init", "-b", "main")
	expect("main[] 0 false <nil>")
	run("remote", "add", "origin", "elsewhere")
	err := errors.Join(os.Mkdir(filepath.Join(dir, "docs"), 0o700),
		os.WriteFile(filepath.Join(dir, "docs", "next.md"), nil, 0o600), os.WriteFile(filepath.Join(dir, "請 求"), nil, 0o600))
	if err != nil {
		t.Fatal(err)
	}
	expect("main[請 求] 0 true <nil>")
	run("add", ".")
	run("commit", "-m", "one")
	expect("main[] 1 true <nil>")
	run("update-ref", "refs/remotes/origin/main", "HEAD")
	expect("main[] 0 true <nil>")
}
