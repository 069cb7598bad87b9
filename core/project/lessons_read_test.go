package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/claude"
	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/sys/safefile"
)

// A tree is a temporary folder with a home and a repository named app.
type tree struct {
	*testing.T
	top string
	env claude.Env
}

// newTree writes files. A content that starts with "->" makes a link, $TOP stands for the tree's folder, and MEMORY
// for the auto memory of app.
func newTree(t *testing.T, files map[string]string) tree {
	top := safefile.Resolve(t.TempDir())
	tr := tree{t, top, claude.Env{Home: filepath.Join(top, "home"), ConfigDir: filepath.Join(top, "home", ".claude")}}
	files["app/.git/HEAD"] = "ref: refs/heads/main\n"
	files["app/.git/worktrees/topic/commondir"] = "../..\n"
	files["app/.git/worktrees/topic/gitdir"] = "$TOP/topic/.git\n"
	files["topic/.git"] = "gitdir: $TOP/app/.git/worktrees/topic\n"
	for name, content := range files {
		path := tr.path(name)
		tr.must(os.MkdirAll(filepath.Dir(path), 0o700))
		if target, isLink := strings.CutPrefix(content, "->"); !isLink {
			tr.must(os.WriteFile(path, []byte(strings.ReplaceAll(content, "$TOP", filepath.ToSlash(top))), 0o600))
		} else if err := os.Symlink(tr.path(target), path); err != nil {
			t.Skip(err)
		}
	}
	return tr
}

func (tr tree) path(name string) string {
	memory := "home/.claude/projects/" + claude.FolderName(filepath.Join(tr.top, "app")) + "/memory"
	return filepath.Join(tr.top, strings.Replace(name, "MEMORY", memory, 1))
}

func (tr tree) must(err error) {
	tr.Helper()
	if err != nil {
		tr.Fatal(err)
	}
}

func (tr tree) open(dir string) *project.Project {
	p, err := project.Open(tr.env, tr.path(dir))
	tr.must(err)
	return p
}

// expect compares the origins and names of the files that are read in dir, and a part of the error.
func (tr tree) expect(dir, want, problem string) {
	tr.Helper()
	read, err := tr.open(dir).ReadLessons()
	var got []string
	for _, source := range read.Sources {
		got = append(got, fmt.Sprint(source.Origin, ":", filepath.Base(source.Path)))
	}
	if strings.Join(got, " ") != want || (err == nil) != (problem == "") || !strings.Contains(fmt.Sprint(err), problem) {
		tr.Errorf("got %v, %v\nwant %s, %s", got, err, want, problem)
	}
}

