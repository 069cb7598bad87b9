package lessons

import (
	"strings"
	"testing"
)

func TestATopicAlwaysHasATitle(t *testing.T) {
	for src, want := range map[string]string{
		"# 🔴 Quote globs\n\nAlways.\n":                               "Quote globs",
		"---\ntitle: \"Vite: no \\\"x\\\"\"\n---\n# Other\n":         `Vite: no "x"`,
		"---\n# made by a tool\ntitle: >-\n  Two\n  lines\n---\nA\n": "Two lines",
		"---\nname: n\ndescription: how to drain\n---\nDrain it.\n":  "how to drain",
		"---\ndescription: how to drain\n---\n# Queues\n":            "Queues",
		"- The queue must be drained first. Or jobs are lost.\n":     "The queue must be drained first",
		"## Problem\n\nThe port was taken.\n\n## Fix\n\nFree it.\n":  "The port was taken.",
		"---\nDate: today\n\n# Between rules\n\nText\n\n---\n":       "Between rules",
		"---\ntitle: Nothing else\n---\n":                            "",
	} {
		for _, saved := range []string{src, "\n \n" + src, "\uFEFF" + strings.ReplaceAll(src, "\n", "\r\n")} {
			if file, err := ParseTopic([]byte(saved)); err != nil || file.Title != want {
				t.Errorf("%q: got %q, %v", saved, file.Title, err)
			}
		}
	}
}

func TestANewTopicIsOneLesson(t *testing.T) {
	for _, c := range []struct{ subject, typed, want string }{
		{"", "Use pnpm", "# 🔴 Use pnpm\n"},
		{"Tools", "Use pnpm.", "# 🔴 Tools: Use pnpm.\n"},
		{"Docker", "docker is remote", "# 🔴 docker is remote\n"},
		{"", "# Title\nBody\n\n# More\nText", "# 🔴 Title\n\nBody\n\n## More\nText\n"},
		{"", "Never push a tag by hand. CI does.", "# 🔴 Never push a tag by hand.\n\nCI does.\n"},
		{"", "Never run `git add . Makefile`, e.g. On CI", "# 🔴 Never run `git add . Makefile`, e.g. On CI\n"},
		{"", "タグは手で打たない。CI が打つ。", "# 🔴 タグは手で打たない。\n\nCI が打つ。\n"},
		{"", "Log in with DB_PASSWORD=hunter2xyz99", "# 🔴 Log in with DB_PASSWORD=[masked]\n"},
		{"", "```\nmake\n```", "# 🔴 Lesson\n\n```\nmake\n```\n"},
	} {
		file, err := NewTopic(c.subject, c.typed, true)
		if err != nil {
			t.Fatal(err)
		}
		if file.Text() != c.want || !file.IsWhole(file.Reds()[0]) || len(file.Entries()) == 0 && c.subject != "" {
			t.Errorf("%q: got %q", c.typed, file.Text())
		}
	}
}
