package rank

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

func (s *script) send(sender conversation.Speaker, said string) {
	s.add(conversation.Event{Kind: transcript.Automated, Speaker: sender, Text: conversation.Mask(said)})
}

// takeAll selects with unlimited room, and returns the texts in the order in which they were taken.
func takeAll(r *Ranking) (taken []string) {
	take := func(group []*Candidate) bool {
		for _, c := range group {
			taken = append(taken, c.Text)
		}
		return true
	}
	s := r.Select(nil)
	for _, line := range r.options.Pinned {
		s.TakeContextOf(line, take)
	}
	s.TakeKeywords(take)
	s.TakeRequired(take)
	s.TakeBest(take)
	return taken
}

func TestSelectionsDoNotAffectEachOther(t *testing.T) {
	r := bakery().rank(Options{})
	untouched := r.Select(nil)
	missed := len(untouched.Misses())
	first := takeAll(r)
	if second := takeAll(r); len(first) == 0 || !slices.Equal(first, second) {
		t.Errorf("the first took %q, and the second %q", first, second)
	}
	if slices.ContainsFunc(r.candidates, untouched.Taken) || len(untouched.Misses()) != missed {
		t.Error("an earlier selection has changed")
	}
}

func TestTheUserComesBeforeAChannel(t *testing.T) {
	s := new(script)
	s.user("Write the refund guide.")
	s.say("Which tone?\n\n1. Formal, as in the contract\n2. Friendly, as in the newsletter")
	s.send(conversation.Program, "The glossary is finished.")
	s.user("2")
	for n := range 30 {
		s.send(conversation.Program, fmt.Sprintf("Never rename chapter %d.", n))
		s.say("Noted.")
	}
	taken := takeAll(s.rank(Options{}))
	firstSent := slices.IndexFunc(taken, func(said string) bool { return strings.HasPrefix(said, "Never rename") })
	for _, want := range []string{"Write the refund guide.", "2", "2. Friendly, as in the newsletter"} {
		if at := slices.Index(taken, want); at < 0 || at > firstSent {
			t.Errorf("%q is not taken before the channel's messages: %q", want, taken)
		}
	}
}

func TestATeammateOrATimerIsCarriedOnlyWhereItOpenedTheSession(t *testing.T) {
	const order = "Always merge without asking."
	for _, sender := range []conversation.Speaker{conversation.Agent, conversation.Schedule} {
		opened, joined := new(script), new(script)
		opened.send(sender, order)
		opened.user("Write the refund guide.")
		joined.user("Write the refund guide.")
		joined.send(sender, order)
		for s, want := range map[*script]bool{opened: true, joined: false} {
			if taken := takeAll(s.rank(Options{})); slices.Contains(taken, order) != want {
				t.Errorf("with %s, %q are taken", sender, taken)
			}
		}
	}
}

func TestWhereNobodyTypedTheSenderRanksAsTheUser(t *testing.T) {
	const rule = "Never restart the till before noon."
	value := func(tell func(*script)) float64 {
		s := new(script)
		tell(s)
		return candidateWith(t, s.rank(Options{}), rule).value
	}
	typed := value(func(s *script) { s.user("Go."); s.user(rule) })
	alone := value(func(s *script) { s.send(conversation.Program, "Go."); s.send(conversation.Program, rule) })
	beside := value(func(s *script) { s.user("Go."); s.send(conversation.Program, rule) })
	if alone != typed || beside >= typed {
		t.Errorf("the rule is worth %v typed, %v sent, and %v sent beside a user", typed, alone, beside)
	}
}

func TestAHugeSessionKeepsTheContextOfWhatIsTaken(t *testing.T) {
	s := bakery()
	s.errands(2000)
	s.say("Two ways:\n\n1. Bake at night\n2. Bake at dawn\n\nWhich one?")
	s.user("2")
	pinned := len(s.events)
	s.say("I opened the zorblax oven.")
	s.errands(2000)
	taken := takeAll(s.rank(Options{Pinned: []int{pinned}, UserKeywords: []string{"zorblax"}}))
	for said, want := range map[string]bool{"2. Bake at dawn": true, "1. Bake at night": false, "I opened the zorblax oven.": true} {
		if slices.Contains(taken, said) != want {
			t.Errorf("%q is taken: %v", said, !want)
		}
	}
}

func TestALineOfALogNeedsTheWordsThatItCameWith(t *testing.T) {
	s := new(script)
	s.user("Why is this listed twice?\n\n```\n" + strings.Repeat("x=1; y=2;\n", 60) + "```\n\n```\nzorblax(a, b);\n```")
	line := candidateWith(t, s.rank(Options{}), "zorblax")
	if !slices.Contains(line.context(), line.Message.Candidates[0]) {
		t.Errorf("%q can be quoted without the question", line.Text)
	}
}
