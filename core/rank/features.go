package rank

import (
	"math"
	"strings"

	"holdfast/core/transcript"
)

// A feature is a named number, mostly between 0 and 1, that a model gives a weight to.
type feature[T any] struct {
	name string
	// reason says in plain words what a high value means. A feature without one is never given as a reason.
	reason string
	value  func(*T) float64
}

func flag(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// scale maps a count to the range from 0 to 1 on a logarithmic scale. Counts above limit give 1,
// so that a session far longer than any that was fitted on is not ranked by extrapolation.
func scale(count, limit int) float64 {
	return math.Log1p(float64(min(count, limit))) / math.Log1p(float64(limit))
}

// decay is 1 for a count of 0, and halves at each halfLife.
func decay(count, halfLife int) float64 { return math.Exp2(-float64(count) / float64(halfLife)) }

func cameVia(via transcript.Via) func(*Message) float64 {
	return func(m *Message) float64 { return flag(m.ByUser() && m.Event.Via == via) }
}

func says(kind cue) func(*Message) float64 {
	return func(m *Message) float64 { return flag(m.has(kind)) }
}

func promptSays(kind cue) func(*Message) float64 {
	return func(m *Message) float64 { return flag(!m.ByUser() && m.turn.prompt.has(kind)) }
}

func nextPromptSays(kind cue) func(*Message) float64 {
	return func(m *Message) float64 { return flag(m.nextPrompt().has(kind) && (m.ByUser() || m.turn.report == m)) }
}

func lengthOf(m *Message, limit int) float64 {
	if m == nil {
		return 0
	}
	return scale(m.length, limit)
}

func asksSomething(m *Message) bool {
	return m != nil && strings.ContainsAny(m.Event.Text[max(0, len(m.Event.Text)-200):], "?？")
}

var messageFeatures = []feature[Message]{
	{"bias", "", func(*Message) float64 { return 1 }},
	{"position", "said late in the session", func(m *Message) float64 { return m.position }},
	{"first_turn", "from the first turn", func(m *Message) float64 { return flag(m.turn.number <= 1) }},
	{"early_turn", "said as the session began", func(m *Message) float64 { return decay(m.turn.number, 3) }},
	{"last_turn", "from the latest turn", func(m *Message) float64 { return flag(m.turn.age == 0) }},
	{"recent_turn", "from a recent turn", func(m *Message) float64 { return decay(m.turn.age, 2) }},
	{"turns_since", "said many turns ago", func(m *Message) float64 { return scale(m.turn.age, 60) }},
	{"last_messages", "one of the last things said", func(m *Message) float64 { return decay(m.laterMessages, 2) }},
	{"no_report_since", "no summary by Claude has come since", func(m *Message) float64 { return flag(m.laterReports == 0) }},
	{"text_since", "much has been said since", func(m *Message) float64 { return scale(m.laterBytes/500, 150) }},
	{"hours_since", "said hours ago", func(m *Message) float64 { return scale(int(m.laterTime.Minutes()), 1500) }},
	{"commits_since", "work has been committed since", func(m *Message) float64 { return scale(m.laterCommits, 8) }},
	{"compacted_since", "from before an earlier compaction", func(m *Message) float64 { return flag(m.laterCompactions > 0) }},
	{"session_size", "", func(m *Message) float64 { return scale(m.sessionBytes/2000, 60) }},

	{"length", "", func(m *Message) float64 { return scale(m.length, 5000) }},
	{"tiny", "a very short message", func(m *Message) float64 { return decay(m.length, 20) }},
	{"short", "a short message", func(m *Message) float64 { return decay(m.length, 120) }},
	{"long", "part of a long message", func(m *Message) float64 { return scale(m.length/1000, 20) }},
	{"closes_turn", "from Claude's summary at the end of a turn", func(m *Message) float64 { return flag(m.closesTurn) }},
	{"recent_report", "from one of Claude's latest summaries", func(m *Message) float64 { return flag(m.closesTurn) * decay(m.laterReports, 2) }},
	{"report_position", "", func(m *Message) float64 { return flag(m.closesTurn) * m.position }},
	{"last_of_turn", "Claude's last word before you spoke", func(m *Message) float64 { return flag(m.turn.report == m) }},
	{"first_of_turn", "Claude's first response to you", func(m *Message) float64 { return flag(m.previous != nil && m.previous.ByUser()) }},
	{"plan", "from the plan", func(m *Message) float64 { return flag(m.Event.Kind == transcript.Plan) }},
	{"after_failure", "said after a command failed", func(m *Message) float64 { return flag(m.afterFailure) }},
	{"after_interruption", "said after you interrupted", func(m *Message) float64 { return flag(m.interrupted) }},
	{"calls_before", "said after several tool calls", func(m *Message) float64 { return scale(m.callsBefore, 15) }},
	{"turn_calls", "from a turn with much work", func(m *Message) float64 { return scale(m.turn.calls, 60) }},
	{"turn_edits", "from a turn that changed files", func(m *Message) float64 { return flag(m.turn.edits > 0) }},
	{"turn_commits", "from a turn that made a commit", func(m *Message) float64 { return flag(m.turn.commits > 0) }},
	{"turn_unanswered", "Claude did not reply to it", func(m *Message) float64 { return flag(m.turn.report == nil) }},
	{"next_turn_edits", "files were changed right after it", func(m *Message) float64 { return flag(m.turn.next != nil && m.turn.next.edits > 0) }},
	{"routine", "a request that you make often", func(m *Message) float64 { return scale(max(0, m.sameOpening-1), 5) }},
	{"asks", "a question", func(m *Message) float64 { return flag(asksSomething(m)) }},
	{"previous_asks", "it answers a question", func(m *Message) float64 { return flag(asksSomething(m.previous)) }},
	{"previous_length", "", func(m *Message) float64 { return lengthOf(m.previous, 4000) }},
	{"prompt_asks", "it answers your question", func(m *Message) float64 { return flag(!m.ByUser() && asksSomething(m.turn.prompt)) }},
	{"prompt_length", "", func(m *Message) float64 { return lengthOf(m.turn.prompt, 1000) }},
	{"next_prompt_length", "", func(m *Message) float64 { return flag(m.turn.report == m) * lengthOf(m.nextPrompt(), 1000) }},
	{"next_prompt_asks", "you asked about it next", func(m *Message) float64 { return flag(m.turn.report == m && asksSomething(m.nextPrompt())) }},

	{"mid_turn", "typed while Claude worked", cameVia(transcript.MidTurn)},
	{"command", "given to a slash command", cameVia(transcript.Command)},
	{"rejection", "your reason for a rejection", cameVia(transcript.Rejection)},
	{"answer", "your answer to a question", cameVia(transcript.Answer)},

	{"message_rule", "", says(firmRule)},
	{"message_preference", "", says(preference)},
	{"message_assent", "", says(assent)},
	{"message_objection", "", says(objection)},
	{"message_finding", "", says(finding)},
	{"message_decision", "", says(decision)},
	{"message_completion", "", says(completion)},
	{"message_open_point", "", says(openPoint)},
	{"message_proposal", "", says(proposal)},
	{"message_narration", "it announces a step", says(narration | intention)},
	{"message_hedge", "", says(hedge)},
	{"message_errand", "a routine request", says(errand)},
	{"message_recommendation", "", says(recommendation)},
	{"prompt_rule", "it responds to a rule of yours", promptSays(firmRule | preference)},
	{"prompt_objection", "it responds to your correction", promptSays(objection)},
	{"prompt_assent", "it follows your go-ahead", promptSays(assent)},
	{"prompt_errand", "it responds to a routine request", promptSays(errand)},
	{"next_prompt_assent", "you agreed to it", nextPromptSays(assent)},
	{"next_prompt_objection", "you objected next", nextPromptSays(objection)},

	{"message_new_words", "it starts a subject", func(m *Message) float64 { return m.overlap.fresh }},
	{"message_last_words", "the last word on its subject", func(m *Message) float64 { return m.overlap.final }},
	{"message_recurring", "", func(m *Message) float64 { return m.overlap.recurring }},
	{"message_at_end", "its subject is still being discussed", func(m *Message) float64 { return m.overlap.atEnd }},
	{"message_in_later_prompts", "", func(m *Message) float64 { return m.overlap.inLaterPrompts }},
	{"message_in_next_prompt", "", func(m *Message) float64 { return m.overlap.inNextPrompt }},
	{"message_in_own_prompt", "", func(m *Message) float64 { return m.overlap.inOwnPrompt }},
	{"message_in_record", "", func(m *Message) float64 { return m.overlap.inRecord }},
	{"message_like_later", "a later message says much the same", func(m *Message) float64 { return m.overlap.mostLikeLater }},
	{"message_like_earlier", "it repeats an earlier message", func(m *Message) float64 { return m.overlap.mostLikeEarlier }},
}

func hasForm(form Form) func(*Candidate) float64 {
	return func(c *Candidate) float64 { return flag(c.Form == form) }
}

func hasCue(kind cue) func(*Candidate) float64 {
	return func(c *Candidate) float64 { return flag(c.has(kind)) }
}

func isUnder(kind cue) func(*Candidate) float64 {
	return func(c *Candidate) float64 { return flag(c.section.has(kind) || c.StartsLine && c.lead.has(kind)) }
}

func contains(chars string) func(*Candidate) float64 {
	return func(c *Candidate) float64 { return flag(strings.ContainsAny(c.Text, chars)) }
}

var sentenceFeatures = []feature[Candidate]{
	{"first_sentence", "it opens its message", func(c *Candidate) float64 { return flag(c.Index == 0) }},
	{"near_start", "near the start of its message", func(c *Candidate) float64 { return decay(c.Index, 3) }},
	{"last_sentence", "it ends its message", func(c *Candidate) float64 { return flag(c.neighbour(1) == nil) }},
	{"near_end", "near the end of its message", func(c *Candidate) float64 { return decay(len(c.Message.Candidates)-1-c.Index, 3) }},
	{"sentence_count", "one of many sentences", func(c *Candidate) float64 { return scale(len(c.Message.Candidates), 100) }},
	{"sentence_length", "", func(c *Candidate) float64 { return scale(c.length/10, 30) }},
	{"sentence_tiny", "too short to say much", func(c *Candidate) float64 { return decay(c.overlap.contentTerms, 2) }},
	{"sentence_terms", "", func(c *Candidate) float64 { return scale(c.overlap.contentTerms, 40) }},
	{"rare_words", "", func(c *Candidate) float64 { return c.overlap.weight / float64(5*max(1, c.overlap.contentTerms)) }},
	{"starts_line", "", func(c *Candidate) float64 { return flag(c.StartsLine) }},
	{"first_under_heading", "it opens a section", func(c *Candidate) float64 { return flag(c.section != nil && c.section == c.neighbour(-1)) }},
	{"under_heading", "", func(c *Candidate) float64 { return flag(c.section != nil) }},
	{"list_item", "a list item", hasForm(ListItem)},
	{"numbered", "a numbered item", func(c *Candidate) float64 { return flag(c.Form == ListItem && c.StartsLine && !c.Bulleted) }},
	{"nested", "a detail in a list", func(c *Candidate) float64 { return flag(c.nested) }},
	{"table_row", "a table row", hasForm(TableRow)},
	{"table_header", "a table's header", hasForm(TableHeader)},
	{"heading", "a heading", hasForm(Heading)},
	{"quotation", "quoted from elsewhere", hasForm(Quotation)},
	{"code", "a block of code", hasForm(Code)},
	{"pasted", "pasted text", func(c *Candidate) float64 { return flag(c.Pasted) }},
	{"not_prose", "it looks like a log or code", func(c *Candidate) float64 { return flag(!isProse(c.Text)) }},
	{"bold", "stressed in bold", func(c *Candidate) float64 { return flag(c.bold && c.Form != Heading) }},
	{"question", "a question", func(c *Candidate) float64 { return flag(c.isQuestion()) }},
	{"introduces", "it only introduces what follows", func(c *Candidate) float64 { return flag(introduces(c.Text)) }},
	{"code_span", "it names something exactly", contains("`")},
	{"digits", "it gives a number", contains("0123456789")},
	{"hash_sign", "it refers to an issue or a pull request", contains("#")},
	{"path", "it names a path", contains("/")},
	{"dash", "", contains("—;")},
	{"parenthesis", "", contains("(（")},
	{"arrow", "", contains("→")},
	{"check_mark", "a status line", contains("✅✓❌")},

	{"rule", "a rule", hasCue(firmRule)},
	{"preference", "a preference", hasCue(preference)},
	{"assent", "an agreement", hasCue(assent)},
	{"objection", "a correction", hasCue(objection)},
	{"finding", "a finding", hasCue(finding)},
	{"decision", "a decision", hasCue(decision)},
	{"completion", "it reports work done", hasCue(completion)},
	{"open_point", "an open point", hasCue(openPoint)},
	{"recent_open_point", "an open point", func(c *Candidate) float64 { return flag(c.has(openPoint|proposal)) * decay(c.Message.turn.age, 2) }},
	{"proposal", "a proposal", hasCue(proposal)},
	{"narration", "it announces a step", hasCue(narration)},
	{"intention", "it announces a step", hasCue(intention)},
	{"hedge", "a guess", hasCue(hedge)},
	{"refers_back", "", hasCue(backReference)},
	{"passing_state", "a status that may have changed", hasCue(passingState)},
	{"recommendation", "a recommendation", hasCue(recommendation)},
	{"negation", "it rules something out", hasCue(negation)},
	{"errand", "a routine request", hasCue(errand)},
	{"under_open_point", "listed as still open", isUnder(openPoint)},
	{"under_finding", "listed as a finding", isUnder(finding)},
	{"under_completion", "listed as done", isUnder(completion)},
	{"under_recommendation", "listed as recommended", isUnder(recommendation)},
	{"under_options", "one of several options", isUnder(whichOne | hedge)},

	{"new_words", "it starts a subject", func(c *Candidate) float64 { return c.overlap.fresh }},
	{"last_words", "the last word on its subject", func(c *Candidate) float64 { return c.overlap.final }},
	{"new_recurring_words", "it starts a subject that comes back", func(c *Candidate) float64 { return c.overlap.freshRecurring }},
	{"recurring", "its subject keeps coming back", func(c *Candidate) float64 { return c.overlap.recurring }},
	{"at_end", "its subject is still being discussed", func(c *Candidate) float64 { return c.overlap.atEnd }},
	{"in_prompts", "about something that you raised", func(c *Candidate) float64 { return c.overlap.inPrompts }},
	{"in_later_prompts", "you came back to its subject", func(c *Candidate) float64 { return c.overlap.inLaterPrompts }},
	{"in_first_request", "about your first request", func(c *Candidate) float64 { return c.overlap.inFirst }},
	{"in_record", "about a commit, a task or a changed file", func(c *Candidate) float64 { return c.overlap.inRecord }},
	{"in_own_prompt", "it responds to what was just said", func(c *Candidate) float64 { return c.overlap.inOwnPrompt }},
	{"in_next_prompt", "you took it up next", func(c *Candidate) float64 { return c.overlap.inNextPrompt }},
	{"in_next_reply", "Claude took it up next", func(c *Candidate) float64 { return c.overlap.inNextReply }},
	{"in_own_message", "central to its message", func(c *Candidate) float64 { return c.overlap.inOwnMessage }},
	{"like_later", "it comes up again later", func(c *Candidate) float64 { return c.overlap.mostLikeLater }},
	{"repeated_later", "said again later", func(c *Candidate) float64 { return max(0, 2*c.overlap.mostLikeLater-1) }},
	{"like_earlier", "it takes up an earlier point", func(c *Candidate) float64 { return c.overlap.mostLikeEarlier }},
	{"repeats_earlier", "it repeats earlier text", func(c *Candidate) float64 { return max(0, 2*c.overlap.mostLikeEarlier-1) }},
}
