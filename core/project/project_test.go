package project_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"holdfast/core/claude"
	"holdfast/core/internal/testhome"
	"holdfast/core/project"
	"holdfast/core/project/config"
	"holdfast/core/sys/safefile"
)

func TestProjectRoot(t *testing.T) {
	for name, c := range map[string]struct {
		files                 string // Each is written with a valid config in it.
		start, root, worktree string
	}{
		"a plain folder":              {"lessons.md .claude/holdfast.json", "plain/sub", "plain/sub", ""},
		"lessons above, outside git":  {"a/tasks/lessons.md", "a/sub", "a", ""},
		"git stops the search":        {"a/lessons.md a/b/.git/HEAD", "a/b/src", "a/b", "a/b"},
		"a package with a config":     {"a/.git/HEAD a/部品/.claude/holdfast.json", "a/部品/src", "a/部品", "a"},
		"a package with lessons":      {"a/.git/HEAD a/lessons.md a/web/lessons.md", "a/web/src", "a/web", "a"},
		"in docs/session":             {"a/.git/HEAD a/docs/session/lessons.md", "a/docs/session", "a", "a"},
		"in docs/session, no git":     {"a/docs/session/lessons.md", "a/docs/session/archive", "a", ""},
		"only a handoff, no git":      {"a/docs/session/next-session.md", "a/docs/session", "a", ""},
		"archived lessons":            {"a/.git/HEAD a/docs/session/lessons.md a/docs/session/archive/lessons.md", "a/docs/session/archive", "a", "a"},
		"in tasks":                    {"a/.git/HEAD a/docs/session/lessons.md a/tasks/lessons.md", "a/tasks", "a", "a"},
		"in a package's docs":         {"a/.git/HEAD a/web/docs/lessons.md", "a/web/docs/guide", "a/web", "a"},
		"in .claude":                  {"a/.git/HEAD a/.claude/lessons.md", "a/.claude", "a", "a"},
		"beside configured lessons":   {"a/.claude/holdfast.json a/wiki/lessons.md", "a/wiki", "a", ""},
		"a repository named docs":     {"a/docs/.git/HEAD a/docs/lessons.md", "a/docs", "a/docs", "a/docs"},
		"a project named tasks":       {"tasks/lessons.md", "tasks/src", "tasks", ""},
		"below a dotfiles repository": {".git/HEAD .claude/holdfast.json", "a/src", "a/src", ""},
		"in a dotfiles repository":    {".git/HEAD", ".", ".", "."},
		"a repository above home":     {"../.git/HEAD ../lessons.md", "a", "a", ""},
		"a stray .git folder":         {"a/.git/index", "a/b", "a/b", ""},
		"a stray .git file":           {"a/.git/HEAD a/b/.git", "a/b", "a", "a"},
	} {
		t.Run(name, func(t *testing.T) {
			w := testhome.New(t)
			for file := range strings.FieldsSeq(c.files) {
				w.Write(file, `{"lessons": "wiki/lessons.md"}`)
			}
			w.Write(c.start+"/file", "")
			w.Must(os.Symlink(w.Path(c.start), w.Path("../link")))
			if c.worktree != "" {
				c.worktree = w.Path(c.worktree)
			}
			for _, start := range []string{c.start, "../link"} {
				if p := w.Project(w.Path(start)); p.Root != w.Path(c.root) || p.Worktree != c.worktree {
					t.Errorf("%s belongs to %q in the worktree %q", start, p.Root, p.Worktree)
				}
			}
		})
	}
}

func TestAnotherUsersFilesCaptureNoProject(t *testing.T) {
	w := testhome.New(t)
	for _, file := range []string{"shared/.git/HEAD", "shared/lessons.md", "shared/mine/file"} {
		w.Write(file, "")
	}
	const other = 4242
	if os.Chown(w.Path("shared/.git"), other, other) != nil {
		t.Skip("only root can give a file away")
	}
	w.Must(os.Chown(w.Path("shared/lessons.md"), other, other))
	if got := w.Project(w.Path("shared/mine")).Root; got != w.Path("shared/mine") {
		t.Errorf("got %s", got)
	}
	// In a container, a whole checkout often belongs to another user.
	w.Must(os.Chown(w.Path("shared/mine"), other, other))
	if got := w.Project(w.Path("shared/mine")).Root; got != w.Path("shared") {
		t.Errorf("got %s", got)
	}
}

func TestASessionWhoseFolderIsGoneGetsAnExistingProject(t *testing.T) {
	w := testhome.New(t)
	w.Repository("lib")
	w.Repository(".")
	for launch, want := range map[string]string{
		w.Path("old-name"): "app", `Q:\work\app`: "app", w.Path("lib/.claude/worktrees/fix"): "lib",
	} {
		path := w.Save(w.Session("s", launch, rule))
		s := w.Load("s")
		w.Changed(s.Project.SwapKeyword(config.Project, "", "word"))
		if s.Project.Root != w.Path(want) || safefile.Exists(launch) {
			t.Errorf("a session of %s belongs to %s", launch, s.Project.Root)
		}
		w.Must(os.Remove(path))
	}
}

