package session

import "holdfast/core/conversation"

// NoteRewind compares the transcript with the messages that Claude Code holds. Later loads of the session leave
// out the turns that were rewound.
func (s *Session) NoteRewind(held []conversation.Held) error {
	s.follower.mu.Lock()
	defer s.follower.mu.Unlock()
	noted, found := s.Project.Store().Rewind(s.ID), s.follower.latest.FindRewind(held)
	if found == noted.Read() {
		return nil
	}
	return noted.Write(found)
}
