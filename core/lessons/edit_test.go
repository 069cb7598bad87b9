package lessons

import (
	"errors"
	"strings"
	"testing"
)

// A change makes an Edit for a lesson.
type change func(Lesson) Edit

func (c change) apply(src []byte, l Lesson) ([]byte, Lesson, error) {
	file, err := Parse(src)
	if err != nil {
		return nil, Lesson{}, err
	}
	result, err := c(l)(file)
	if err != nil {
		return nil, Lesson{}, err
	}
	if result.Removed != nil {
		return result.File.Bytes(), *result.Removed, nil
	}
	return result.File.Bytes(), result.Lesson, nil
}

func adding(section, typed string, red bool) change {
	return func(Lesson) Edit { return Add(section, typed, red) }
}

func replacing(typed string) change { return func(l Lesson) Edit { return Replace(l, typed) } }

func moving(section string) change { return func(l Lesson) Edit { return Move(l, section) } }

const table = "| k | v |\n|---|---|\n"

func TestEdits(t *testing.T) {
	for _, c := range []struct {
		name, src string
		line      int
		change    change
		want      string
	}{
		{"mark an item", "\uFEFF1.\ta\r\n2.\tb  ", 2, Mark, "\uFEFF1.\ta\r\n2.\t🔴 b  "},
		{"mark a heading", "## A\n", 1, Mark, "## 🔴 A\n"},
		{"mark a setext heading", "A\n---\n", 1, Mark, "🔴 A\n---\n"},
		{"mark a task", "- [x] a\n", 1, Mark, "- [x] 🔴 a\n"},
		{"mark a row", table + "| 1 | 2 |\n", 3, Mark, table + "| 🔴 1 | 2 |\n"},
		{"mark an alert", "> [!NOTE]\n> a\n", 1, Mark, "> [!NOTE]\n> 🔴 a\n"},
		{"mark twice", "- a 🔴\n", 1, Mark, "- a 🔴\n"},
		{"unmark every mark", "- 🔴\uFE0F a `🔴` 🔴\r\n  b 🔴 c\r\n  - 🔴 d\r\n", 1, Unmark,
			"- a `🔴`\r\n  b c\r\n  - 🔴 d\r\n"},
		{"unmark a bold mark", "- **🔴** a\n", 1, Unmark, "- a\n"},

		{"add in the list's style", "## A\n*\ta\n\n## B\n", 0, adding("a", "new", true),
			"## A\n*\ta\n*\t🔴 new\n\n## B\n"},
		{"add the next number", "## A\n8) a\n\n9) b\n", 0, adding("A", "x\ny", false),
			"## A\n8) a\n\n9) b\n\n10) x\n    y\n"},
		{"add above a rule", "## A\ntext\n\n---\n## B\n+ b\n", 0, adding("A", "new", false),
			"## A\ntext\n\n+ new\n\n---\n## B\n+ b\n"},
		{"add above subsections", "## 🔴 A\n### a\n", 0, adding("## A", "new", false), "## 🔴 A\n\n- new\n\n### a\n"},
		{"add a section", "\uFEFF### A\r\n- a", 0, adding("B", "new", false),
			"\uFEFF### A\r\n- a\r\n\r\n### B\r\n\r\n- new"},
		{"add without a section", "## A\n", 0, adding("", "- new", false), "## A\n\n## General\n\n- new\n"},
		{"add without headings", "- a\n", 0, adding("", "new", false), "- a\n- new\n"},
		{"add above a setext heading", "- ```\n  ```\nB\n---\n", 0, adding(Preamble, "x", false),
			"- ```\n  ```\n\n- x\n\nB\n---\n"},
		{"add to nothing", "", 0, adding("", "new\x1b[2J", false), "- new\n"},
		{"add a heading's text", "", 0, adding("", "## a\r\n\r\n## b", true), "- 🔴 \\## a\n\n  ## b\n"},
		{"add a rule's text", "", 0, adding("", "---", false), "- \\---\n"},
		{"add code", "", 0, adding("", "```\n## x\n```", true), "- 🔴\n  ```\n  ## x\n  ```\n"},
		{"add an open fence", "## A\n- a\n## B\n", 0, adding("A", "x\n```", false), "## A\n- a\n- x\n  ```\n## B\n"},

		{"replace keeps mark and children", "- 🔴 a\n  b\n  - c\n", 1, replacing("x\ny"), "- 🔴 x\n  y\n  - c\n"},
		{"replace a nested item", "- a\n\t- b\n", 2, replacing("x\ny"), "- a\n\t- x\n\t  y\n"},
		{"replace text on both sides of a child", "- a\n  - b\n\n  c\n- d\n", 1, replacing("x"), "- x\n  - b\n\n- d\n"},
		{"replace a heading", "### A\nbody\n", 1, replacing("B\nC"), "### B C\nbody\n"},
		{"replace a row", table + "| 1 | 2 |", 3, replacing("| 3 | 4 |"), table + "| 3 | 4 |"},
		{"replace a paragraph", "a\n\nb\n", 1, replacing("x\ny"), "x\ny\n\nb\n"},
		{"replace a paragraph with two", "a\n\nb\n", 1, replacing("x\n\n## y"), "- x\n\n  ## y\n\nb\n"},
		{"replace a label", "Steps:\n\n- a\n", 1, replacing("Steps."), "Steps.\n\n- a\n"},
		{"replace keeps tab indents", "- a\n\t```\n\tall:\n\t\tcc\n\t```\n", 1,
			replacing("b\n```\nall:\n\tcc\n\tld\n```"),
			"- b\n\t```\n\tall:\n\t\tcc\n\t\tld\n\t```\n"},
		{"replace keeps unindented code", "- a:\n```\n\tcc\n```\n", 1, replacing("b:\n```\n\tcc\n\tld\n```"),
			"- b:\n```\n\tcc\n\tld\n```\n"},
		{"replace masks only a new secret", "- token=" + secret, 1,
			replacing("token=" + secret + " password=" + secret + "2"),
			"- token=" + secret + " password=[masked]"},
		{"add masks a secret", "", 0, adding("", "token="+secret, false), "- token=[masked]\n"},
		{"add what only looks like one", "", 0, adding("", "token="+secret+" "+NoCheck, false),
			"- token=" + secret + " " + NoCheck + "\n"},
		{"ignore an item", "- 🔴 a\r\n  ```\r\n  b\r\n  ```\r\n", 1, Ignore,
			"- 🔴 a " + NoCheck + "\r\n  ```\r\n  b\r\n  ```\r\n"},
		{"ignore a row", table + "| 1 | 2 |\n", 3, Ignore, table + "| 1 | 2 " + NoCheck + " |\n"},
		{"strike through", "- 🔴 a\n  - b\n", 1, replacing("~~a~~"), "- ~~a~~\n  - b\n"},

		{"move an item", "## A\n- a\n\t- b\n## B\n* c", 2, moving("B"), "## A\n## B\n* c\n* a\n\t- b"},
		{"move a nested item", "## A\n- a\n  - b\n    c\n## B\n1. d\n", 3, moving("B"),
			"## A\n- a\n## B\n1. d\n2. b\n   c\n"},
		{"move a paragraph", "## A\n- a\n## B\n\ntext\n", 5, moving("A"), "## A\n- a\n\ntext\n\n## B\n"},
		{"move a heading", "## A\n### a\nx\n## B\n### b\n", 2, moving("B"), "## A\n## B\n### b\n\n### a\nx\n"},
		{"move a row", "## A\n" + table + "| 1 | 2 |\n", 4, moving("B"),
			"## A\n" + table + "\n## B\n\n" + table + "| 1 | 2 |\n"},
		{"move a row to its like", "## A\n" + table + "|1|2|\n## B\n" + table, 4, moving("B"),
			"## A\n" + table + "## B\n" + table + "|1|2|\n"},
		{"move to the top", "- a\n## B\n- b\n", 3, moving(Preamble), "- a\n- b\n## B\n"},

		{"remove with children", "- a\n  - b\n- c\n", 1, Remove, "- c\n"},
		{"remove a gap too", "a\n\nb\n\nc\n", 3, Remove, "a\n\nc\n"},
		{"remove the last line", "- a\r\n- b", 2, Remove, "- a"},
		{"remove the first step", "Steps:\n1. a\n2. b\n", 2, Remove, "Steps:\n\n2. b\n"},
		{"remove all", "- a\n", 1, Remove, ""},
	} {
		lesson, _ := mustParse(t, c.src).At(c.line)
		got, _, err := c.change.apply([]byte(c.src), lesson)
		if err != nil || got == nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		src    string
		line   int
		change change
		want   string
	}{
		{"- a\n", 1, replacing("caf\xe9"), "not UTF-8"},
		{"- a\n", 1, moving("caf\xe9"), "not UTF-8"},
		{"- ~~a~~\n", 1, Mark, "struck through"},
		{"- ```\n  a\n  ```\n", 1, Mark, "no text outside code"},
		{"- a\n", 1, replacing(" 🔴\n"), "empty"},
		{"## A\n```\n", 0, adding("A", "x", false), "L2 is never closed"},
		{"## A\n### B\n", 1, moving("B"), "into itself"},
		{"## A\n## B\n", 1, moving("B"), "a section itself"},
		{"## A\n- 🔴 a\n## ~~B~~\n", 2, moving("~~B~~"), "other lessons"},
		{table + "| 1 | 2 |\n", 1, replacing("no table"), "other lessons"},
	} {
		lesson, _ := mustParse(t, c.src).At(c.line)
		if got, _, err := c.change.apply([]byte(c.src), lesson); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %q, %v; want an error with %q", c.src, got, err, c.want)
		}
	}
}

