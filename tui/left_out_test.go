package tui

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"holdfast/core/claude/fake"
	"holdfast/core/text"
)

// longReplies has the UI open on a session whose replies are too long to show unfolded, or to carry whole.
func longReplies(t testing.TB) *user {
	u := newUser(t, func(s *fake.Session) {
		for i := range 12 {
			s.User(fmt.Sprintf("Why is queue %d slow?", i))
			reply := strings.Repeat("Hm.\n\n", 20)
			for j := i * 10; j < i*10+10; j++ {
				reply += fmt.Sprintf("- The cause is that **queue%d** holds a lock in `drain%d.go` for %d ms.\n", j, j, 100+j)
			}
			s.Say(reply)
		}
	})
	return u.write(configFile, `{"budget": 2000}`).open(140, 36)
}

func TestTheMeterCountsWhatLeftOutLists(t *testing.T) {
	u := longReplies(t)
	snap := u.stored().Snapshot()
	listed := len(snap.LeftOutItems())
	u.expect(listed > snap.LeftOut, "no message is carried in part")
	u.sees(fmt.Sprint(listed, " left out")).do(tea.WindowSizeMsg{Width: 140, Height: 16})
	u.press("oG").sees(fmt.Sprintf("%d of %d", listed, listed))
}

func TestTheTranscriptShowsTheSentenceThatIsLeftOut(t *testing.T) {
	u := longReplies(t).press("o")
	snap := u.stored().Snapshot()
	seen := 0
	for _, item := range snap.LeftOutItems() {
		if !item.ByUser() && strings.Contains(item.Text, "ms.") {
			u.finds(u.pane(0), item.Text[len(item.Text)-len("100 ms."):])
			seen++
		}
		if snap.Reasons[item.Line] != "" {
			u.sees("this part is left out")
		}
		u.press("j")
	}
	u.expect(seen > 0, "no such sentence is left out")
}

func TestLeavingLeftOutShowsWhatWasRescued(t *testing.T) {
	u := overBudget(t, 140, 30)
	snap := u.stored().Snapshot()
	rescued := snap.LeftOutItems()[2]
	label := fmt.Sprintf("L%d ", rescued.Line)
	u.press("ojjpo").isOn(pinnedMark+" "+label).finds(u.pane(1), "Pinned "+label)
}

func TestTheMeterCountsTokensWhenTheyRunOutFirst(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User(strings.Repeat("送料は必ず税込みで表示してください。", 30))
	})
	u.pinned(1, 1).open(140, 30)
	u.sees(text.Number(text.Tokens(u.stored().Snapshot().Text)) + " / 9,000 tokens")
	atCheckout(t).sees(" / 27,000 characters")
}

func TestTheExactTextFollowsTheTranscript(t *testing.T) {
	u := newUser(t, chatter(60)).pinned(1, 120).open(120, 24).press("v")
	u.finds(u.pane(1), "user: request 059").press("g").finds(u.pane(1), "user: request 000")
}

func TestAfterARescueTheTranscriptShowsTheNextSentence(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User("Why are the queues slow?")
		reply := ""
		for i := range 30 {
			reply += fmt.Sprintf("The cause is that queue%d holds a lock for %d ms.\n\n", i, 100+i)
			reply += strings.Repeat("Hm.\n\n", 10)
		}
		s.Say(reply)
	})
	u.write(configFile, `{"budget": 2000}`).open(140, 20).press("o")
	for range 3 {
		u.press("p").sees("Pinned a sentence of L2").finds(u.pane(0), u.m.data.leftOut[0].Sentence)
	}
}

func TestATableRowIsFoundByOneCell(t *testing.T) {
	for sentence, want := range map[string]string{
		"| 2 | peak memory | 61 MB |": "peak memory",
		"- either a | or a comma":     "either a | or a comma",
	} {
		if got := strings.TrimSpace(unbrokenPart(sentence)); got != want {
			t.Errorf("%q is found by %q, want %q", sentence, got, want)
		}
	}
}
