package recall

import (
	"os"
	"strings"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/load"
	"holdfast/core/search"
	"holdfast/core/session"
)

// Claude Code writes the call that runs recall to the transcript up to about 100 ms after it has started the command.
// A subagent's call never arrives there, so the wait must be short.
const (
	maxWaitForCall = 400 * time.Millisecond
	pollInterval   = 10 * time.Millisecond
)

// A dialogue is the messages of a session, without those that the user rewound.
type dialogue struct {
	entry      *session.Entry
	transcript *conversation.Conversation
	events     conversation.Events
	asking     int  // The messages from this line on are of the turn that runs recall. It is 0 if none does.
	running    bool // That turn's latest call of recall has no result yet.
}

// readTarget reads the target session. If that is the one that asks, it waits for this call of recall to be in it:
// only the call shows which turn is asking.
func (s *scope) readTarget() *dialogue {
	own := s.target.ID == s.own
	_, started := s.project.Env.Started(s.own)
	deadline := time.Now().Add(maxWaitForCall)
	for {
		size := sizeOf(s.target.Path)
		c := readConversation(s.target, own)
		if !own || !started || c.running || !growsBefore(deadline, s.target.Path, size) {
			return c
		}
	}
}

// growsBefore waits until the file is larger than size, and reports false if the deadline comes first.
func growsBefore(deadline time.Time, path string, size int64) bool {
	for time.Now().Before(deadline) {
		if sizeOf(path) > size {
			return true
		}
		time.Sleep(pollInterval)
	}
	return false
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// readConversation returns no messages for a session whose transcript is deleted or not written yet.
func readConversation(entry *session.Entry, own bool) *conversation {
	c := &conversation{entry: entry}
	t, err := load.Read(entry.Path)
	if err != nil {
		return c
	}
	c.transcript = t
	entry.Title = session.TitleOf(t)
	turn := 0
	for _, e := range t.Everything {
		switch {
		case e.InSubagent || e.Rewound:
		case e.Kind == transcript.Compaction:
			turn, c.asking, c.running = e.Line, 0, false
		case e.Kind == transcript.ToolCall:
			if own && e.Call.Action == transcript.Shell && strings.Contains(e.Call.Target.String(), "holdfast recall") {
				c.asking = turn
				c.running = e.Result == nil
			}
		case search.IsConversation(e):
			c.events = append(c.events, e)
			if e.Kind == transcript.Prompt {
				turn, c.asking, c.running = e.Line, 0, false
			}
		}
	}
	return c
}
