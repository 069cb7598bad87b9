package setup

import (
	"cmp"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"holdfast/core/text"
)

// These variables tell a hook which installation started it. See IsDuplicate.
// They are not flags, because a teammate's older holdfast would refuse an unknown flag.
const (
	labelVariable      = "HOLDFAST_FROM"
	shortLabelVariable = "HF" // for shortCommand
)

// The labels of the two launchers that record no path. One that does is labelled with its scope.
const (
	settingsLabel = "settings"
	pluginLabel   = "plugin"
)

// A Launcher is how a hook's command finds holdfast.
type Launcher struct {
	Label string // "" for a command that a person wrote
	// File is started when PATH has no holdfast. Without it, the usual folders are searched. It may start with ~/.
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
	return Launcher{Label: string(scope), File: filepath.ToSlash(file)} // Git Bash needs forward slashes.
}

// Hooks lists the hooks that install writes in a scope. In personal settings PreCompact names the binary's own folder,
// which is shorter than the list of usual ones.
func (b Binary) Hooks(scope Scope, home string) []Hook {
	launcher := b.Launcher(scope, home)
	file := filepath.ToSlash(b.stablePath())
	if inHome, found := strings.CutPrefix(file, filepath.ToSlash(home)+"/"); found && home != "" {
		file = "~/" + inHome
	}
	if scope == Project || !plainFile().MatchString(file) {
		return launcher.Hooks()
	}
	return launcher.hooks(Launcher{Label: string(scope), File: file})
}

// plainFile matches a holdfast whose folder can be put on PATH without quotes.
var plainFile = text.Pattern(`^~?/(?:[\w.-]+/)*` + Name + `$`)

// inEitherShell joins two commands into one line, since Windows without Git Bash runs hooks in PowerShell.
//
// The shells disagree on where the string "\" ends. PowerShell runs its command and takes the rest for a comment.
// A POSIX shell takes that command for an argument of set, so it must hold no double quote, backtick or $(.
// The trap keeps PowerShell silent where holdfast is absent, and PowerShell itself turns exit code 2 into 1.
func inEitherShell(powerShell, posix string) string {
	return `set "\";trap{exit};` + powerShell + ` #";` + posix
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
	powerShell := fmt.Sprintf("$env:%s='%s';%s %s", labelVariable, l.Label, Name, arguments)
	return inEitherShell(powerShell, "export "+variables+"; "+branches+"; fi")
}

// shortCommand is the command for PreCompact, which a manual /compact prints on the screen and into the new context.
// It hides every failure. The SessionStart hooks that follow report a binary that does not work.
func (l Launcher) shortCommand() string {
	folders := strings.ReplaceAll(strings.Join(usualFolders, ":"), "$HOME", "~")
	switch {
	case plainFile().MatchString(l.File):
		folders = path.Dir(l.File)
	case l.File != "":
		return l.command("hook")
	}
	posix := fmt.Sprintf("%s=%s PATH=$PATH:%s %s hook 2>&-||:", shortLabelVariable, l.Label, folders, Name)
	return inEitherShell(fmt.Sprintf("$env:%s='%s';%s hook", shortLabelVariable, l.Label, Name), posix)
}

// Fallback returns the file that is started when PATH has no holdfast, or "" if there is none.
func (l Launcher) Fallback(home string) string {
	if l.File == "" {
		return findInUsualFolders(home)
	}
	file := l.File
	for _, prefix := range []string{"~/", "$HOME/"} {
		if inHome, found := strings.CutPrefix(file, prefix); found {
			file = filepath.Join(home, inHome)
		}
	}
	if _, err := exec.LookPath(file); err != nil {
		return ""
	}
	return file
}

const (
	shellWord      = `(?:'[^']*'|"[^"]*"|\\.|[^\s'";&|<>\\])+`
	hookAndExit    = ` hook(?: --part[ =]\d+/\d+| --index)?(?: \|\| (?:exit \d|true))?`
	powerShellPart = `set "\\";[^"]*#";`
)

// ownCommand matches what any version of install writes and what a person would write by hand, but no pipeline or
// script that has holdfast in it. Its groups are the label, the program and the recorded file.
var ownCommand = text.Pattern(`^(?:` + powerShellPart + `)?` +
	`(?:export ` + labelVariable + `=(\w+)(?: PATH="[^"]*")?; )?` +
	`(?:if command -v .+? >/dev/null; then )?(` + shellWord + `)` + hookAndExit +
	`(?:; elif \[ -x (` + shellWord + `) \]; then ` + shellWord + hookAndExit + `)?(?:; fi)?$`)

// ownShortCommand matches what shortCommand writes. Its groups are the label and the folders.
var ownShortCommand = text.Pattern(
	`^` + powerShellPart + shortLabelVariable + `=(\w+) PATH=\$PATH:(\S+) ` + Name + ` hook 2>&-\|\|:$`)

var ownProgram = text.Pattern(`(?:^|[/\\'"])` + Name + `[\w.-]*['"]?$`)

// parseCommand is the reverse of command and shortCommand. It reports false for someone else's command.
func parseCommand(command string) (launcher Launcher, own bool) {
	command = strings.TrimSpace(command)
	if match := ownShortCommand().FindStringSubmatch(command); match != nil {
		if strings.Contains(match[2], ":") {
			return Launcher{Label: match[1]}, true
		}
		return Launcher{Label: match[1], File: path.Join(match[2], Name)}, true
	}
	match := ownCommand().FindStringSubmatch(command)
	if match == nil || !ownProgram().MatchString(match[2]) {
		return Launcher{}, false
	}
	// Install quotes a recorded file with shellescape.Quote. A person names the file as the program.
	file := strings.ReplaceAll(strings.Trim(cmp.Or(match[3], match[2]), `'"`), `'"'"'`, "'")
	if file == Name {
		file = ""
	}
	return Launcher{Label: match[1], File: file}, true
}
