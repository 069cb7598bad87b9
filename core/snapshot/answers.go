package snapshot

import (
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
	optionLabel = text.Pattern(`^(?:(?i:option|approach|plan|choice|案|方案|選択肢|选项|方法|パターン) ?#?([A-Ha-h]|\d\d?)\b|[(#]?([A-Ha-h]|\d\d?)(?:[.):、案]| [-–—|(]))`)
	// namedOption finds a label that an answer names outright, or that it opens with.
	namedOption = text.Pattern(`(?i:option|approach|plan|number|go with|do|案|方案|選択肢|选项?|用|#) ?\(?([A-Ha-h]|\d\d?)(?:$|[^\w.]|\.(?:$| ))|` +
		`^\W*([A-H]|[b-h]|\d\d?)(?:$|[^\w.']|\.(?:$| ))|^\W*(a)(?:$|[^\w ])|(?:and|&|と|和|、) ?([A-H]|\d\d?)(?:$|[^\w.])`)
	ordinals = map[string]string{
		"first one": "1", "first option": "1", "the former": "1", "前者": "1", "第一": "1", "最初の": "1",
		"second one": "2", "second option": "2", "the latter": "2", "後者": "2", "后者": "2", "第二": "2",
		"third one": "3", "third option": "3", "第三": "3",
	}
)

// resolve ties a short prompt to the option that it chose, or else to the question that it answers.
func (m *message) resolve() {
	if m.answers == nil || len(m.cutUp()) == 0 {
		return
	}
	first := m.pieces[0]
	length := text.Units(first.text)
	if labels := namedLabels(text.Head(first.text, 160)); labels != nil {
		m.choose(first, labels)
	}
	m.bare = len(m.pieces) == 1 && length <= bareAnswer && first.has(assent)
	if m.chooses || len(m.pieces) > 1 || length > shortAnswer || isQuestion(first.text) && !first.has(assent) ||
		length > 2*bareAnswer && !first.has(assent|objection) {
		return
	}
	offer := m.answers.cutUp()
	for i := len(offer) - 1; i >= max(0, len(offer)-4); i-- {
		if p := offer[i]; isQuestion(p.text) || p.has(proposal) || i == len(offer)-1 && m.bare && !slices.ContainsFunc(offer, asks) {
			first.needs = []*piece{p}
			if text.Units(p.text) < 45 && i > 0 && offer[i-1].form != code { // "Shall I go ahead?" says nothing alone
				first.needs = append(first.needs, offer[i-1])
			}
			return
		}
	}
}

func asks(p *piece) bool { return isQuestion(p.text) }

func namedLabels(answer string) (labels []string) {
	answer = width.Fold.String(answer)
	for _, match := range namedOption().FindAllStringSubmatch(answer, 4) {
		labels = append(labels, strings.ToLower(strings.Join(match[1:], "")))
	}
	for words, label := range ordinals {
		if strings.Contains(answer, words) {
			labels = append(labels, label, string(rune('a'+label[0]-'1')))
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
		} else if match != nil && p.opening {
			numbered = append(numbered, option{p, strings.ToLower(match[2])})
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
	for _, p := range offer {
		p.passedOver = p.passedOver || p.lead >= 0 && offer[p.lead].passedOver
	}
}
