package rank

import (
	"slices"
	"strings"

	"holdfast/core/conversation"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// This file ties an answer such as "2" or "go with B" to the option that it chose.
// Where the choice is not certain, all the options go with the answer.

const (
	terseAnswer = 32  // up to this length, any number or capital can be a label
	shortAnswer = 100 // up to this length, an answer may need its question
	maxOptions  = 12
	// turnsToOffer is how many turns back the list that an answer refers to can be.
	turnsToOffer = 3
)

// A choice is a candidate's part in an offer of options.
type choice struct {
	// needs holds, for an answer, the options that it chose. For an option, it holds the answer.
	needs []*Candidate
	// passedOver is set for an option that the user did not choose, and for what is written under it.
	passedOver bool
}

// isChoice reports an answer that picks from options, and not a numbered comment on each of them.
func (c *Candidate) isChoice() bool {
	return c.Message.IsRequest() && len(c.choice.needs) > 0 && c.Form != conversation.ListItem
}

// An option is a labelled candidate in a reply.
type option struct {
	*Candidate
	labels []string
	named  bool // called an option, which is surer than a number alone
}

func (o option) hasAnyOf(labels []string) bool {
	return slices.ContainsFunc(o.labels, func(label string) bool { return slices.Contains(labels, label) })
}

func (m *Message) options() []option {
	var options []option
	for _, c := range m.Candidates {
		start := strings.TrimPrefix(c.Text, "| ")
		if c.Form == conversation.TableHeader {
			continue
		}
		name, number := optionLabels(start)
		if name != "" || number != "" && c.StartsLine {
			options = append(options, option{c, []string{name, number}, name != ""})
		}
	}
	return options
}

// asksToChoose reports whether a reply offers alternatives, of which only some will be followed.
func (m *Message) asksToChoose(options []option) bool {
	if slices.ContainsFunc(options, func(o option) bool { return o.named || o.lead.has(whichOne|proposal) }) {
		return true
	}
	return slices.ContainsFunc(m.Candidates, func(c *Candidate) bool {
		return c.has(whichOne) && (c.isQuestion || c.has(recommendation))
	})
}

// settleChoices ties a prompt to the options that it chose.
func (m *Message) settleChoices() {
	offer := m.previousReply()
	if offer == nil || len(offer.Candidates) == 0 || len(m.Candidates) == 0 {
		return
	}
	chosen := map[*Candidate]bool{}
	for _, answer := range m.Candidates[:min(len(m.Candidates), 2*maxOptions)] {
		for _, o := range answer.chooseByLabel(offer) {
			chosen[o.Candidate] = true
		}
	}
	if !offer.has(whichOne|proposal|recommendation) && !offer.asks() {
		return
	}
	options := offer.options()
	if len(options) < 2 || !offer.asksToChoose(options) {
		return
	}
	options = alternatives(options)
	if !slices.ContainsFunc(options, func(o option) bool { return chosen[o.Candidate] }) {
		for _, o := range m.Candidates[0].chooseByWords(offer, options) {
			chosen[o.Candidate] = true
		}
	}
	for _, o := range options {
		o.choice.passedOver = !chosen[o.Candidate]
	}
	for _, c := range offer.Candidates {
		// Claude's advice must not be read as the decision, since the user may have chosen otherwise.
		if c.has(recommendation) && len(c.choice.needs) == 0 {
			c.choice.needs = []*Candidate{m.Candidates[0]}
		}
		for _, above := range []*Candidate{c.lead, c.section} {
			c.choice.passedOver = c.choice.passedOver || above != nil && above.choice.passedOver && !chosen[c]
		}
	}
}

// alternatives picks the offer from a reply's labelled lines: those called options, or else the list that asks.
func alternatives(options []option) []option {
	for _, belongs := range []func(option) bool{
		func(o option) bool { return o.named },
		func(o option) bool { return o.lead.has(whichOne | proposal) },
	} {
		if slices.ContainsFunc(options, belongs) {
			return slices.DeleteFunc(options, func(o option) bool { return !belongs(o) })
		}
	}
	return options
}

// chooseByLabel ties c to the options whose labels it names, and returns them.
func (c *Candidate) chooseByLabel(offer *Message) []option {
	if c.Pasted {
		return nil
	}
	opening := firstBytes(c.Text, 160)
	labels := namedLabels(opening)
	if len(labels) == 0 || len(labels) > maxOptions {
		return nil
	}
	isNamed := func(o option) bool { return o.hasAnyOf(labels) }
	options := offer.options()
	// A list of the user's own refers only to the reply just before it.
	for turns := 1; turns < turnsToOffer && c.Form != conversation.ListItem && len(options) == 0; turns++ {
		if offer.turn.prompt == nil || offer.turn.prompt.previousReply() == nil {
			break
		}
		offer = offer.turn.prompt.previousReply()
		if len(offer.Candidates) == 0 {
			break
		}
		options = offer.options()
	}
	if offered := alternatives(slices.Clone(options)); slices.ContainsFunc(offered, isNamed) {
		options = offered
	}
	if !slices.ContainsFunc(options, isNamed) {
		if mention := c.Message.previousReply().mentionOf(labels); mention != nil {
			c.choice.needs = append(c.choice.needs, mention)
		}
		return nil
	}
	// After a "not", the labels may be the refused options as well as the chosen ones.
	firstSentence, _, _ := strings.Cut(strings.ReplaceAll(opening, "。", ". "), ". ")
	negated := c.Form != conversation.ListItem && cuesIn(firstSentence)&negation != 0
	if !negated {
		options = slices.DeleteFunc(options, func(o option) bool { return !isNamed(o) })
	}
	return c.tieTo(options)
}

// mentionOf is the last sentence that calls one of the labels an option, for a reply that has no list of them.
func (m *Message) mentionOf(labels []string) *Candidate {
	for _, c := range slices.Backward(m.Candidates) {
		for t := range tokens(c.Text) {
			if t.follows(optionWords) && slices.Contains(labels, strings.ToLower(t.label)) {
				return c
			}
		}
	}
	return nil
}

// chooseByWords ties an answer without a label to the option that it describes or that was recommended, or else to all.
func (c *Candidate) chooseByWords(offer *Message, options []option) []option {
	// A plain "yes" chooses what Claude recommended.
	chooser := c
	if advice := offer.recommendation(); advice != nil && isBareAssent(c.Message.text()) {
		chooser = advice
		c.choice.needs = append(c.choice.needs, advice)
	}
	labels := namedLabels(chooser.Text)
	meant := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return !o.hasAnyOf(labels) })
	if len(meant) == 0 {
		isUnrelated := func(o option) bool { return !chooser.sharesWordsWith(o.Candidate) }
		meant = slices.DeleteFunc(slices.Clone(options), isUnrelated)
	}
	if len(meant) == 1 && !c.has(negation) {
		return c.tieTo(meant)
	}
	if c.Message.length <= shortAnswer {
		return c.tieTo(options)
	}
	// A long answer stands alone, but no option may be quoted as if it were the only one.
	for _, o := range options {
		o.choice.needs = append(o.choice.needs, c)
		for _, other := range options[max(0, len(options)-maxOptions):] {
			o.choice.needs = append(o.choice.needs, other.Candidate)
		}
	}
	return options
}

