package rank

import (
	"strings"

	"holdfast/core/conversation"
)

// sentenceFeatures describe a candidate. The models of sentences see them beside the features of its message.
var sentenceFeatures = []feature[Candidate]{
	// Where the candidate stands in its message.
	{"near_start", weakly(pro("it opens its message")), func(c *Candidate) float64 { return decay(c.Index, 3) }},
	{"near_end", weakly(pro("it closes its message")), nearEnd},
	{"starts_line", reason{}, func(c *Candidate) float64 { return flag(c.StartsLine) }},
	{"alone_on_line", reason{}, aloneOnLine},
	{"first_under_heading", pro("it opens a section"), firstUnderHeading},
	{"after_short_opening", reason{}, afterShortOpening},

	// What shape it has.
	{"sentence_length", reason{}, func(c *Candidate) float64 { return scale(c.length/10, 30) }},
	{"sentence_tiny", weakly(con("too short to say much")), func(c *Candidate) float64 {
		return decay(c.contentTerms, 2)
	}},
	{"sentence_terms", reason{}, func(c *Candidate) float64 { return scale(c.contentTerms, 40) }},
	{"list_item", reason{}, hasForm(conversation.ListItem)},
	{"table_row", reason{}, hasForm(conversation.TableRow)},
	{"heading", reason{}, hasForm(conversation.Heading)},
	{"introduces", reason{}, func(c *Candidate) float64 { return flag(c.introduces) }},
	{"code_span", reason{}, func(c *Candidate) float64 { return flag(strings.Contains(c.Text, "`")) }},
	{"under_open_point", pro("an open point"), func(c *Candidate) float64 { return flag(c.lead.has(openPoint)) }},
	{"code", con("a block of code"), hasForm(conversation.Code)},
	{"pasted", con("pasted text"), func(c *Candidate) float64 { return flag(c.Pasted) }},
	{"not_prose", con("it looks like a log or code"), func(c *Candidate) float64 { return flag(!c.IsProse) }},
	{"old_question", con("an old question"), oldQuestion},
	{"bold_share", pro("stressed in bold"), func(c *Candidate) float64 { return c.BoldShare }},

	// What part it has in an exchange.
	{"choice", pro("a choice between options"), func(c *Candidate) float64 { return flag(len(c.choice.needs) > 0) }},

	// How it is worded.
	{"rule", pro("a rule"), hasCue(firmRule)},
	{"preference", pro("a preference"), hasCue(preference)},
	{"finding", pro("a finding"), hasCue(finding)},
	{"decision", pro("a decision"), hasCue(decision)},
	{"open_point", pro("an open point"), hasCue(openPoint)},
	{"narration", con("it announces a step"), hasCue(narration)},
	{"old_narration", con("it announces a step"), oldNarration},
	{"refers_back", reason{}, hasCue(backReference)},
	{"negation", pro("it rules something out"), hasCue(negation)},
	{"limitation", pro("a limit or a requirement"), hasCue(limitation)},
	{"consequence", pro("it gives a reason"), hasCue(consequence)},
	{"omission", pro("something left alone on purpose"), hasCue(omission)},
	{"contrast", pro("it corrects an assumption"), hasCue(contrast)},
	{"delivery", pro("about a commit, a pull request or a release"), hasCue(delivery)},
	{"condition", con("a condition or an example"), hasCue(condition)},
	{"code_detail", con("a detail of the code"), hasCue(codeDetail)},

	// How its words recur.
	{"echoes", pro("the session comes back to it"), func(c *Candidate) float64 { return scale(c.likeness.echoes, 6) }},
	{"like_user", pro("close to what you said"), func(c *Candidate) float64 { return c.likeness.user }},
	{"like_report", pro("Claude repeats it in a summary"), func(c *Candidate) float64 { return c.likeness.report }},
	{"in_later_prompts", weakly(con("later messages return to its subject")), func(c *Candidate) float64 {
		return c.overlap.inLaterPrompts
	}},
	{"in_own_message", reason{}, func(c *Candidate) float64 { return c.overlap.inOwnMessage }},
}

func hasForm(form conversation.Form) func(*Candidate) float64 {
	return func(c *Candidate) float64 { return flag(c.Form == form) }
}

func hasCue(kind cue) func(*Candidate) float64 {
	return func(c *Candidate) float64 { return flag(c.has(kind)) }
}

func nearEnd(c *Candidate) float64 { return decay(len(c.Message.Candidates)-1-c.Index, 3) }

func aloneOnLine(c *Candidate) float64 {
	next := c.neighbour(1)
	return flag(c.StartsLine && (next == nil || next.StartsLine))
}

func firstUnderHeading(c *Candidate) float64 {
	return flag(c.section != nil && c.section == c.neighbour(-1))
}

// afterShortOpening is 1 for the real start of a reply that opens with "Done." or "Good catch."
func afterShortOpening(c *Candidate) float64 {
	return flag(c.Index == 1 && c.neighbour(-1).contentTerms <= minTerms)
}

func oldQuestion(c *Candidate) float64 {
	return flag(c.isQuestion) * (1 - decay(c.Message.turn.age, 1))
}

func oldNarration(c *Candidate) float64 {
	return flag(c.has(narration|intention)) * (1 - decay(c.Message.laterMessages, 4))
}
