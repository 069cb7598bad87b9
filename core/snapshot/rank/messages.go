package rank

import (
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/text"
)

const (
	// recentTurns is how many of the user's latest messages are always carried.
	recentTurns = 2
	// shortSession is the most prompts that a session can have and still carry all of them.
	shortSession = 10
	// shortPrompt is the length up to which a prompt is carried whole or not at all.
	shortPrompt = 400
)

// A Message is a prompt or a reply, with what is known of its place in the conversation.
type Message struct {
	Event      *conversation.Event
	Candidates []*Candidate

	index    int
	length   int
	cues     cue
	isRanked bool
	isSplit  bool
	previous *Message
	next     *Message
	turn     *turn // This is the turn that a prompt starts, or that a reply belongs to.

	closesTurn  bool // No tool call came between this reply and the next message.
	interrupted bool // The user interrupted Claude just before this message.

	position          float64 // It runs from 0 for the first message to 1 for the last.
	laterMessages     int
	laterLength       int
	laterReports      int // This many replies closed a turn afterwards.
	laterCommits      int
	sessionLength     int
	overlap           overlap
	matters           float64 // This is the chance that the message still matters.
	wasSentAgain      bool
	choicesAreSettled bool
}

// A turn is a prompt and all that Claude did until the next one.
type turn struct {
	prompt  *Message // It is nil for replies that come before any prompt.
	report  *Message // This is the turn's last reply, if there is one.
	next    *turn
	number  int
	age     int // This many turns follow.
	inShort bool
	edits   int
}

// IsRequest reports whether the message starts a turn: the user typed it, or it is a plan that the user approved.
func (m *Message) IsRequest() bool { return m.Event.Kind != transcript.Reply }

// Required reports whether the message is carried whatever its value: it is the user's first request,
// one of the latest, or any prompt of a short session.
func (m *Message) Required() bool {
	return m.IsRequest() && (m.turn.number == 1 || m.turn.age < recentTurns || m.turn.inShort)
}

func (m *Message) has(c cue) bool { return m != nil && m.cues&c != 0 }

func (m *Message) size() int {
	if m == nil {
		return 0
	}
	return m.length
}

// endsTurn reports the last reply before the next prompt.
func (m *Message) endsTurn() bool { return m.turn.report == m }

// nextPrompt is the first thing that the user said after m, or nil.
func (m *Message) nextPrompt() *Message {
	if m.turn.next == nil {
		return nil
	}
	return m.turn.next.prompt
}

// previousReply is the reply that a prompt responds to, or nil.
func (m *Message) previousReply() *Message {
	via := m.Event.Via
	isMidTurn := via == transcript.MidTurn || via == transcript.Answer
	if !m.IsRequest() || m.previous == nil || m.previous.IsRequest() || isMidTurn {
		return nil
	}
	return m.previous
}

func (r *Ranking) listMessages(t *conversation.Conversation) {
	interrupted := false
	var last *Message
	current := new(turn)
	commits := 0
	for _, e := range t.Events {
		switch e.Kind {
		case transcript.Aside:
			interrupted = interrupted || e.Via == transcript.Interruption
		case transcript.ToolCall:
			commits += current.addCall(e)
			if last != nil {
				last.closesTurn = false
			}
		case transcript.Prompt, transcript.Reply, transcript.Plan:
			m := &Message{Event: e, interrupted: interrupted}
			interrupted = false
			m.index = len(r.Messages)
			m.length = text.Units(e.Text.String()[:min(len(e.Text.String()), hugeMessage)])
			m.laterCommits = -commits
			m.previous = last
			if last != nil {
				last.next = m
			}
			current = current.add(m)
			last = m
			r.Messages = append(r.Messages, last)
		}
	}
	r.prompts = current.number
	r.measureFromEnd(commits)
}

// add puts m into the turn, or starts the next turn with it. It returns m's turn.
func (t *turn) add(m *Message) *turn {
	m.turn = t
	if m.IsRequest() {
		t.next = &turn{prompt: m, number: t.number + 1}
		m.turn = t.next
	} else {
		m.closesTurn = true
		t.report = m
	}
	return m.turn
}

// addCall counts a tool call, and returns how many commits it made.
func (t *turn) addCall(call *conversation.Event) int {
	if call.Did(transcript.EditFile) {
		t.edits++
	}
	if call.Result == nil || call.Result.Commit.IsEmpty() {
		return 0
	}
	return 1
}

// measureFromEnd records how much came after each message.
func (r *Ranking) measureFromEnd(commits int) {
	length, reports := 0, 0
	for i := len(r.Messages) - 1; i >= 0; i-- {
		m := r.Messages[i]
		m.turn.age = r.prompts - m.turn.number
		m.turn.inShort = r.prompts <= shortSession
		m.position = float64(i) / float64(max(1, len(r.Messages)-1))
		m.laterMessages = len(r.Messages) - 1 - i
		m.laterLength = length
		m.laterReports = reports
		m.laterCommits += commits
		if !m.IsRequest() {
			length += m.length
		}
		if m.closesTurn {
			reports++
		}
	}
	for _, m := range r.Messages {
		m.sessionLength = length
	}
}
