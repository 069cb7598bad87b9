package setup

import (
	"os"
	"os/exec"
	"path/filepath"

	"holdfast/core/text"
)

// A Binary says where holdfast is.
type Binary struct {
	Running string // the file of this process
	OnPath  string // what a shell finds as holdfast, or ""
}

// FindBinary asks the operating system.
func FindBinary() Binary {
	running, _ := os.Executable()
	onPath, err := exec.LookPath(Name)
	if err != nil { // It also names a file in the current folder, with an error.
		onPath = ""
	}
	return Binary{running, onPath}
}

// goRunFolder matches go run's work folder and its entry in the build cache.
var goRunFolder = text.Pattern(`/(?:go-build\d+/b\d+/exe|[0-9a-f]{64}-d)/[^/]+$`)

// stablePath returns the path that hooks can record, or "" if the file will soon be gone.
// The one on PATH is preferred, because a package manager keeps that link across upgrades.
func (b Binary) stablePath() string {
	if b.OnPath != "" {
		return b.OnPath
	}
	if goRunFolder().MatchString(filepath.ToSlash(b.Running)) {
		return ""
	}
	return b.Running
}

// usualFolders are where installers put programs. Claude Code's PATH often lacks them when it is started from the
// desktop or an editor.
var usualFolders = []string{"$HOME/go/bin", "$HOME/.local/bin", "$HOME/bin", "/opt/homebrew/bin", "/usr/local/bin"}

// findInUsualFolders returns the first holdfast in usualFolders, or "".
func findInUsualFolders(home string) string {
	for _, folder := range usualFolders {
		folder = os.Expand(folder, func(string) string { return home })
		if file, err := exec.LookPath(filepath.Join(folder, Name)); err == nil {
			return file
		}
	}
	return ""
}
