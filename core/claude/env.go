// Package claude holds all that holdfast knows of Claude Code: its environment, folders, transcript records,
// hook payloads and limits. Start with FromOS for the surroundings, and with Read for a transcript.
package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
)

// Env is all that holdfast takes from its surroundings. A folder that cannot be known is "".
type Env struct {
	Home      string
	ConfigDir string // Claude Code's own folder, usually ~/.claude
	StateDir  string // where holdfast stores its files
	WorkDir   string

	ProjectDir string // In a hook, this is the folder that the session belongs to.
	SessionID  string
	PID        string // Claude Code's process id
	EnvFile    string // SessionStart may export variables to later shell commands through this file.
	InsideHost bool   // started from inside Claude Code
	Unattended bool   // started from a claude -p run, which no person watches

	NoMemory      string // the value of noMemoryVariable
	ProjectFolder string // replaces the name of the project's folder under projects/
}

// FromOS reads the process's environment.
func FromOS() Env {
	home, _ := os.UserHomeDir()
	workDir, _ := os.Getwd()
	stateHome := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(stateHome) {
		stateHome = below(home, ".local", "state")
		if runtime.GOOS == "windows" {
			stateHome = os.Getenv("LocalAppData")
		}
	}
	projectFolder := ""
	if os.Getenv("CLAUDE_CONFIG_DIR") != "" {
		projectFolder = os.Getenv("CLAUDE_CODE_PROJECT_DIR_NAME")
	}
	return Env{
		Home:       home,
		ConfigDir:  cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), below(home, ".claude")),
		StateDir:   below(stateHome, "holdfast"),
		WorkDir:    workDir,
		ProjectDir: os.Getenv("CLAUDE_PROJECT_DIR"),
		SessionID:  os.Getenv(SessionVariable),
		PID:        os.Getenv("CLAUDE_PID"),
		EnvFile:    os.Getenv("CLAUDE_ENV_FILE"),
		InsideHost: os.Getenv("CLAUDECODE") == "1",
		Unattended: os.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0" || os.Getenv("CLAUDE_CODE_ENTRYPOINT") == "sdk-cli",

		NoMemory:      os.Getenv(noMemoryVariable),
		ProjectFolder: projectFolder,
	}
}

// SessionVariable holds the session's id in Claude Code's shell commands.
const SessionVariable = "CLAUDE_CODE_SESSION_ID"

// InConfig is a path in Claude Code's config folder, or "" if there is no such folder.
func (e Env) InConfig(names ...string) string { return below(e.ConfigDir, names...) }

// below never turns an unknown folder into the working directory.
func below(folder string, names ...string) string {
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, filepath.Join(names...))
}