func TestEditsFollowTheContent(t *testing.T) {
	lesson, _ := mustParse(t, "- a\n- b\n").At(2)
	got, now, err := change(Mark).apply([]byte("- new\n- a\n- b\n"), lesson)
	if err != nil || string(got) != "- new\n- a\n- 🔴 b\n" || now.Start != 3 || !now.Red {
		t.Errorf("got %q, %+v, %v", got, now, err)
	}
	if _, _, err := change(Mark).apply([]byte("- a\n- reworded\n"), lesson); !errors.Is(err, ErrGone) {
		t.Errorf("got %v, want ErrGone", err)
	}
}

func TestBody(t *testing.T) {
	for src, want := range map[string]string{
		"10. 🔴 a\n    b\n    - c\n":  "a\nb",
		"- run:\n```\n  keep\n```\n": "run:\n```\n  keep\n```",
		"## 🔴 A\ntext\n":             "A",
		"#hashtag is no heading\n":   "#hashtag is no heading",
	} {
		if got := mustParse(t, src).Lessons[0].Body(); got != want {
			t.Errorf("%q: got %q, want %q", src, got, want)
		}
	}
}

func TestAppend(t *testing.T) {
	for src, want := range map[string]string{"": "a\n\nb\n", "x\r\n": "x\r\n\r\na\r\n\r\nb\r\n", "x": "x\n\na\n\nb"} {
		if got, err := Append([]byte(src), "a", "b"); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v; want %q", src, got, err, want)
		}
	}
}
