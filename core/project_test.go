package core_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"holdfast/core"
	"holdfast/core/config"
	"holdfast/core/host"
	"holdfast/core/safefile"
)

func TestProjectRoot(t *testing.T) {
	w := newWorld(t)
	for _, file := range []string{
		"lessons.md", ".claude/holdfast.json", "plain/sub/x", "notes/tasks/lessons.md", "notes/sub/x",
		"notes/repo/.git/HEAD", "notes/repo/src/x", "notes/repo/パッケージ/.claude/holdfast.json", "notes/repo/パッケージ/src/x",
	} {
		w.write(file, "{}")
	}
	w.must(os.Symlink(w.path("notes/repo/src"), w.path("link")))
	for start, want := range map[string]string{
		"": "", "plain/sub": "plain/sub", "notes/sub": "notes", "notes/repo/src": "notes/repo", "link": "notes/repo",
		"notes/repo/パッケージ/src": "notes/repo/パッケージ", "notes/repo/パッケージ/gone": "notes/repo/パッケージ/gone",
	} {
		if got := w.project(w.path(start)).Root; got != w.path(want) {
			t.Errorf("%q belongs to %s", start, got)
		}
	}
}

func TestAnotherSystemsLaunchFolderIsNotWrittenTo(t *testing.T) {
	w := newWorld(t)
	t.Chdir(w.dir)
	w.session("s", `Q:\work\app`, rule)
	s := w.load("s")
	w.expect(s.Snapshot().Text, rule)
	_, err := s.Project.SwapKeyword(config.Project, "", "word")
	if made, _ := os.ReadDir(w.dir); err == nil || len(made) > 0 {
		t.Errorf("made %v, %v", made, err)
	}
}

func TestOnlyTheUsersConfigLeadsOutOfTheProject(t *testing.T) {
	link := func(name string) func(*world) {
		return func(w *world) { w.must(os.Symlink(w.path("private/"+name), w.path("app/"+name))) }
	}
	naming := func(file, lessons string) func(*world) {
		return func(w *world) { w.write(file, fmt.Sprintf(`{"lessons":%q}`, lessons)) }
	}
	for name, arrange := range map[string]func(*world){
		"a relative path": naming("app/.claude/holdfast.json", `..\private\lessons.md`), "a tilde": naming("app/.claude/holdfast.json", "~/private/lessons.md"),
		"a linked file": link("lessons.md"), "a linked handoff": link("docs"), "a linked config": link(".claude"), "the user": naming(".claude/holdfast.json", "~/private/lessons.md"),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.write("private/lessons.md", redLesson)
			w.write("private/docs/session/next-session.md", "## 2020-01-02")
			w.write("private/.claude/holdfast.json", `{"typo":1}`)
			arrange(w)
			want := []string{"leads outside the project", "!before you deploy", "!2020", "!typo"}
			if name == "the user" {
				want = []string{"before you deploy", "!outside"}
			}
			parts, _ := w.start("s", host.Startup)
			w.expect(strings.Join(parts, ""), want...)
		})
	}
}

func TestKeywordEditsCanBeUndone(t *testing.T) {
	w := newWorld(t)
	changes, err := w.project(w.dir).SwapKeyword(config.Project, "", "tenant")
	w.must(err)
	w.expect(fmt.Sprint(w.project(w.dir).Config.Keywords), "tenant")
	if w.must(safefile.Undo(changes)); safefile.Exists(w.path("app/.claude/holdfast.json")) {
		t.Error("the file is still there")
	}
}

func TestAProjectsSessions(t *testing.T) {
	w := newWorld(t)
	long := strings.Repeat("long/", 45)
	w.write("app/.git/worktrees/topic/gitdir", w.path("topic/.git"))
	w.write("app/.git/worktrees/topic/commondir", "../..")
	w.write("topic/.git", "gitdir: ../app/.git/worktrees/topic\n")
	for _, s := range [][2]string{{"top", "app"}, {"sub", "app/src"}, {"tree", "topic"}, {"near", "app-src"}, {"ja", "日本"}, {"zh", "中国"}, {"a", long + "a"}, {"b", long + "b"}} {
		w.write(s[1]+"/file", "")
		w.session(s[0], w.path(s[1]), "work on "+s[0])
	}
	w.session("agent-1", w.dir, "a subagent's")
	w.session("empty", w.dir)
	w.session("windows", `C:\app`, "elsewhere")
	w.session("moved", "/old/place", "before the move")
	w.must(os.Rename(w.env.Transcript("moved"), w.env.TranscriptPath(w.path("日本"), "moved")))
	listed := func(start string, all bool) (ids string) {
		entries, err := w.project(w.path(start)).Sessions(all)
		w.must(err)
		for _, entry := range entries {
			ids += " " + entry.ID
		}
		return strings.TrimSpace(ids)
	}
	for start, want := range map[string]string{"app/src": "tree sub top", "topic": "tree sub top", "app-src": "near", "日本": "moved ja", long + "a": "a"} {
		if got := listed(start, false); got != want {
			t.Errorf("%s lists %q, want %q", start, got, want)
		}
	}
	if got := listed("app", true); got != "moved windows b a zh ja near tree sub top" {
		t.Errorf("all: %s", got)
	}
}

func TestFindSession(t *testing.T) {
	w := newWorld(t)
	find := func(name string) string {
		path, err := w.project(w.dir).FindSession(name)
		return host.SessionID(path) + fmt.Sprint(" ", err)
	}
	w.expect(find(""), core.ErrNoSession.Error())
	for _, id := range []string{"ab1", "ab2", "cd3"} {
		w.session(id, w.dir, "work")
	}
	w.session("other", "/elsewhere", "work")
	for name, want := range map[string]string{"": "cd3 <nil>", "CD": "cd3 <nil>", "oth": "other <nil>", w.env.Transcript("ab2"): "ab2 <nil>", "ab": "2 sessions start", "zz": "no session is named"} {
		w.expect(find(name), want)
	}
	w.write(".claude/sessions/killed.json", `{"pid":2147483646,"sessionId":"cd3"}`)
	w.goLive("ab1")
	w.expect(find(""), "ab1 <nil>")
	w.goLive("ab2")
	w.expect(find(""), "ab2 2 sessions are live", "  ab1  work")
	w.env.SessionID = "ab1"
	w.expect(find(""), "ab1 <nil>")
}

func TestSearchAcrossSessions(t *testing.T) {
	w := newWorld(t)
	w.session("a", w.dir, "cache one", "cache two")
	w.session("other", w.dir+"-other", "cache")
	w.session("b", w.dir, "nothing")
	w.session("c", w.dir, "CACHE")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx   context.Context
		all   bool
		limit int
		want  string
	}{
		{t.Context(), false, 3, "c:1 a:3 a:1 false"}, {t.Context(), false, 2, "c:1 a:3 true"}, {t.Context(), false, 1, "c:1 true"},
		{t.Context(), true, 9, "c:1 other:1 a:3 a:1 false"}, {cancelled, true, 9, "false"},
	} {
		var got string
		more, err := w.project(w.dir).Search(c.ctx, core.Search{Text: "cache", All: c.all, Limit: c.limit}, func(matches []core.Match) {
			for _, m := range matches {
				got += fmt.Sprintf("%s:%d ", m.Session.ID, m.Line)
			}
		})
		if got += fmt.Sprint(more); got != c.want || err != nil && !errors.Is(err, context.Canceled) {
			t.Errorf("got %q, %v; want %q", got, err, c.want)
		}
	}
}
