package setup_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"holdfast/core/claude"
	"holdfast/core/setup"
	"holdfast/core/text"
)

var onPath = setup.Binary{Running: "/opt/holdfast", OnPath: "/opt/holdfast"}

// A machine is a throwaway home with one project.
type machine struct {
	*testing.T
	env     claude.Env
	project string
}

func newMachine(t *testing.T) machine {
	home := t.TempDir()
	m := machine{t, claude.Env{Home: home, ConfigDir: filepath.Join(home, ".claude"), StateDir: filepath.Join(home, ".local", "state", "holdfast")}, filepath.Join(home, "my アプリ")}
	m.write(filepath.Join(m.project, "README"), "")
	return m
}

func (m machine) check(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m machine) write(path, content string) {
	m.check(os.MkdirAll(filepath.Dir(path), 0o755))
	m.check(os.WriteFile(path, []byte(content), 0o755))
}

func (m machine) site(scope setup.Scope) setup.Site {
	site, err := setup.Locate(m.env, m.project, scope)
	m.check(err)
	return site
}

func (m machine) install(site setup.Site, binary setup.Binary) setup.Result {
	m.Helper()
	result, err := site.Install(binary, false)
	m.check(err)
	return result
}

func (m machine) uninstall(site setup.Site) {
	m.Helper()
	_, err := site.Uninstall(false)
	m.check(err)
}

func (m machine) hooks(site setup.Site) []setup.Hook {
	status, err := site.Inspect()
	m.check(err)
	return status.Hooks
}

// tree is every file and folder in the home, with its content.
func (m machine) tree() map[string]string {
	all := map[string]string{}
	m.check(filepath.WalkDir(m.env.Home, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		all[path] = string(content)
		return err
	}))
	return all
}

func (m machine) expectTree(want map[string]string) {
	m.Helper()
	if got := m.tree(); !maps.Equal(got, want) {
		m.Errorf("got %q\nwant %q", got, want)
	}
}

