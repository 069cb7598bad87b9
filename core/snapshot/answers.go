package snapshot

import (
	"slices"
	"strings"

	"holdfast/core/text"
)

const (
	shortAnswer = 100 // units up to which a prompt may need its question
	bareAnswer  = 16
)

// resolve ties a prompt to the option that it chose.
func (m *message) resolve() {
	if m.answers == nil || len(m.cutUp()) == 0 {
		return
	}
	first := m.pieces[0]
	m.bare = len(m.pieces) == 1 && first.has(assent) && text.Units(first.text) <= bareAnswer
	if labels := namedLabels(first.text[:min(len(first.text), 160)]); labels != nil {
		m.choose(first, labels)
	}
	if !m.chooses && m.isShort() && first.has(assent) && !first.has(objection) && cuesIn(m.answers.event.Text)&recommendation != 0 {
		m.choose(first, recommended(m.answers.cutUp()))
	}
}

func (m *message) isShort() bool {
	return len(m.pieces) == 1 && text.Units(m.pieces[0].text) <= shortAnswer
}

// findQuestion ties a short prompt that chose no option to the question that it answers.
func (p *piece) findQuestion() {
	if p.answers != nil && !p.chooses && p.isShort() && (p.has(assent|objection) || text.Units(p.text) <= 2*bareAnswer && !asks(p)) {
		p.needs = p.question()
	}
}

// question is what the reply before m asked or proposed.
func (m *message) question() []*piece {
	const telling = 3 // terms
	offer, recent := m.answers.cutUp(), m.age < recentTurns
	for i := len(offer) - 1; i >= max(0, len(offer)-4); i-- {
		p := offer[i]
		lastWords := i == len(offer)-1 && m.bare && recent && !slices.ContainsFunc(offer, asks)
		switch {
		case !asks(p) && !lastWords && (!p.has(proposal) || !recent && !m.pieces[0].has(assent|objection)):
			continue
		case recent && len(terms(p.text)) <= telling && i > 0 && offer[i-1].form != code: // "Shall I go ahead?" says nothing alone
			return []*piece{p, offer[i-1]}
		case recent:
			return []*piece{p}
		case len(terms(p.text)) > telling && !strings.Contains(p.text, ", or "): // what led up to an old one is history
			p.needs = nil
			return []*piece{p}
		}
		break
	}
	return nil
}

// recommended is the label of the option that a reply speaks for, which is what a plain "yes" chooses.
func recommended(offer []*piece) []string {
	for _, p := range slices.Backward(offer) {
		if p.has(recommendation) {
			if labels := namedLabels(p.text); len(labels) > 0 {
				return labels[:1]
			}
		}
	}
	return nil
}

func asks(p *piece) bool { return isQuestion(p.text) }

// choose takes the last option with each label: one called an option outranks a numbered step.
func (m *message) choose(answer *piece, labels []string) {
	type option struct {
		*piece
		label string
	}
	var named, numbered []option
	offer := m.answers.cutUp()
	for _, p := range offer {
		name, number := optionLabels(p.text)
		if name != "" {
			named = append(named, option{p, name})
		}
		if number != "" && p.opening {
			numbered = append(numbered, option{p, number})
		}
	}
	for _, options := range [][]option{named, numbered} {
		found := map[string]bool{}
		for _, o := range slices.Backward(options) {
			if !slices.Contains(labels, o.label) || found[o.label] {
				continue
			}
			found[o.label], m.chooses, o.needs = true, true, nil
			answer.needs = append(answer.needs, o.piece)
			if next := o.index + 1; next < len(offer) && offer[next].lead == o.index && text.Units(o.text) < 60 {
				answer.needs = append(answer.needs, offer[next])
			}
		}
		if m.chooses {
			for _, o := range options {
				o.passedOver = !slices.Contains(labels, o.label)
			}
			break
		}
	}
	under := false // the heading of an option that was passed over
	for _, p := range offer {
		if p.form == heading && !introduces(p.text) {
			under = p.passedOver
		}
		p.passedOver = p.passedOver || under && !slices.Contains(answer.needs, p) || p.lead >= 0 && offer[p.lead].passedOver
	}
}
