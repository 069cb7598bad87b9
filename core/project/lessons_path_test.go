package project_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"holdfast/core/internal/testhome"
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
