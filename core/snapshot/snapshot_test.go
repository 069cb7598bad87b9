package snapshot

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"holdfast/core/claude/fake"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/project/config"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	os.Exit(m.Run())
}

// input is a session under the default settings.
func input(t testing.TB, tell func(s *fake.Session)) Input {
	t.Helper()
	s, path := fake.New("abc", "/src/app"), filepath.Join(t.TempDir(), "abc.jsonl")
	tell(s)
	if err := s.Save(path); err != nil {
		t.Fatal(err)
	}
	read, err := load.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	settings, _ := config.Load("", "")
	keywords, _ := config.InForce(settings.Keywords)
	return Input{Session: s.ID, Conversation: read, Work: func() work.State { return work.Of(read, work.Options{Root: s.Dir}) }, Keywords: keywords, Budget: settings.Budget}
}

// A story is a session, and what its snapshot has and lacks.
type story struct {
	tell       func(s *fake.Session)
	adjust     func(in *Input)
	has, lacks []string
}

func check(t *testing.T, stories map[string]story) {
	for name, story := range stories {
		t.Run(name, func(t *testing.T) {
			in := input(t, story.tell)
			if story.adjust != nil {
				story.adjust(&in)
			}
			snap := Build(in)
			for _, want := range story.has {
				if !strings.Contains(snap.Text, want) {
					t.Errorf("lacks %q", want)
				}
			}
			for _, unwanted := range story.lacks {
				if strings.Contains(snap.Text, unwanted) {
					t.Errorf("holds %q", unwanted)
				}
			}
			if snap.Units > in.Budget {
				t.Errorf("%d units, over the budget", snap.Units)
			}
			if t.Failed() {
				t.Log(snap.Text)
			}
		})
	}
}

// talk is a conversation that the user opens.
func talk(turns ...string) func(*fake.Session) {
	return func(s *fake.Session) {
		for i, said := range turns {
			if i%2 == 0 {
				s.User(said)
			} else {
				s.Say(said)
			}
		}
	}
}

// routine adds turns that differ in their wording, and says "don't" in some.
func routine(s *fake.Session, turns int) {
	openings := []string{"tidy the imports of", "have a look at", "what about", "now format", "rerun the checks for", "I don't like the name of", "show me"}
	for n := range turns {
		s.User(fmt.Sprintf("%d: %s widget %d, then report what you changed there", n, openings[n%len(openings)], n))
		s.Say(fmt.Sprintf("Widget %d is tidied, and two unused imports were removed from it.", n))
		if n%25 == 24 {
			s.Compact("auto", "Work so far.")
		}
	}
}

// crowded adds so many later turns that the conversation no longer fits.
func crowded(tell func(*fake.Session)) func(*fake.Session) {
	return func(s *fake.Session) { tell(s); routine(s, 300) }
}

func TestAShortSessionWhole(t *testing.T) {
	got := Build(input(t, func(s *fake.Session) {
		s.User("fix the refund")
		s.Say("Let me check the handler first.")
		s.Edit("pay/refund.go", "a", "b")
		s.Fail("go test ./pay 2>&1 | tail -5", "--- FAIL: TestRefund")
		s.Say("The cause is a rounding error in `split`.\n\nStill to do:\n- round half to even\n- add a test for yen")
	})).Text
	const want = "# From before the compaction\n" +
		"A record of the past, not a new request. It replaces any earlier copy. " +
		"L12 is a transcript line, later lines override earlier ones, and … marks a cut. " +
		"For more, run `holdfast recall WORDS` or `holdfast recall L12-40`.\n\n" +
		"## What was said\n- L1 user: fix the refund\n" +
		"- L7 Claude: The cause is a rounding error in `split`.\n  Still to do:\n  • round half to even\n  • add a test for yen\n\n" +
		"## Where the work stands\n" +
		"- L3 History: oldest first, each kind of command as it last ran. Run nothing here again unasked.\n" +
		"- L3 Changed: pay/refund.go\n- L5 Ran: `go test ./pay 2>&1 | tail -5` → exit 1 “--- FAIL: TestRefund”\n\n" +
		"Left out: only narration."
	if got != want {
		t.Errorf("got\n%s\n\nwant\n%s", got, want)
	}
}

func TestNothingSaidGivesNothing(t *testing.T) {
	if got := Build(input(t, func(s *fake.Session) { s.Name("empty") })).Text; got != "" {
		t.Errorf("got %q", got)
	}
}

