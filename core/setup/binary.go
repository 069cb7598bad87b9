package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"holdfast/core/text"
)

// A Binary says where holdfast is.
type Binary struct {
	Running string // this process's file
	OnPath  string // what a shell finds under the program's name, or ""
}

// FindBinary asks the operating system.
func FindBinary() Binary {
	running, _ := os.Executable()
	onPath, err := exec.LookPath(Name)
	if err != nil {
		onPath = ""
	}
	return Binary{running, onPath}
}

// goRunFolder matches go run's work folder and its entry in the build cache.
var goRunFolder = text.Pattern(`/(?:go-build\d+/b\d+/exe|[0-9a-f]{64}-d)/[^/]+$`)

// Word is the running file as a word for the shell. It is "" if the file will not last,
// or has a name by which uninstall would not know its hooks.
func (b Binary) Word() string {
	path := filepath.ToSlash(b.Running) // on Windows the hooks run in Git Bash
	if goRunFolder().MatchString(path) || !ownProgram().MatchString(path) {
		return ""
	}
	return shellescape.Quote(path)
}

// RecordedPath is the file that a word made by Word names, or "" for any other word.
func RecordedPath(word string) string {
	path := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(word, "'"), "'"), `'"'"'`, "'")
	if !filepath.IsAbs(path) || shellescape.Quote(path) != word {
		return ""
	}
	return path
}

// program is how a scope's hooks start holdfast. A project's settings are shared, so they hold no path.
func (b Binary) program(scope Scope) string {
	if b.OnPath != "" || scope == Project || b.Word() == "" {
		return Name
	}
	return b.Word()
}
