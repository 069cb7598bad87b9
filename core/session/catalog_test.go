package session_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"holdfast/core/claude"
	"holdfast/core/claude/fake"
	"holdfast/core/internal/testhome"
	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/sys/safefile"
)

func TestAProjectsSessions(t *testing.T) {
	w := testhome.New(t)
	long := strings.Repeat("long/", 45)
	w.Repository("app", "topic")
	for _, s := range [][2]string{{"top", "app"}, {"sub", "app/src"}, {"tree", "topic"}, {"near", "app-src"}, {"ja", "日本"}, {"zh", "中国"}, {"a", long + "a"}, {"b", long + "b"}} {
		w.Write(s[1]+"/file", "")
		w.Session(s[0], w.Path(s[1]), "work on "+s[0])
	}
	w.Session("agent-1", w.Dir, "a subagent's")
	w.Session("empty", w.Dir)
	w.Session("windows", `C:\app`, "elsewhere")
	w.Session("moved", "/old/place", "before the move")
	w.Must(os.Rename(w.Env.Transcript("moved"), w.Env.TranscriptPath(w.Path("日本"), "moved")))
	for start, want := range map[string]string{"app/src": "tree sub top", "topic": "tree sub top", "app-src": "near", "日本": "moved ja", long + "a": "a"} {
		if got := listed(w, start, false); got != want {
			t.Errorf("%s lists %q, want %q", start, got, want)
		}
	}
	if got := listed(w, "app", true); got != "moved windows b a zh ja near tree sub top" {
		t.Errorf("all: %s", got)
	}
}

func TestFindSession(t *testing.T) {
	w := testhome.New(t)
	find := func(name string) string {
		path, err := session.Find(w.Project(w.Dir), name)
		return claude.SessionID(path) + fmt.Sprint(" ", err)
	}
	w.Expect(find(""), session.ErrNoSession.Error())
	for _, id := range []string{"ab1", "ab2", "cd3"} {
		w.Session(id, w.Dir, "work")
	}
	w.Session("other", "/elsewhere", "work")
	for name, want := range map[string]string{"": "cd3 <nil>", "CD": "cd3 <nil>", "oth": "other <nil>", w.Env.Transcript("ab2"): "ab2 <nil>", "ab": "2 sessions start", "zz": "no session is named"} {
		w.Expect(find(name), want)
	}
	w.Write(".claude/sessions/killed.json", `{"pid":2147483646,"sessionId":"cd3"}`)
	w.GoLive("ab1")
	w.Expect(find(""), "ab1 <nil>")
	w.GoLive("ab2")
	w.Expect(find(""), "ab2 2 sessions are live", "  ab1  work")
	w.Env.SessionID = "ab1"
	w.Expect(find(""), "ab1 <nil>")
}

func listed(w *testhome.Home, start string, all bool) string {
	w.Helper()
	entries := session.List(w.Project(w.Path(start)), all)
	var ids []string
	for _, entry := range entries {
		ids = append(ids, entry.ID)
	}
	return strings.Join(ids, " ")
}

