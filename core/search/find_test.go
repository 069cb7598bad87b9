package search_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"holdfast/core/project"
	"holdfast/core/search"

	"holdfast/core/internal/testhome"
	"holdfast/core/session"
)

func TestSearchAcrossSessions(t *testing.T) {
	w := testhome.New(t)
	w.Session("a", w.Dir, "cache one", "cache two")
	w.Session("other", w.Dir+"-other", "cache")
	w.Session("b", w.Dir, "nothing")
	w.Session("c", w.Dir, "CACHE keys")
	for want, options := range map[string]search.Options{
		"c:1 a:3 a:1 false":         {Text: "cache", Exact: true, Limit: 3},
		"c:1 a:3 true":              {Text: "cache", Exact: true, Limit: 2},
		"c:1 other:1 a:3 a:1 false": {Text: "cache", Exact: true, All: true},
		"c:1 true":                  {Text: "key caching", Limit: 1},
	} {
		matches, more, err := search.Find(t.Context(), w.Project(w.Dir), options)
		var got string
		for _, m := range matches {
			got += fmt.Sprintf("%s:%d ", m.Session.ID, m.Line)
		}
		got += fmt.Sprint(more)
		if got != want || err != nil {
			t.Errorf("%+v: got %q, %v; want %q", options, got, err, want)
		}
	}
}

// found returns the excerpts that a search from a folder finds, and its error.
func found(w *testhome.Home, dir string, options search.Options) string {
	p, _ := project.Open(w.Env, w.Path(dir))
	hits, _, err := search.Find(w.Context(), p, options)
	out := fmt.Sprintln(err)
	for _, hit := range hits {
		out += hit.Session.Title + ": " + hit.Excerpt + "\n"
	}
	return out
}

// cached returns all bytes of the caches.
func cached(w *testhome.Home) (all string) {
	w.Must(filepath.WalkDir(w.Env.StateDir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		all += string(data)
		return err
	}))
	return all
}

func list(w *testhome.Home, dir string) string {
	entries := session.List(w.Project(w.Path(dir)), true)
	return fmt.Sprint(entries)
}

func TestAnUpgradeMakesBothCachesAgain(t *testing.T) {
	w := testhome.New(t)
	path := w.Save(w.Session("a", w.Dir, "feed the pelican"))
	both := func() (title, hit string) { return list(w, "app"), found(w, "app", search.Options{Text: "feed"}) }
	both()
	// A change that keeps the file's size and time stands for a new way to read it.
	data, err := os.ReadFile(path)
	changed := bytes.ReplaceAll(data, []byte("pelican"), []byte("penguin"))
	w.Must(err, os.WriteFile(path, changed, 0o600), os.Chtimes(path, w.Clock, w.Clock))
	title, hit := both()
	w.Expect(title+hit, "pelican", "!penguin")

	program, err := os.Executable()
	w.Must(err)
	info, err := os.Stat(program)
	w.Must(err)
	if err := os.Chtimes(program, time.Time{}, info.ModTime().Add(time.Second)); err != nil {
		t.Skip("this system cannot touch a running program:", err)
	}
	title, hit = both()
	w.Expect(title, "penguin")
	w.Expect(hit, "penguin")
	w.Expect(cached(w), "!pelican")
}

func TestASearchOfAnyProjectForgetsDeletedSessions(t *testing.T) {
	w := testhome.New(t)
	w.Write("other/file", "")
	path := w.Save(w.Session("a", w.Dir, "pelican"))
	w.Session("b", w.Dir, "walrus")
	w.Expect(found(w, "app", search.Options{Text: "pelican", Tools: true}), "pelican")
	index := w.Project(w.Dir).Store().IndexPath(path, "said")
	halfWritten := filepath.Join(filepath.Dir(index), "."+filepath.Base(index)+".holdfast-tmp")
	w.Write("state/cache/search/1f/a.jsonl+said", "pelican, as 0.2.0 stored it")
	w.Must(os.WriteFile(halfWritten, []byte("pelican"), 0o600), os.Remove(path))
	found(w, "other", search.Options{Text: "anything"})
	w.Expect(cached(w), "walrus", "!pelican")
}

func TestAProjectThatIsOffIsSearchedOnlyFromInsideAndNeverCached(t *testing.T) {
	for _, dir := range []string{"client", "app/client"} {
		for _, config := range []string{`{"enabled": false}`, `{"enabled": false, "budget": 5}`} {
			w := testhome.New(t)
			w.Repository(dir, "topic")
			if dir == "app/client" { // a package of a larger repository
				w.Must(os.RemoveAll(w.Path(dir+"/.git")), os.RemoveAll(w.Path("topic")))
				w.Repository("app")
			} else {
				w.Session("worktree", w.Path("topic"), "pelican merger in a worktree")
			}
			w.Session("own", w.Dir, "pelican logo")
			w.Session("top", w.Path(dir), "pelican merger")
			w.Session("removed", w.Path(dir+"/gone"), "pelican merger in a removed folder")
			stub := `{"type": "custom-title", "customTitle": "the merger"}` + "\n"
			w.Must(os.WriteFile(w.Env.TranscriptPath(w.Path(dir), "stub"), []byte(stub), 0o600))
			everywhere := search.Options{Text: "pelican", All: true, Tools: true}
			w.Expect(found(w, "app", everywhere), "logo", "merger")
			w.Expect(list(w, "app"), "merger")

			w.Write(dir+"/.claude/holdfast.json", config)
			w.Expect(found(w, "app", search.Options{Text: "pelican"}), "logo", "!merger")
			w.Expect(cached(w), "logo", "!merger")
			w.Expect(found(w, "app", everywhere)+list(w, "app"), "logo", "!merger")
			w.Expect(found(w, dir, everywhere), "logo", "pelican merger: pelican merger\n", "removed folder")
			w.Expect(cached(w), "logo", "!merger")
		}
	}
}

func TestATranscriptThatCannotBeReadIsNamed(t *testing.T) {
	w := testhome.New(t)
	w.Session("good", w.Dir, "heron")
	for id, dir := range map[string]string{"packed": w.Dir, "foreign": w.Dir + "-other"} {
		w.Must(os.WriteFile(w.Save(w.Session(id, dir, "heron")), []byte("\x1f\x8bgzip\n"), 0o600))
	}
	for range 2 {
		w.Expect(found(w, "app", search.Options{Text: "heron"}), "heron: heron", "packed.jsonl", "!foreign")
		w.Expect(found(w, "app", search.Options{Text: "zeppelin", All: true}), "packed.jsonl", "foreign.jsonl")
	}
}
