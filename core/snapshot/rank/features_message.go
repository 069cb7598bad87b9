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

	// These say where the message stands in the session.
	{"position", weakly(pro("said late in the session")), func(m *Message) float64 { return m.position }},
	{"first_turn", pro("from the first turn"), func(m *Message) float64 { return flag(m.turn.number <= 1) }},
	{"early_turn", pro("said as the session began"), func(m *Message) float64 { return decay(m.turn.number, 3) }},
	{"last_turn", pro("from the latest turn"), func(m *Message) float64 { return flag(m.turn.age == 0) }},
	{"recent_turn", pro("from a recent turn"), func(m *Message) float64 { return decay(m.turn.age, 2) }},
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
	{"hours_since", reason{}, func(m *Message) float64 { return scale(int(m.laterTime.Minutes()), 1500) }},
	{"commits_since", weakly(con("work was committed since")), func(m *Message) float64 {
		return scale(m.laterCommits, 8)
	}},

	// These say what kind of message it is.
	{"length", reason{}, func(m *Message) float64 { return scale(m.length, 5000) }},
	{"tiny", weakly(con("a short remark")), func(m *Message) float64 { return decay(m.length, 20) }},
	{"short", weakly(con("a short remark")), func(m *Message) float64 { return decay(m.length, 120) }},
	{"long", con("part of a long message"), func(m *Message) float64 { return scale(m.length/1000, 20) }},
	{"last_of_turn", pro("from Claude's summary at the end of a turn"), func(m *Message) float64 {
		return flag(m.endsTurn())
	}},
	{"recent_report", pro("from one of Claude's latest summaries"), recentReport},
	{"routine", con("a request that you make often"), func(m *Message) float64 { return scale(m.sameOpening-1, 5) }},
	{"asks", weakly(con("its message ends in a question")), func(m *Message) float64 { return flag(m.asks()) }},
	{"message_questions", con("mostly questions"), func(m *Message) float64 {
		return m.share((*Candidate).isQuestion)
	}},
	{"message_pasted", con("mostly code or pasted text"), func(m *Message) float64 {
		return m.share((*Candidate).isRaw)
	}},
	{"mid_turn", pro("typed while Claude worked"), cameVia(transcript.MidTurn)},
	{"rejection", pro("your reason for a rejection"), cameVia(transcript.Rejection)},
	{"answer", pro("your answer to a question"), cameVia(transcript.Answer)},

	// These say how it is worded.
	{"message_rule", reason{}, says(firmRule)},
	{"message_preference", reason{}, says(preference)},
	{"message_finding", reason{}, says(finding)},
	{"message_decision", reason{}, says(decision)},
	{"message_completion", reason{}, says(completion)},
	{"message_narration", reason{}, says(narration | intention)},
	{"message_errand", con("a routine request"), says(errand)},
	{"message_recommendation", reason{}, says(recommendation)},
	{"message_delivery", reason{}, says(delivery)},
	{"message_omission", reason{}, says(omission)},
	{"message_negation", reason{}, says(negation)},
	{"message_limitation", reason{}, says(limitation)},
	{"message_consequence", reason{}, says(consequence)},

	// These say what happened around it.
	{"turn_calls", reason{}, func(m *Message) float64 { return scale(m.turn.calls, 60) }},
	{"turn_edits", weakly(pro("from a turn that changed files")), func(m *Message) float64 {
		return flag(m.turn.edits > 0)
	}},
	{"turn_commits", weakly(con("its work was committed")), func(m *Message) float64 {
		return flag(m.turn.commits > 0)
	}},
	{"report_length", reason{}, func(m *Message) float64 { return scale(m.turn.report.size(), 4000) }},
	{"prompt_asks", con("it answers a passing question"), promptAsks},
	{"response_concedes", pro("Claude agreed with you"), responseConcedes},
	{"previous_offers", reason{}, func(m *Message) float64 { return flag(m.previous.has(recommendation | whichOne)) }},
	{"partner_finding", reason{}, func(m *Message) float64 { return flag(m.partner().has(finding)) }},
	{"next_prompt_length", reason{}, func(m *Message) float64 {
		return flag(m.endsTurn()) * scale(m.nextPrompt().size(), 1000)
	}},
	{"next_prompt_assent", pro("you agreed to it"), nextPromptSays(assent)},
	{"next_prompt_objection", con("you objected next"), nextPromptSays(objection)},
	{"next_prompt_routine", reason{}, nextPromptSays(errand | delivery)},
	{"pause_after", reason{}, pauseAfter},

	// These say how its words recur.
	{"message_last_words", weakly(pro("the last word on its subject")), func(m *Message) float64 {
		return m.overlap.final
	}},
	{"message_in_later_prompts", weakly(con("later messages return to its subject")), func(m *Message) float64 {
		return m.overlap.inLaterPrompts
	}},
	{"message_in_own_prompt", reason{}, func(m *Message) float64 { return m.overlap.inOwnPrompt }},
	{"message_in_record", pro("about a commit or a changed file"), func(m *Message) float64 {
		return m.overlap.inRecord
	}},
	{"message_like_later", con("a later message says much the same"), func(m *Message) float64 {
		return m.overlap.likeLater
	}},
	{"partner_at_end", pro("its subject is still open"), func(m *Message) float64 { return m.partner().overlap.atEnd }},
	{"partner_in_later_prompts", reason{}, func(m *Message) float64 { return m.partner().overlap.inLaterPrompts }},
	{"previous_last_words", reason{}, previousLastWords},
}

func cameVia(via transcript.Via) func(*Message) float64 {
	return func(m *Message) float64 { return flag(m.Event.Via == via) }
}

func says(kind cue) func(*Message) float64 {
	return func(m *Message) float64 { return flag(m.has(kind)) }
}

func nextPromptSays(kind cue) func(*Message) float64 {
	return func(m *Message) float64 { return flag(m.nextPrompt().has(kind) && (m.IsRequest() || m.endsTurn())) }
}

func recentReport(m *Message) float64 { return flag(m.closesTurn) * decay(m.laterReports, 2) }

func promptAsks(m *Message) float64 { return flag(!m.IsRequest() && m.turn.prompt.asks()) }

// responseConcedes is 1 in a turn that Claude opens with words such as "You're right".
func responseConcedes(m *Message) float64 {
	if m.turn.prompt == nil || m.turn.prompt.next == nil {
		return 0
	}
	response := m.turn.prompt.next.Candidates
	return flag(len(response) > 0 && response[0].has(pleasantry))
}

func pauseAfter(m *Message) float64 {
	next := m.nextPrompt()
	if next == nil {
		return 0
	}
	return scale(int((m.laterTime - next.laterTime).Minutes()), 240)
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
	end := m.Event.Text[max(0, len(m.Event.Text)-200):]
	return strings.Contains(end, "?") || strings.Contains(end, "？")
}

// share is how much of the message is in candidates of some kind.
func (m *Message) share(isOfKind func(*Candidate) bool) float64 {
	length := 0
	for _, c := range m.Candidates {
		if isOfKind(c) {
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
