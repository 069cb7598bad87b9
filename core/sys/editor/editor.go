// Package editor starts the user's own text editor, for the handoff and the lessons file. Start with Command.
package editor

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Command returns the command that opens path in $VISUAL or $EDITOR, at the given line if the editor is a known one.
// The caller connects it to the terminal.
func Command(path string, line int) *exec.Cmd {
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")))
	if runtime.GOOS == "windows" {
		words := editorWords(cmp.Or(editor, "notepad"))
		return exec.Command(words[0], append(words[1:], editorArguments(words[0], path, line)...)...)
	}
	editor = cmp.Or(editor, "vi")
	program := editorWords(editor)[0]
	// The shell reads the variable, as it does for git. The path is an argument, so the shell never expands it.
	arguments := append([]string{"-c", editor + ` "$@"`, program}, editorArguments(program, path, line)...)
	return exec.Command("/bin/sh", arguments...)
}

// editorWords splits an editor's command line, whose program may be in quotes.
func editorWords(editor string) []string {
	if quote := editor[:1]; quote == `"` || quote == "'" {
		program, rest, _ := strings.Cut(editor[1:], quote)
		return append([]string{program}, strings.Fields(rest)...)
	}
	return strings.Fields(editor)
}

func editorArguments(program, path string, line int) []string {
	line = max(line, 1)
	switch strings.TrimSuffix(filepath.Base(program), filepath.Ext(program)) {
	case "vi", "vim", "nvim", "gvim", "nano", "pico", "emacs", "emacsclient", "micro", "kak", "joe", "mg":
		return []string{fmt.Sprint("+", line), path}
	case "code", "code-insiders", "codium", "cursor", "windsurf":
		return []string{"--wait", "--goto", fmt.Sprint(path, ":", line)}
	case "subl", "zed":
		return []string{"--wait", fmt.Sprint(path, ":", line)}
	case "hx", "helix":
		return []string{fmt.Sprint(path, ":", line)}
	}
	return []string{path}
}
