package setup_test

import (
	"testing"

	"holdfast/core/claude"
	"holdfast/core/setup"
)

// answers reports whether a hook with this label would print a part of the brief.
func (m machine) answers(label, session string, part int) bool {
	m.Setenv("HOLDFAST_FROM", label)
	payload := claude.Payload{Event: claude.SessionStart, Source: claude.Compact, SessionID: session}
	return !setup.IsDuplicate(m.env, m.project, payload, part)
}

func TestOnlyTheFirstInstallationAnswers(t *testing.T) {
	labels := []string{"user", "", "plugin"} // A hook that a person wrote has no label.
	for _, first := range labels {
		m := newMachine(t)
		m.install(m.site(setup.User), onPath)
		m.write(m.site(setup.Project).Settings, releasedSettings())
		m.answers(first, "s1", 1)
		for _, label := range labels {
			if got := m.answers(label, "s1", 1); got != (label == first) {
				t.Errorf("after %q, %q answers: %v", first, label, got)
			}
		}
		if !m.answers("plugin", "s1", 2) || !m.answers("user", "s2", 1) {
			t.Errorf("%q silenced another part or another session", first)
		}
	}
}

func TestAHookAnswersWhenInDoubt(t *testing.T) {
	m := newMachine(t)
	m.write(m.site(setup.User).Settings, releasedSettings())
	m.answers("", "s1", 1)
	m.install(m.site(setup.User), onPath)
	if !m.answers("user", "s1", 1) {
		t.Error("an installation that has been replaced still silences the new one")
	}
	m.answers("user", "s2", 1)
	if !m.answers("", "s2", 1) {
		t.Error("a hook that is run by hand is silenced")
	}
	m.env.StateDir = ""
	if !m.answers("user", "s3", 1) || !m.answers("plugin", "s3", 1) {
		t.Error("a hook is silent without a state folder")
	}
}
