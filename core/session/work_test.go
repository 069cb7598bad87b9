package session_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"holdfast/core/claude"
	"holdfast/core/claude/fake"
	"holdfast/core/internal/testhome"
	"holdfast/core/text"
)

func TestWorkHoldsTheEditsOfSubagentsAndWorkflows(t *testing.T) {
	home := testhome.New(t)
	s := home.Session("s1", home.Dir, "rename the package")
	s.Tool("Agent", fake.Input{Description: "rename"}, fake.Outcome{AgentID: "a1"})
	path := home.Save(s)
	workflow := `{"type":"assistant","message":{"content":[{"type":"tool_use","id":"w","name":"Workflow"}]}}` + "\n" +
		`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"w"}]},` +
		`"toolUseResult":{"taskId":"w1","runId":"wf_1"}}` + "\n"
	home.Must(os.WriteFile(path, append(s.Bytes(), workflow...), 0o600))

	for _, name := range []string{"agent-a1", "agent-a2", "agent-unrelated", "workflows/wf_1/agent-a3"} {
		agent := fake.New(name, home.Dir)
		agent.Sidechain = true
		agent.Edit(filepath.Base(name)+".go", "a", "b")
		if name == "agent-a1" {
			agent.Run("sed -i s/a/b/ shell.go", "")
			agent.Tool("Agent", fake.Input{}, fake.Outcome{AgentID: "a2"})
			agent.Tool("Agent", fake.Input{}, fake.Outcome{AgentID: "a1"})
		}
		home.Must(agent.Save(filepath.Join(strings.TrimSuffix(path, ".jsonl"), "subagents", name+".jsonl")))
	}

	var changed []string
	for _, change := range home.Load("s1").Work().Changed {
		changed = append(changed, change.Path)
	}
	slices.Sort(changed)
	if got := fmt.Sprint(changed); got != "[agent-a1.go agent-a2.go agent-a3.go shell.go]" {
		t.Errorf("got %s", got)
	}
	if got := claude.SubagentTranscripts(path); len(got) != 4 {
		t.Errorf("got the transcripts %v", got)
	}
}

func TestWorkReadsTheEndOfStoredOutput(t *testing.T) {
	start := strings.Repeat("ok  \tshop/part\t0.1s\n", 2000)
	for end, failing := range map[string]bool{"--- FAIL: TestYen\nFAIL\n": true, "ok  \tshop/last\n": false} {
		home := testhome.New(t)
		s := home.Session("s1", home.Dir, "test it")
		s.Run("go test ./... | cat", "<persisted-output>\nOutput too large (40KB). Full output saved to: "+
			"/before/the/move/tool-results/k1.txt\n\nPreview (first 2KB):\n"+start[:2000]+"\n...\n</persisted-output>")
		stored := claude.StoredOutput(home.Save(s), "k1.txt")
		home.Must(os.MkdirAll(filepath.Dir(stored), 0o700), os.WriteFile(stored, []byte(start+end), 0o600))

		state := home.Load("s1").Work()
		if state.CheckFailed != failing || !strings.HasPrefix(text.OneLine(end), state.Runs[0].Quotes[1]) {
			t.Errorf("after %q: got %+v", end, state)
		}
	}
}
