package rank

import (
	"time"

	"holdfast/core/text"
	"holdfast/core/transcript"
)

const (
	// recentTurns is how many of the user's latest messages are always carried.
	recentTurns = 3
	// shortSession is the most prompts that a session can have and still carry all of them.
	shortSession = 10
	// shortPrompt is the length up to which a prompt is carried whole or not at all.
	shortPrompt = 400
)

// A Message is a prompt or a reply, with what is known of its place in the conversation.
type Message struct {
	Event      *transcript.Event
	Candidates []*Candidate

	index    int
	length   int
	cues     cue
	isRanked bool
	isSplit  bool
	previous *Message
	next     *Message
	turn     *turn // This is the turn that a prompt starts, or that a reply belongs to.

	closesTurn   bool // No tool call came between this reply and the next message.
	afterFailure bool // The last tool call before this message failed.
	interrupted  bool // The user interrupted Claude just before this message.
	callsBefore  int  // This many tool calls ran since the previous message.

	position          float64 // It runs from 0 for the first message to 1 for the last.
	laterMessages     int
	laterBytes        int
	laterReports      int // This many replies closed a turn afterwards.
	laterCommits      int
	laterCompactions  int
	laterTime         time.Duration
	sameOpening       int // This many prompts start with the same words.
	sessionBytes      int
	overlap           messageOverlap
	matters           float64 // This is the chance that the message still matters.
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
	calls   int
	edits   int
	commits int
}

// ByUser reports whether the user typed the message.
func (m *Message) ByUser() bool { return m.Event.Kind == transcript.Prompt }

// Required reports whether the message is carried whatever its value: it is the user's first request,
// one of the latest, or any prompt of a short session.
func (m *Message) Required() bool {
	return m.ByUser() && (m.turn.number == 1 || m.turn.age < recentTurns || m.turn.inShort)
}

func (m *Message) has(c cue) bool { return m != nil && m.cues&c != 0 }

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
	if !m.ByUser() || m.previous == nil || m.previous.ByUser() || via == transcript.MidTurn || via == transcript.Answer {
		return nil
	}
	return m.previous
}

func (r *Ranking) listMessages(t *transcript.Transcript) {
	var pending Message // It collects what happens before the next message.
	var last *Message
	current := new(turn)
	commits, compactions := 0, 0
	for i := range t.Events {
		e := &t.Events[i]
		if e.Sidechain || e.Abandoned {
			continue
		}
		switch e.Kind {
		case transcript.Compaction:
			compactions++
		case transcript.Aside:
			pending.interrupted = pending.interrupted || e.Text == "interrupted"
		case transcript.ToolCall:
			commits += current.addCall(e)
			pending.callsBefore++
			pending.afterFailure = e.Result != nil && e.Result.Status == transcript.Failed
			if last != nil {
				last.closesTurn = false
			}
		case transcript.Prompt, transcript.Reply, transcript.Plan:
			m := pending
			pending = Message{}
			m.Event = e
			m.index = len(r.Messages)
			m.length = text.Units(e.Text[:min(len(e.Text), hugeMessage)])
			m.laterCommits = -commits
			m.laterCompactions = -compactions
			m.previous = last
			if last != nil {
				last.next = &m
			}
			current = current.add(&m)
			last = &m
			r.Messages = append(r.Messages, last)
		}
	}
	r.prompts = current.number
	r.measureFromEnd(commits, compactions)
}

// add puts m into the turn, or starts the next turn with it. It returns m's turn.
func (t *turn) add(m *Message) *turn {
	m.turn = t
	if m.ByUser() {
		t.next = &turn{prompt: m, number: t.number + 1}
		m.turn = t.next
	} else {
		m.closesTurn = true
		t.report = m
	}
	return m.turn
}

// addCall counts a tool call, and returns how many commits it made.
func (t *turn) addCall(call *transcript.Event) int {
	t.calls++
	if call.Did(transcript.EditFile) {
		t.edits++
	}
	if call.Result == nil || call.Result.Commit == "" {
		return 0
	}
	t.commits++
	return 1
}

// measureFromEnd records how much came after each message.
func (r *Ranking) measureFromEnd(commits, compactions int) {
	const openingBytes = 16
	opening := func(m *Message) string { return m.Event.Text[:min(len(m.Event.Text), openingBytes)] }
	openings := map[string]int{}
	bytes, reports := 0, 0
	var end time.Time
	for i := len(r.Messages) - 1; i >= 0; i-- {
		m := r.Messages[i]
		m.turn.age = r.prompts - m.turn.number
		m.turn.inShort = r.prompts <= shortSession
		m.position = float64(i) / float64(max(1, len(r.Messages)-1))
		m.laterMessages = len(r.Messages) - 1 - i
		m.laterBytes = bytes
		m.laterReports = reports
		m.laterCommits += commits
		m.laterCompactions += compactions
		if end.IsZero() {
			end = m.Event.Time
		}
		if !m.Event.Time.IsZero() {
			m.laterTime = max(0, end.Sub(m.Event.Time))
		}
		if m.ByUser() {
			openings[opening(m)]++
		} else {
			bytes += m.length
		}
		if m.closesTurn {
			reports++
		}
	}
	for _, m := range r.Messages {
		m.sessionBytes = bytes
		if m.ByUser() {
			m.sameOpening = openings[opening(m)]
		}
	}
}