func defaultOf(w *testhome.Home, start string) string {
	path, _ := session.Find(w.Project(w.Path(start)), "")
	return claude.SessionID(path)
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// move puts a session's transcript into another of Claude Code's folders, and returns its old path.
func move(w *testhome.Home, id, folder string) string {
	from, to := w.Env.Transcript(id), w.Env.InConfig("projects", folder, id+".jsonl")
	w.Must(os.MkdirAll(filepath.Dir(to), 0o700), os.Rename(from, to))
	return from
}

func rewrite(w *testhome.Home, id, old, replacement string) {
	data, err := os.ReadFile(w.Env.Transcript(id))
	w.Must(err, os.WriteFile(w.Env.Transcript(id), bytes.ReplaceAll(data, []byte(old), []byte(replacement)), 0o600))
}

func TestOtherProjectsInSubfoldersAreNotListed(t *testing.T) {
	w := testhome.New(t)
	w.Repository(".")
	w.Repository("app")
	w.Repository("app/vendor/lib")
	w.Write("client/file", "")
	for _, dir := range []string{".", "app", "app/vendor/lib", "client"} {
		w.Session("in-"+filepath.Base(w.Path(dir)), w.Path(dir), "some work")
	}
	equal(t, listed(w, "app", false), "in-app")
	equal(t, listed(w, ".", false), "in-home")
}

func TestASessionIsFoundOnceUnderAnySpelling(t *testing.T) {
	w := testhome.New(t)
	const composed, decomposed = "\u30ac\u30a4\u30c9", "\u30ab\u3099\u30a4\u30c8\u3099"
	w.Write(decomposed+"/file", "")
	dir := w.Path(decomposed)
	w.Must(os.Symlink(dir, w.Path("link")))
	w.Session("form", w.Path(composed), "another Unicode form")
	w.Session("link", w.Path("link"), "through a link")
	w.Session("named", dir, "in a folder that the user named")
	w.Session("beside", w.Dir, "of another project, in that folder too")
	move(w, "named", "chosen")
	move(w, "beside", "chosen")
	w.Session("real", dir, "has a stub and links")
	whole := w.Env.Transcript("real")
	w.Write(".claude/projects/-a-stub/real.jsonl", `{"type":"file-history-snapshot","x":"`+strings.Repeat("x", 9000)+`"}`)
	w.Must(os.Symlink(filepath.Dir(whole), w.Env.InConfig("projects", "-a-link")))
	w.Must(os.Symlink(whole, filepath.Join(filepath.Dir(whole), "latest.jsonl")))

	equal(t, listed(w, decomposed, false), "real named link form")
	equal(t, listed(w, decomposed, true), "real beside named link form")
	path, err := session.Find(w.Project(dir), "rea")
	w.Must(err)
	equal(t, safefile.Resolve(path), whole)
	equal(t, w.Load("form").Project.Root, dir)
}

func TestTheDefaultSession(t *testing.T) {
	w := testhome.New(t)
	w.Repository("app", "topic", "app/.claude/worktrees/fix", "unused")
	old := w.Session("old", w.Dir, "an old errand")
	w.Session("topic", w.Path("topic"), "work on the topic")
	w.Session("new", w.Dir, "work of today")
	w.Session("script", w.Dir, "write a commit message")
	rewrite(w, "script", `"cwd"`, `"entrypoint":"sdk-cli","cwd"`)
	w.GoLive("script")
	w.Session("mate", w.Dir, "review the importer")
	rewrite(w, "mate", `"cwd"`, `"teamName":"import","agentName":"reviewer","cwd"`)
	w.Session("future", w.Dir, "work under a wrong clock")
	rewrite(w, "future", `"2026-`, `"2126-`)
	w.Session("fix", w.Path("app/.claude/worktrees/fix"), "work on the fix")
	w.GoLive("fix")
	cleared := w.Session("cleared", w.Dir)
	cleared.User("<command-name>/clear</command-name>")
	w.Save(cleared)
	old.Clock = old.Clock.Add(time.Hour)
	old.User("<command-name>/exit</command-name>")
	old.Name("renamed later")
	w.Save(old)

	for start, want := range map[string]string{"app": "new", "topic": "topic", "app/.claude/worktrees/fix": "fix", "unused": ""} {
		equal(t, defaultOf(w, start), want)
	}
	w.Expect(listed(w, "unused", false), "fix mate script new topic old")
	last, found := session.LastOther(w.Project(w.Dir), "new")
	if !found || last.ID != "old" || !last.LastMessage.Before(old.Clock.Add(-time.Hour)) {
		t.Errorf("the last other session is %+v", last)
	}
	w.Must(os.Remove(w.Env.Transcript("new")), os.Remove(w.Env.Transcript("old")))
	w.Must(os.Remove(w.Env.Transcript("future")), os.Remove(w.Env.Transcript("mate")))
	equal(t, defaultOf(w, "app"), "script")
}

func TestASessionIsFollowedIntoAWorktree(t *testing.T) {
	w := testhome.New(t)
	w.Repository("app", "topic")
	s := w.Session("s", w.Dir, "begin here")
	follower := session.Follow(w.Env, w.Env.Transcript("s"))
	_, err := follower.Load()
	w.Must(err)
	for _, dir := range []string{w.Path("topic"), w.Dir} {
		old := move(w, "s", claude.FolderName(dir))
		s.Dir = dir
		s.User("go on in " + dir)
		path := w.Save(s)
		if dir == w.Dir { // The second move leaves a stub behind.
			w.Must(os.WriteFile(old, []byte(`{"type":"mode"}`+"\n"), 0o600))
		}
		loaded, err := follower.Load()
		if err != nil || loaded.Path != path || loaded.Project.Root != dir {
			t.Fatalf("got %+v, %v", loaded, err)
		}
		equal(t, defaultOf(w, filepath.Base(dir)), "s")
	}
}

func TestTheCacheIsMaskedDisposableAndForgets(t *testing.T) {
	w := testhome.New(t)
	w.Write("other/file", "")
	w.Session("s", w.Dir, "audit the heron account with PASSWORD=swordfish")
	w.Session("t", w.Path("other"), "unrelated work")
	p := w.Project(w.Dir)
	file := filepath.Join(p.Store().CacheDir(), "sessions")
	cached := func() string {
		data, _ := os.ReadFile(file)
		return string(data)
	}
	equal(t, listed(w, "app", false), "s")
	whole := cached()
	w.Expect(whole, "heron", "!swordfish")
	for _, damaged := range []string{"", "junk", whole[:len(whole)/2]} {
		w.Must(os.WriteFile(file, []byte(damaged), 0o600))
		equal(t, listed(w, "app", false), "s")
	}
	w.Must(os.Remove(w.Env.Transcript("s")))
	equal(t, listed(w, "other", false), "t")
	w.Expect(cached(), "!heron")

	w.Env.StateDir = ""
	equal(t, listed(w, "other", false), "t")
}

func BenchmarkList(b *testing.B) {
	env := claude.Env{ConfigDir: b.TempDir(), WorkDir: b.TempDir()}
	for i := range 200 {
		s := fake.New(fmt.Sprint("s", i), env.WorkDir)
		for range 100 {
			s.User("look at the next module")
			s.Run("go test ./...", strings.Repeat("ok\n", 1000))
		}
		if err := s.Save(env.TranscriptPath(s.Dir, s.ID)); err != nil {
			b.Fatal(err)
		}
	}
	for name, stateDir := range map[string]string{"first": "", "cached": b.TempDir()} {
		b.Run(name, func(b *testing.B) {
			env.StateDir = stateDir
			p, _ := project.Open(env, env.WorkDir)
			for b.Loop() {
				if entries := session.List(p, false); len(entries) != 200 {
					b.Fatal(len(entries))
				}
			}
		})
	}
}

func TestAMovedProjectKeepsItsSessions(t *testing.T) {
	w := testhome.New(t)
	w.Repository("app")
	w.Write("app/.git/description", "")
	w.Write("app/.git/logs/HEAD", "0 1 clone: from shop\n")
	w.Write("app/web/file", "")
	w.Session("top", w.Dir, "work at the top")
	w.Session("sub", w.Path("app/web"), "work in a subfolder")
	w.Session("other", w.Path("app-old"), "work in a project that is gone")
	w.Start("top", claude.Startup)
	w.Must(os.Rename(w.Dir, w.Path("shop")))
	equal(t, listed(w, "shop", false), "sub top")
	equal(t, defaultOf(w, "shop/web"), "sub")

	w.Must(os.RemoveAll(w.Path("shop")))
	w.Repository("shop")
	w.Write("shop/.git/description", "")
	equal(t, listed(w, "shop", false), "")
}

func TestARemovedWorktreesSessionIsNotTheDefault(t *testing.T) {
	w := testhome.New(t)
	w.Repository("app")
	w.Session("own", w.Dir, "work in the main checkout")
	w.Session("tree", w.Path("app/.claude/worktrees/gone"), "work in a worktree")
	equal(t, defaultOf(w, "app"), "own")
}

func TestAListMasksTheSessionsSecretInItsBranch(t *testing.T) {
	w := testhome.New(t)
	const record = `{"type":"user","cwd":%q,"gitBranch":"try-maple442","message":{"content":"the password is maple442"}}`
	w.Write(".claude/projects/p/s.jsonl", fmt.Sprintf(record+"\n", w.Dir))
	entries := session.List(w.Project(w.Dir), false)
	w.Expect(entries[0].Branch, "try-", "!maple442")
}
