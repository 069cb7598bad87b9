package text

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// kinds gives a character for each line: . for prose, c for code, and brackets for the fences.
func kinds(markdown string) string {
	var scanner FenceScanner
	var got []byte
	for line := range strings.Lines(markdown) {
		got = append(got, ".[c]"[scanner.Scan(line)])
	}
	return string(got)
}

func TestFenceScanner(t *testing.T) {
	for _, c := range []struct{ name, markdown, want string }{
		{"backticks", "a\n```go\nb\n```\nc", ".[c]."},
		{"tildes", "~~~\n```\n~~~\na", "[c]."},
		{"four hold three", "````md\n```\na\n```\n````\nb", "[ccc]."},
		{"a longer fence closes", "```\na\n`````\nb", "[c]."},
		{"an info string closes nothing", "```\n```go\n```", "[c]"},
		{"code before the marks closes nothing", "```\na```\n```", "[c]"},
		{"a code span", "```ls```\n``` a ` b\n`` a", "..."},
		{"tildes take any info string", "~~~ a ` b\nc", "[c"},
		{"marks in a sentence", "type ``` or ~~~\n--- ```", ".."},
		{"indented", "\t\t```\n\t\ta\n      ```  \nb", "[c]."},
		{"list item", "1. ```sh\n   a\n   ```\nb", "[c]."},
		{"quotation", "> ```\n> a\n> ```\nb", "[c]."},
		{"a quoted fence in code", "```\n> ```\n- ```\n```", "[cc]"},
		{"CRLF", "```\r\na\r\n```\r\nb", "[c]."},
		{"left open", "```\na\n\nb", "[ccc"},
	} {
		if got := kinds(c.markdown); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestFencedTextCannotCloseItsFence(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"`", "```", "~~~", "\n", " ", "a"}))
	rapid.Check(t, func(t *rapid.T) {
		block := Fenced(strings.Join(pieces.Draw(t, "pieces"), ""))
		if got := kinds(block); strings.ReplaceAll(got, "c", "") != "[]" || !strings.HasSuffix(got, "]") {
			t.Fatalf("%q reads as %s", block, got)
		}
	})
}
