package rank

import "strings"

// sentenceFeatures describe a candidate. The models of sentences see them beside the features of its message.
var sentenceFeatures = []feature[Candidate]{
	// These say where the candidate stands in its message.
	{"near_start", weakly(pro("it opens its message")), func(c *Candidate) float64 { return decay(c.Index, 3) }},
	{"near_end", weakly(pro("it closes its message")), nearEnd},
	{"starts_line", reason{}, func(c *Candidate) float64 { return flag(c.StartsLine) }},
	{"alone_on_line", reason{}, aloneOnLine},
	{"first_under_heading", pro("it opens a section"), firstUnderHeading},
	{"after_short_opening", reason{}, afterShortOpening},

	// These say what shape it has.
	{"sentence_length", reason{}, func(c *Candidate) float64 { return scale(c.length/10, 30) }},
	{"sentence_tiny", weakly(con("too short to say much")), func(c *Candidate) float64 {
		return decay(c.contentTerms, 2)
	}},
	{"sentence_terms", reason{}, func(c *Candidate) float64 { return scale(c.contentTerms, 40) }},
	{"rare_words", reason{}, func(c *Candidate) float64 { return c.termWeight / float64(5*max(1, c.contentTerms)) }},
	{"list_item", reason{}, hasForm(ListItem)},
	{"table_row", con("a table row"), hasForm(TableRow)},
	{"table_header", con("a table's header"), hasForm(TableHeader)},
	{"heading", reason{}, hasForm(Heading)},
	{"code", con("a block of code"), hasForm(Code)},
	{"pasted", con("pasted text"), func(c *Candidate) float64 { return flag(c.Pasted) }},
	{"not_prose", con("it looks like a log or code"), func(c *Candidate) float64 { return flag(!c.isProse) }},
	{"question", con("a question"), func(c *Candidate) float64 { return flag(c.isQuestion()) }},
	{"old_question", con("an old question"), oldQuestion},
	{"introduces", con("it only introduces what follows"), func(c *Candidate) float64 {
		return flag(introduces(c.Text))
	}},
	{"code_span", pro("it names something exactly"), func(c *Candidate) float64 {
		return flag(strings.Contains(c.Text, "`"))
	}},
	{"bold_share", pro("stressed in bold"), func(c *Candidate) float64 { return c.boldShare }},

	// This says what part it has in an exchange.
	{"choice", pro("a choice between options"), func(c *Candidate) float64 { return flag(len(c.choice.needs) > 0) }},

	// These say how it is worded.
	{"rule", pro("a rule"), hasCue(firmRule)},
	{"preference", pro("a preference"), hasCue(preference)},
	{"objection", pro("a correction"), hasCue(objection)},
	{"finding", pro("a finding"), hasCue(finding)},
	{"decision", pro("a decision"), hasCue(decision)},
	{"completion", con("it reports routine work"), hasCue(completion)},
	{"open_point", reason{}, hasCue(openPoint)},
	{"recent_open_point", pro("an open point"), recentOpenPoint},
	{"under_open_point", pro("listed as still open"), underOpenPoint},
	{"narration", con("it announces a step"), hasCue(narration)},
	{"old_narration", con("it announces a step"), oldNarration},
	{"refers_back", reason{}, hasCue(backReference)},
	{"passing_state", con("a status that may have changed"), hasCue(passingState)},
	{"recommendation", pro("a recommendation"), hasCue(recommendation)},
	{"negation", pro("it rules something out"), hasCue(negation)},
	{"limitation", pro("a limit or a requirement"), hasCue(limitation)},
	{"consequence", pro("it gives a reason"), hasCue(consequence)},
	{"omission", pro("something left alone on purpose"), hasCue(omission)},
	{"contrast", pro("it corrects an assumption"), hasCue(contrast)},
	{"delivery", pro("about a commit, a pull request or a release"), hasCue(delivery)},
	{"condition", con("a condition or an example"), hasCue(condition)},
	{"code_detail", con("a detail of the code"), hasCue(codeDetail)},

	// These say how its words recur.
	{"echoes", pro("the session comes back to it"), func(c *Candidate) float64 { return scale(c.likeness.echoes, 6) }},
	{"like_user", pro("close to what you said"), func(c *Candidate) float64 { return c.likeness.user }},
	{"like_report", pro("Claude repeats it in a summary"), func(c *Candidate) float64 { return c.likeness.report }},
	{"like_own", con("its message says it twice"), func(c *Candidate) float64 { return c.likeness.own }},
	{"like_far", pro("it comes up in other turns"), func(c *Candidate) float64 { return c.likeness.far }},
	{"like_later", weakly(pro("it comes up again later")), func(c *Candidate) float64 { return c.likeness.later }},
	{"like_earlier", weakly(pro("it takes up an earlier point")), func(c *Candidate) float64 {
		return c.likeness.earlier
	}},
	{"repeated_later", con("said again later"), func(c *Candidate) float64 { return max(0, 2*c.likeness.later-1) }},
	{"repeats_earlier", con("it repeats earlier text"), func(c *Candidate) float64 {
		return max(0, 2*c.likeness.earlier-1)
	}},
	{"in_later_prompts", weakly(con("later messages return to its subject")), func(c *Candidate) float64 {
		return c.overlap.inLaterPrompts
	}},
	{"in_own_prompt", pro("it responds to what was just said"), func(c *Candidate) float64 {
		return c.overlap.inOwnPrompt
	}},
	{"in_next_reply", reason{}, func(c *Candidate) float64 { return c.overlap.inNextReply }},
	{"in_own_message", reason{}, func(c *Candidate) float64 { return c.overlap.inOwnMessage }},
}

func hasForm(form Form) func(*Candidate) float64 {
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
	return flag(c.isQuestion()) * (1 - decay(c.Message.turn.age, 1))
}

func oldNarration(c *Candidate) float64 {
	return flag(c.has(narration|intention)) * (1 - decay(c.Message.laterMessages, 4))
}

func recentOpenPoint(c *Candidate) float64 {
	return flag(c.has(openPoint|proposal)) * decay(c.Message.turn.age, 2)
}

func underOpenPoint(c *Candidate) float64 {
	return flag(c.section.has(openPoint) || c.StartsLine && c.lead.has(openPoint))
}
