// Package testhome gives tests a throwaway home folder with a project, sessions and hooks.
package testhome

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"holdfast/core/claude"
	"holdfast/core/claude/fake"
	"holdfast/core/hook"
	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/sys/safefile"
)

// A Home is a home folder with a project in it.
type Home struct {
	*testing.T
	Env   claude.Env
	Dir   string
	Clock time.Time

	lastMessage time.Time
}

// New makes a home folder with an empty project, app, in it.
func New(t *testing.T) *Home {
	home := filepath.Join(safefile.Resolve(t.TempDir()), "home")
	w := &Home{T: t, Dir: filepath.Join(home, "app"), Clock: time.Now()}
	w.Env = claude.Env{
		Home:      home,
		ConfigDir: filepath.Join(home, ".claude"),
		StateDir:  filepath.Join(home, "state"),
		WorkDir:   w.Dir,
	}
	w.Must(os.MkdirAll(w.Dir, 0o700))
	return w
}

// Must stops the test at any error.
func (w *Home) Must(errs ...error) {
	w.Helper()
	if err := errors.Join(errs...); err != nil {
		w.Fatal(err)
	}
}

// Changed is Must for a function that returns its changes.
func (w *Home) Changed(_ []safefile.Change, err error) {
	w.Helper()
	w.Must(err)
}

// Path is below the home folder.
func (w *Home) Path(name string) string { return filepath.Join(w.Env.Home, name) }

// Write makes a file below the home folder.
func (w *Home) Write(name, content string) {
	w.Helper()
	w.Must(os.MkdirAll(filepath.Dir(w.Path(name)), 0o700), os.WriteFile(w.Path(name), []byte(content), 0o600))
}

// Save writes a transcript where Claude Code would, as the newest file there.
func (w *Home) Save(s *fake.Session) string {
	w.Helper()
	path := w.Env.TranscriptPath(s.Dir, s.ID)
	w.Clock = w.Clock.Add(time.Minute)
	w.Must(s.Save(path), os.Chtimes(path, w.Clock, w.Clock))
	return path
}

// Session saves a session that begins after all those made before it.
func (w *Home) Session(id, dir string, prompts ...string) *fake.Session {
	s := fake.New(id, dir)
	if w.lastMessage.After(s.Clock) {
		s.Clock = w.lastMessage
	}
	for _, prompt := range prompts {
		s.User(prompt)
		s.Say("Noted: " + id + " goes on.")
	}
	w.Save(s)
	w.lastMessage = s.Clock
	return s
}

// Repository makes a folder below the home folder look like a git checkout, with linked worktrees. It does not run git.
func (w *Home) Repository(main string, worktrees ...string) {
	w.Helper()
	w.Write(main+"/.git/HEAD", "ref: refs/heads/main\n")
	for _, worktree := range worktrees {
		own := main + "/.git/worktrees/" + filepath.Base(worktree)
		w.Write(own+"/gitdir", w.Path(worktree+"/.git")+"\n")
		w.Write(own+"/commondir", "../..\n")
		w.Write(worktree+"/.git", "gitdir: "+w.Path(own)+"\n")
	}
}

// GoLive makes a session look as if its process were running.
func (w *Home) GoLive(id string) {
	w.Write(".claude/sessions/"+id+".json", fmt.Sprintf(`{"pid":%d,"sessionId":%q}`, os.Getpid(), id))
}

// Load loads a saved session.
func (w *Home) Load(id string) *session.Session {
	w.Helper()
	s, err := session.Follow(w.Env, w.Env.Transcript(id)).Load()
	w.Must(err)
	return s
}

// Project opens the project that a folder belongs to.
func (w *Home) Project(start string) *project.Project {
	w.Helper()
	p, err := project.Open(w.Env, start)
	w.Must(err)
	return p
}

// Payload is as Claude Code writes it, with the event's own members last.
func (w *Home) Payload(event, id, members string) string {
	return fmt.Sprintf(`{"session_id":%q,"transcript_path":%q,"cwd":%q,"prompt_id":"p","hook_event_name":%q,%s}`,
		id, w.Env.TranscriptPath(w.Dir, id), w.Env.Home, event, members)
}

// Hook runs one hook command in the project, and returns what it printed.
func (w *Home) Hook(part, parts int, payload string) string {
	w.Helper()
	env := w.Env
	env.ProjectDir = w.Dir
	var out strings.Builder
	w.Must(hook.Hook{Env: env, Part: part, Parts: parts, Timeouts: Patient()}.Run(strings.NewReader(payload), &out))
	return out.String()
}

// PreCompact runs that hook. The instructions are a JSON value.
func (w *Home) PreCompact(id, instructions string) string {
	return w.Hook(1, 1, w.Payload(claude.PreCompact, id, `"trigger":"manual","custom_instructions":`+instructions))
}

// StartOutput is what a SessionStart hook prints.
type StartOutput struct {
	Message  string `json:"systemMessage"`
	Specific struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
}

// Start runs every SessionStart command, and gives what the model gets from each and what the user is told.
func (w *Home) Start(id string, source claude.Source, members ...string) (parts []string, message string) {
	w.Helper()
	for part := 1; part <= claude.Parts; part++ {
		var out StartOutput
		own := fmt.Sprintf(`%s"source":%q`, strings.Join(members, ""), source)
		printed := w.Hook(part, claude.Parts, w.Payload(claude.SessionStart, id, own))
		if printed != "" {
			w.Must(json.Unmarshal([]byte(printed), &out))
			if out.Specific.Context != "" && out.Specific.Event != claude.SessionStart {
				w.Errorf("Claude Code would discard %s", printed)
			}
		}
		parts = append(parts, out.Specific.Context)
		message += out.Message
	}
	return parts, message
}

// Expect checks that got holds each text, and none that is written with a ! before it.
// The temporary folder's name is taken out first. It holds the test's name and random digits, which could match.
func (w *Home) Expect(got string, texts ...string) {
	w.Helper()
	temporary := filepath.Dir(w.Env.Home)
	anonymous := strings.NewReplacer(temporary, "§", claude.FolderName(temporary), "§")
	got = anonymous.Replace(got)
	for _, wanted := range texts {
		bare, unwanted := strings.CutPrefix(anonymous.Replace(wanted), "!")
		if strings.Contains(got, bare) == unwanted {
			w.Errorf("%q does not hold for:\n%s", wanted, got)
		}
	}
}

// Patient returns timeouts for the hook that a busy machine does not reach.
func Patient() hook.Timeouts {
	const long = time.Minute
	return hook.Timeouts{Payload: long, Transcript: long, Git: long, Answer: long, Log: long}
}