// tieTo makes an answer and its options need each other.
func (c *Candidate) tieTo(options []option) []option {
	options = options[max(0, len(options)-maxOptions):]
	for _, o := range options {
		c.choice.needs = append(c.choice.needs, o.Candidate)
		o.choice.needs = append(o.choice.needs, c)
		// A short label such as "Option B: Postgres" is explained by the line below it.
		next := o.neighbour(1)
		if next != nil && next.lead == o.Candidate && o.length < 60 && len(options) < 3 {
			c.choice.needs = append(c.choice.needs, next)
		}
	}
	return options
}

// recommendation is the last sentence in which a reply speaks for something, or nil.
func (m *Message) recommendation() *Candidate {
	for _, c := range slices.Backward(m.Candidates) {
		if c.has(recommendation) && !c.has(negation) {
			return c
		}
	}
	return nil
}

// sharesWordsWith reports whether two candidates have a content word in common. A label is not such a word.
func (c *Candidate) sharesWordsWith(other *Candidate) bool {
	return slices.ContainsFunc(other.tokens, func(t terms.Token) bool {
		isShared := slices.ContainsFunc(c.tokens, func(own terms.Token) bool { return own.Term == t.Term })
		word := strings.ToLower(other.Text[t.Start:t.End])
		return len(word) > 2 && !slices.Contains(optionWords, word) && isShared && t.Kind != terms.Stop
	})
}

// isBareAssent reports a prompt that agrees and says nothing more.
func isBareAssent(prompt string) bool {
	if len(prompt) > 48 {
		return false
	}
	rest := strings.ReplaceAll(text.DedupKey(prompt), "，", "")
	for rest != "" {
		longest := ""
		for _, word := range bareWords {
			if len(word) > len(longest) && strings.HasPrefix(rest, word) {
				longest = word
			}
		}
		if longest == "" {
			return false
		}
		rest = rest[len(longest):]
	}
	return true
}