func TestWhichFilesAreRead(t *testing.T) {
	type files = map[string]string
	const x, config, settings = "A lesson.\n", "app/.claude/holdfast.json", "home/.claude/settings.json"
	const none = "no lessons file"
	for name, c := range map[string]struct {
		files         files
		want, problem string
	}{
		"all kinds": {files{
			"app/lessons.md": x, "app/.learnings/a.md": x, "app/docs/solutions/db/b.MD": x,
			"home/.claude/lessons.md": x, "MEMORY/c.md": x, "MEMORY/MEMORY.md": x,
		}, "project:lessons.md folder:a.md folder:b.MD user:lessons.md memory:c.md", ""},
		"what is no lesson": {files{
			"app/.learnings/a.md": x, "app/.learnings/Readme.md": x, "app/.learnings/db/README.ja.md": x,
			"app/.learnings/archive/b.md": x, "app/.learnings/c.txt": x, "app/.learnings/.git/d.md": x,
		}, "folder:a.md", ""},
		"a setting replaces the usual places": {
			files{config: `{"lessons": "wiki"}`, "app/wiki/a.md": x, "app/lessons.md": x}, "folder:a.md", "",
		},
		"a setting leads out":      {files{config: `{"lessons": "../out"}`, "out/a.md": x}, "", "outside"},
		"a setting names .git":     {files{config: `{"lessons": ".git"}`, "app/.git/a.md": x}, "", "inside .git"},
		"a named folder is absent": {files{config: `{"lessons": "wiki/"}`}, "", "points there"},
		"the user names a folder": {
			files{"home/.claude/holdfast.json": `{"lessons": "~/notes"}`, "home/notes/a.md": x}, "folder:a.md", "",
		},
		"the folder links out": {files{"app/.learnings": "->out", "out/a.md": x}, "", "outside"},
		"a file links out": {
			files{"app/.learnings/a.md": x, "app/.learnings/b.md": "->out.md", "out.md": x}, "folder:a.md", "outside",
		},
		"a subfolder links out": {files{"app/.learnings/db": "->out", "out/a.md": x}, "", none},
		"a file links to .env":  {files{"app/.learnings/a.md": "->app/.env", "app/.env": x}, "", "Markdown"},
		"one folder, two names": {
			files{"app/.learnings": "->app/docs/solutions", "app/docs/solutions/a.md": x}, "folder:a.md", "",
		},
		"one file is too large": {
			files{"app/.learnings/a.md": x, "app/.learnings/b.md": strings.Repeat(x, 200_000)}, "folder:a.md", "1.0 MiB",
		},
		"memory is off": {files{"MEMORY/a.md": x, settings: "\uFEFF" + `{"autoMemoryEnabled": false}`}, "", none},
		"memory is off in the project": {
			files{"MEMORY/a.md": x, "app/.claude/settings.local.json": `{"autoMemoryEnabled": false}`}, "", none,
		},
		"memory is off by its variable": {
			files{"MEMORY/a.md": x, settings: `{"env": {"CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1"}}`}, "", none,
		},
		"the user moves the memory": {
			files{"MEMORY/a.md": x, "home/m/b.md": x, settings: `{"autoMemoryDirectory": "~/m"}`}, "memory:b.md", "",
		},
		"a project cannot move it": {files{
			"MEMORY/a.md": x, "home/m/b.md": x,
			"app/.claude/settings.json":       `{"autoMemoryDirectory": "~/m"}`,
			"app/.claude/settings.local.json": `{"autoMemoryDirectory": "$TOP/home/m"}`,
		}, "memory:a.md", ""},
	} {
		t.Run(name, func(t *testing.T) { newTree(t, c.files).expect("app", c.want, c.problem) })
	}
}

func TestAWorktreeSharesTheMemoryAndCopiesTheFolderAtItsFirstEdit(t *testing.T) {
	tr := newTree(t, map[string]string{"app/.learnings/a.md": "# A\n", "app/.learnings/b.md": "# B\n", "MEMORY/m.md": "M\n"})
	const all = "folder:a.md folder:b.md memory:m.md"
	tr.expect("topic", all, "")
	p := tr.open("topic")
	read, _ := p.Lessons()
	saved, err := p.EditLessons(read.Sources[0].Path, lessons.Remove(read.Sources[0].File.Lessons[0]))
	tr.must(err)
	tr.expect("topic", "folder:b.md memory:m.md", "")
	tr.expect("app", all, "")
	tr.must(safefile.Undo(saved.Changes))
	tr.expect("topic", all, "")
}

func TestTheCachedIndexFollowsTheFiles(t *testing.T) {
	tr := newTree(t, map[string]string{"app/.learnings/a.md": "Prices are cents.\n", "MEMORY/m.md": "Be brief.\n"})
	tr.env.StateDir = tr.path("state")
	p := tr.open("app")
	expect := func(want bool) {
		t.Helper()
		for range 2 { // made, then cached
			listed, _ := p.ListLessons()
			if p.MayMatch(listed, "db/schema.sql") != want {
				t.Errorf("it matches: %v", !want)
			}
		}
	}
	expect(false)
	tr.must(os.WriteFile(tr.path("app/.learnings/b.md"), []byte("`db/schema.sql` is generated.\n"), 0o600))
	expect(true)
	// This edit keeps the file's size and time.
	before, err := os.Stat(tr.path("app/.learnings/b.md"))
	tr.must(err)
	tr.must(os.WriteFile(tr.path("app/.learnings/b.md"), []byte("`ui/button.css` is generated.\n"), 0o600))
	tr.must(os.Chtimes(tr.path("app/.learnings/b.md"), before.ModTime(), before.ModTime()))
	expect(false)
}
