package project_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"holdfast/core/claude"
	"holdfast/core/config"
	"holdfast/core/internal/testhome"
	"holdfast/core/safefile"
)

func TestProjectRoot(t *testing.T) {
	w := testhome.New(t)
	for _, file := range []string{
		"lessons.md", ".claude/holdfast.json", "plain/sub/x", "notes/tasks/lessons.md", "notes/sub/x",
		"notes/repo/.git/HEAD", "notes/repo/src/x", "notes/repo/パッケージ/.claude/holdfast.json", "notes/repo/パッケージ/src/x",
	} {
		w.Write(file, "{}")
	}
	w.Must(os.Symlink(w.Path("notes/repo/src"), w.Path("link")))
	for start, want := range map[string]string{
		"": "", "plain/sub": "plain/sub", "notes/sub": "notes", "notes/repo/src": "notes/repo", "link": "notes/repo",
		"notes/repo/パッケージ/src": "notes/repo/パッケージ", "notes/repo/パッケージ/gone": "notes/repo/パッケージ/gone",
	} {
		if got := w.Project(w.Path(start)).Root; got != w.Path(want) {
			t.Errorf("%q belongs to %s", start, got)
		}
	}
}

func TestAnotherSystemsLaunchFolderIsNotWrittenTo(t *testing.T) {
	w := testhome.New(t)
	t.Chdir(w.Dir)
	w.Session("s", `Q:\work\app`, rule)
	s := w.Load("s")
	w.Expect(s.Snapshot().Text, rule)
	_, err := s.Project.SwapKeyword(config.Project, "", "word")
	if made, _ := os.ReadDir(w.Dir); err == nil || len(made) > 0 {
		t.Errorf("made %v, %v", made, err)
	}
}

func TestOnlyTheUsersConfigLeadsOutOfTheProject(t *testing.T) {
	link := func(name string) func(*testhome.Home) {
		return func(w *testhome.Home) { w.Must(os.Symlink(w.Path("private/"+name), w.Path("app/"+name))) }
	}
	naming := func(file, lessons string) func(*testhome.Home) {
		return func(w *testhome.Home) { w.Write(file, fmt.Sprintf(`{"lessons":%q}`, lessons)) }
	}
	for name, arrange := range map[string]func(*testhome.Home){
		"a relative path": naming("app/.claude/holdfast.json", `..\private\lessons.md`), "a tilde": naming("app/.claude/holdfast.json", "~/private/lessons.md"),
		"a linked file": link("lessons.md"), "a linked handoff": link("docs"), "a linked config": link(".claude"), "the user": naming(".claude/holdfast.json", "~/private/lessons.md"),
	} {
		t.Run(name, func(t *testing.T) {
			w := testhome.New(t)
			w.Write("private/lessons.md", redLesson)
			w.Write("private/docs/session/next-session.md", "## 2020-01-02")
			w.Write("private/.claude/holdfast.json", `{"typo":1}`)
			arrange(w)
			want := []string{"leads outside the project", "!before you deploy", "!2020-01-02", "!typo"}
			if name == "the user" {
				want = []string{"before you deploy", "!outside"}
			}
			parts, _ := w.Start("s", claude.Startup)
			w.Expect(strings.Join(parts, ""), want...)
		})
	}
}

func TestKeywordEditsCanBeUndone(t *testing.T) {
	w := testhome.New(t)
	changes, err := w.Project(w.Dir).SwapKeyword(config.Project, "", "tenant")
	w.Must(err)
	w.Expect(fmt.Sprint(w.Project(w.Dir).Config.Keywords), "tenant")
	if w.Must(safefile.Undo(changes)); safefile.Exists(w.Path("app/.claude/holdfast.json")) {
		t.Error("the file is still there")
	}
}

const rule = "never touch the billing tables"

const redLesson = "## Release\n- 🔴 tag before you deploy\n"
