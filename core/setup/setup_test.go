package setup_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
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
	env := claude.Env{Home: home, ConfigDir: filepath.Join(home, ".claude"), StateDir: filepath.Join(home, "state")}
	m := machine{t, env, filepath.Join(home, "my アプリ")}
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
	status := site.Inspect()
	m.check(status.Err)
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

// expectCurrent checks that a scope holds exactly what install writes for the binary.
func (m machine) expectCurrent(site setup.Site, binary setup.Binary) {
	m.Helper()
	status := site.Inspect()
	m.check(status.Err)
	recall := setup.RecallPermission([]setup.Inspection{status}, setup.Bash)
	missing, doubled, outdated := setup.Compare(status.Hooks)
	if !slices.Equal(status.Hooks, binary.Hooks(site.Scope, m.env.Home)) || recall.List != setup.Allow ||
		slices.Concat(missing, doubled, outdated) != nil {
		m.Errorf("installed %s", m.tree()[site.Settings])
	}
}

// releasedSettings is what version 0.1 wrote.
func releasedSettings() string {
	hook := func(part string) string {
		return `{"type": "command", "timeout": 15,
			"command": "if command -v holdfast >/dev/null; then holdfast hook` + part + ` || exit 1; fi"}`
	}
	parts := []string{hook(" --part 1/4"), hook(" --part 2/4"), hook(" --part 3/4"), hook(" --part 4/4")}
	return `{"hooks": {"PreCompact": [{"hooks": [` + hook("") + `]}], "SessionEnd": [{"hooks": [` + hook("") + `]}],
		"SessionStart": [{"hooks": [` + strings.Join(parts, ",") + `]}]}}`
}

func TestThePluginHasTheHooksAndSkillsThatInstallWrites(t *testing.T) {
	m := newMachine(t)
	repository := filepath.Join("..", "..")
	var marketplace struct{ Plugins []struct{ Source string } }
	manifest, err := os.ReadFile(filepath.Join(repository, ".claude-plugin", "marketplace.json"))
	m.check(errors.Join(err, json.Unmarshal(manifest, &marketplace)))
	plugin := filepath.Join(repository, marketplace.Plugins[0].Source)

	hooks := m.hooks(setup.Site{Settings: filepath.Join(plugin, "hooks", "hooks.json")})
	if want := setup.PluginLauncher().Hooks(); !slices.Equal(hooks, want) {
		t.Errorf("the plugin has %v\nwant %v", hooks, want)
	}
	site := m.site(setup.User)
	m.install(site, onPath)
	for _, skill := range site.Skills() {
		shipped, err := os.ReadFile(filepath.Join(plugin, "skills", skill.Name, "SKILL.md"))
		m.check(err)
		if m.tree()[skill.Path] != string(shipped) {
			t.Errorf("install wrote another %s skill than the plugin's", skill.Name)
		}
	}
}

