package doctor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/setup/doctor"
)

func TestWhetherTheReviewWillOpen(t *testing.T) {
	subject := installed(t, "")
	write := func(path, content string) {
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(content), 0o644))
	}
	expect(t, subject, doctor.OK, "/compact will open the review")

	// Each reason comes before those that are already there.
	const record = `{"type":"user","message":{"role":"user","content":"hi"},"uuid":"1","version":"2.1.332"}` + "\n"
	write(subject.Env.TranscriptPath(subject.Root, "old"), record)
	expect(t, subject, doctor.Warning, "it needs Claude Code 2.1.333, and this is 2.1.332")
	write(subject.Env.InConfig("skills", "holdfast", "hooks", "review.js"), "older")
	expect(t, subject, doctor.Warning, "is missing or outdated")
	write(filepath.Join(subject.Root, ".claude", "settings.json"), `{"enabledPlugins": {"holdfast@skills-dir": false}}`)
	expect(t, subject, doctor.Warning, "disables holdfast@skills-dir")
	subject.Config.Review = false
	expect(t, subject, doctor.OK, `has "review": false`)

	script, err := os.ReadFile("../plugin/hooks/review.js")
	check(t, err)
	if !strings.Contains(string(script), "'2.1.333'") {
		t.Error("the mod and doctor disagree on the first version")
	}
}