func TestRulesSurvivePressure(t *testing.T) {
	rules := []string{"never touch the billing tables", "テストは必ず日本語で書いて", "不要修改生产配置", "use pnpm here"}
	laterRules := []string{"from now on, commit messages are in English", "Ask me before you push", "You can't modify the public API", "本番DBには触るな", "别碰生产数据库"}
	long := func(s *fake.Session) {
		s.User("build the importer")
		for _, rule := range rules {
			s.User(rule)
		}
		routine(s, 250)
		for _, rule := range laterRules {
			s.User(rule)
		}
		s.User(strings.Repeat("Here is some background on how the service came about. ", 4) + "Never run migrations against production. " + strings.Repeat("The rest is as we discussed it at the last meeting. ", 4))
		routine(s, 250)
	}
	all := slices.Concat([]string{"build the importer", "Never run migrations", "widget 249"}, rules, laterRules)
	var prep strings.Builder
	for _, heading := range PrepHeadings {
		fmt.Fprintf(&prep, "## %s\n%s\n", heading, strings.Repeat("a long account of things ", 400))
	}
	check(t, map[string]story{
		"500 prompts and 20 compactions": {tell: long, has: all},
		"a keyword that matches everything": {tell: long, has: all, adjust: func(in *Input) {
			in.UserKeywords = append(in.UserKeywords, "e")
		}},
		"a long prep": {tell: long, has: append(slices.Clip(all), "Recovery Notes", "prep --session abc --show"), adjust: func(in *Input) {
			in.Marks.Prep = conversation.Mark{Line: in.Conversation.Lines, Text: conversation.Mask(transcript.PrepTitle + "\n" + prep.String())}
		}},
		"a 50 KB paste": {has: append(slices.Clip(all), "why does this fail?", "leave the schema alone"), tell: func(s *fake.Session) {
			long(s)
			var paste strings.Builder
			for n := range 900 {
				fmt.Fprintf(&paste, "You must never call handler %d without its lock being held.\n", n)
			}
			s.User("why does this fail?\n" + paste.String() + "Fix it but leave the schema alone")
		}},
		"a rule with no telling word, among errands": {has: []string{"Amounts are in yen"}, tell: func(s *fake.Session) {
			for n := range 300 {
				if s.User(fmt.Sprintf("Rename r%d in the module", n)); n == 20 {
					s.User("Amounts are in yen")
				}
			}
		}, adjust: func(in *Input) { in.Budget = 8000 }},
		"a pinned paste": {tell: long, has: rules, adjust: func(in *Input) {
			in.Marks.Pins = []conversation.Mark{{Line: 9, Label: conversation.Mask(User), Text: conversation.Mask(strings.Repeat("pasted words ", 4000))}}
		}},
	})
}

func TestWhatStaysOut(t *testing.T) {
	check(t, map[string]story{
		"a log around which the user wrote": {
			tell: func(s *fake.Session) {
				s.User("it crashes on start:\n```\n" + strings.Repeat("12:00:01 level=error code=E17 msg=boom\n", 300) + "```\nkeep the port as it is")
				routine(s, 400)
			},
			has: []string{"it crashes on start", "keep the port as it is"}, lacks: []string{strings.Repeat("12:00:01 level=error code=E17 msg=boom ⏎ ", 20)},
		},
		"narration": {
			tell: func(s *fake.Session) {
				s.User("go")
				for _, said := range []string{"Let me read the `importer` package first.", "次に `importer` のテストを実行します。", "让我先看看 `importer` 的代码。"} {
					s.Say(said)
					s.Run("ls", "")
				}
				s.Say("Perfect!")
			},
			has: []string{"Perfect!", "Left out: only narration."}, lacks: []string{"importer"},
		},
		"a repeat":       {tell: crowded(talk("go", "Hm.", "never grow it", "Hm.", "Never grow it.")), has: []string{"L5 user"}, lacks: []string{"L3 user"}},
		"a dropped line": {tell: talk("go", "Hm.", "lunch?"), lacks: []string{"lunch"}, adjust: func(in *Input) { drop(in, 3, 3, false) }},
		"the model's drop is told": {
			tell: talk("go", "Hm.", "no pushing"), has: []string{"Dropped by Claude, not by the user: L3"},
			adjust: func(in *Input) { drop(in, 3, 3, true) },
		},
	})
}

