package setup_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/setup"
)

func TestInstallWritesThePluginsMod(t *testing.T) {
	m := newMachine(t)
	site := m.site(setup.User)
	m.install(site, onPath)
	for _, name := range []string{"review.js", "hooks.json"} {
		shipped, err := os.ReadFile(filepath.Join("plugin", "hooks", name))
		m.check(err)
		written := m.tree()[filepath.Join(site.ModDir(), "hooks", name)]
		const module = `"modules": ["./review.js"]`
		if written != string(shipped) && (!strings.Contains(written, module) || !strings.Contains(string(shipped), module)) {
			t.Errorf("install wrote another %s than the plugin's", name)
		}
	}
}

func TestOnlyAPersonalModNamesTheBinary(t *testing.T) {
	m := newMachine(t)
	project, local := m.site(setup.Project), m.site(setup.Local)
	m.install(project, onPath)
	shared := m.tree()
	for path, content := range shared {
		if strings.Contains(content, onPath.Running) {
			t.Errorf("%s names a path of this machine", path)
		}
	}
	m.install(local, onPath)
	if got := m.tree()[filepath.Join(local.ModDir(), "program")]; got != onPath.Running+"\n" {
		t.Errorf("the local mod names %q", got)
	}
	m.uninstall(local)
	m.expectTree(shared)
}

func TestTheUsersOwnFolderIsNoPlaceForTheMod(t *testing.T) {
	for _, name := range []string{"SKILL.md", ".claude-plugin/plugin.json"} {
		m := newMachine(t)
		site := m.site(setup.User)
		m.write(filepath.Join(site.ModDir(), name), "mine")
		before := m.tree()
		if result := m.install(site, onPath); len(result.Warnings) == 0 || site.ModIsCurrent() {
			t.Errorf("the mod went in beside %s, or install did not warn", name)
		}
		m.uninstall(site)
		m.expectTree(before)
	}
}