func TestUninstallRestoresEverything(t *testing.T) {
	settings := func(content string) func(machine, setup.Site) {
		return func(m machine, site setup.Site) { m.write(site.Settings, content) }
	}
	for name, prepare := range map[string]func(machine, setup.Site){
		"nothing":     func(machine, setup.Site) {},
		"own skill":   func(m machine, site setup.Site) { m.write(site.Skills()[1].Path, "mine") },
		"Windows":     settings(text.BOM + "{\r\n\t\"model\": \"opus\"\r\n}"),
		"UTF-16":      settings("\xff\xfe{\x00\"\x00B0\"\x00:\x001\x00}\x00"),
		"Latin-1":     settings("{\"name\": \"caf\xe9\"}"),
		"comments":    settings("{\n  // mine\n  \"model\": \"opus\", // too\n}\n"),
		"permissions": settings(`{"permissions": {"allow": ["Bash(ls *)", 7], "deny": []}}`),
		"odd values": settings(`{"enabledPlugins": [], "hooks": {"note": "ours", "Stop": {},
			"SessionStart": ["text", {"hooks": [null, {"command": 1, "timeout": "5"}]}]}}`),
		"other hooks": settings(`{"hooks": {"SessionStart": [{"hooks": [{"command": "holdfast hook | tee log"},
			{"command": "echo holdfast hook"}, {"command": "not-holdfast hook"},
			{"command": "holdfast", "args": ["brief"]}]}, {"hooks": []}]}}`),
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
				m.expectCurrent(site, onPath)
				installed := m.tree()
				if installed[site.Settings] != string(planned.Changes[0].After) {
					t.Errorf("the dry run showed %s", planned.Changes[0].After)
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

func TestUninstallRemovesWhatItLeavesEmpty(t *testing.T) {
	for _, content := range []string{
		"", "{\n}\n", `{"hooks": {}}`, `{"hooks": {"PreCompact": null}, "permissions": null}`, releasedSettings(),
	} {
		m := newMachine(t)
		before := m.tree()
		site := m.site(setup.Project)
		m.write(site.Settings, content)
		m.install(site, onPath)
		m.expectCurrent(site, onPath)
		m.uninstall(site)
		m.expectTree(before)
	}
}

func TestUninstallLeavesNoBrokenLink(t *testing.T) {
	m := newMachine(t)
	site := m.site(setup.User)
	target := filepath.Join(m.env.Home, "dotfiles", "settings.json")
	m.write(target, "{}\n")
	m.check(errors.Join(os.Mkdir(m.env.ConfigDir, 0o755), os.Symlink(target, site.Settings)))
	before := m.tree()
	m.install(site, onPath)
	m.uninstall(site)
	m.expectTree(before)
}

func TestInstallReplacesOldAndDoubledHooks(t *testing.T) {
	m := newMachine(t)
	site := m.site(setup.User)
	m.write(site.Settings, `{"hooks": {
		"Stop": [{"hooks": [{"command": "\"$HOME/go/bin/holdfast\" hook"}]}],
		"PreCompact": [{"hooks": [{"command": "/my tools/holdfast", "args": ["hook"], "timeout": "5"}]}],
		"SessionStart": [
			{"hooks": [{"command": "holdfast", "args": ["hook", "--part", "1/4"]}]},
			{"matcher": "compact", "hooks": [{"command": "holdfast hook --part 1/2"}, {"command": "echo theirs"}]},
			{"hooks": [{"command": "C:\\bin\\holdfast.exe hook"}, {"command": "holdfast hook"}]}]}}`)
	skill := site.Skills()[0]
	m.write(skill.Path, "<!-- Managed by holdfast. -->\nan older text")
	m.install(site, onPath)
	m.expectCurrent(site, onPath)
	if strings.Contains(m.tree()[skill.Path], "an older text") {
		t.Error("the skill was not updated")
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

func TestTheSharedSkillsGoWithTheLastScope(t *testing.T) {
	m := newMachine(t)
	before := m.tree()
	project, local := m.site(setup.Project), m.site(setup.Local)
	m.install(project, onPath)
	m.install(local, onPath)
	m.uninstall(project)
	if m.tree()[local.Skills()[0].Path] == "" {
		t.Error("the local scope lost its skill")
	}
	m.uninstall(local)
	m.expectTree(before)
}

func TestBrokenSettingsAreLeftAlone(t *testing.T) {
	for content, want := range map[string]string{
		`{"model":`:                            "line 1",
		`[]`:                                   "the file must be an object",
		"{\n\"hooks\": []}":                    `line 2: "hooks" must be an object`,
		`{"hooks": {"SessionStart": "later"}}`: `"hooks.SessionStart" must be a list`,
		`{"permissions": {"allow": "Bash"}}`:   `"permissions.allow" must be a list`,
		"{\x00}\x00":                           "UTF-16",
	} {
		m := newMachine(t)
		site := m.site(setup.Project)
		m.write(site.Settings, content)
		before := m.tree()
		_, err := site.Install(onPath, false)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), site.Settings) {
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