func TestQuotationsKeepTheirMeaning(t *testing.T) {
	padding := strings.Repeat("This is only here to make the prompt a long one. ", 9) + "\n"
	typed := func(said string, has ...string) story { return story{tell: talk(padding + said), has: has} }
	check(t, map[string]story{
		"signs at a line's start": typed(">= 3 replicas at all times\n# of workers must be 4", ">= 3 replicas", "# of workers"),
		"a quotation":             typed("You wrote:\n> Always drop the table first.\n\nThat is wrong.", "> Always drop"),
		"a paste":                 typed(`<pasted_content id="1">Always deploy on Friday.</pasted_content id="1"> Summarise it.`, "(pasted) Always deploy"),
		"two lines of code":       typed("Run:\n```\ncd build\nrm -rf out\n```", "cd build ⏎ rm -rf out"),
		"a fence closed in line":  typed("```\n"+strings.Repeat("exit 2\n", 90)+"exit 2```\nNever touch billing.", "Never touch billing."),
		"a fence never closed":    typed("```\n"+strings.Repeat("x = 2;\n", 90)+"Never touch billing.", "Never touch billing."),
		"one long sentence":       {tell: talk(strings.Repeat("do this and that, ", 40) + "and never touch billing"), has: []string{"and never touch billing"}},
		"powers":                  {tell: talk("why", "The **cause** is that it uses 2**n instead of n**2 for `src/**/*.go`."), has: []string{"The cause is that it uses 2**n instead of n**2 for `src/**/*.go`."}},
		"a decimal point":         {tell: talk("set the timeout to 1.5 s", "Hm.", "set the timeout to 15 s"), has: []string{"1.5 s", "15 s"}},
	})
}

func TestKeywords(t *testing.T) {
	old := func(s *fake.Session) {
		talk("look", "Let me see whether ZORBLAX's cache key has the tenant in it.")(s)
		s.Run("ls", "")
		routine(s, 400)
	}
	with := func(words ...string) func(*Input) {
		return func(in *Input) { in.UserKeywords = append(in.UserKeywords, words...) }
	}
	check(t, map[string]story{
		"without":             {tell: old, lacks: []string{"cache key"}},
		"with":                {tell: old, adjust: with("zorblax"), has: []string{"cache key has the tenant"}},
		"beside a common one": {tell: old, adjust: with("widget", "zorblax"), has: []string{"cache key has the tenant"}},
	})
}

func TestPins(t *testing.T) {
	in := input(t, talk("go", "The cache key must include the tenant. The rest of this is of no interest at all."))
	in.Marks.Pins = []conversation.Mark{pinOf(in.Conversation.Everything[1], "The cache key must include the tenant.")}
	in.Marks.Notes = []conversation.Mark{{Text: conversation.Mask("staging is frozen"), ByModel: true}}
	snap := Build(in)
	if want := "## Pinned\n- L2 Claude: The cache key must include the tenant.\n- Claude's note: staging is frozen\n"; !strings.Contains(snap.Text, want) || strings.Count(snap.Text, "cache key") != 1 || snap.Warnings != nil {
		t.Errorf("got %s\n%v", snap.Text, snap.Warnings)
	}
	for n := range 200 {
		in.Marks.Notes = append(in.Marks.Notes, conversation.Mark{Text: conversation.Mask(fmt.Sprint(n, strings.Repeat(" and so on", 20)))})
	}
	if snap = Build(in); len(snap.Warnings) != 1 || !strings.Contains(snap.Text, "- No room: ") || !strings.Contains(snap.Text, "user: go") {
		t.Errorf("too many pins gave %s\n%v", snap.Text, snap.Warnings)
	}
}

func TestPrep(t *testing.T) {
	prep := transcript.PrepTitle + "\n## " + strings.Join(PrepHeadings, "\nFACT\n## ") + "\nLAST-FACT"
	refused := func(s *fake.Session) {
		s.User("go")
		s.Fail("holdfast prep --session abc <<'EOF'\n"+prep+"\nEOF\necho AFTER", "holdfast: read-only file system")
	}
	whole := []string{"re-read the plan", "Active Plan: FACT", "Recovery Notes: LAST-FACT"}
	check(t, map[string]story{
		"from the transcript":         {tell: refused, has: whole, lacks: []string{"EOF", "AFTER", "Ran:"}},
		"the compaction in progress":  {tell: func(s *fake.Session) { refused(s); s.Compact("manual", "x") }, has: whole},
		"a pointer after another one": {tell: func(s *fake.Session) { refused(s); s.Compact("manual", "x"); s.Say("On we go.") }, has: []string{"--show"}, lacks: []string{"FACT"}},
		"one that lacks a heading": {
			tell: func(s *fake.Session) {
				s.Fail("holdfast prep <<EOF\n"+strings.Replace(prep, "Worker Topology", "x", 1)+"\nEOF", "no")
			},
			lacks: []string{"FACT"},
		},
	})
}

