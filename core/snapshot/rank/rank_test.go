package rank

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// A script is a transcript in the making.
type script struct{ events conversation.Events }

func (s *script) add(e conversation.Event) {
	e.Line = len(s.events) + 1
	s.events = append(s.events, &e)
}

func (s *script) rank(options Options) *Ranking { return New(s.events, options) }

func (s *script) user(said string) {
	s.add(conversation.Event{Kind: transcript.Prompt, Speaker: conversation.User, Text: conversation.Mask(said)})
}

func (s *script) say(said string) {
	s.add(conversation.Event{Kind: transcript.Reply, Speaker: conversation.Claude, Text: conversation.Mask(said)})
}

func (s *script) edit(path string) {
	s.add(conversation.Event{
		Kind:   transcript.ToolCall,
		Call:   &conversation.Call{Action: transcript.EditFile, Target: conversation.Mask(path)},
		Result: &conversation.Result{Ending: transcript.Ending{Status: transcript.Succeeded}},
	})
}

// errands adds turns that leave nothing worth keeping.
func (s *script) errands(count int) {
	asks := []string{"tidy the imports of", "have a look at", "now format", "rerun the checks for", "show me"}
	for n := range count {
		s.user(fmt.Sprintf("%s widget %d", asks[n%len(asks)], n))
		s.say(fmt.Sprintf("Let me open widget %d.", n))
		s.edit("widgets.go")
		s.say(fmt.Sprintf("Widget %d is tidied, and the checks pass.", n))
	}
}

// bakery is a session about an ordering system, with the kinds of text that real sessions have.
func bakery() *script {
	s := new(script)
	s.user("Build an order page for the bakery. Customers pick a collection slot and pay at the counter.")
	s.say("Let me look at the project first.")
	s.edit("orders/page.go")
	s.say("The order page is in place.\n\n- Added `page.go`\n- Updated the imports\n- Fixed a typo on line 40")
	s.errands(4)
	s.user("No, don't store card numbers at all. We must keep payment out of this service.")
	s.say("You're right. I removed the card field, so the service now holds no payment data.")
	s.user("what does the -race flag do?")
	s.say("It turns on the detector for data races. If two goroutines share a variable, it prints a report.")
	s.user("slots are still doubled on Sundays")
	s.say("Let me check the calendar code.")
	s.edit("orders/slots.go")
	s.say("**The cause is the oven timetable, not the calendar**: it lists Sunday twice, so each slot was made twice. " +
		"I also reformatted the function and moved an import.\n\n```go\nfunc slots(day Day) []Slot {\n\treturn nil\n}\n```")
	s.user("run it again")
	s.say("Running it now.")
	s.user("パンの在庫は必ず朝の数を使って。夜の数は使わないで。")
	s.say("承知しました。")
	s.user("ビルドして")
	s.errands(10)
	s.user("finish the receipt mail")
	s.say("Now the template:")
	s.edit("mail/receipt.go")
	s.say("The receipt mail is sent after each order, and it is pushed to the branch `receipts`. Nice and simple.\n\n" +
		"Still to do: the allergen list is not in the mail yet, because the supplier's feed lacks it.")
	return s
}

// bakeryPairs says which text must rank above which.
var bakeryPairs = []struct{ name, better, worse string }{
	{"the aim over an errand", "Build an order page", "have a look at widget 1"},
	{"a rule over a passing question", "don't store card numbers", "what does the -race flag"},
	{"a rule over an errand", "must keep payment out", "run it again"},
	{"a Japanese rule over a Japanese errand", "必ず朝の数", "ビルドして"},
	{"a cause over the detail beside it", "The cause is the oven", "I also reformatted"},
	{"a cause over a block of code", "The cause is the oven", "func slots"},
	{"a cause over narration", "The cause is the oven", "Let me check the calendar"},
	{"a cause over the answer to a passing question", "The cause is the oven", "If two goroutines"},
	{"an open point over an old receipt", "allergen list", "Widget 2 is tidied"},
	{"the last report over an old one", "receipt mail is sent", "The order page is in place"},
	{"the last report over its filler", "receipt mail is sent", "Nice and simple"},
	{"a decision over a list of small edits", "holds no payment data", "Fixed a typo"},
}

func candidateWith(t *testing.T, r *Ranking, words string) *Candidate {
	t.Helper()
	at := slices.IndexFunc(r.candidates, func(c *Candidate) bool { return strings.Contains(c.Text, words) })
	if at < 0 {
		t.Fatalf("no candidate holds %q", words)
	}
	return r.candidates[at]
}

// misranked names the pairs in which the better text is not worth clearly more for its length.
func misranked(t *testing.T, weights Weights) []string {
	const clearly = 1.5
	r := bakery().rank(Options{Weights: weights})
	density := func(words string) float64 {
		c := candidateWith(t, r, words)
		return c.value / float64(c.length+itemOverhead)
	}
	var wrong []string
	for _, pair := range bakeryPairs {
		if density(pair.better) <= max(0, clearly*density(pair.worse)) {
			wrong = append(wrong, pair.name)
		}
	}
	return wrong
}

func TestWhatMattersRanksHigher(t *testing.T) {
	if wrong := misranked(t, Fitted()); wrong != nil {
		t.Errorf("these are ranked the wrong way: %q", wrong)
	}
}

