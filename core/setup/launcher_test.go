//go:build unix

package setup_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"holdfast/core/claude"
	"holdfast/core/setup"
)

// runWithoutPath runs a scope's first hook as a Claude Code whose PATH holds nothing.
func (m machine) runWithoutPath(site setup.Site) (string, error) {
	shell := exec.Command("/bin/sh", "-c", m.hooks(site)[0].Command)
	shell.Env = []string{"HOME=" + m.env.Home, "PATH=" + m.project}
	out, err := shell.CombinedOutput()
	return string(out), err
}

func TestARecordedPathSurvivesOddNamesAndNeverExits2(t *testing.T) {
	for _, name := range []string{
		"plain/holdfast", "two words/holdfast", `it's "here"/holdfast`, "道具 🔴/holdfast", `C:\Users\me/holdfast`,
		"$HOME;`id`/holdfast", "downloads/renamed", "a hook; fi/holdfast",
	} {
		m := newMachine(t)
		site := m.site(setup.Local)
		before := m.tree()
		binary := setup.Binary{Running: filepath.Join(t.TempDir(), name)}
		m.install(site, binary)
		m.expectCurrent(site, binary)
		if out, err := m.runWithoutPath(site); out != "" || err != nil {
			t.Errorf("%s, without the binary: %q, %v", name, out, err)
		}
		m.write(binary.Running, "#!/bin/sh\necho \"$1\"\nexit 2\n")
		out, err := m.runWithoutPath(site)
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 || out != "hook\n" {
			t.Errorf("%s, with a binary that crashes: %q, %v", name, out, err)
		}
		m.uninstall(site)
		m.expectTree(before)
	}
}

func TestABinaryInAUsualFolderIsFoundWithoutRecordingIt(t *testing.T) {
	for _, folder := range []string{"go/bin", ".local/bin", "bin"} {
		m := newMachine(t)
		file := filepath.Join(m.env.Home, folder, "holdfast")
		m.write(file, "#!/bin/sh\necho found\n")
		for _, scope := range setup.Scopes {
			site := m.site(scope)
			result := m.install(site, setup.Binary{Running: file, OnPath: file})
			if out, err := m.runWithoutPath(site); out != "found\n" || err != nil || result.Warnings != nil {
				t.Errorf("%s, %s: %q, %v, %q", folder, scope, out, err, result.Warnings)
			}
			if m.hooks(site)[0] != m.hooks(m.site(setup.User))[0] {
				t.Errorf("%s: the scopes differ, so Claude Code would run both", folder)
			}
		}
	}
}

func TestAPathIsNotRecordedWhereItIsSharedOrWillNotLast(t *testing.T) {
	for running, scope := range map[string]setup.Scope{
		"/opt/holdfast":                                         setup.Project,
		"/tmp/go-build4711/b001/exe/holdfast":                   setup.User,
		"/cache/ab/" + strings.Repeat("ab", 32) + "-d/holdfast": setup.Local,
	} {
		m := newMachine(t)
		site := m.site(scope)
		result := m.install(site, setup.Binary{Running: running})
		status := site.Inspect()
		m.check(status.Err)
		launcher := status.Hooks[0].Launcher()
		found := launcher.Fallback(m.env.Home) != "" // The machine may have its own in /usr/local/bin.
		warned := strings.Contains(strings.Join(result.Warnings, ""), "not on PATH")
		if launcher.File != "" || warned == found {
			t.Errorf("%s: %+v, %q", running, launcher, result.Warnings)
		}
	}
}

// shells gives each shell that Claude Code may run a hook in. PowerShell is tried where it is on PATH.
func shells(t *testing.T) map[string][]string {
	all := map[string][]string{"sh": {"/bin/sh", "-c"}, "bash": {"bash", "--posix", "-c"}}
	if pwsh, err := exec.LookPath("pwsh"); err == nil {
		all["pwsh"] = []string{pwsh, "-NoProfile", "-NonInteractive", "-Command"}
	} else {
		t.Log("pwsh is not on PATH, so PowerShell is not tried")
	}
	return all
}

