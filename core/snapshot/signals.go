package snapshot

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"holdfast/core/transcript"
)

// A signal is one reason for or against carrying a piece.
type signal struct {
	reason string
	weight float64
	holds  func(p *piece) bool
}

// A piece's score is its speaker's base, less a cost for each doubling of its age, plus the weights of its signals.
const (
	userBase, userAgeing     = 8.0, 0.5
	claudeBase, claudeAgeing = 4.5, 1.5
	floor                    = 1.0 // below this a piece stays out even where there is room
)

var userSignals = []signal{
	{"your first request", 6, func(p *piece) bool { return p.number == 0 }},
	{"one of your latest messages", 5, func(p *piece) bool { return p.age < 3 }},
	{"a rule", 4, func(p *piece) bool { return p.has(firmRule) && !p.pasted }},
	{"said as the session began", 4, func(p *piece) bool { return p.number > 0 && p.number < 6 }},
	{"your reason for a rejection", 2, func(p *piece) bool { return p.event.Via == transcript.Rejection }},
	{"your answer to a question", 2, func(p *piece) bool { return p.event.Via == transcript.Answer || p.chooses }},
	{"a correction or preference", 1.5, func(p *piece) bool { return p.has(objection|preference) && !p.pasted }},
	{"routine", -2, func(p *piece) bool { return p.routine }},
	{"bare assent", -3, func(p *piece) bool { return p.bare && !p.chooses }},
	{"deep in a long message", -3, func(p *piece) bool { return p.inner }},
	{"pasted", -5, func(p *piece) bool { return p.pasted }},
}

var claudeSignals = []signal{
	{"from the last report", 2, func(p *piece) bool { return p.lastReport }},
	{"an open point", 1.5, func(p *piece) bool { return p.has(openPoint|proposal) && p.age < 2 }},
	{"has a keyword", 1.5, func(p *piece) bool { return p.keyword }},
	{"a finding", 1.5, func(p *piece) bool { return p.has(finding) }},
	{"a decision", 1, func(p *piece) bool { return p.has(decision) }},
	{"reports work done", 1, func(p *piece) bool { return p.has(completion) }},
	{"from a turn's closing report", 1.5, func(p *piece) bool { return p.closing }},
	{"names something exact", 0.5, func(p *piece) bool { return strings.ContainsAny(p.text, "`#") }},
	{"narration", -3, func(p *piece) bool { return p.has(narration) && !p.closing && p.age >= 0.5 }},
	{"a guess", -1.5, func(p *piece) bool { return p.has(hedge) }},
	{"an open point that later turns have passed", -2, func(p *piece) bool { return (p.has(openPoint|proposal) || isQuestion(p.text)) && p.age >= 2 }},
	{"you objected", -2, func(p *piece) bool { return p.objected }},
	{"an option you passed over", -6, func(p *piece) bool { return p.passedOver }},
}

func (p *piece) has(c cue) bool { return p.cues&c != 0 }

func (p *piece) signals() []signal {
	if p.byUser() {
		return userSignals
	}
	return claudeSignals
}

func (p *piece) rank() {
	base, ageing := claudeBase, claudeAgeing
	if p.byUser() {
		base, ageing = userBase, userAgeing
	}
	p.score = base - ageing*math.Log2(1+p.age)
	for _, s := range p.signals() {
		if s.holds(p) {
			p.score += s.weight
		}
	}
}

// reason names the first two signals that speak for p.
func (p *piece) reason() string {
	var reasons []string
	for _, s := range p.signals() {
		if s.weight > 0 && len(reasons) < 2 && s.holds(p) {
			reasons = append(reasons, s.reason)
		}
	}
	fallback := "said lately"
	if p.byUser() {
		fallback = "your words"
	}
	return cmp.Or(strings.Join(slices.Compact(reasons), "; "), fallback)
}