func TestAProjectThatIsRemovedWhileOpenIsNotMadeAgain(t *testing.T) {
	w := testhome.New(t)
	p := w.Project(w.Dir)
	w.Must(os.Remove(w.Dir))
	for _, p := range []*project.Project{p, w.Project(w.Dir)} {
		_, initErr := p.Init(true)
		_, keywordErr := p.SwapKeyword(config.Project, "", "word")
		if initErr == nil || keywordErr == nil || safefile.Exists(w.Dir) {
			t.Errorf("got %v and %v", initErr, keywordErr)
		}
	}
}

func TestSessionDir(t *testing.T) {
	w := testhome.New(t)
	w.Repository("app", "app/.claude/worktrees/fix", "topic")
	w.Repository("app/vendor/lib")
	for _, dir := range []string{"app/web", "topic/web", "notes/drafts"} {
		w.Write(dir+"/file", "")
	}
	for name, c := range map[string]struct{ filed, launch, last, want string }{
		"the model's cd":             {"app", "app", "app/web", "app"},
		"cd into another repository": {"app", "app", "app/vendor/lib", "app"},
		"cd into the main checkout":  {"topic", "topic", "app", "topic"},
		"a worktree is entered":      {"app", "app", "app/.claude/worktrees/fix", "app/.claude/worktrees/fix"},
		"entered from a subfolder":   {"topic", "app/web", "topic", "topic/web"},
		"the user's /cd":             {"notes", "app", "notes/drafts", "notes"},
		"a moved project":            {"app", "old", "old", "app"},
		"a moved subfolder":          {"app/web", "old/web", "old/web", "app/web"},
		"a folder with any name":     {"chosen", "notes", "notes/drafts", "notes"},
	} {
		path := w.Env.TranscriptPath(w.Path(c.filed), "s")
		if got := project.SessionDir(w.Env, path, w.Path(c.launch), w.Path(c.last)); got != w.Path(c.want) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestTheBriefHasTheLessonsOfAnEnteredWorktree(t *testing.T) {
	w := testhome.New(t)
	w.Repository("app", "topic")
	w.Write("app/lessons.md", redLesson)
	w.Write("topic/lessons.md", "- 🔴 rebase daily")
	parts, _ := w.Start("s", claude.Compact, fmt.Sprintf(`"cwd":%q,`, w.Path("topic")))
	w.Expect(strings.Join(parts, ""), "rebase daily", "!before you deploy")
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
			want := []string{"leads outside the project", "!before you deploy", "!2020", "!typo"}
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

func TestAGitFileThatPointsNowhere(t *testing.T) {
	w := testhome.New(t)
	w.Write("work/shop/file", "")
	for target, want := range map[string]string{"/gone": "work/shop", "/moved/.git/worktrees/work": "work"} {
		w.Write("work/.git", "gitdir: "+target)
		if got := w.Project(w.Path("work/shop")).Root; got != w.Path(want) {
			t.Errorf("with %s the project is %s", target, got)
		}
	}
}

func TestAWorktreeReadsUncommittedFilesFromTheMainCheckout(t *testing.T) {
	w := testhome.New(t)
	w.Repository("app", "topic")
	w.Write("app/wiki/traps.md", redLesson)
	w.Write("app/.claude/holdfast.json", `{"lessons": "wiki/traps.md"}`)
	w.Write("download/.git", "gitdir: "+w.Path("app/.git/worktrees/topic"))
	for dir, want := range map[string]string{"topic": "before you deploy", "download": "!before you deploy"} {
		w.Dir = w.Path(dir)
		parts, _ := w.Start("s", claude.Startup)
		w.Expect(strings.Join(parts, ""), want)
	}

	w.Changed(w.Project(w.Path("topic")).SwapKeyword(config.Project, "", "tenant"))
	saved, err := w.Project(w.Path("topic")).AddLesson("", "Git", "rebase daily", false)
	changes := saved.Changes
	w.Must(err)
	w.Expect(changes[0].Path+string(changes[0].After), "topic/wiki/traps.md", "before you deploy", "rebase daily")
	main := w.Project(w.Path("app"))
	read, err := main.ReadLessons()
	w.Must(err)
	w.Expect(fmt.Sprint(main.Config.Keywords, read.Sources[0].File.QuoteWhole()), "!tenant", "!rebase daily")
}

func TestTextInAnotherEncodingIsNotSaved(t *testing.T) {
	w := testhome.New(t)
	w.Session("s", w.Dir, rule)
	_, keywordErr := w.Project(w.Dir).SwapKeyword(config.Project, "", "caf\xe9")
	_, noteErr := w.Load("s").Marker().Note("caf\xe9")
	w.Expect(fmt.Sprint(keywordErr, noteErr), "the keyword is not UTF-8", "the note is not UTF-8")
}

func TestARepositoryThatIgnoresNearlyEverything(t *testing.T) {
	w := testhome.New(t)
	w.Repository("work")
	w.Write("work/shop/src/file", "")
	for rules, want := range map[string]string{
		"*\r\n!.envrc\r\n": "work/shop/src", "/*\n!/shop/\n": "work", "*\n!*/\n!*.go\n": "work", "shop/\n": "work",
	} {
		w.Write("work/.gitignore", rules)
		if got := w.Project(w.Path("work/shop/src")).Root; got != w.Path(want) {
			t.Errorf("with %q the project is %s", rules, got)
		}
	}
}
