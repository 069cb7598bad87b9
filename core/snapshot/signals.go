package snapshot

import (
	"cmp"
	"math"
	"strings"

	"holdfast/core/text"
	"holdfast/core/transcript"
)

// A ranking scores a piece: its base, less a cost for each doubling of its age and of its length, plus the signals that hold.
type ranking struct {
	base, ageing, length float64
	signals              []signal
	otherwise            string // the reason for a piece that no signal speaks for
}

type signal struct {
	weight float64
	reason string
	holds  func(p *piece) bool
}

const (
	floor       = 1.5 // below this a piece stays out, even where there is room
	recentTurns = 3
	plainLength = 80 // units
)

var userRanking = ranking{base: 7.5, ageing: 0.4, length: 0.25, otherwise: "your words", signals: []signal{
	{+6, "your first request", func(p *piece) bool { return p.number == 0 && !p.pasted }},
	{+3, "one of your latest messages", func(p *piece) bool { return p.age < recentTurns }},
	{+4, "a rule", func(p *piece) bool { return p.has(firmRule) && !p.pasted && !p.inner }},
	{+3, "said as the session began", func(p *piece) bool { return p.number > 0 && p.number < 6 && !p.pasted }},
	{+2, "your reason for a rejection", func(p *piece) bool { return p.event.Via == transcript.Rejection }},
	{+2, "your choice", func(p *piece) bool { return p.chooses || p.event.Via == transcript.Answer }},
	{+1.5, "a correction or preference", func(p *piece) bool { return p.has(objection|preference) && !p.pasted }},
	{-1.5, "an old question", func(p *piece) bool { return p.age >= recentTurns && strings.ContainsAny(p.text, "?？") }},
	{-1, "an errand", func(p *piece) bool { return p.has(errand) && !p.has(firmRule) }},
	{-3, "routine, or bare assent", func(p *piece) bool { return p.routine || p.bare && !p.chooses }},
	{-5, "deep in a long message", func(p *piece) bool { return p.inner }},
	{-5, "pasted", func(p *piece) bool { return p.pasted }},
}}

var claudeRanking = ranking{base: 5, ageing: 1.5, length: 0.25, otherwise: "said lately", signals: []signal{
	{+1.5, "an open point", func(p *piece) bool { return p.has(openPoint|proposal) && (p.age < 2 || p.lastReport) }},
	{+1.5, "has a keyword", func(p *piece) bool { return p.keyword }},
	{+1.5, "a finding", func(p *piece) bool { return p.has(finding) }},
	{+1, "a decision", func(p *piece) bool { return p.has(decision) }},
	{+1, "reports work done", func(p *piece) bool { return p.has(completion) }},
	{+1.5, "from a turn's closing report", func(p *piece) bool { return p.closing }},
	{+0.5, "names something exact", func(p *piece) bool { return strings.ContainsAny(p.text, "`#") }},
	{-2, "a state that has passed", func(p *piece) bool { return p.has(passingState) && p.age >= 1 }},
	{-4, "restated later", func(p *piece) bool { return p.restated }},
	{-1.5, "a guess", func(p *piece) bool { return p.has(hedge) }},
	{-1.5, "from a long message", func(p *piece) bool { return len(p.pieces) > 20 }},
	{-2, "an old open point", func(p *piece) bool { return (p.has(openPoint|proposal) || asks(p)) && p.age >= 2 && !p.lastReport }},
	{-5, "narration", func(p *piece) bool { return p.has(narration|intention) && !p.closing && !p.inProgress }},
}}

func (p *piece) has(c cue) bool { return p.cues&c != 0 }

func (p *piece) ranking() *ranking {
	if p.byUser() {
		return &userRanking
	}
	return &claudeRanking
}

func (p *piece) rank() {
	r := p.ranking()
	p.score = r.base - r.ageing*math.Log2(1+p.age) - r.length*math.Log2(max(0.5, float64(text.Units(p.text))/plainLength))
	for _, s := range r.signals {
		if s.holds(p) {
			p.score += s.weight
		}
	}
}

// reason names the first two signals that speak for p.
func (p *piece) reason() string {
	var reasons []string
	for _, s := range p.ranking().signals {
		if s.weight > 0 && len(reasons) < 2 && s.holds(p) {
			reasons = append(reasons, s.reason)
		}
	}
	return cmp.Or(strings.Join(reasons, "; "), p.ranking().otherwise)
}
