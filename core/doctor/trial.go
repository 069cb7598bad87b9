package doctor

import (
	"bytes"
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
	"holdfast/core/lessons"
	"holdfast/core/redact"
	"holdfast/core/safefile"
	"holdfast/core/setup"
)

// The sample session, whose rule and lesson must come out of the hooks.
const (
	sampleSession = "00000000-0000-4000-8000-000000000000"
	sampleRule    = "Never deploy on a Friday."
	sampleLesson  = "Back up the database before a migration."
)

// checkCommands runs the commands that install writes for program. Settings can come with a cloned
// project, so no text from them is run, and no program but this one or the one on PATH.
func (e *exam) checkCommands(ctx context.Context, program string) {
	const check = "commands"
	shell, noShell := exec.LookPath("sh")
	switch {
	case program == setup.Name && e.Binary.OnPath == "":
		e.add(check, Fault, putOnPath, "the hooks look for holdfast on PATH, so they do nothing")
	case program != setup.Name && program != e.Binary.Word():
		e.add(check, Warning, "run that file's own doctor if you trust it, or install again", "not tried: the hooks start %s, which is not this binary", program)
	case noShell != nil:
		e.add(check, Warning, "run doctor where sh is on PATH; on Windows, in Git Bash", "not tried: there is no shell to run them in")
	case !e.failed(check, tryHooks(ctx, shell, setup.Wanted(program)), "replace that binary with a current holdfast"):
		e.ok(check, "%s carried a sample session's rule and lesson across a compaction", program)
	}
}

func tryHooks(ctx context.Context, shell string, hooks []setup.Hook) error {
	home, err := os.MkdirTemp("", "holdfast-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	project := filepath.Join(home, "project")
	payload := claude.Payload{SessionID: sampleSession, Transcript: filepath.Join(home, sampleSession+".jsonl"), Cwd: project, Source: claude.Compact}
	session := fake.New(sampleSession, project)
	session.User(sampleRule)
	_, err = safefile.Update(filepath.Join(project, "lessons.md"), safefile.Private, func([]byte) ([]byte, error) {
		return []byte("## Data\n\n- " + lessons.RedMark + " " + sampleLesson + "\n"), nil
	})
	if err = errors.Join(err, session.Save(payload.Transcript)); err != nil {
		return err
	}
	// The host's variables would lead the sample into the session that doctor may be running in.
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "CLAUDE") })
	env = append(env, "HOME="+home, "USERPROFILE="+home, "XDG_STATE_HOME="+home, "CLAUDE_PROJECT_DIR="+project)
	var delivered string
	for _, hook := range hooks {
		payload.Event = hook.Event
		out, err := runHook(ctx, shell, hook, payload, env)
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

func runHook(ctx context.Context, shell string, hook setup.Hook, payload claude.Payload, env []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(hook.Timeout)*time.Second)
	defer cancel()
	input, err := json.Marshal(payload)
	if err != nil {
		return "", err
	}
	command := exec.CommandContext(ctx, shell, "-c", hook.Command)
	command.Dir, command.Env, command.Stdin, command.WaitDelay = payload.Cwd, env, bytes.NewReader(input), time.Second
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("%w: %s", err, redact.Excerpt(string(exit.Stderr), 200))
	}
	return string(out), err
}