// runIn runs a command with the home's tools folder on PATH, and returns all that it prints and its exit code.
func (m machine) runIn(shell []string, command string) (string, int) {
	process := exec.Command(shell[0], slices.Concat(shell[1:], []string{command})...)
	process.Env = []string{
		"HOME=" + m.env.Home, "PATH=/usr/bin:/bin:" + filepath.Join(m.env.Home, "tools"), "LANG=C.UTF-8",
		"CLAUDE_PLUGIN_DATA=" + filepath.Join(m.env.Home, "plugin data"), "POWERSHELL_TELEMETRY_OPTOUT=1",
	}
	process.Stdin = strings.NewReader("道具 🔴")
	out, _ := process.CombinedOutput()
	return string(out), process.ProcessState.ExitCode()
}

func skipIfInstalled(t *testing.T) {
	if setup.PluginLauncher().Fallback(t.TempDir()) != "" {
		t.Skip("the hooks would find this machine's own holdfast")
	}
}

func TestHooksWorkInEitherShell(t *testing.T) {
	skipIfInstalled(t)
	for name, shell := range shells(t) {
		for _, scope := range []setup.Scope{setup.User, setup.Project} {
			m := newMachine(t)
			file := filepath.Join(m.env.Home, "tools", "holdfast")
			hooks := slices.DeleteFunc(setup.Binary{Running: file}.Hooks(scope, m.env.Home), func(h setup.Hook) bool {
				return h.Event != claude.PreCompact && !strings.Contains(h.Command, "--part 2/4")
			})
			for _, hook := range hooks {
				if out, code := m.runIn(shell, hook.Command); out != "" || code != 0 {
					t.Errorf("%s, %s without the binary: %q, %d", name, hook.Command, out, code)
				}
			}
			m.write(file, "#!/bin/sh\necho \"$1\"; cat; exit 2\n")
			for _, hook := range hooks {
				if out, code := m.runIn(shell, hook.Command); out != "hook\n道具 🔴" || code > 1 {
					t.Errorf("%s, %s with a binary that crashes: %q, %d", name, hook.Command, out, code)
				}
			}
			// Without its label a hook cannot tell that another installation has answered.
			m.write(file, "#!/bin/sh\necho \"$HOLDFAST_FROM$HF\"\n")
			for _, hook := range hooks {
				if out, _ := m.runIn(shell, hook.Command); out != hook.Launcher().Label+"\n" {
					t.Errorf("%s, %s gives the label %q", name, hook.Command, out)
				}
			}
		}
	}
}

func TestThePluginSaysOnceHowToGetTheBinary(t *testing.T) {
	skipIfInstalled(t)
	var plugin struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	src, err := os.ReadFile("plugin/hooks/hooks.json")
	if err := errors.Join(err, json.Unmarshal(src, &plugin)); err != nil {
		t.Fatal(err)
	}
	notice := plugin.Hooks[claude.SessionStart][1].Hooks[0].Command
	for name, shell := range shells(t) {
		m := newMachine(t)
		expectSilence := func(when string) {
			if out, code := m.runIn(shell, notice); out != "" || code != 0 {
				t.Errorf("%s, %s: %q, %d", name, when, out, code)
			}
		}
		file := filepath.Join(m.env.Home, "tools", "holdfast")
		m.write(file, "#!/bin/sh\n")
		expectSilence("with the binary")
		m.check(os.Remove(file))
		out, code := m.runIn(shell, notice)
		var said struct{ SystemMessage string }
		m.check(json.Unmarshal([]byte(out), &said))
		if code != 0 || !strings.Contains(said.SystemMessage, "go install ./cmd/holdfast") {
			t.Errorf("%s: %q, %d", name, out, code)
		}
		expectSilence("the second time")
	}
}
