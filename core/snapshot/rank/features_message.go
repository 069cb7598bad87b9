package rank

import (
	"strings"

	"holdfast/core/claude/transcript"
)

// messageFeatures describe a message. Every model sees them.
var messageFeatures = []feature[Message]{
	{"bias", reason{}, func(*Message) float64 { return 1 }},
	{"by_user", reason{}, func(m *Message) float64 { return flag(m.IsRequest()) }},
	{"session_size", reason{}, func(m *Message) float64 { return scale(m.sessionLength/2000, 60) }},

	// Where the message stands in the session.
	{"position", weakly(pro("said late in the session")), func(m *Message) float64 { return m.position }},
	{"first_turn", pro("from the first turn"), func(m *Message) float64 { return flag(m.turn.number <= 1) }},
	{"turns_since", weakly(con("said many turns ago")), func(m *Message) float64 { return scale(m.turn.age, 60) }},
	{"last_messages", pro("one of the last things said"), func(m *Message) float64 {
		return decay(m.laterMessages, 2)
	}},
	{"no_report_since", pro("part of the work in progress"), func(m *Message) float64 {
		return flag(m.laterReports == 0)
	}},
	{"text_since", weakly(con("said many turns ago")), func(m *Message) float64 {
		return scale(m.laterLength/500, 150)
	}},

	// What kind of message it is.
	{"tiny", weakly(con("a short remark")), func(m *Message) float64 { return decay(m.length, 20) }},
	{"short", weakly(con("a short remark")), func(m *Message) float64 { return decay(m.length, 120) }},
	{"long", con("part of a long message"), func(m *Message) float64 { return scale(m.length/1000, 20) }},
	{"last_of_turn", pro("from Claude's summary at the end of a turn"), func(m *Message) float64 {
		return flag(m.endsTurn())
	}},
	{"routine", con("a request that you make often"), func(m *Message) float64 { return scale(m.sameOpening-1, 5) }},
	{"message_questions", con("mostly questions"), questionShare},

	{"mid_turn", reason{}, arrives(transcript.MidTurn)},
	{"refusal", pro("your reason for a refusal"), arrives(transcript.Rejection)},
	{"answer", pro("your answer to a question"), arrives(transcript.Answer)},

	// How it is worded.
	{"message_rule", reason{}, says(firmRule)},
	{"message_preference", reason{}, says(preference)},
	{"message_finding", reason{}, says(finding)},
	{"message_delivery", reason{}, says(delivery)},
	{"message_errand", con("a routine request"), says(errand)},
	{"message_recommendation", reason{}, says(recommendation)},
	{"message_omission", reason{}, says(omission)},
	{"message_negation", reason{}, says(negation)},
	{"message_consequence", reason{}, says(consequence)},

	// What happened around it.
	{"next_prompt_objects", reason{}, func(m *Message) float64 { return flag(m.turn.nextPrompt.has(objection)) }},
	{"next_prompt_agrees", reason{}, func(m *Message) float64 { return flag(m.turn.nextPrompt.has(assent)) }},
	{"next_prompt_length", reason{}, func(m *Message) float64 { return scale(m.turn.nextPrompt.size(), 500) }},
	{"recent_turn", weakly(pro("said late in the session")), func(m *Message) float64 { return decay(m.turn.age, 2) }},
	{"turn_edits", weakly(pro("from a turn that changed files")), func(m *Message) float64 {
		return flag(m.turn.edits > 0)
	}},
	{"report_length", reason{}, func(m *Message) float64 { return scale(m.turn.report.size(), 4000) }},
	{"prompt_asks", con("it answers a passing question"), promptAsks},
	{"response_concedes", pro("Claude agreed with you"), responseConcedes},

	// How its words recur.
	{"message_last_words", weakly(pro("the last word on its subject")), func(m *Message) float64 {
		return m.overlap.final
	}},
	{"message_in_later_prompts", weakly(con("later messages return to its subject")), func(m *Message) float64 {
		return m.overlap.inLaterPrompts
	}},
	{"partner_at_end", pro("its subject is still open"), func(m *Message) float64 { return m.partner().overlap.atEnd }},
	{"partner_in_later_prompts", reason{}, func(m *Message) float64 { return m.partner().overlap.inLaterPrompts }},
	{"previous_last_words", reason{}, previousLastWords},
}

func says(kind cue) func(*Message) float64 {
	return func(m *Message) float64 { return flag(m.has(kind)) }
}

func arrives(via transcript.Via) func(*Message) float64 {
	return func(m *Message) float64 { return flag(m.Event.Via == via) }
}

func promptAsks(m *Message) float64 { return flag(!m.IsRequest() && m.turn.prompt.asks()) }

// responseConcedes is 1 in a turn that Claude opens with words such as "You're right".
func responseConcedes(m *Message) float64 {
	if m.turn.prompt == nil || m.turn.prompt.next == nil {
		return 0
	}
	response := m.turn.prompt.next.Candidates
	return flag(len(response) > 0 && response[0].has(pleasantry))
}

func previousLastWords(m *Message) float64 {
	if m.previous == nil {
		return 0
	}
	return m.previous.overlap.final
}

// asks reports a question near the end of the message.
func (m *Message) asks() bool {
	if m == nil {
		return false
	}
	end := m.text()[max(0, len(m.text())-200):]
	return strings.Contains(end, "?") || strings.Contains(end, "？")
}

// questionShare is how much of the message is questions.
func questionShare(m *Message) float64 {
	length := 0
	for _, c := range m.Candidates {
		if c.isQuestion {
			length += c.length
		}
	}
	return min(1, float64(length)/float64(m.length+1))
}

// partner is the other side of the exchange: the last reply to a prompt, or the prompt of a reply.
func (m *Message) partner() *Message {
	partner := m.turn.prompt
	if m.IsRequest() {
		partner = m.turn.report
	}
	if partner == nil {
		return m
	}
	return partner
}
