package tui

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/claude"
	"holdfast/core/claude/fake"
	"holdfast/core/hook"
)

const otherID = "22222222-0000-4000-8000-000000000002"

func garden(s *fake.Session) {
	s.User("Plant the tulips")
	s.Run("dig", "found a truffle")
	chatter(30)(s)
}

func TestEmptyStatesSayWhatToDo(t *testing.T) {
	u := newUser(t, nil).open(120, 30).sees("Press D to try", "holdfast install")
	u.press("2").sees("Press 1 and pick one").press("3").sees("Press 4, then i").press("4").sees("Press i to create")
	u.addSession(otherID, filepath.Join(u.env.Home, "garden"), garden)
	u.press("1").sees("Press A").press("A", "enter", "6").sees("has not been compacted")
	u.press("1D").expect(u.quit && u.m.wantsDemo, "D did not ask for the demo")
}

func TestABrokenConfigIsNamed(t *testing.T) {
	u := newUser(t, checkout).write(configFile, "{ nonsense").open(120, 30).sees("holdfast.json", "Keep the old URLs")
	u.write(configFile, "{}").notice().cannotSee("holdfast.json")
}

func TestSessionsListsPreviewsAndOpens(t *testing.T) {
	u := atCheckout(t)
	u.addSession(otherID, u.env.WorkDir, garden)
	u.press("1").isOn("Fix the checkout").isOn("1 compaction · main").finds(u.pane(1), "never touch the invoices")
	u.press("2a", "ask Mika", "enter", "1").finds(u.pane(1), "ask Mika")
	u.click("Plant the tulips").finds(u.pane(1), "request 000").press("enter").isOn("Reply 029")
}

func TestSearchOpensASessionAtTheMatch(t *testing.T) {
	u := atCheckout(t)
	u.addSession(otherID, u.env.WorkDir, garden)
	u.press("1").hurry("/", "TULIP").finds(u.pane(0), "L1 Plant the tulips").finds(u.pane(1), "Plant the tulips").cannotSee("Fix the checkout")
	u.press("enter").sees("Transcript").isOn("Plant the tulips")
	u.press("1", "esc", "/", "truffle", "esc").sees("No match").press("T", "enter").finds(u.pane(0), "found a truffle")
}

func TestResumeAndTheEditorGetTheTerminal(t *testing.T) {
	t.Setenv("VISUAL", "vim")
	u := atCheckout(t).press("1R", "4jE")
	u.expect(len(u.handedTo) == 2 && u.handedTo[0].Dir == u.env.WorkDir, "handed to %v", u.handedTo)
	u.finds(fmt.Sprint(u.handedTo[0].Args, u.handedTo[1].Args), "[claude --resume="+sessionID+"]", "+5 "+filepath.Join(u.env.WorkDir, lessonsFile))
}

func TestBriefShowsWhatEachSourceGets(t *testing.T) {
	u := atCheckout(t).press("3").sees("What Claude is given on compact", "Part 1", "/ 10,000", "never touch the invoices", "Lessons: about").cannotSee("# From before")
	u.press("v").sees("# From before the compaction")
	for _, source := range claude.Sources {
		s := u.stored()
		injected := strings.TrimSpace(strings.Join(hook.Brief(t.Context(), s.Project, source, s).Parts, "\n\n"))
		u.sees("What Claude is given on "+string(source)).press("ys").expect(u.clipboard == injected, "copied %q", u.clipboard)
	}
}

func TestLessonsShowCriteriaFindingsAndOnlyRed(t *testing.T) {
	u := atCheckout(t).press("4").isOn("🔴 Refunds").sees("What gets a 🔴", "/ 8,000", "住所の全角数字")
	u.finds(u.pane(1), "scripts/seed.sh").press("f").sees("Refunds").cannotSee("Prices")
}

func TestTheCursorStaysOnItsLesson(t *testing.T) {
	u := atCheckout(t).press("4G").write(lessonsFile, "- First.\n\n"+someLessons+"- Last.\n").notice().sees("Last.").isOn("住所")
	u.press("m", "enter").isOn("住所").press("r").isOn("🔴 住所")
}

func TestAKeywordShowsItsEffectWhileTyped(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User("Go on")
		s.Say("Let me look at the walnut module.")
		chatter(30)(s)
	}).open(80, 24)
	u.press("5Ga", "walnut").sees("Enters the snapshot", "walnut module").expect(u.read(configFile) == "", "it was saved unasked")
	u.press("enter").isOn("walnut 1 hit project")
	u.press("e", "s").sees("Leaves it", "walnut module").press("esc", "d").cannotSee("walnut")
}

func TestCompactionsMarkWhatTheSummaryKept(t *testing.T) {
	u := atCheckout(t).press("6").sees("Compaction 1", "automatically", "They asked:")
	u.finds(u.pane(1), carriedMark+" L2 you Fix the checkout").press("enter", "p").isOn(pinnedMark)
	u.press("enter").sees("Transcript").isOn("never touch the invoices")
}