// The pairs above are worth having only if they notice weights that are broken.
func TestBrokenWeightsAreNoticed(t *testing.T) {
	for name, damage := range map[string]func(feature int, row *Row){
		"all are zero": func(_ int, row *Row) { *row = Row{} },
		"all are negated": func(_ int, row *Row) {
			for model := range row {
				row[model] *= -1
			}
		},
		"those of messages are zero": func(feature int, row *Row) {
			if feature > 0 && feature < len(messageFeatures) {
				*row = Row{}
			}
		},
		"those of sentences are zero": func(feature int, row *Row) {
			if feature >= len(messageFeatures) {
				*row = Row{}
			}
		},
	} {
		broken := slices.Clone(Fitted())
		for i := range broken {
			damage(i, &broken[i])
		}
		if misranked(t, broken) == nil {
			t.Errorf("no pair fails when %s", name)
		}
	}
}

func TestAFeatureThatIsNotFittedYetWeighsNothing(t *testing.T) {
	weights, err := ParseWeights("bias" + strings.Repeat(" 1", int(ModelCount)))
	if err != nil || len(weights) != len(FeatureNames()) {
		t.Fatalf("%d rows for %d features (%v)", len(weights), len(FeatureNames()), err)
	}
	for _, c := range bakery().rank(Options{Weights: weights}).candidates {
		if c.sums[UserFact] != 1 {
			t.Fatalf("%q has the sums %v, and only the bias has a weight", c.Text, c.sums)
		}
	}
}

func TestParseWeightsNamesWhatIsWrong(t *testing.T) {
	zeros := strings.Repeat(" 0", int(ModelCount))
	for table, want := range map[string]string{
		"colour" + zeros:     "no feature named colour",
		"bias 1 2":           "bias has 2 weights",
		"bias x" + zeros[2:]: "invalid syntax",
	} {
		if _, err := ParseWeights(table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", table, err, want)
		}
	}
}

func TestAKeywordRaisesItsSentence(t *testing.T) {
	value := func(keywords ...string) float64 {
		return candidateWith(t, bakery().rank(Options{Keywords: keywords}), "allergen").value
	}
	if value("ALLERGEN") <= value() || value("croissant") != value() {
		t.Errorf("the values are %v without, %v with, and %v with another keyword", value(), value("ALLERGEN"), value("croissant"))
	}
}

func TestAHugeSessionIsRankedFromItsStart(t *testing.T) {
	s := bakery()
	s.errands(4000)
	r := s.rank(Options{})
	if !slices.ContainsFunc(r.Messages, func(m *Message) bool { return !m.isRanked }) {
		t.Fatal("the session is not large enough to need a shortlist")
	}
	selection := r.Select(nil)
	room := 4000
	selection.TakeBest(func(group []*Candidate) bool {
		for _, c := range group {
			room -= c.length
		}
		return room > 0
	})
	for _, words := range []string{"Build an order page", "don't store card numbers", "必ず朝の数", "The cause is the oven"} {
		if !selection.Taken(candidateWith(t, r, words)) {
			t.Errorf("%q is not taken", words)
		}
	}
}

func TestReasonsFitTheText(t *testing.T) {
	r := bakery().rank(Options{})
	selection := r.Select(nil)
	if reason := selection.Reason(candidateWith(t, r, "must keep payment out")); !strings.Contains(reason, "a rule") {
		t.Errorf("a rule is carried for the reason %q", reason)
	}
	against := selection.strongest(candidateWith(t, r, "what does the -race"), -1)
	if !strings.Contains(strings.Join(against, ";"), "question") {
		t.Errorf("the reasons against a question are %q", against)
	}
	step := candidateWith(t, r, "Let me check the calendar")
	if reason := selection.WhyNot(step.Message.Event.Line); !strings.Contains(reason, "announces a step") {
		t.Errorf("narration is left out for the reason %q", reason)
	}
}

func TestCues(t *testing.T) {
	for said, want := range map[string]bool{
		"Never push on Fridays": true, "don’t touch it": true, "本番には触らないで": true, "不要改数据库": true,
		"I never saw that": false, "nevertheless it works": false, "never mind": false, "要不要提交": false,
	} {
		if got := cuesIn(said)&firmRule != 0; got != want {
			t.Errorf("%q counts as a rule: %v", said, got)
		}
	}
}

func TestARuleFullOfPathsIsNotTakenForALog(t *testing.T) {
	for said, wantRaw := range map[string]bool{
		"Never stage tmp/a_1/*, tmp/b_2/*, out/v2_0/* or gen/x=1/*": false,
		"Don't set A=1 B=2 C=3":                       false,
		"open tmp/a_1/b_2/v2_0: x=1 y=2: cannot stat": true,
	} {
		s := new(script)
		s.user(said)
		if got := s.rank(Options{}).candidates[0].isRaw(); got != wantRaw {
			t.Errorf("isRaw(%q) = %v, want %v", said, got, wantRaw)
		}
	}
}

func TestALineThatStartsWithAParticleNeedsTheLineAbove(t *testing.T) {
	for second, wantLead := range map[string]bool{"と書いたのは本番の話です。": true, "本番では必ず止めてください。": false} {
		s := new(script)
		s.user("> 夜間に実行する\n\n" + second)
		if got := s.rank(Options{}).candidates[1].needsLead(); got != wantLead {
			t.Errorf("%q needs the quotation: %v, want %v", second, got, wantLead)
		}
	}
}
