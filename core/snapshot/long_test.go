package snapshot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"holdfast/core/claude/fake"
	"holdfast/core/conversation"
	"holdfast/core/text"
)

// word makes up a word for a number, so that sentences have little in common.
func word(n int) string {
	syllables := []string{"ba", "ko", "mi", "ru", "te", "zo", "la", "fi", "nu", "pe"}
	return syllables[n%10] + syllables[n/10%10] + syllables[n/100%10] + syllables[n/1000%10]
}

// rules is a session in which every turn says something that must be kept.
func rules(turns int) func(*fake.Session) {
	return func(s *fake.Session) {
		for n := range turns {
			s.User(fmt.Sprintf("Never let %s write to %s, and always keep %s behind %s.", word(n), word(n+2000), word(n+4000), word(n+6000)))
			s.Say("Understood.")
		}
	}
}

func threeParts(in *Input) { in.PartSizes = []int{9000, 10_000, 10_000} }

func TestEachPartStandsAloneAndTheyKeepTheOrder(t *testing.T) {
	in := input(t, rules(300))
	threeParts(&in)
	snap := Build(in)
	if len(snap.Parts) != 3 || snap.Units < in.Budget-200 || snap.Units > in.Budget {
		t.Fatalf("%d parts of %d units", len(snap.Parts), snap.Units)
	}
	for i, part := range snap.Parts {
		header := fmt.Sprintf("# From before the compaction, part %d of 3\n%s\n", i+1, compactionHeader.Note)
		if !strings.HasPrefix(part, header) || text.Units(part) > in.PartSizes[i] {
			t.Fatalf("part %d has %d units and starts %.120q", i+1, text.Units(part), part)
		}
	}
	rest, found := snap.Text, false
	for _, item := range snap.Items {
		if _, rest, found = strings.Cut(rest, item.String()); !found {
			t.Fatalf("L%d is missing or out of order", item.Line)
		}
	}
}

func TestAReplyLongerThanAPartIsStillWhole(t *testing.T) {
	var lines []string
	for n := range 300 {
		lines = append(lines, fmt.Sprintf("The table %s is moved, and %s follows it.", word(n), word(n+3000)))
	}
	in := input(t, talk("move the tables", strings.Join(lines, "\n")))
	threeParts(&in)
	snap := Build(in)
	for _, line := range lines {
		if !strings.Contains(snap.Text, line) {
			t.Fatalf("%q is missing", line)
		}
	}
	if left := snap.LeftOutItems(); len(snap.Parts) != 2 || len(left) > 0 || strings.Contains(snap.Text, " …\n") {
		t.Errorf("%d parts, and left out are %v", len(snap.Parts), left)
	}
}

func TestAtEveryBudgetAnOrderHasItsOutcomeAndEachCutIsListed(t *testing.T) {
	in := input(t, func(s *fake.Session) {
		for n := range 30 {
			s.User(fmt.Sprintf("release %s and never forget %s", word(n), word(n+1000)))
			s.Say("Let me build it:")
			s.Run("make release", "")
			s.Say(fmt.Sprintf("Great! Released %s as v1.%d. The notes name %s too.", word(n), n, word(n+5000)))
		}
	})
	for in.Budget = 700; in.Budget < 6000; in.Budget += 131 {
		snap := Build(in)
		left := snap.LeftOutItems()
		for n := range 30 {
			if strings.Contains(snap.Text, "release "+word(n)) && !strings.Contains(snap.Text, "Released "+word(n)) {
				t.Fatalf("order %d has no outcome in\n%s", n, snap.Text)
			}
		}
		for _, e := range in.Conversation.Events {
			isListed := slices.ContainsFunc(left, func(item Item) bool { return item.Line == e.Line })
			if e.IsMessage() && isListed == strings.Contains(snap.Text, fmt.Sprintf("L%d %s: %s\n", e.Line, e.Label(), e.Text)) {
				t.Fatalf("at %d, L%d is listed as left out: %v\n%s", in.Budget, e.Line, isListed, snap.Text)
			}
		}
		firstOther := slices.IndexFunc(left, func(item Item) bool { return !item.ByUser() })
		if slices.ContainsFunc(left[firstOther:], Item.ByUser) {
			t.Fatalf("at %d, the user's words are not listed first", in.Budget)
		}
	}
}

func TestASmallSnapshotIsOnePart(t *testing.T) {
	in := input(t, rules(8))
	threeParts(&in)
	if snap := Build(in); len(snap.Parts) != 1 || snap.Units > 1500 {
		t.Errorf("%d parts of %d units:\n%s", len(snap.Parts), snap.Units, snap.Text)
	}
}

