package editor

import (
	"runtime"
	"testing"
)

func TestEditorCommand(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the editor is run by sh")
	}
	t.Setenv("VISUAL", "")
	// A shell function stands in for each editor, and prints what it is given.
	for editor, want := range map[string]string{
		"vim -n":  "[-n][+7][a $b.md]",
		"code":    "[--wait][--goto][a $b.md:7]",
		`"hx" -v`: "[-v][a $b.md:7]",
		"other":   "[a $b.md]",
	} {
		t.Setenv("EDITOR", editor)
		command := Command("a $b.md", 7)
		command.Args[2] = editorWords(editor)[0] + `() { printf '[%s]' "$@"; }; ` + command.Args[2]
		if got, err := command.Output(); err != nil || string(got) != want {
			t.Errorf("%s: got %q, %v; want %q", editor, got, err, want)
		}
	}
}
