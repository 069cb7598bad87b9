package setup

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"holdfast/core/text"
)

// labelVariable tells a hook which installation started it. See IsDuplicate.
// It is a variable and not a flag, because a teammate's older holdfast would refuse an unknown flag.
const labelVariable = "HOLDFAST_FROM"

// The labels of the two launchers that record no path. One that does is labelled with its scope.
const (
	settingsLabel = "settings"
	pluginLabel   = "plugin"
)

// A Launcher is how a hook's command finds holdfast.
type Launcher struct {
	Label string // "" for a command that a person wrote
	// File is started when PATH has no holdfast. Without it, the usual folders are searched.
	File string
}

// PluginLauncher is what the plugin's hooks use.
func PluginLauncher() Launcher { return Launcher{Label: pluginLabel} }

// Launcher returns what install writes in a scope. It records a path only where one is needed and the settings are
// not shared. The command is then often the same in all scopes, and Claude Code runs equal commands once.
func (b Binary) Launcher(scope Scope, home string) Launcher {
	file := b.stablePath()
	if scope == Project || file == "" || file == findInUsualFolders(home) {
		return Launcher{Label: settingsLabel}
	}
	// On Windows the hooks run in Git Bash.
	return Launcher{Label: string(scope), File: filepath.ToSlash(file)}
}

// command returns the shell command that runs holdfast with the given arguments. It uses only the shell's built-in
// commands, since it runs at every tool call. It is silent where holdfast is absent, and it turns every failure into
// exit code 1, because code 2 would block the compaction or the prompt.
func (l Launcher) command(arguments string) string {
	variables := labelVariable + "=" + l.Label
	branches := fmt.Sprintf("if command -v %s >/dev/null; then %[1]s %s || exit 1", Name, arguments)
	if l.File == "" {
		variables += ` PATH="$PATH:` + strings.Join(usualFolders, ":") + `"`
	} else {
		file := shellescape.Quote(l.File)
		branches += fmt.Sprintf("; elif [ -x %s ]; then %[1]s %s || exit 1", file, arguments)
	}
	return "export " + variables + "; " + branches + "; fi"
}

// Fallback returns the file that is started when PATH has no holdfast, or "" if there is none.
func (l Launcher) Fallback(home string) string {
	if l.File == "" {
		return findInUsualFolders(home)
	}
	if _, err := exec.LookPath(l.File); err != nil {
		return ""
	}
	return l.File
}

const (
	shellWord   = `(?:'[^']*'|"[^"]*"|\\.|[^\s'";&|<>\\])+`
	hookAndExit = ` hook(?: --part[ =]\d+/\d+)?(?: \|\| (?:exit \d|true))?`
)

// ownCommand matches what any version of install writes and what a person would write by hand, but no pipeline or
// script that has holdfast in it. Its groups are the label, the program and the recorded file.
var ownCommand = text.Pattern(`^(?:export ` + labelVariable + `=(\w+)(?: PATH="[^"]*")?; )?` +
	`(?:if command -v .+? >/dev/null; then )?(` + shellWord + `)` + hookAndExit +
	`(?:; elif \[ -x (` + shellWord + `) \]; then ` + shellWord + hookAndExit + `)?(?:; fi)?$`)

var ownProgram = text.Pattern(`(?:^|[/\\'"])` + Name + `[\w.-]*['"]?$`)

// parseCommand is the reverse of Launcher.command. It reports false for someone else's command.
func parseCommand(command string) (launcher Launcher, own bool) {
	match := ownCommand().FindStringSubmatch(strings.TrimSpace(command))
	if match == nil || !ownProgram().MatchString(match[2]) {
		return Launcher{}, false
	}
	// The recorded file was quoted by shellescape.Quote.
	file := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(match[3], "'"), "'"), `'"'"'`, "'")
	return Launcher{Label: match[1], File: file}, true
}
