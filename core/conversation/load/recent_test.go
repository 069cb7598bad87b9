package load_test

import (
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/conversation/load"
	"holdfast/core/conversation/redact"
)

func TestTheEndOfATranscriptIsMasked(t *testing.T) {
	const secret = "maple" + "442"
	s := fake.New("s", "/p")
	s.Run("cat .env", "DB_PASSWORD="+secret)
	s.User("log in with " + secret)
	s.Hook("UserPromptSubmit", "Another hook saw "+secret)
	s.Hook("UserPromptSubmit", "# Ours\nDB_PASSWORD="+secret)
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := s.Save(path); err != nil {
		t.Fatal(err)
	}
	recent, err := load.ReadRecent(path, 0, "# Ours")
	if err != nil {
		t.Fatal(err)
	}
	if got := recent.LastPrompt().String(); got != "log in with "+redact.Masked {
		t.Errorf("the prompt is %q", got)
	}
	if got := recent.HookOutputs; len(got) != 1 || strings.Contains(got[0].String(), secret) {
		t.Errorf("the outputs are %q", got)
	}
}
