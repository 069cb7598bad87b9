package rank

import (
	"slices"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/text"
)

const (
	// recentTurns is how many of the user's latest messages are always carried.
	recentTurns = 2
	// shortPrompt is the length up to which a prompt is carried whole or not at all.
	shortPrompt = 400
)

// A Message is a request or a reply, with its place in the conversation. It does not change once New has returned.
type Message struct {
	Event      *conversation.Event
	Candidates []*Candidate

	index    int
	length   int
	cues     cue
	previous *Message
	next     *Message
	turn     *turn // the one that a request starts, or that a reply belongs to

	// fromOwner marks the requests that come first: the user's, or all of them in a session where nobody typed.
	fromOwner bool
	// required says why the message is carried whatever its value. It is empty for most.
	required     string
	isRanked     bool // may be taken for its own sake
	closesTurn   bool // a reply with no tool call before the next message
	interrupted  bool // the user interrupted Claude just before it
	wasSentAgain bool

	position      float64 // from 0 for the first message to 1 for the last
	laterMessages int
	laterLength   int // of the replies
	laterReports  int // replies that close a turn
	laterCommits  int
	sessionLength int // of all replies
	sameOpening   int // requests that start with the same words
	overlap       overlap
	matters       float64 // the chance that it still matters
}

// A turn is a request and all that Claude did until the next one.
type turn struct {
	prompt     *Message // nil for replies that come before any request
	report     *Message // the last reply, if there is one
	closing    *Message // the reply that ended the work, if a slash command such as /commit then began more
	nextPrompt *Message // the owner's next request, if there is one
	next       *turn
	number     int
	age        int // how many turns follow
	edits      int
	hasCalls   bool
}

// IsRequest reports whether the message starts a turn.
func (m *Message) IsRequest() bool { return m.Event.IsRequest() }

// isAutomated reports a request from a teammate, a channel or a timer.
func (m *Message) isAutomated() bool { return m.Event.Kind == transcript.Automated }

func (m *Message) text() string { return m.Event.Text.String() }

func (m *Message) has(c cue) bool { return m != nil && m.cues&c != 0 }

func (m *Message) size() int {
	if m == nil {
		return 0
	}
	return m.length
}

// endsTurn reports the last reply before the next request.
func (m *Message) endsTurn() bool { return m.turn.report == m }

// WasCutShort reports a request on which the user stopped Claude's work.
func (m *Message) WasCutShort() bool {
	return m.IsRequest() && m.turn.next != nil && m.turn.next.prompt.interrupted
}

// finalReply is the reply with which Claude ended its work on a request, or nil if it has not, or was stopped.
// The work goes on past an answer, a refusal or a message that was typed meanwhile.
func (m *Message) finalReply() *Message {
	const mostTurns = 8
	t := m.turn
	for range mostTurns {
		if t.closing != nil {
			return t.closing
		}
		if t.report != nil && t.report.closesTurn {
			return t.report
		}
		if t.next == nil || t.next.prompt.interrupted {
			break
		}
		t = t.next
	}
	return nil
}

// previousReply is the reply that a request responds to, or nil.
func (m *Message) previousReply() *Message {
	via := m.Event.Via
	if !m.IsRequest() || via == transcript.MidTurn || via == transcript.Answer {
		return nil
	}
	// A message from a channel can arrive between Claude's question and the user's answer.
	previous := m.previous
	for previous != nil && m.fromOwner && previous.isAutomated() && !previous.fromOwner {
		previous = previous.previous
	}
	if previous == nil || previous.IsRequest() {
		return nil
	}
	return previous
}

// directsWork reports whether a request is one to carry. A teammate or a timer directs the work only of a session
// that it opened. Elsewhere it reports or reminds, and quoting it would turn that into a standing order.
func directsWork(e, firstRequest *conversation.Event) bool {
	isAside := e.Speaker == conversation.Agent || e.Speaker == conversation.Schedule
	return !isAside || e.Speaker == firstRequest.Speaker
}

func listMessages(events conversation.Events) []*Message {
	firstRequest := slices.IndexFunc(events, (*conversation.Event).IsRequest)
	var messages []*Message
	var last *Message
	current := new(turn)
	interrupted := false
	commits := 0
	for _, e := range events {
		switch {
		case e.Via == transcript.BareCommand:
			if current.closing == nil && last != nil && last.closesTurn {
				current.closing = last
			}
		case e.Kind == transcript.Aside:
			interrupted = interrupted || e.Via == transcript.Interruption
		case e.Kind == transcript.ToolCall:
			current.hasCalls = true
			if e.Did(transcript.EditFile) {
				current.edits++
			}
			if e.Commits() {
				commits++
			}
			if last != nil {
				last.closesTurn = false
			}
		case e.Kind == transcript.Reply, e.IsRequest() && directsWork(e, events[firstRequest]):
			m := &Message{Event: e, index: len(messages), previous: last, interrupted: interrupted}
			m.length = text.Units(firstBytes(m.text(), conversation.HugeMessage))
			m.laterCommits = -commits // measureFromEnd adds the total
			if last != nil {
				last.next = m
			}
			current = current.add(m)
			messages = append(messages, m)
			last = m
			interrupted = false
		}
	}
	markRequests(messages)
	measureFromEnd(messages, current.number, commits)
	return messages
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

// markRequests finds the owner's requests, and those that are always carried.
func markRequests(messages []*Message) {
	requests := slices.DeleteFunc(slices.Clone(messages), func(m *Message) bool { return !m.IsRequest() })
	own := slices.DeleteFunc(slices.Clone(requests), (*Message).isAutomated)
	if len(own) == 0 {
		own = requests
	}
	// Each list is counted by itself, so that no number of messages from elsewhere can push the user out.
	for _, list := range [][]*Message{requests, own} {
		for i, m := range list {
			switch {
			case i == 0:
				m.required = "the first request"
			case i >= len(list)-recentTurns:
				m.required = "one of the latest requests"
			}
		}
	}
	for _, m := range own {
		m.fromOwner = true
	}
	countOpenings(requests)
}

func countOpenings(requests []*Message) {
	const openingBytes = 16
	openings := map[string]int{}
	for _, m := range requests {
		openings[firstBytes(m.text(), openingBytes)]++
	}
	for _, m := range requests {
		m.sameOpening = openings[firstBytes(m.text(), openingBytes)]
	}
}

// measureFromEnd records what came after each message.
func measureFromEnd(messages []*Message, turns, commits int) {
	var nextPrompt *Message
	length, reports := 0, 0
	for i, m := range slices.Backward(messages) {
		m.turn.age = turns - m.turn.number
		m.turn.nextPrompt = nextPrompt
		m.position = float64(i) / float64(max(1, len(messages)-1))
		m.laterMessages = len(messages) - 1 - i
		m.laterLength = length
		m.laterReports = reports
		m.laterCommits += commits
		if m.fromOwner {
			nextPrompt = m
		}
		if !m.IsRequest() {
			length += m.length
		}
		if m.closesTurn {
			reports++
		}
	}
	for _, m := range messages {
		m.sessionLength = length
	}
}
