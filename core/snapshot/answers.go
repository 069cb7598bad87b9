package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"holdfast/core/text"
)

const (
	shortAnswer = 100 // units up to which a prompt may need its question
	bareAnswer  = 16
)

var (
	// optionLabel finds the label at the start of "2. …", "Option B: …" or "案A …".
	optionLabel = text.Pattern(`^(?:(?:\d\d?[.、] ?)?(?i:option|approach|plan|choice|task|issue|案|方案|選択肢|选项|方法|パターン) ?#?([A-Ha-h]|\d\d?)\b|[(#]?([A-Ha-h]|\d\d?)(?:[.):、案]| [-–—|(]))`)
	// namedOption finds a label that an answer names outright, or that it opens with.
	namedOption = text.Pattern(`(?i:option|approach|plan|number|go with|do|案|方案|選択肢|选项?|用|#) ?\(?([A-Ha-h]|\d\d?)(?:$|[^\w.]|\.(?:$| ))|` +
		`^\W*([A-H]|[b-h]|\d\d?)(?:$|[^\w.']|\.(?:$| ))|^\W*(a)(?:$|[^\w ])|(?:and|&|と|和|、) ?([A-H]|\d\d?)(?:$|[^\w.])`)
)

// resolve ties a short prompt to the option that it chose, or else to the question that it answers.
func (m *message) resolve() {
	if m.answers == nil || len(m.cutUp()) == 0 {
		return
	}
	first := m.pieces[0]
	length := text.Units(first.text)
	if labels := namedLabels(text.Head(first.text, 160)); len(labels) > 0 {
		m.choose(first, labels)
	}
	m.bare = len(m.pieces) == 1 && length <= bareAnswer && first.has(assent)
	if m.chooses || len(m.pieces) > 1 || length > shortAnswer {
		return
	}
	if first.has(assent) && !first.has(objection) {
		m.choose(first, recommended(m.answers.cutUp()))
	}
	if !m.chooses && (first.has(assent|objection) || length <= 2*bareAnswer && !asks(first)) {
		first.needs = m.question()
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

func namedLabels(answer string) (labels []string) {
	answer = width.Fold.String(answer)
	for _, match := range namedOption().FindAllStringSubmatch(answer, 4) {
		labels = append(labels, strings.ToLower(strings.Join(match[1:], "")))
	}
	if len(answer) < shortAnswer/2 { // "let's tackle 2 and 3"
		labels = append(labels, slices.DeleteFunc(strings.FieldsFunc(answer, func(r rune) bool { return r == ' ' || r == ',' }), func(word string) bool { return len(word) > 1 || word[0]-'1' > 8 })...)
	}
	for i, words := range ordinals {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(answer, word) }) {
			labels = append(labels, string(rune('1'+i)), string(rune('a'+i)))
		}
	}
	return labels
}

// choose takes the last option with each label: one called an option outranks a numbered step.
func (m *message) choose(answer *piece, labels []string) {
	type option struct {
		*piece
		label string
	}
	var named, numbered []option
	offer := m.answers.cutUp()
	for _, p := range offer {
		match := optionLabel().FindStringSubmatch(width.Fold.String(text.Head(p.text, 40)))
		if match != nil && match[1] != "" {
			named = append(named, option{p, strings.ToLower(match[1])})
		}
		if mark := listMark(p.text); match != nil && p.opening && (match[2] != "" || mark > 0) {
			numbered = append(numbered, option{p, cmp.Or(strings.ToLower(match[2]), strings.TrimRight(p.text[:mark], ".)、 "))})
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