func TestJapaneseCostsNoMoreTokens(t *testing.T) {
	in := input(t, func(s *fake.Session) {
		for n := range 600 {
			kanji := func(offset int) string {
				return string([]rune{rune(0x5000 + n*7 + offset), rune(0x7000 + n*5 + offset)})
			}
			s.User(kanji(0) + kanji(1) + "は必ず" + kanji(2) + kanji(3) + "に保存して、" + kanji(4) + "には絶対に触らないでください。")
			s.Say("承知しました。")
		}
	})
	threeParts(&in)
	if tokens := text.Tokens(Build(in).Text); tokens > maxTokens || tokens < maxTokens*8/10 {
		t.Errorf("the snapshot has %d tokens", tokens)
	}
}

func TestAnyPinsFitTheParts(t *testing.T) {
	base := input(t, rules(150))
	threeParts(&base)
	rapid.Check(t, func(rt *rapid.T) {
		in := base
		in.Budget = rapid.IntRange(600, 19_000).Draw(rt, "budget")
		for i, length := range rapid.SliceOfN(rapid.IntRange(1, 2500), 0, 5).Draw(rt, "pins") {
			in.Marks.Notes = append(in.Marks.Notes, conversation.Mark{Text: conversation.Mask(fmt.Sprint(i, strings.Repeat(" word", length)))})
		}
		snap := Build(in)
		for i, part := range snap.Parts {
			if text.Units(part) > in.PartSizes[i] || snap.Units > in.Budget {
				rt.Fatalf("part %d has %d of %d units", i+1, text.Units(part), snap.Units)
			}
		}
		if again := Refit(snap.Items, "", in.Budget, []int{2000}); again.Units > 2000 {
			rt.Fatalf("refitted to %d units", again.Units)
		}
	})
}

func TestRefitLeavesOutTheLowestRanked(t *testing.T) {
	snap := Build(input(t, rules(100)))
	small := Refit(snap.Items, "", 1000, []int{1000}).Text
	for _, want := range []string{"Never let " + word(0), "Never let " + word(99), "No room for"} {
		if !strings.Contains(small, want) {
			t.Errorf("%q is not in\n%s", want, small)
		}
	}
}

func TestLeftOutItems(t *testing.T) {
	in := input(t, func(s *fake.Session) {
		rules(40)(s)
		s.Say("Let me open the file.")
		s.Run("ls", "")
		routine(s, 3)
	})
	in.Budget = 2000
	drop(&in, 3, 5, false)
	snap := Build(in)
	left := snap.LeftOutItems()
	if !left[0].ByUser() || !strings.Contains(left[0].Reason, "no room") {
		t.Errorf("the nearest miss is %v, because %s", left[0], left[0].Reason)
	}
	lines := map[int]string{}
	for _, item := range left {
		lines[item.Line] = item.Reason
		if item.Reason == "" || strings.Contains(snap.Text, item.String()) {
			t.Errorf("%v has no reason, or is carried", item)
		}
	}
	for _, e := range in.Conversation.Everything {
		if carried, _ := snap.Why(e); e.IsMessage() && !carried && lines[e.Line] == "" {
			t.Errorf("L%d is neither carried nor listed", e.Line)
		}
	}
	if lines[3] != "dropped" || lines[5] != "dropped" || !strings.Contains(lines[81], "announces a step") {
		t.Errorf("the reasons are %q, %q and %q", lines[3], lines[5], lines[81])
	}
}

