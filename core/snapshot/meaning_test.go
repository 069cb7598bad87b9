package snapshot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/conversation"
)

// padding makes a reply too long to be carried whole as context.
var padding = strings.Repeat("I read the importer once more. ", 15)

// squeezed is a story whose opening must compete for a small budget with many later turns.
func squeezed(tell func(*fake.Session), has ...string) story {
	return story{tell: crowded(tell), has: has, adjust: func(in *Input) { in.Budget = 3000 }}
}

func TestAnOrderComesWithItsOwnOutcome(t *testing.T) {
	const aside = "\n\nOne note: the cause of the slow push is `core.compression`, which must stay at 9. "
	worked := func(order, report string) func(*fake.Session) {
		return func(s *fake.Session) { s.User(order); s.Run("ls", ""); s.Say(report + aside + padding) }
	}
	check(t, map[string]story{
		"put as a question": squeezed(worked("Can you push the mirror?", "The mirror is pushed."), "mirror is pushed"),
		"a report that opens a list": squeezed(
			worked("Push the mirror.", "Done, both remotes hold the branch:\n\n- origin\n- mirror"), "Done, both"),
		"a choice": squeezed(func(s *fake.Session) {
			talk("sync it", "Which one?\n\n1. Poll the table\n2. Call a webhook")(s)
			worked("2, and never poll", "The webhook is wired up.")(s)
		}, "never poll", "wired up"),
		"a slash command follows": squeezed(func(s *fake.Session) {
			worked("Push the mirror.", "The mirror is pushed.")(s)
			s.User("<command-message>review</command-message>\n<command-name>/review</command-name>")
			s.Run("ls", "")
			s.Say("No thread needs a reply.")
		}, "mirror is pushed"),
	})
}

func TestAYesComesWithAllThatItAccepted(t *testing.T) {
	accepts := func(offer, answer string) story {
		offer = fmt.Sprintf(offer, "close the pool", "retry the upload")
		return squeezed(talk("review it", padding+"\n\n"+offer, answer), answer, "close the pool", "retry the upload")
	}
	const yes = "yes, and never squash them"
	check(t, map[string]story{
		"headings":         accepts("### 1. %s\nIt leaks.\n\n### 2. %s\nIt flakes.\n\nApply all of these?", yes),
		"two questions":    accepts("Shall I %s? And shall I %s?", yes),
		"a vague question": accepts("The plan is to %s and %s. Want me to go ahead?", yes),
		"by number":        accepts("Confirm: (1) %s now? (2) %s now?", "1) yes, and never squash it 2) yes, today"),
		"a long yes": accepts("- %s\n- %s\n\nWant me to fix these?",
			"Yes please make every fix right away, and never squash the commits because the release tooling "+
				"reads each subject."),
		"a block in the reply": squeezed(
			talk("go", padding+"\n\n```\nretries=3;\nbackoff=x*2;\n```", "Always keep this part."), "backoff=x*2"),
	})
}

func TestWhatIsSaidOfAnOptionComesWithItsLabel(t *testing.T) {
	const option = "Option B leaves the old table where it is. The zorblax index is then never rebuilt."
	labelled := squeezed(talk("go", padding+"\n\n"+option), "zorblax", "Option B")
	labelled.adjust = func(in *Input) { in.Budget, in.UserKeywords = 3000, []string{"zorblax"} }
	check(t, map[string]story{"found by a keyword": labelled})
}

func TestEveryKindOfCutIsListed(t *testing.T) {
	var log strings.Builder
	for n := range 4000 {
		fmt.Fprintf(&log, "row %d went to shard %d\n", n, n*7)
	}
	long := strings.Repeat("It keeps the old rows. ", 200)
	for want, prepare := range map[string]func() Input{
		"two ends": func() Input {
			in := input(t, talk(log.String()))
			in.Budget = 200_000
			return in
		},
		"an option's description": func() Input {
			in := input(t, talk("Archive"))
			in.Conversation.Events[0].Option = conversation.Mask(long)
			return in
		},
		"notes do not all fit": func() Input {
			in := input(t, talk("go"))
			in.Budget, in.Marks.Notes = 2000, []conversation.Mark{{Text: conversation.Mask(long)}}
			return in
		},
	} {
		snap := Build(prepare())
		left := snap.LeftOutItems()
		if !slices.ContainsFunc(left, func(item Item) bool { return strings.Contains(item.Reason, want) }) {
			t.Errorf("none of %d items has the reason %q", len(left), want)
		}
	}
}