func TestThePluginRegistersEveryPart(t *testing.T) {
	want := []string{claude.PreCompact + " hook", claude.SessionEnd + " hook"}
	for part := 1; part <= claude.Parts; part++ {
		want = append(want, fmt.Sprintf("%s hook --part %d/%d", claude.SessionStart, part, claude.Parts))
	}
	var got []string
	for _, hook := range setup.Wanted(setup.Name) {
		arguments := strings.TrimPrefix(hook.Command, "if command -v holdfast >/dev/null; then holdfast")
		got = append(got, hook.Event+hook.Matcher+strings.TrimSuffix(arguments, " || exit 1; fi"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestUninstallRestoresEverything(t *testing.T) {
	settings := func(content string) func(machine, setup.Site) {
		return func(m machine, site setup.Site) { m.write(site.Settings, content) }
	}
	for name, prepare := range map[string]func(machine, setup.Site){
		"nothing":             func(machine, setup.Site) {},
		"empty folder":        func(m machine, site setup.Site) { m.check(os.MkdirAll(filepath.Dir(site.Settings), 0o755)) },
		"empty skills folder": func(m machine, site setup.Site) { m.check(os.MkdirAll(filepath.Join(site.Skill, "..", ".."), 0o755)) },
		"empty state home": func(m machine, site setup.Site) {
			m.check(os.MkdirAll(filepath.Dir(m.env.StateDir), 0o755))
			m.write(site.Settings, "{}")
		},
		"own skill":    func(m machine, site setup.Site) { m.write(site.Skill, "mine") },
		"empty file":   settings(""),
		"comment only": settings(`// "later"`),
		"empty object": settings("{\n}\n"),
		"empty hooks":  settings("{\n  \"hooks\": {}\n}\n"),
		"empty event":  settings(`{"hooks":{"PreCompact":[]}}`),
		"Windows":      settings(text.BOM + "{\r\n\t\"model\": \"opus\"\r\n}"),
		"comments":     settings("{\n  // mine\n  \"model\": \"opus\", // too\n}\n"),
		"other hooks":  settings(`{"hooks": {"SessionStart": [{"hooks": [{"command": "holdfast hook | tee log"}, {"command": "echo holdfast hook"}, {"command": "not-holdfast hook"}]}, {"hooks": []}]}}`),
	} {
		for _, scope := range setup.Scopes {
			t.Run(name+"/"+string(scope), func(t *testing.T) {
				m := newMachine(t)
				site := m.site(scope)
				prepare(m, site)
				before := m.tree()
				planned, err := site.Install(onPath, true)
				m.check(err)
				m.uninstall(site)
				m.expectTree(before)

				m.install(site, onPath)
				installed := m.tree()
				if !slices.Equal(m.hooks(site), setup.Wanted(setup.Name)) || installed[site.Settings] != string(planned.Changes[0].After) {
					t.Errorf("installed %s", installed[site.Settings])
				}
				m.install(site, onPath)
				_, err = site.Uninstall(true)
				m.check(err)
				m.expectTree(installed)

				m.uninstall(site)
				m.expectTree(before)
			})
		}
	}
}

func TestInstallReplacesOldAndDoubledHooks(t *testing.T) {
	m := newMachine(t)
	site := m.site(setup.User)
	m.write(site.Settings, `{"hooks": {
		"Stop": [{"hooks": [{"command": "\"$HOME/go/bin/holdfast\" hook"}]}],
		"SessionStart": [
			{"matcher": "compact", "hooks": [{"command": "holdfast hook --part 1/2"}, {"command": "echo theirs"}]},
			{"matcher": "clear", "hooks": [{"command": "C:\\bin\\holdfast.exe hook"}, {"command": "holdfast hook"}]}]}}`)
	m.write(site.Skill, "<!-- Managed by holdfast. -->\nan older text")
	m.install(site, onPath)
	if state, _ := site.InspectSkill(); state != setup.SkillCurrent || !slices.Equal(m.hooks(site), setup.Wanted(setup.Name)) {
		t.Errorf("skill %v, settings %s", state, m.tree()[site.Settings])
	}
	m.uninstall(site)
	want := `{"hooks":{"SessionStart":[{"matcher":"compact","hooks":[{"command":"echotheirs"}]}]}}`
	if got := strings.Join(strings.Fields(m.tree()[site.Settings]), ""); got != want {
		t.Errorf("left %s", got)
	}
}

func TestUninstallKeepsLaterEdits(t *testing.T) {
	m := newMachine(t)
	site := m.site(setup.User)
	m.install(site, onPath)
	m.write(site.Settings, strings.Replace(m.tree()[site.Settings], "{\n", "{\n  \"model\": \"opus\",\n", 1))
	m.uninstall(site)
	if got := m.tree()[site.Settings]; got != "{\n  \"model\": \"opus\"\n}\n" {
		t.Errorf("left %q", got)
	}
}

func TestTheSharedSkillGoesWithTheLastScope(t *testing.T) {
	m := newMachine(t)
	before, project, local := m.tree(), m.site(setup.Project), m.site(setup.Local)
	m.install(project, onPath)
	m.install(local, onPath)
	m.uninstall(project)
	if state, _ := local.InspectSkill(); state != setup.SkillCurrent {
		t.Error("the local scope lost its skill")
	}
	m.uninstall(local)
	m.expectTree(before)
}

func TestBrokenSettingsAreLeftAlone(t *testing.T) {
	for content, want := range map[string]string{
		`{"model":`:                         "line 1",
		"{\n\"hooks\": []}":                 `line 2: "hooks" must be an object`,
		`{"hooks": {"SessionStart": null}}`: `"hooks.SessionStart" must be a list`,
		"\xff\xfe{\x00}\x00":                "UTF-16",
	} {
		m := newMachine(t)
		site := m.site(setup.Project)
		m.write(site.Settings, content)
		before := m.tree()
		if _, err := site.Install(onPath, false); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), site.Settings) {
			t.Errorf("%q: got %v", content, err)
		}
		m.expectTree(before)
	}
}

func TestOnlyTheUsersLinksMayLeadElsewhere(t *testing.T) {
	m := newMachine(t)
	dotfiles := filepath.Join(m.env.Home, "dotfiles")
	m.check(os.Mkdir(dotfiles, 0o755))
	m.check(os.Symlink(dotfiles, filepath.Join(m.project, ".claude")))
	m.check(os.Symlink(dotfiles, m.env.ConfigDir))
	for _, scope := range []setup.Scope{setup.Project, setup.Local} {
		if _, err := setup.Locate(m.env, m.project, scope); err == nil {
			t.Errorf("the %s scope followed the link", scope)
		}
	}
	before := m.tree()
	m.install(m.site(setup.User), onPath)
	if !strings.Contains(m.tree()[filepath.Join(dotfiles, "settings.json")], claude.PreCompact) {
		t.Error("the user scope did not follow the link")
	}
	m.uninstall(m.site(setup.User))
	m.expectTree(before)
}

func TestCommandsSurviveOddPathsAndNeverExit2(t *testing.T) {
	for _, folder := range []string{"plain", "two words", `it's "here"`, "道具 🔴", `C:\Users\me`, "$HOME;`id`"} {
		m := newMachine(t)
		site, before := m.site(setup.Local), m.tree()
		binary := setup.Binary{Running: filepath.Join(t.TempDir(), folder, "holdfast")}
		m.install(site, binary)
		if got := setup.RecordedPath(m.hooks(site)[0].Program()); got != binary.Running {
			t.Errorf("recorded %q", got)
		}
		run := func() (string, error) {
			shell := exec.Command("/bin/sh", "-c", m.hooks(site)[0].Command)
			shell.Env = []string{}
			out, err := shell.CombinedOutput()
			return string(out), err
		}
		if out, err := run(); out != "" || err != nil {
			t.Errorf("%s, without the binary: %q, %v", folder, out, err)
		}
		m.write(binary.Running, "#!/bin/sh\necho \"$1\"\nexit 2\n")
		out, err := run()
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 || out != "hook\n" {
			t.Errorf("%s, with a binary that crashes: %q, %v", folder, out, err)
		}
		m.uninstall(site)
		m.expectTree(before)
	}
}

func TestAPathThatCannotBeRecordedIsAWarning(t *testing.T) {
	for running, scope := range map[string]setup.Scope{
		"/opt/holdfast":                       setup.Project,
		"/opt/renamed":                        setup.User,
		"/tmp/go-build4711/b001/exe/holdfast": setup.User,
		"/cache/ab/" + strings.Repeat("ab", 32) + "-d/holdfast": setup.Local,
	} {
		m := newMachine(t)
		result := m.install(m.site(scope), setup.Binary{Running: running})
		if !slices.Equal(m.hooks(m.site(scope)), setup.Wanted(setup.Name)) || !strings.Contains(strings.Join(result.Warnings, ""), "not on PATH") {
			t.Errorf("%s: %+v, %q", running, m.hooks(m.site(scope)), result.Warnings)
		}
	}
}

func TestInstalled(t *testing.T) {
	m := newMachine(t)
	expect := func(want bool, when string) {
		if setup.Installed(m.env, m.project) != want {
			t.Errorf("%s: want %v", when, want)
		}
	}
	expect(false, "at first")
	m.write(m.site(setup.User).Settings, `{"enabledPlugins": {"other@x": ["1"], "holdfast@holdfast": true}}`)
	expect(true, "with the plugin")
	m.write(m.site(setup.Local).Settings, `{"enabledPlugins": {"holdfast@holdfast": false}}`)
	expect(false, "with the plugin switched off here")
	m.install(m.site(setup.Project), onPath)
	expect(true, "with hooks")
}

func TestTheMarketplaceNamesThePlugin(t *testing.T) {
	m, repository := newMachine(t), filepath.Join("..", "..")
	var marketplace struct{ Plugins []struct{ Source string } }
	manifest, err := os.ReadFile(filepath.Join(repository, ".claude-plugin", "marketplace.json"))
	m.check(errors.Join(err, json.Unmarshal(manifest, &marketplace)))
	skill, err := os.ReadFile(filepath.Join(repository, marketplace.Plugins[0].Source, "skills", "compact-prep", "SKILL.md"))
	m.check(err)
	m.install(m.site(setup.User), onPath)
	if m.tree()[m.site(setup.User).Skill] != string(skill) {
		t.Error("install wrote another skill than the plugin's")
	}
}
