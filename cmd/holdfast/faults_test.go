//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"holdfast/core/claude/fake"
)

const (
	usersRule    = "never touch the billing tables"
	redLesson    = "tag before you deploy"
	beforeHook   = `holdfast hook <pre.json`
	afterHook    = `holdfast hook <start.json`
	transcriptAt = "s.jsonl"
)

// A faultSite is a project with a session and lessons, in which whole processes run.
type faultSite struct {
	*testing.T
	dir string
}

func newFaultSite(t *testing.T) faultSite {
	t.Parallel()
	site := faultSite{t, t.TempDir()}
	s := fake.New("s", site.dir)
	s.User(usersRule)
	payload := `{"session_id":"s","transcript_path":"` + transcriptAt + `","source":"compact","hook_event_name":`
	for name, content := range map[string]string{
		transcriptAt: string(s.Bytes()),
		"lessons.md": "## Release\n- 🔴 " + redLesson + "\n",
		"pre.json":   payload + `"PreCompact"}`,
		"start.json": payload + `"SessionStart"}`,
	} {
		site.must(os.WriteFile(site.path(name), []byte(content), 0o600))
	}
	return site
}

func (s faultSite) path(name string) string { return filepath.Join(s.dir, name) }

func (s faultSite) must(errs ...error) {
	s.Helper()
	if err := errors.Join(errs...); err != nil {
		s.Fatal(err)
	}
}

func (s faultSite) command(script string) *exec.Cmd {
	hung, cancel := context.WithTimeout(s.Context(), time.Minute)
	s.Cleanup(cancel)
	cmd := exec.CommandContext(hung, "sh", "-c", script)
	cmd.Dir, cmd.WaitDelay = s.dir, time.Second
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + s.path("home"), "XDG_STATE_HOME=" + s.path("state"),
		"GORACE=atexit_sleep_ms=0",
	}
	return cmd
}

// run checks a shell command's exit code, and that its output holds each text.
func (s faultSite) run(script string, code int, texts ...string) string {
	s.Helper()
	cmd := s.command(script)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		s.Errorf("%s: %v, want %d\n%s", script, err, code, out)
	}
	for _, want := range texts {
		if !strings.Contains(string(out), want) {
			s.Errorf("%s: %q is not in\n%s", script, want, out)
		}
	}
	return string(out)
}

func TestFaultDiskFullOrReadOnly(t *testing.T) {
	s := newFaultSite(t)
	s.run("holdfast note --session s.jsonl first && "+beforeHook, 0)
	const everything = "find . -type f | sort | xargs cksum"
	before := s.run(everything, 0)
	for _, fault := range []string{"ulimit -f 0; ", "XDG_STATE_HOME=$PWD/lessons.md/state; "} { // Both also stop root.
		s.run(fault+beforeHook, 0, "For the summary")
		s.run(fault+afterHook, 0, usersRule, redLesson)
		s.run(fault+"holdfast note --session s.jsonl second", 1, s.dir)
	}
	s.run("ulimit -f 0; holdfast lessons add more", 1, "lessons.md")
	if after := s.run(everything, 0); after != before {
		t.Errorf("files changed:\n%s\n%s", before, after)
	}
}

func TestFaultManyAtOnce(t *testing.T) {
	s := newFaultSite(t)
	var group sync.WaitGroup
	var notes, lessons, words []string
	for i := range 7 {
		notes = append(notes, fmt.Sprint("note", i))
		lessons = append(lessons, fmt.Sprint("lesson", i))
		words = append(words, fmt.Sprint("word", i))
		for _, script := range []string{
			"holdfast note --session s.jsonl " + notes[i], "holdfast lessons add " + lessons[i],
			"holdfast keywords add " + words[i], beforeHook,
		} {
			group.Go(func() { s.run(script, 0) })
		}
		group.Go(func() { s.run(afterHook, 0, usersRule, redLesson) })
	}
	group.Wait()
	s.run(afterHook, 0, notes...)
	s.run("cat lessons.md", 0, lessons...)
	s.run("holdfast keywords list", 0, words...)
}

func TestFaultClosedStreams(t *testing.T) {
	s := newFaultSite(t)
	s.run(afterHook+" >&- 2>&-", 0)
	s.run("holdfast hook <&-", 1, "not a hook payload")
	gone, stdout, err := os.Pipe()
	s.must(err, gone.Close())
	defer stdout.Close()
	cmd := s.command("exec " + beforeHook)
	cmd.Stdout = stdout
	if err := cmd.Run(); cmd.ProcessState.ExitCode() == 2 {
		t.Errorf("with no reader: %v", err)
	}
	s.run("cat state/holdfast/snapshots/s.json", 0, usersRule)
}

func TestFaultGitHangsOrIsAbsent(t *testing.T) {
	s := newFaultSite(t)
	s.must(os.MkdirAll(s.path(".git/objects"), 0o700), os.Mkdir(s.path(".git/refs"), 0o700))
	s.must(os.WriteFile(s.path(".git/HEAD"), []byte("ref: refs/heads/main\n"), 0o600))
	s.must(os.WriteFile(s.path("git"), []byte("#!/bin/sh\nexec sleep 50\n"), 0o700))
	s.run("PATH=$PWD:$PATH "+afterHook, 0, usersRule, redLesson, "git did not answer")
	out := s.run(`binary=$(command -v holdfast); PATH= "$binary" hook <start.json`, 0, usersRule, redLesson)
	if strings.Contains(out, "Warning") {
		t.Errorf("without git: %s", out)
	}
}

func TestFaultNoHome(t *testing.T) {
	s := newFaultSite(t)
	const homeless = "unset HOME XDG_STATE_HOME; "
	before := s.run("ls -A", 0)
	s.run(homeless+beforeHook+" && "+afterHook, 0, "For the summary", usersRule, redLesson)
	s.run(homeless+"holdfast pin s.jsonl L1", 1, "set HOME")
	if after := s.run("ls -A", 0); after != before {
		t.Errorf("the project now holds\n%s", after)
	}
}

func TestFaultFIFOOrFolderForAFile(t *testing.T) {
	kinds := map[string]func(string, uint32) error{"FIFO": syscall.Mkfifo, "folder": syscall.Mkdir}
	for kind, create := range kinds {
		for _, name := range []string{
			transcriptAt, "lessons.md", "env", ".git", "docs/session/next-session.md", ".claude/holdfast.json",
			"home/.claude/holdfast.json", "home/.claude/projects", "state/holdfast", "state/holdfast/snapshots",
			"state/holdfast/runs.json", "state/holdfast/claims.json", "state/holdfast/marks/s.json",
			"state/holdfast/snapshots/s.json",
		} {
			t.Run(kind+" "+name, func(t *testing.T) {
				s := newFaultSite(t)
				path := s.path(name)
				s.must(os.RemoveAll(path), os.MkdirAll(filepath.Dir(path), 0o700), create(path, 0o700))
				out := s.run("export CLAUDE_ENV_FILE=env; "+beforeHook+" && "+afterHook, 0, "For the summary")
				lostRule := !strings.Contains(out, usersRule)
				lostLesson := !strings.Contains(out, redLesson)
				if lostRule != (name == transcriptAt) || lostLesson != (name == "lessons.md") ||
					strings.Contains(out, "in time") {
					t.Errorf("got %s", out)
				}
			})
		}
	}
}
