//go:build unix

package setup_test

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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
			if !slices.Equal(m.hooks(site), m.hooks(m.site(setup.User))) {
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
		launcher := status.Launcher
		found := launcher.Fallback(m.env.Home) != "" // The machine may have its own in /usr/local/bin.
		warned := strings.Contains(strings.Join(result.Warnings, ""), "not on PATH")
		if launcher.File != "" || warned == found {
			t.Errorf("%s: %+v, %q", running, launcher, result.Warnings)
		}
	}
}
