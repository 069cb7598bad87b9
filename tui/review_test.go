package tui

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"holdfast/core/claude/fake"
	"holdfast/core/text"
)

func TestTheTenSecondJob(t *testing.T) {
	for _, size := range [][2]int{{60, 20}, {80, 24}, {160, 45}, {250, 70}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			u := newUser(t, checkout).open(size[0], size[1])
			u.isOn("Keep the old URLs").sees("carried: ", "Carried across /compact", "p pin", "tab pane")
			u.find("walnut").press("p").isOn(pinnedMark).sees("Pinned L3")
			u.press("tab").sees("Pinned", "walnut").press("G").sees("go test ./cart")
			u.press("q").expect(u.quit, "q did not quit")
			u.finds(u.stored().Snapshot().Text, "## Pinned\n- L3 Claude: Let me look at the walnut module first.")
		})
	}
}

func TestTheSnapshotFollowsTheTranscript(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		chatter(40)(s)
		s.Fail("go test ./cart", "--- FAIL: TestShipping")
		s.User("carry on")
	}).pinned(1, 60).open(120, 30)
	u.finds(u.pane(1), "carry on", "go test ./cart")
	u.find("request 005").finds(u.pane(1), "request 005")
}

func TestAnItemUnfoldsWhileItIsRead(t *testing.T) {
	u := newUser(t, func(s *fake.Session) { s.User("Never " + strings.Repeat("ever ", 50) + "deploy") }).open(120, 30)
	u.misses(u.pane(1), "deploy").press("tab").finds(u.pane(1), "deploy")
}

func TestTheRawSnapshotIsTheHooks(t *testing.T) {
	u := atCheckout(t).press("v", "tab", "y").sees("# From before the compaction")
	u.expect(u.clipboard == u.stored().Snapshot().Text, "copied %q", u.clipboard)
}

func TestDropAndTakeItBack(t *testing.T) {
	u := atCheckout(t).find("invoices").press("g", "x").isOn(droppedMark).sees("Dropped L2")
	u.misses(u.pane(1), "invoices").press("esc").sees("not carried: dropped")
	u.press("x").finds(u.pane(1), "invoices")
}

func TestPinOneSentence(t *testing.T) {
	u := atCheckout(t).find("walnut").press("P").sees("Pin one sentence of L3").press("j", "enter")
	pins := u.stored().Marks.Pins
	u.expect(len(pins) == 1 && pins[0].Text.String() == "Then I'll open the basket.", "pinned %v", pins)
}

func TestAddAndRemoveANote(t *testing.T) {
	u := atCheckout(t).press("a", "enter").sees("the note is empty")
	u.press("ask Mika").do(tea.PasteMsg{Content: "\r\nfirst\x1b[31m"}).press("enter")
	u.finds(u.pane(1), "note: ask Mika first")
	u.press("tab", "x").cannotSee("ask Mika")
}

func TestALineBecomesALessonOnlyOnConfirming(t *testing.T) {
	u := atCheckout(t).press("r").sees("A new 🔴 lesson").press("esc")
	u.expect(u.read(lessonsFile) == someLessons, "esc saved the draft")
	u.press("r", " for a year", "enter").finds(u.read(lessonsFile), "- 🔴 Keep the old URLs working for a year\n")
}

func TestTheSnapshotAsOfALine(t *testing.T) {
	u := atCheckout(t).press("g", "t").sees("Carried as of L2")
	u.finds(u.pane(1), "invoices").misses(u.pane(1), "old URLs")
	u.press("G").sees("it comes after L2").press("esc").finds(u.pane(1), "old URLs")
}

func TestUnfoldCallsToTheirOutputAndDiff(t *testing.T) {
	u := atCheckout(t).sees("2 tool calls", "compacted automatically")
	u.misses(u.pane(0), "vet is content")
	u.press("g", "jj", "p").sees("Press enter to unfold")
	u.press("enter", "j", "enter").finds(u.pane(0), "vet is content")
	u.press("j", "enter").sees("-sum := 0.0", "+sum := 0")
	u.press("kk", "enter").misses(u.pane(0), "vet is content")
}