func TestItReadsAsAConversation(t *testing.T) {
	const pastedRules = "Never reorder the ledger rows\nAlways keep amounts in cents"
	check(t, map[string]story{
		"rules in a fence": {tell: crowded(talk("Follow these:\n```\n" + pastedRules + "\n```")), has: strings.Split(pastedRules, "\n")},
		"a question has its answer": {
			tell: talk("why must the export never run twice?", "Good question. A second run books every row again, since rows have no key."),
			has:  []string{"books every row again"},
		},
		"a reaction has its subject": {
			tell: talk("speed it up", "I added a cache in front of the ledger table.", "no, remove this again"),
			has:  []string{"cache in front of the ledger", "remove this again"},
		},
		"numbers have their items": {
			tell: crowded(talk("review it", "Findings:\n\n**1. Slow start** - it loads all rows\n**2. Lost cents** - it rounds down\n**3. No retry** - one failure ends it", "let's go with #2 and #3, never mind the rest")),
			has:  []string{"\n  2. Lost cents", "\n  3. No retry"},
		},
		"a row has its header": {
			tell: talk("compare", "| Queue | Limit |\n|---|---|\n| NATS | messages must never exceed 1 MB, so exports are split |"),
			has:  []string{"| Queue | Limit |\n  | NATS | messages must"},
		},
		"a prompt sent again is there once": {
			tell: func(s *fake.Session) {
				s.User("never write the export to the shared drive")
				s.User("never write the export to the shared drive or to the wiki")
				routine(s, 300)
			},
			has: []string{"or to the wiki"}, lacks: []string{"L1 user"},
		},
		"a wrapped sentence is whole": {
			tell: talk("why", "The cause is that the export opens the ledger before the lock\nis taken, so two runs can interleave their rows."),
			has:  []string{"before the lock is taken, so two runs"},
		},
		"a wrapped sentence full of paths is whole": {
			tell: talk("Never stage tmp/a_1/*, tmp/b_2/*, out/v2_0/*, gen/x=1/*, which belong to the\nother team.", "Fine."),
			has:  []string{"belong to the other team."},
		},
		"a second option comes with the first": {
			tell: crowded(talk("look at the retries",
				"Should I rework them to:\n- back off\n- give up after five\n\nOr do you think the endless loop in the exporter is acceptable here?",
				"go for it, but never retry a write")),
			has: []string{"Should I rework them to:", "go for it"},
		},
		"options in a table": {
			tell: crowded(talk("when?", "| Option | Effect |\n|---|---|\n| **A. At night** | no load |\n| **B. At once** | fresh data |\n\nI recommend option A because it must never slow the shop. Which do you prefer?", "I think B")),
			has:  []string{"| B. At once | fresh data |", "user: I think B"}, lacks: []string{"| A. At night"},
		},
		"a cut list says how much is missing": {
			tell: crowded(talk("sync it", "Three ways:\n\n1. Poll the table\n2. Read the feed\n3. Call a hook\n\nWhich one?", "1")),
			has:  []string{"1. Poll the table … [2 more]"},
		},
		"a request comes with its retraction": {
			tell: crowded(talk("Always round the ledger totals up, and never down.", "Done.", "hm, undo that")),
			has:  []string{"round the ledger totals up", "undo that"},
		},
		"a prompt with no reply": {tell: talk("go", "Done.", "now the totals"), has: []string{"L3 had no reply yet."}},
	})
}

// However little room there is, an option is never quoted without the one that was chosen, and each cut is marked.
func TestAChoiceIsNeverInverted(t *testing.T) {
	const offer = "There are three options:\n\n1. Split the export by month\n2. Stream the rows\n" +
		"3. **Keep it as it is**, because the root cause is the disk and must never be hidden\n\nWhich would you prefer?"
	for _, answer := range []string{"1", "I'd prefer that we split it by month", "hm, I would rather not decide today, but " + strings.Repeat("we can talk about it later and ", 4) + "see"} {
		base := input(t, func(s *fake.Session) { talk("it is slow", offer, answer)(s); rules(12)(s) })
		for base.Budget = 600; base.Budget < 2500; base.Budget += 50 {
			got := Build(base).Text
			if strings.Contains(got, "Keep it as it is") && !strings.Contains(got, "Split the export") {
				t.Fatalf("after %q, at %d:\n%s", answer, base.Budget, got)
			}
			if strings.Contains(got, "Split the export") && !strings.Contains(got, "Stream the rows") && !strings.Contains(got, "by month …") {
				t.Fatalf("a cut is not marked in\n%s", got)
			}
		}
	}
}

func TestTheTextForCompactLeadsOnlyItsOwnCompaction(t *testing.T) {
	const said = "keep the migration order"
	for name, c := range map[string]struct {
		after func(*fake.Session)
		leads bool
	}{
		"before the boundary is written": {func(*fake.Session) {}, true},
		"with a reply flushed late":      {func(s *fake.Session) { s.Say("Done.") }, true},
		"with its own boundary":          {func(s *fake.Session) { s.Compact("manual", "x") }, true},
		"after more work":                {func(s *fake.Session) { s.Compact("manual", "x"); routine(s, 1) }, false},
	} {
		in := input(t, func(s *fake.Session) { s.User("port it"); c.after(s) })
		in.Instruction = conversation.Mark{Line: 1, Text: conversation.Mask(said)}
		if leads := Build(in).Items[0].Text == said; leads != c.leads {
			t.Errorf("%s, the text leads: %v", name, leads)
		}
	}
}
