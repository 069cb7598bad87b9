//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"holdfast/core/claude"
)

func (r *rig) repository() string {
	repository, err := filepath.Abs("../../..")
	r.check(err)
	return repository
}

func (r *rig) installPlugin() {
	r.run("claude", "plugin", "marketplace", "add", r.repository())
	r.run("claude", "plugin", "install", "holdfast@holdfast")
}

// installFromShell runs install in a terminal whose PATH has the binary's folder, which the client's PATH lacks.
func (r *rig) installFromShell(binary string, args ...string) {
	r.run("env", append([]string{"PATH=" + filepath.Dir(binary), "holdfast", "install"}, args...)...)
}

// installByHand writes the project's settings as a person might.
func (r *rig) installByHand() {
	hook := func(part string) string {
		command := "if command -v holdfast >/dev/null; then holdfast hook" + part + " || exit 1; fi"
		return `{"type":"command","timeout":15,"command":` + encode(command) + `}`
	}
	parts := []string{hook(" --part 1/4"), hook(" --part 2/4"), hook(" --part 3/4"), hook(" --part 4/4")}
	r.write(".claude/settings.json", fmt.Sprintf(
		`{"hooks":{"PreCompact":[{"hooks":[%s]}],"SessionEnd":[{"hooks":[%[1]s]}],"SessionStart":[{"hooks":[%s]}]}}`,
		hook(""), strings.Join(parts, ",")))
}

func TestThePlugin(t *testing.T) {
	r := withLessons(t)
	r.run("claude", "plugin", "validate", r.repository())
	r.run("claude", "plugin", "validate", filepath.Join(r.repository(), "core", "setup", "plugin"))
	r.installPlugin()
	r.takeOffPath("go/bin")
	r.expect("at startup", r.say(rule), 1, redLesson)
	r.prep("/holdfast:compact-prep")
	r.expect("after /compact", r.compact(""), 1, rule, phase, redLesson)
	report := strings.Join(strings.Fields(r.run("holdfast", "doctor")), " ")
	r.expect("from doctor", report, 1, "ok plugin enabled", "Bash(holdfast recall *)")
}

func TestAClientWithAShorterPathThanTheShell(t *testing.T) {
	for scope, folder := range map[string]string{"user": "it's a 道具 box", "project": "go/bin"} {
		t.Run(scope, func(t *testing.T) {
			r := withLessons(t)
			r.installFromShell(r.takeOffPath(folder), "--scope", scope)
			r.expect("at startup", r.say(rule), 1, redLesson)
			r.prep("/compact-prep")
			r.expect("after /compact", r.compact(""), 1, rule, phase, redLesson)
		})
	}
}

func TestEveryInstallationAtOnceInjectsOnce(t *testing.T) {
	r := withLessons(t)
	r.installByHand()
	r.installPlugin()
	r.run("holdfast", "install")
	r.run("holdfast", "install", "--scope", "local")
	r.expect("at startup", r.say(rule), 1, redLesson)
	for range 2 {
		r.expect("after /compact", r.compact(""), 1, rule, redLesson, "Keep decisions, reasons")
	}
}

func TestATeammateWithoutTheBinaryNoticesNothing(t *testing.T) {
	if _, err := os.Stat("/usr/local/bin/holdfast"); err == nil {
		t.Skip("the hooks would find this machine's own holdfast")
	}
	r := installed(t)
	r.takeOffPath("elsewhere")
	r.say(rule, bash("echo done"))
	r.expect("after /compact", r.compact(""), 0, redLesson, "not found", "failed")
}

func TestPromptsAndToolCallsReachTheHook(t *testing.T) {
	r := newRig(t)
	r.run("holdfast", "install", "--scope", "project")
	recorder := r.takeOffPath("go/bin")
	r.check(os.Remove(recorder))
	const script = `{ cat; echo; } >>"$HOME/payloads$2"` // SessionStart's commands have a flag
	r.check(os.WriteFile(recorder, []byte("#!/bin/sh\n"+script), 0o755))
	readme := filepath.Join(r.project, "README.md")
	r.say(rule, reply{tool: "Read", input: toolInput{FilePath: readme}}, bash("echo fine"), bash("echo broken; exit 3"))

	_, err := os.Stat(filepath.Join(r.home, "payloads--index"))
	r.check(err)
	recorded, err := os.ReadFile(filepath.Join(r.home, "payloads"))
	r.check(err)
	var got []string
	for line := range strings.Lines(string(recorded)) {
		if p, err := claude.ReadPayload(strings.NewReader(line)); err == nil {
			got = append(got, strings.Join([]string{p.Event, p.Prompt + p.File() + p.Command(), p.ErrorText()}, "|"))
		}
	}
	want := []string{
		"UserPromptSubmit|" + rule + "|", "PostToolUse|" + readme + "|", "PostToolUse|echo fine|",
		"PostToolUseFailure|echo broken; exit 3|broken",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestDoctorSeesThatTheClientIgnoresTheSettings(t *testing.T) {
	r := installed(t)
	settings, err := os.ReadFile(filepath.Join(r.project, ".claude", "settings.json"))
	r.check(err)
	r.write(".claude/settings.json", strings.Replace(string(settings), "{", `{"model": 7,`, 1))
	r.expect("at startup", r.say(rule), 0, redLesson)
	r.awaitTranscript()
	report, err := r.command("holdfast", "doctor").Output()
	if err == nil {
		t.Error("doctor exited with 0")
	}
	r.expect("from doctor", string(report), 1, "no hook ran")
}
