package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"holdfast/core/internal/testhome"
	"holdfast/core/lessons"
	"holdfast/core/project"
)

func TestLessonsFileIsMarkdownOutsideGit(t *testing.T) {
	const projectConfig, userConfig = "app/.claude/holdfast.json", ".claude/holdfast.json"
	const notMarkdown, insideGit = "must be a Markdown file", "cannot be inside .git"
	for _, c := range []struct {
		config, named string
		link, target  string
		wantErr       string
	}{
		{config: projectConfig, named: "notes/rules.md"},
		{config: projectConfig, named: "RULES.MD"},
		{config: projectConfig, named: ".github/rules.markdown"},
		{config: projectConfig, named: ".env", wantErr: notMarkdown},
		{config: projectConfig, named: "rules.md/../.env", wantErr: notMarkdown},
		{config: projectConfig, named: ".env:rules.md", wantErr: notMarkdown},
		{config: projectConfig, named: ".git/rules.md", wantErr: insideGit},
		{config: projectConfig, named: `vendor\lib\.GIT\rules.md`, wantErr: insideGit},
		{config: projectConfig, named: ".git./rules.md", wantErr: insideGit},
		{config: projectConfig, named: "GIT~1/rules.md", wantErr: insideGit},
		{config: projectConfig, named: ".g\u200cit/rules.md", wantErr: insideGit},
		{config: projectConfig, named: "rules.md", link: "rules.md", target: ".env", wantErr: notMarkdown},
		{config: projectConfig, named: "notes/rules.md", link: "notes", target: ".git", wantErr: insideGit},
		{link: "lessons.md", target: ".env", wantErr: notMarkdown},
		{link: "lessons.md", target: "README.md"},
		{config: userConfig, named: "rules.txt"},
		{config: userConfig, named: "rules.txt", link: "rules.txt", target: ".env", wantErr: notMarkdown},
	} {
		w := testhome.New(t)
		w.Write("app/.env", "COLOR=blue\n")
		w.Write("app/README.md", "# App\n")
		if c.config != "" {
			w.Write(c.config, fmt.Sprintf(`{"lessons": "%s"}`, strings.ReplaceAll(c.named, `\`, `\\`)))
		}
		if c.link != "" {
			w.Must(os.Symlink(c.target, w.Path("app/"+c.link)))
		}
		_, err := w.Project(w.Dir).LessonsPath()
		if (err == nil) != (c.wantErr == "") || err != nil && !strings.Contains(err.Error(), c.wantErr) {
			t.Errorf("%+v: got the error %v", c, err)
		}
	}
}

func TestNoLinkTurnsNotesOrAnArchiveIntoAnotherFile(t *testing.T) {
	for _, link := range []string{"docs/session/next-session.md", "archive/lessons.md"} {
		for _, target := range []string{".git/config", ".git/notes.md", ".envrc"} {
			w := testhome.New(t)
			w.Write("app/"+target, "# Untouched\n")
			w.Write("app/lessons.md", "- one\n- two\n")
			w.Must(os.MkdirAll(filepath.Dir(w.Path("app/"+link)), 0o700), os.Symlink(w.Path("app/"+target), w.Path("app/"+link)))
			p := w.Project(w.Dir)
			read, err := p.Lessons()
			w.Must(err)
			_, archiveErr := p.EditLessons(read.Sources[0].Path, lessons.Remove(read.Sources[0].File.Lessons[0]))
			_, saveErr := p.SaveSummary(project.Summary{Text: "Done."}, time.Now())
			after, _ := os.ReadFile(w.Path("app/" + target))
			if string(after) != "# Untouched\n" || (archiveErr == nil) == (saveErr == nil) {
				t.Errorf("%s to %s: got %q, %v and %v", link, target, after, archiveErr, saveErr)
			}
			if handoff, _ := p.Handoff(); saveErr != nil && handoff.Next != "" {
				t.Errorf("the brief sends Claude to %s", target)
			}
		}
	}
}
