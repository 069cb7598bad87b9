package doctor_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"holdfast/core/claude"
	"holdfast/core/config"
	"holdfast/core/doctor"
	"holdfast/core/setup"
	"holdfast/core/state"
)

// The scripts in testdata cover a binary that works. These tests cover those that do not.

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// installed puts script in holdfast's place, on a PATH that holds nothing else but a shell.
func installed(t *testing.T, script string) doctor.Subject {
	home, bin := t.TempDir(), t.TempDir()
	shell, err := exec.LookPath("sh")
	check(t, err)
	check(t, os.Symlink(shell, filepath.Join(bin, "sh")))
	binary := filepath.Join(bin, setup.Name)
	check(t, os.WriteFile(binary, []byte("#!/bin/sh\n"+script), 0o755))
	t.Setenv("PATH", bin)
	subject := doctor.Subject{
		Env:     claude.Env{Home: home, ConfigDir: filepath.Join(home, ".claude"), StateDir: filepath.Join(home, "state")},
		Root:    home,
		Binary:  setup.Binary{Running: binary, OnPath: binary},
		Config:  config.Config{RedWarning: 20},
		Lessons: filepath.Join(home, "lessons.md"),
	}
	site, err := setup.Locate(subject.Env, home, setup.User)
	check(t, err)
	_, err = site.Install(subject.Binary, false)
	check(t, err)
	return subject
}

func expect(t *testing.T, subject doctor.Subject, level doctor.Level, phrase string) {
	t.Helper()
	findings := doctor.Examine(t.Context(), subject).Findings
	if !slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Level == level && strings.Contains(f.Message, phrase) }) {
		t.Errorf("no %s says %q: %+v", level, phrase, findings)
	}
	for _, f := range findings {
		if (f.Fix == "") != (f.Level == doctor.OK) {
			t.Errorf("a fix must come with every problem, and only then: %+v", f)
		}
	}
}

func TestABinaryThatDoesNotDeliver(t *testing.T) {
	expect(t, installed(t, "echo unknown command >&2; exit 2"), doctor.Fault, "PreCompact hook failed: exit status 1: unknown command")
	expect(t, installed(t, "exit 0"), doctor.Fault, "did not deliver")
}

func TestABinaryThatPathDoesNotLeadTo(t *testing.T) {
	subject := installed(t, "")
	subject.Binary.Running = "/elsewhere/holdfast"
	expect(t, subject, doctor.Warning, "and this is /elsewhere/holdfast")
	subject.Binary.OnPath = ""
	expect(t, subject, doctor.Fault, "so they do nothing")
}

func TestLessonsThatCostOrHide(t *testing.T) {
	subject := installed(t, "")
	for content, phrase := range map[string]string{
		"## A\n\n- 🔴 This lesson is longer than the limit.\n": "every session pays",
		"## A\n\n```\n- 🔴 hidden\n":                           "line 3 hides the rest",
	} {
		check(t, os.WriteFile(subject.Lessons, []byte(content), 0o644))
		expect(t, subject, doctor.Warning, phrase)
	}
	subject.Lessons = subject.Root
	expect(t, subject, doctor.Fault, "not a regular file")
}

func TestWarningsOfPastRuns(t *testing.T) {
	subject := installed(t, "")
	check(t, state.Store{Dir: subject.Env.StateDir}.LogRun(state.Run{Event: claude.PreCompact, Warnings: []string{"the disk is full"}}))
	expect(t, subject, doctor.Warning, "PreCompact warned: the disk is full")
}
