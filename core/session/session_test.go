package session_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/internal/testhome"
)

func TestAudit(t *testing.T) {
	w := testhome.New(t)
	s := w.Session("s", w.Dir, rule, "use option B for retries", "keep the logs in English")
	s.Compact("auto", "The user said: **Never** touch the\nbilling tables. They prefer the second option.")
	s.Inject("# Carried\n- use option B for retries")
	s.Inject("<persisted-output>\nOutput too large")
	s.Say("Going on.")
	s.Inject("keep the logs in English")
	s.User("said afterwards")
	w.Save(s)
	loaded := w.Load("s")
	w.Changed(loaded.Marker().Note("noted afterwards"))
	report := w.Load("s").Audit(loaded.Conversation.Compactions()[0])
	var got string
	for _, item := range report.Items {
		got += fmt.Sprintln(item.Text, item.InSummary, item.Delivered)
	}
	w.Expect(got, rule+" true false", "retries false true", "English false false", "!afterwards")
	w.Expect(fmt.Sprint(report.Deliveries, report.Verdict()), "whole. Carried", "CUT by Claude Code", "of the snapshot's 6 items, 2 of them your own", "delivered 1")
}

func TestSubagentsEditsCountAsTheSessions(t *testing.T) {
	w := testhome.New(t)
	s := w.Session("s", w.Dir, rule)
	s.Tool("Agent", fake.Input{Description: "refactor"}, fake.Outcome{AgentID: "outer"})
	s.Tool("Agent", fake.Input{Description: "its file is gone"}, fake.Outcome{AgentID: "gone"})
	folder := filepath.Join(strings.TrimSuffix(w.Save(s), ".jsonl"), "subagents")
	for id, runs := range map[string]string{"outer": "inner", "inner": "outer"} {
		agent := fake.New(id, w.Dir)
		agent.Sidechain = true
		agent.Edit(id+".go", "a", "b")
		agent.Tool("Agent", fake.Input{}, fake.Outcome{AgentID: runs})
		w.Must(agent.Save(filepath.Join(folder, "agent-"+id+".jsonl")))
	}
	w.Expect(w.Load("s").Snapshot().Text, "outer.go", "inner.go")
	w.Expect(w.Load("s").At(2).Snapshot().Text, "!outer.go")
}

func TestAPinTakesTheUsersWordsOverTheHostsOnTheSameLine(t *testing.T) {
	w := testhome.New(t)
	w.Session("s", w.Dir)
	w.Must(os.WriteFile(w.Env.Transcript("s"), []byte(`{"type":"user","message":{"content":["[Request interrupted by user]","stop that"]}}`), 0o600))
	if e, err := w.Load("s").EventAt(1); err != nil || e.Text.String() != "stop that" {
		t.Errorf("got %+v, %v", e, err)
	}
}

const rule = "never touch the billing tables"

func TestAnEarlierMomentMasksASecretThatWasNamedLater(t *testing.T) {
	w := testhome.New(t)
	s := w.Session("s", w.Dir, "always reach staging with Xy7qPz93kL")
	running := s.Run("./connect Xy7qPz93kL", "done")
	s.User("the password is Xy7qPz93kL")
	w.Save(s)
	past := w.Load("s").At(running)
	call := past.Conversation.Everything.At(running)
	w.Expect(fmt.Sprint(past.Snapshot().Text, call.Call.Target, call.Result), "with [masked]", "connect [masked] <nil>", "!Xy7q")
}
