package tui

import (
	"testing"

	"holdfast/core/claude/fake"
)

func TestALoadOfTheSessionThatWasLeftIsNotShown(t *testing.T) {
	const otherID, left, opened = "22222222-0000-4000-8000-000000000002", "Paint the shed", "Mend the gate"
	u := newUser(t, func(s *fake.Session) { s.User(left) })
	u.addSession(otherID, u.env.WorkDir, func(s *fake.Session) { s.User(opened) })
	u.open(120, 30).sees(left)

	// No result is taken between these two, so the first session's load comes back after the second is opened.
	u.send(result(u.m.data.reload))
	u.send(result(func() { u.m.openSession(u.env.TranscriptPath(u.env.WorkDir, otherID)) }))
	for u.running > 0 {
		u.receive(<-u.messages)
		u.cannotSee(left)
	}
	u.sees(opened)
}