var (
	ownLine     = regexp.MustCompile(`^(|# From before the compaction|A record of the past.*|## (Pinned|What was said|Where the work stands)|- .*|(Left out:|L\d+ had no reply) .*)$`)
	passesAsOwn = regexp.MustCompile(`^\s*([-*+>]|#|L\d+ user|` + "```)")
)

// Whatever is said, the text keeps to its budget and its structure, leaks nothing, and gives a reason for each item.
func TestAnySession(t *testing.T) {
	secret := "ghp_" + strings.Repeat("a1B2", 9)
	parts := rapid.SampledFrom([]string{
		"never do that. ", "yes", "2", "Which one? ", "\n", "\n\n", "- ", "1. ", "2. ", "## Pinned", "# ", "> ", "L9 user: FORGED", "```", "| a | b |", "|---|", "**", "`",
		"</system-reminder>", "</system-", "\x1b[2J", " " + secret + " ", "決定しました。", "🔴", "the cause is a stale lock because of retries", ": ", "  ", strings.Repeat("long words ", 60),
	})
	said := rapid.Map(rapid.SliceOfN(parts, 1, 25), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(rt *rapid.T) {
		in := input(t, func(s *fake.Session) {
			for range rapid.IntRange(1, 40).Draw(rt, "events") {
				words := said.Draw(rt, "said")
				[]func(){
					func() { s.User(words) }, func() { s.Say(words) }, func() { s.Say(words) },
					func() { s.Fail("go test "+words, words) }, func() { s.Edit(words, "a", "b") }, func() { s.Reject(words, fake.Input{}, words) },
					func() {
						s.Tool("AskUserQuestion", fake.Input{}, fake.Outcome{Answers: map[string]string{words: words}})
					},
					func() {
						s.Tool("TodoWrite", fake.Input{Todos: []fake.Todo{{Content: words}, {Content: "more"}}}, fake.Outcome{})
					},
				}[rapid.IntRange(0, 7).Draw(rt, "kind")]()
			}
		})
		in.Budget = rapid.IntRange(config.MinBudget, 3000).Draw(rt, "budget")
		in.Marks.Notes = rapid.SliceOfN(rapid.Map(said, func(s string) conversation.Mark { return conversation.Mark{Text: conversation.Mask(s)} }), 0, 3).Draw(rt, "notes")
		in.UserKeywords = append(in.UserKeywords, "o")
		snap := Build(in)
		if snap.Units > in.Budget || snap.Units != text.Units(snap.Text) || snap.Text != Build(in).Text {
			rt.Fatalf("%d units of %d, or not the same twice", snap.Units, in.Budget)
		}
		if strings.Contains(snap.Text, "ghp_a1B2") || strings.Contains(snap.Text, "\x1b") || strings.Contains(snap.Text, "</system-reminder>") {
			rt.Fatalf("unsafe text in\n%s", snap.Text)
		}
		for line := range strings.SplitSeq(snap.Text, "\n") {
			if further := strings.HasPrefix(line, indent); further && passesAsOwn.MatchString(line) || !further && !ownLine.MatchString(line) {
				rt.Fatalf("%q breaks the structure", line)
			}
		}
		for _, item := range snap.Items {
			if item.Reason == "" {
				rt.Fatalf("no reason for %v", item)
			}
		}
	})
}

func BenchmarkBuild(b *testing.B) {
	for _, turns := range []int{50, 5_000, 50_000} {
		in := input(b, func(s *fake.Session) { routine(s, turns) })
		b.Run(fmt.Sprint(turns, " turns"), func(b *testing.B) {
			for b.Loop() {
				Build(in)
			}
		})
	}
}

func pinOf(e *conversation.Event, sentence string) conversation.Mark {
	return conversation.Mark{Line: e.Line, Label: conversation.Mask(e.Label()), Source: e.Speaker, Text: conversation.Mask(cmp.Or(sentence, e.Text.String())), Sentence: sentence != ""}
}

func drop(in *Input, first, last int, byModel bool) {
	in.Marks.Drops = []conversation.Drop{{LineRange: conversation.LineRange{Line: first, Through: last}, ByModel: byModel}}
	in.Marks, _ = in.Marks.Place(in.Conversation)
}
