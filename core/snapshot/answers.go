package snapshot

import (
	"slices"
	"strings"

	"holdfast/core/text"
)

// This file ties a short answer to what it answers. Where the choice is not plain, all the options come with it.

const (
	shortAnswer = 100 // units up to which a prompt may need its question
	bareAnswer  = 16
	mostOptions = 5
)

// An option is a sentence with a label, in a reply.
type option struct {
	*piece
	labels []string
	named  bool // called an option, which outranks being a numbered step
}

func (m *message) options() (options []option) {
	for _, p := range m.cutUp() {
		if name, number := optionLabels(p.text); name != "" || number != "" && p.opening {
			options = append(options, option{p, []string{name, number}, name != ""})
		}
	}
	return options
}

// resolve ties a prompt to the options that it names.
func (m *message) resolve() {
	if m.answers == nil || len(m.cutUp()) == 0 {
		return
	}
	answer := m.pieces[0]
	opening := answer.text[:min(len(answer.text), 160)]
	switch labels := namedLabels(opening); {
	case labels != nil && len(labels) <= mostOptions+1:
		clause := opening[:sentenceEnd(opening, 1)]
		m.choose(labels, cuesIn(clause)&negation != 0)
	case m.bare && cuesIn(m.answers.event.Text)&recommendation != 0:
		m.choose(recommended(m.answers.cutUp()), false)
	}
}

// recommended is the label of the option that a reply speaks for, which is what a plain "yes" chooses.
func recommended(offer []*piece) []string {
	for _, p := range slices.Backward(offer) {
		if !p.has(recommendation) || p.has(negation) {
			continue
		}
		for t := range tokens(p.text) {
			if t.follows(optionWords) {
				return []string{strings.ToLower(t.label)}
			}
		}
	}
	return nil
}

// choose takes the options with those labels, and shuts out their fellows. After a "not" it cannot tell which is which, and takes all.
func (m *message) choose(labels []string, negated bool) {
	options := m.answers.options()
	picks := func(o option) bool {
		return slices.ContainsFunc(o.labels, func(l string) bool { return slices.Contains(labels, l) })
	}
	if slices.ContainsFunc(options, func(o option) bool { return o.named && picks(o) }) {
		options = slices.DeleteFunc(options, func(o option) bool { return !o.named })
	}
	chosen := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return !picks(o) })
	if len(chosen) == 0 {
		return
	}
	if negated {
		chosen = options
	}
	m.bring(chosen)
	for _, o := range options {
		o.passedOver = !negated && !picks(o)
	}
	under := false // the heading of an option that was passed over
	for _, p := range m.answers.pieces {
		if p.form == heading && !introduces(p.text) {
			under = p.passedOver
		}
		p.passedOver = p.passedOver || under || p.lead >= 0 && m.answers.pieces[p.lead].passedOver
	}
}

// bring makes the answer need the last few of some options. Two lists can share a label: then each keeps its lead-in.
func (m *message) bring(options []option) {
	options = options[max(0, len(options)-mostOptions):]
	answer, offer := m.pieces[0], m.answers.pieces
	for _, o := range options {
		if !slices.ContainsFunc(options, func(other option) bool { return other.piece != o.piece && slices.Equal(other.labels, o.labels) }) {
			o.needs = nil
		}
		answer.needs = append(answer.needs, o.piece)
		if next := o.index + 1; next < len(offer) && offer[next].lead == o.index && text.Units(o.text) < 60 && len(options) < 3 {
			answer.needs = append(answer.needs, offer[next])
		}
	}
	m.chooses = true
}

// findQuestion ties a short prompt that named no option to the question that it answers.
func (p *piece) findQuestion() {
	length := text.Units(p.text)
	if p.answers == nil || p.chooses || len(p.pieces) > 1 || length > shortAnswer || !p.has(assent|objection) && (length > 2*bareAnswer || asks(p)) {
		return
	}
	p.needs = p.question()
	if !slices.ContainsFunc(p.answers.pieces, func(q *piece) bool { return asks(q) && q.has(whichOne) }) {
		return
	}
	options, own := p.answers.options(), terms(p.text)
	meant := slices.DeleteFunc(slices.Clone(options), func(o option) bool {
		return !slices.ContainsFunc(terms(o.text), func(term uint32) bool { return slices.Contains(own, term) })
	})
	if len(meant) == 1 && !p.has(negation) { // "the postgres one"
		options = meant
	}
	if len(options) <= mostOptions {
		p.bring(options)
	}
}

// question is what the reply before m asked or proposed.
func (m *message) question() []*piece {
	offer, recent := m.answers.cutUp(), m.age < recentTurns
	for i := len(offer) - 1; i >= max(0, len(offer)-4); i-- {
		p, agrees := offer[i], m.pieces[0].has(assent)
		lastWords := i == len(offer)-1 && m.bare && recent && !slices.ContainsFunc(offer, asks)
		vague := len(terms(p.text)) <= telling // "Shall I go ahead?" says nothing alone
		switch {
		case !asks(p) && !lastWords && (!p.has(proposal) || !recent && !m.pieces[0].has(assent|objection)):
			continue
		case vague && i > 0 && offer[i-1].form != code && (recent || offer[i-1].has(narration|intention|proposal|recommendation)):
			return []*piece{p, offer[i-1]}
		case recent:
			return []*piece{p}
		case !vague && (!agrees || !strings.Contains(p.text, ", or ")): // what led up to an old one is history
			p.needs = nil
			return []*piece{p}
		}
		break
	}
	return nil
}

func asks(p *piece) bool { return isQuestion(p.text) }

// isBare reports assent and nothing more.
func isBare(prompt string) bool {
	if len(prompt) > 3*bareAnswer {
		return false
	}
	for rest := strings.ReplaceAll(text.DedupKey(prompt), "，", ""); rest != ""; {
		longest := ""
		for _, word := range bareWords {
			if len(word) > len(longest) && strings.HasPrefix(rest, word) {
				longest = word
			}
		}
		if rest = rest[len(longest):]; longest == "" {
			return false
		}
	}
	return true
}