func TestUnfoldASubagent(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.Tool("Agent", fake.Input{Description: "survey"}, fake.Outcome{AgentID: "a1", Output: "finished"})
	})
	agent := fake.New(sessionID, u.env.WorkDir)
	agent.Sidechain = true
	agent.Say("Three callers use it.")
	u.must(agent.Save(filepath.Join(filepath.Dir(u.options().Path), sessionID, "subagents", "agent-a1.jsonl")))
	u.open(120, 30).press("enter").sees("Three callers use it.", "finished")
}

func TestGoFromAnItemToItsSource(t *testing.T) {
	u := newUser(t, chatter(40)).pinned(1, 60).open(120, 30).press("tab").find("request 003").press("enter")
	u.isOn("request 003").finds(u.pane(0), "request 003").expect(u.m.review.transcript.list.Focused, "the focus stayed")
}

func TestFindHighlightsAndWalksBack(t *testing.T) {
	u := newUser(t, chatter(40)).open(120, 30).press("/", "REQUEST 01", "enter").isOn("request 019")
	u.finds(u.m.View().Content, u.m.theme.Match.Render("request 01"))
	u.press("n").isOn("request 018").press("N").isOn("request 019")
	u.press("/", "zebra").sees("no match")
}

func TestFindReachesIntoWhatIsFolded(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.Say(strings.Repeat("Filler.\n\n", 200) + "The needle.\n\n" + strings.Repeat("Filler.\n\n", 200))
		s.Run("ls", "")
		s.Run("make thimble", "")
		chatter(10)(s)
	}).open(120, 30)
	u.find("needle").isOn("The needle.").find("thimble").isOn("make thimble")
}

func TestALiveSessionIsFollowedAtItsEnd(t *testing.T) {
	u := newUser(t, chatter(30)).open(120, 30)
	u.converse(func(s *fake.Session) { s.User("never skip the linter") })
	u.notice().isOn("never skip the linter").finds(u.pane(1), "never skip the linter")
}

func TestALiveSessionLeavesTheReadersPlace(t *testing.T) {
	u := newUser(t, chatter(30)).open(120, 30).press("pgup", "pgup", "k")
	place := func() string { // the marks change as the ranking does
		return text.OneLine(strings.ReplaceAll(u.pane(0)+" at "+u.selection(), carriedMark, ""))
	}
	before := place()
	u.converse(func(s *fake.Session) {
		s.Run("ls", "")
		s.User("the newest words")
	})
	u.notice().expect(place() == before, "the place moved from %q", before)
	u.press("G").isOn("the newest words")
}

func TestATranscriptThatGoesStaysOnScreen(t *testing.T) {
	u := atCheckout(t)
	u.must(os.Remove(u.options().Path))
	u.notice().sees(sessionID, "Keep the old URLs")
}

func TestUnchangedMessagesAreNotRenderedAgain(t *testing.T) {
	u := newUser(t, chatter(3)).open(120, 40)
	before := maps.Clone(u.m.review.transcript.bodies)
	u.converse(chatter(1))
	u.notice().press("kkp", "3", "2").expect(len(before) == 6, "%d messages were rendered", len(before))
	for key, body := range before {
		u.expect(&u.m.review.transcript.bodies[key][0] == &body[0], "L%d was rendered again", key.line)
	}
}

func TestKeysWorkWhileASessionLoads(t *testing.T) {
	u := newUser(t, checkout)
	u.launch(120, 30)
	u.sees("Reading the session…").send(keystrokes("?")[0])
	u.sees("Help").wait().press("esc").isOn("Keep the old URLs")
}

func TestTheTranscriptShowsBeforeTheSnapshotAndClaimsNothingYet(t *testing.T) {
	u := newUser(t, checkout)
	u.launch(120, 30)
	for u.m.data.session == nil {
		u.receive(<-u.messages)
	}
	u.isOn("Keep the old URLs").sees("Working out").cannotSee("not carried").cannotSee("left out ▁")
	u.hurry("p").sees("Pinned L").cannotSee("Working out")
}

func TestALessonDraftedFromALineLosesUnnamedKeys(t *testing.T) {
	const random = "q7Xw2LmZ9vRt4KpB8sNd3HyC6fGj1UeA"
	u := newUser(t, func(s *fake.Session) { s.User("Staging always wants " + random) })
	u.open(120, 30).press("r", "enter")
	u.finds(u.read(lessonsFile), "Staging always wants").misses(u.read(lessonsFile), random)
}
