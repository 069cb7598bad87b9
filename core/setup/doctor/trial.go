package doctor

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"holdfast/core/claude"
	"holdfast/core/claude/fake"
	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/setup"
	"holdfast/core/sys/safefile"
)

// The hooks must deliver this sample session's rule and lesson.
const (
	sampleSession = "00000000-0000-4000-8000-000000000000"
	sampleRule    = "Never deploy on a Friday."
	sampleLesson  = "Back up the database before a migration."
)

// checkCommands runs the hooks on a sample session. Settings can come with a cloned project, so no text from them
// is run: the commands are built anew, and start only this binary or the one on PATH.
func (e *exam) checkCommands(ctx context.Context, launchers []setup.Launcher) {
	const check = "commands"
	before := len(e.Findings)
	for _, launcher := range launchers {
		// Shared hooks cannot record a path, so another installation may answer for them.
		if launcher.File != "" || launcher.Fallback(e.Env.Home) != "" || !setup.FindsBinary(e.survey) {
			e.checkLauncher(launcher)
		}
	}
	// A scope's PreCompact hook can have a launcher of its own, with the same finding.
	found := slices.Compact(e.Findings[before:])
	e.Findings = e.Findings[:before+len(found)]
	if (Report{Findings: found}).Faulty() {
		return // A trial of this binary would say nothing about hooks that cannot find it.
	}
	shell, err := exec.LookPath("sh")
	if err != nil {
		const fix = "run doctor where sh is on PATH; on Windows, in Git Bash"
		e.warn(check, fix, "not tried: there is no shell to run them in")
		return
	}
	trial := setup.Launcher{Label: "doctor", File: filepath.ToSlash(e.Binary.Running)}
	err = tryHooks(ctx, shell, trial.Hooks())
	if !e.failed(check, err, "replace that binary with a current holdfast") {
		e.ok(check, "holdfast carried a sample session's rule and lesson across a compaction")
	}
}

// checkLauncher checks that the hooks find a binary, and that it is one that doctor may try.
func (e *exam) checkLauncher(launcher setup.Launcher) {
	const check = "commands"
	fallback := launcher.Fallback(e.Env.Home)
	onlyFile := launcher.Label == "" && launcher.File != "" // as a person writes it
	triesPath := !onlyFile && e.Binary.OnPath != ""
	switch {
	case triesPath && fallback == "":
		e.warn(check, "run `holdfast install`", "the hooks find holdfast only through PATH, "+
			"which can be shorter when Claude Code is started from the desktop")
	case triesPath || safefile.Same(fallback, e.Binary.Running):
	case fallback != "" || onlyFile && !filepath.IsAbs(launcher.File):
		e.warn(check, "run that file's own doctor if you trust it, or install again",
			"not tried: the hooks start %s, which is not this binary", cmp.Or(fallback, launcher.File))
	case launcher.File != "":
		e.fault(check, "install again", "the hooks start %s, which is gone", launcher.File)
	default:
		e.fault(check, putOnPath, "the hooks look for holdfast on PATH, so they do nothing")
	}
}

func tryHooks(ctx context.Context, shell string, hooks []setup.Hook) error {
	home, err := os.MkdirTemp("", "holdfast-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	payload, err := writeSample(home)
	if err != nil {
		return err
	}
	// Claude Code's variables would lead the sample into the session that doctor may be running in.
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "CLAUDE") })
	env = append(env, "HOME="+home, "USERPROFILE="+home, "XDG_STATE_HOME="+home, "CLAUDE_PROJECT_DIR="+payload.Cwd)
	var delivered string
	for _, hook := range hooks {
		payload.Event = hook.Event
		out, err := runHook(ctx, shell, hook.Command, payload, env)
		if err != nil {
			return fmt.Errorf("the %s hook failed: %w", hook.Event, err)
		}
		if hook.Event == claude.SessionStart {
			delivered += out
		}
	}
	for _, sample := range []string{sampleRule, sampleLesson} {
		if !strings.Contains(delivered, sample) {
			return fmt.Errorf("the hooks ran, but did not deliver the sample %q", sample)
		}
	}
	return nil
}

// writeSample writes a project and a session in home, and returns the payload that names them.
func writeSample(home string) (claude.Payload, error) {
	payload := claude.Payload{
		SessionID:  sampleSession,
		Transcript: filepath.Join(home, sampleSession+".jsonl"),
		Cwd:        filepath.Join(home, "project"),
		Source:     claude.Compact,
	}
	sample := fake.New(sampleSession, payload.Cwd)
	sample.User(sampleRule)
	content := "## Data\n\n- " + lessons.RedMark + " " + sampleLesson + "\n"
	return payload, errors.Join(
		os.Mkdir(payload.Cwd, 0o700),
		os.WriteFile(filepath.Join(payload.Cwd, "lessons.md"), []byte(content), safefile.Private),
		sample.Save(payload.Transcript),
	)
}

func runHook(ctx context.Context, shell, script string, payload claude.Payload, env []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, setup.Timeout*time.Second)
	defer cancel()
	input, err := json.Marshal(payload)
	if err != nil {
		return "", err
	}
	command := exec.CommandContext(ctx, shell, "-c", script)
	command.Dir = payload.Cwd
	command.Env = env
	command.Stdin = bytes.NewReader(input)
	command.WaitDelay = time.Second
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("%w: %s", err, redact.Excerpt(string(exit.Stderr), 200))
	}
	return string(out), err
}
