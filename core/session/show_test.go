package session_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/conversation/load"
	"holdfast/core/session"
)

func TestShowNamesTheSpeakerAndMasksUnlessRaw(t *testing.T) {
	const secret = "Wd6" + "rk29Pn4y"
	written := fake.New("s", "/work")
	written.User(`<teammate-message teammate_id="qa">log in</teammate-message>`)
	written.Say("What is the password?")
	written.User(secret)
	written.Run("./login "+secret, "welcome")
	written.Hook("PostToolUse:Bash", "mind the quota")
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := written.Save(path); err != nil {
		t.Fatal(err)
	}
	read, err := load.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	s := &session.Session{Path: path, Conversation: read}
	const want = "agent qa: log in|claude : What is the password?|user : X|tool Bash: ./login X|" +
		"host from the hook PostToolUse:Bash: mind the quota|"
	for raw, shownSecret := range map[bool]string{false: "[masked]", true: secret} {
		viewer := s.Viewer()
		if raw {
			if viewer, err = viewer.Unmasked(); err != nil {
				t.Fatal(err)
			}
		}
		lines, err := viewer.Range(1, read.Lines, true)
		got := ""
		for _, line := range lines {
			got += fmt.Sprintf("%s %s: %s|", line.From, line.About, line.Text)
		}
		if err != nil || got != strings.ReplaceAll(want, "X", shownSecret) {
			t.Errorf("raw %v: %q, %v", raw, got, err)
		}
	}
}
