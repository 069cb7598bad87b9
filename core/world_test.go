package core_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"holdfast/core"
	"holdfast/core/host"
	"holdfast/core/safefile"
	"holdfast/core/transcript/fake"
)

// A world is a home folder with a project in it.
type world struct {
	*testing.T
	env   host.Env
	dir   string
	clock time.Time
}

func newWorld(t *testing.T) *world {
	home := filepath.Join(safefile.Resolve(t.TempDir()), "home")
	w := &world{T: t, dir: filepath.Join(home, "app"), clock: time.Now()}
	w.env = host.Env{Home: home, ConfigDir: filepath.Join(home, ".claude"), StateDir: filepath.Join(home, "state"), WorkDir: w.dir}
	w.must(os.MkdirAll(w.dir, 0o700))
	return w
}

func (w *world) must(errs ...error) {
	w.Helper()
	if err := errors.Join(errs...); err != nil {
		w.Fatal(err)
	}
}

func (w *world) changed(_ []safefile.Change, err error) {
	w.Helper()
	w.must(err)
}

// path is below the home folder.
func (w *world) path(name string) string { return filepath.Join(w.env.Home, name) }

func (w *world) write(name, content string) {
	w.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o700), os.WriteFile(w.path(name), []byte(content), 0o600))
}

// save makes s the newest session.
func (w *world) save(s *fake.Session) string {
	w.Helper()
	path := w.env.TranscriptPath(s.Dir, s.ID)
	w.clock = w.clock.Add(time.Minute)
	w.must(s.Save(path), os.Chtimes(path, w.clock, w.clock))
	return path
}

func (w *world) session(id, dir string, prompts ...string) *fake.Session {
	s := fake.New(id, dir)
	for _, prompt := range prompts {
		s.User(prompt)
		s.Say("Noted: " + id + " goes on.")
	}
	w.save(s)
	return s
}

func (w *world) goLive(id string) {
	w.write(".claude/sessions/"+id+".json", fmt.Sprintf(`{"pid":%d,"sessionId":%q}`, os.Getpid(), id))
}

func (w *world) load(id string) *core.Session {
	w.Helper()
	s, err := core.Follow(w.env, w.env.Transcript(id)).Load()
	w.must(err)
	return s
}

func (w *world) project(start string) *core.Project {
	w.Helper()
	p, err := core.OpenProject(w.env, start)
	w.must(err)
	return p
}

// payload is as the host writes it, with the event's own members last.
func (w *world) payload(event, id, members string) string {
	return fmt.Sprintf(`{"session_id":%q,"transcript_path":%q,"cwd":%q,"prompt_id":"p","hook_event_name":%q,%s}`, id, w.env.TranscriptPath(w.dir, id), w.env.Home, event, members)
}

func (w *world) hook(part, parts int, payload string) string {
	w.Helper()
	env := w.env
	env.ProjectDir = w.dir
	var out strings.Builder
	w.must(core.Hook{Env: env, Part: part, Parts: parts, Deadline: time.Minute}.Run(strings.NewReader(payload), &out))
	return out.String()
}

func (w *world) preCompact(id, instructions string) string {
	return w.hook(1, 1, w.payload(host.PreCompact, id, `"trigger":"manual","custom_instructions":`+instructions))
}

type startOutput struct {
	Message  string `json:"systemMessage"`
	Specific struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
}

// start runs every SessionStart command, and gives what the model gets from each and what the user is told.
func (w *world) start(id string, source host.Source, members ...string) (parts []string, message string) {
	w.Helper()
	for part := 1; part <= host.Parts; part++ {
		var out startOutput
		if printed := w.hook(part, host.Parts, w.payload(host.SessionStart, id, fmt.Sprintf(`%s"source":%q`, strings.Join(members, ""), source))); printed != "" {
			if w.must(json.Unmarshal([]byte(printed), &out)); out.Specific.Event != host.SessionStart {
				w.Errorf("the host would discard %s", printed)
			}
		}
		parts, message = append(parts, out.Specific.Context), message+out.Message
	}
	return parts, message
}

// expect checks that got holds each text, and none that is written with a ! before it.
func (w *world) expect(got string, texts ...string) {
	w.Helper()
	for _, wanted := range texts {
		if bare, unwanted := strings.CutPrefix(wanted, "!"); strings.Contains(got, bare) == unwanted {
			w.Errorf("%q does not hold for:\n%s", wanted, got)
		}
	}
}
