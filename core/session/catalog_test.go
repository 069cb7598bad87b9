package session_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"holdfast/core/claude"
	"holdfast/core/internal/testhome"
	"holdfast/core/session"
)

func TestAProjectsSessions(t *testing.T) {
	w := testhome.New(t)
	long := strings.Repeat("long/", 45)
	w.Write("app/.git/worktrees/topic/gitdir", w.Path("topic/.git"))
	w.Write("app/.git/worktrees/topic/commondir", "../..")
	w.Write("topic/.git", "gitdir: ../app/.git/worktrees/topic\n")
	for _, s := range [][2]string{{"top", "app"}, {"sub", "app/src"}, {"tree", "topic"}, {"near", "app-src"}, {"ja", "日本"}, {"zh", "中国"}, {"a", long + "a"}, {"b", long + "b"}} {
		w.Write(s[1]+"/file", "")
		w.Session(s[0], w.Path(s[1]), "work on "+s[0])
	}
	w.Session("agent-1", w.Dir, "a subagent's")
	w.Session("empty", w.Dir)
	w.Session("windows", `C:\app`, "elsewhere")
	w.Session("moved", "/old/place", "before the move")
	w.Must(os.Rename(w.Env.Transcript("moved"), w.Env.TranscriptPath(w.Path("日本"), "moved")))
	listed := func(start string, all bool) (ids string) {
		entries, err := session.List(w.Project(w.Path(start)), all)
		w.Must(err)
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
