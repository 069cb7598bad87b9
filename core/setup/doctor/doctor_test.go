package doctor_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"holdfast/core/claude"
	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/setup"
	"holdfast/core/setup/doctor"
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
	env := claude.Env{Home: home, ConfigDir: filepath.Join(home, ".claude"), StateDir: filepath.Join(home, "state")}
	root := filepath.Join(home, "app")
	check(t, os.Mkdir(root, 0o755))
	opened, err := project.Open(env, root)
	check(t, err)
	subject := doctor.Subject{Project: opened, Binary: setup.Binary{Running: binary, OnPath: binary}}
	site, err := setup.Locate(subject.Env, home, setup.User)
	check(t, err)
	_, err = site.Install(subject.Binary, false)
	check(t, err)
	return subject
}

func expect(t *testing.T, subject doctor.Subject, level doctor.Level, phrase string) {
	t.Helper()
	findings := doctor.Examine(t.Context(), subject).Findings
	matches := func(f doctor.Finding) bool { return f.Level == level && strings.Contains(f.Message+f.Fix, phrase) }
	if !slices.ContainsFunc(findings, matches) {
		t.Errorf("no %s says %q: %+v", level, phrase, findings)
	}
	for _, f := range findings {
		if (f.Fix == "") != (f.Level == doctor.OK) {
			t.Errorf("a fix must come with every problem, and only then: %+v", f)
		}
	}
}

func TestABinaryThatDoesNotDeliver(t *testing.T) {
	crashing := installed(t, "echo unknown command >&2; exit 2")
	expect(t, crashing, doctor.Fault, "hook failed: exit status 1: unknown command")
	expect(t, installed(t, "exit 0"), doctor.Fault, "did not deliver")
}

func TestABinaryThatPathDoesNotLeadTo(t *testing.T) {
	subject := installed(t, "")
	subject.Binary.Running = "/elsewhere/holdfast"
	expect(t, subject, doctor.Warning, "and this is /elsewhere/holdfast")
	recorded := subject.Binary.OnPath
	subject.Binary.OnPath = ""
	expect(t, subject, doctor.Warning, "which is not this binary")
	check(t, os.Remove(recorded))
	expect(t, subject, doctor.Fault, "which is gone")
}

func TestAPersonalInstallFindsTheBinaryForASharedOne(t *testing.T) {
	subject := installed(t, "")
	site, err := setup.Locate(subject.Env, subject.Root, setup.Project)
	check(t, err)
	result, err := site.Install(subject.Binary, false)
	check(t, err)
	if report := fmt.Sprint(result.Warnings, doctor.Examine(t.Context(), subject)); strings.Contains(report, "desktop") {
		t.Errorf("got %s", report)
	}
}

func TestLessonsThatCostOrHide(t *testing.T) {
	subject := installed(t, "")
	subject.Config.RedWarning = 20
	path := filepath.Join(subject.Root, "lessons.md")
	for content, phrase := range map[string]string{
		"## A\n\n- 🔴 This lesson is longer than the limit.\n": "to every session",
		"## A\n\n```\n- 🔴 hidden\n":                           "line 3 hides the rest",
		strings.Repeat("- A lesson under no heading.\n", 200): "has no sections",
	} {
		check(t, os.WriteFile(path, []byte(content), 0o644))
		expect(t, subject, doctor.Warning, phrase)
	}
	check(t, errors.Join(os.Remove(path), os.Mkdir(path, 0o755)))
	expect(t, subject, doctor.Fault, "not a regular file")
}

func TestWarningsOfPastRuns(t *testing.T) {
	subject := installed(t, "")
	run := state.Run{Event: claude.PreCompact, Warnings: []string{"the disk is full"}}
	check(t, state.Store{Dir: subject.Env.StateDir}.LogRun(run))
	expect(t, subject, doctor.Warning, "PreCompact warned: the disk is full")
}

// addSession writes the transcript of a session that began in dir and was not used since.
func addSession(t *testing.T, subject doctor.Subject, id, dir string, began time.Time) {
	path := subject.Env.TranscriptPath(dir, id)
	record := fmt.Sprintf(`{"type":"mode"}`+"\n"+`{"parentUuid":null,"type":"user","message":{"role":"user",`+
		`"content":"hello"},"uuid":"1","timestamp":%q,"cwd":%q}`+"\n", began.Format(time.RFC3339), dir)
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(record), 0o644))
	check(t, os.Chtimes(path, began, began))
}

func level(t *testing.T, subject doctor.Subject, name string) doctor.Level {
	findings := doctor.Examine(t.Context(), subject).Findings
	return findings[slices.IndexFunc(findings, func(f doctor.Finding) bool { return f.Check == name })].Level
}

func TestASessionWithoutAHookRun(t *testing.T) {
	hour := func(n time.Duration) time.Time { return time.Unix(1_700_000_000, 0).Add(n * time.Hour) }
	for name, c := range map[string]struct {
		began  time.Time // The install was at hour 0.
		folder string
		run    state.Run
		want   doctor.Level
	}{
		"it began before the install": {hour(-1), "app", state.Run{}, doctor.Warning},
		"no hook ever ran":            {hour(2), "app", state.Run{}, doctor.Fault},
		"hooks ran only earlier":      {hour(2), "app/web", state.Run{Time: hour(1), Session: "other"}, doctor.Fault},
		"a hook ran before a prompt":  {hour(2), "app", state.Run{Time: hour(1), Session: "s1"}, doctor.OK},
		"its runs have left the log":  {hour(2), "app", state.Run{Time: hour(3), Session: "other"}, doctor.OK},
		"no hook ran in any project":  {hour(2), "other", state.Run{}, doctor.Fault},
		"one project has no hooks":    {hour(2), "other", state.Run{Time: hour(1), Session: "other"}, doctor.OK},
	} {
		subject := installed(t, "")
		check(t, os.Chtimes(subject.Env.InConfig("settings.json"), hour(0), hour(0)))
		addSession(t, subject, "s1", filepath.Join(subject.Env.Home, c.folder), c.began)
		if c.run.Session != "" {
			check(t, state.Store{Dir: subject.Env.StateDir}.LogRun(c.run))
		}
		if got := level(t, subject, "runs"); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestTranscriptsThatAreAboutToBeDeleted(t *testing.T) {
	subject := installed(t, "")
	const day = 24 * time.Hour
	addSession(t, subject, "recent", subject.Root, time.Now().Add(-10*day))
	expect(t, subject, doctor.OK, "keeps a session for 30 days")
	addSession(t, subject, "old", subject.Root, time.Now().Add(-25*day))
	expect(t, subject, doctor.Warning, "will delete 1 session within 7 days")
	expect(t, subject, doctor.Warning, "cleanupPeriodDays")

	setDays := func(value string) {
		content := `{"enabledPlugins": {"holdfast@holdfast": true}, "cleanupPeriodDays": ` + value + `}`
		check(t, os.WriteFile(subject.Env.InConfig("settings.json"), []byte(content), 0o644))
	}
	setDays("365")
	expect(t, subject, doctor.OK, "keeps a session for 365 days")
	setDays("12")
	expect(t, subject, doctor.Warning, "will delete 2 sessions within 6 days")
	for _, refused := range []string{"0", `"90"`} {
		setDays(refused)
		expect(t, subject, doctor.Fault, "ignores the whole file")
	}
}
