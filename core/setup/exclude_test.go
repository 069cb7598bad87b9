package setup_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/setup"
)

func (m machine) git(args ...string) string {
	m.Helper()
	options := []string{"-C", m.project, "-c", "user.name=dev", "-c", "user.email=dev@example.com"}
	out, err := exec.Command("git", append(options, args...)...).CombinedOutput()
	if err != nil {
		m.Fatalf("git %q: %v\n%s", args, err, out)
	}
	return string(out)
}

func newRepository(t *testing.T) machine {
	m := newMachine(t)
	t.Setenv("HOME", m.env.Home) // The user's own ignore rules must not count.
	t.Setenv("XDG_CONFIG_HOME", "")
	m.git("init", "--quiet")
	m.git("add", ".")
	m.git("commit", "--quiet", "--message", "Start")
	return m
}

func (m machine) expectUntracked(want int) {
	m.Helper()
	status := m.git("status", "--porcelain", "--untracked-files=all")
	if strings.Count(status, "\n") != want || strings.Contains(status, "settings.local") {
		m.Errorf("want %d files to commit, got:\n%s", want, status)
	}
}

func TestALocalInstallLeavesNothingToCommit(t *testing.T) {
	for _, folder := range []string{".", "apps/[web] *"} {
		m := newRepository(t)
		list := filepath.Join(m.project, ".git", "info", "exclude")
		before := m.tree()[list]
		m.project = filepath.Join(m.project, folder)
		m.install(m.site(setup.Local), onPath)
		m.expectUntracked(0)

		m.install(m.site(setup.Project), onPath)
		m.install(m.site(setup.Local), onPath)
		m.expectUntracked(4 + len(m.site(setup.Project).Skills())) // the settings, the mod and the skills

		m.uninstall(m.site(setup.Project))
		m.uninstall(m.site(setup.Local))
		if got := m.tree()[list]; got != before {
			t.Errorf("%s: the exclude file ends as %s", folder, got)
		}
	}
}

func TestTrackedLocalSettingsGetAWarning(t *testing.T) {
	m := newRepository(t)
	site := m.site(setup.Local)
	m.write(site.Settings, "{}")
	m.git("add", ".")
	if warnings := m.install(site, onPath).Warnings; !strings.Contains(strings.Join(warnings, ""), "git tracks") {
		t.Errorf("got %q", warnings)
	}
}

func TestLocalSettingsStayIgnoredWhileTheyExist(t *testing.T) {
	m := newRepository(t)
	other := m
	other.project = filepath.Join(m.env.Home, "other")
	m.git("worktree", "add", "--quiet", other.project)
	other.write(other.site(setup.Local).Settings, `{"model": "opus"}`)
	m.install(m.site(setup.Local), onPath)
	other.install(other.site(setup.Local), onPath)
	m.uninstall(m.site(setup.Local))
	other.expectUntracked(0)
	other.uninstall(other.site(setup.Local))
	other.expectUntracked(0)
}
