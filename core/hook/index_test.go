package hook_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"holdfast/core/claude"
	"holdfast/core/hook"
	"holdfast/core/internal/testhome"
	"holdfast/core/session"
	"holdfast/core/sys/safefile"
)

func TestIndexCachesTheOtherSessionsOfAProjectThatIsOn(t *testing.T) {
	for config, want := range map[string]bool{`{}`: true, `{"enabled": false}`: false} {
		w := testhome.New(t)
		w.Write("app/.claude/holdfast.json", config)
		earlier := w.Save(w.Session("earlier", w.Dir, "pelican"))
		running := w.Save(w.Session("running", w.Dir, "walrus"))
		payload := `{"hook_event_name": "SessionStart", "source": "resume", "session_id": "running"}`
		w.Must(hook.Hook{Env: w.Env}.Index(t.Context(), strings.NewReader(payload)))
		isCached := func(path string) bool { return safefile.Exists(w.Project(w.Dir).Store().IndexPath(path, "said")) }
		if isCached(earlier) != want || isCached(running) {
			t.Errorf("%s: cached the earlier session: %v, the running one: %v", config, isCached(earlier), isCached(running))
		}
	}
}

func TestSwitchingAProjectOffRemovesWhatWasMadeFromIt(t *testing.T) {
	for _, event := range []string{claude.SessionStart, claude.SessionEnd, "in another project"} {
		w := testhome.New(t)
		w.Write("other/lessons.md", "")
		w.Write("app/.learnings/a.md", "# One\n")
		w.Write("app/.learnings/b.md", "# Two\n")
		handOff := func(dir, summary string) {
			p := w.Project(dir)
			_, err := p.SaveSummary(p.TypedSummary("", summary, time.Now()), time.Now())
			w.Must(err)
		}
		w.Session("s", w.Dir, "never feed the pelican")
		w.Session("o", w.Path("other"), "never feed the walrus")
		w.Changed(w.Load("s").Marker().Note("my own note"))
		w.PreCompact("s", "null")
		w.Hook(1, 1, w.Payload(claude.UserPromptSubmit, "s", `"prompt":"hello"`))
		handOff(w.Dir, "The pelican is fed.")
		handOff(w.Path("other"), "The walrus is fed.")
		w.Expect(stateOf(w), "never feed the pelican", "The pelican is fed.", "cache/lessons/")

		w.Write("app/.claude/holdfast.json", `{"enabled": false}`)
		if event == "in another project" {
			session.ForgetDeleted(w.Project(w.Path("other")))
		} else {
			w.Hook(1, 1, w.Payload(event, "s", `"source":"startup"`))
			w.Expect(stateOf(w), "!cache/lessons/")
		}
		handOff(w.Dir, "The pelican is fed again.")
		w.Expect(stateOf(w), "!pelican", "my own note", "The walrus is fed.")
	}
}

// stateOf returns the names and contents of all files in the state folder.
func stateOf(w *testhome.Home) (all string) {
	files := os.DirFS(w.Env.StateDir)
	w.Must(fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		content, _ := fs.ReadFile(files, name) // A folder has none.
		all += name + "\n" + string(content)
		return err
	}))
	return all
}
