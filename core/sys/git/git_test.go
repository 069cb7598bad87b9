package git_test

import (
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
