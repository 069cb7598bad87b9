package tui

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"holdfast/core/claude/fake"
	"holdfast/core/hook"
)

// This file has the stories of a user who is about to compact, and of one who reads a session.

// overBudget has the UI open on a session that says much more than its snapshot can hold.
func overBudget(t testing.TB, width, height int) *user {
	u := newUser(t, func(s *fake.Session) {
		for i := range 40 {
			s.User(fmt.Sprintf("Rename the table shelf%d to crate%d, and never drop column colour%d from it.", i, i, i))
			s.Say(fmt.Sprintf("The table crate%d now exists, because shelf%d was renamed by migration %d.", i, i, i))
			if i == 19 {
				s.Compact("auto", "Tables were renamed.")
			}
		}
	})
	return u.write(configFile, `{"budget": 2000}`).open(width, height)
}

func (u *user) mapRow() string { return u.lines()[u.m.height-3] }

func TestRescueALineThatIsLeftOut(t *testing.T) {
	for _, size := range [][2]int{{60, 16}, {80, 24}, {200, 55}} {
		u := overBudget(t, size[0], size[1])
		snap := u.stored().Snapshot()
		nearest := snap.LeftOutItems()[0]
		u.press("o").sees("Left out", "p rescue").isOn(fmt.Sprintf("L%d ", nearest.Line))
		u.sees("left out: " + strings.Split(nearest.Reason, ";")[0])
		u.expect(strings.Contains(u.selection(), ownWordsMark) == nearest.ByUser(), "the speaker's mark is wrong")
		u.press("p").finds(u.stored().Snapshot().Text, nearest.Text)
		u.misses(u.selection(), fmt.Sprintf("L%d ", nearest.Line))
		u.press("o").cannotSee("Left out")
	}
}

func TestAPinSaysWhatItPushedOut(t *testing.T) {
	u := overBudget(t, 140, 40)
	before := u.stored().Snapshot()
	u.press("gVjjjjjp").sees("Pinned L1-6. That pushed out L")
	var line int
	_, err := fmt.Sscanf(regexp.MustCompile(`pushed out L\d+`).FindString(u.screen()), "pushed out L%d", &line)
	u.must(err)
	after := u.stored().Snapshot()
	u.expect(before.Reasons[line] != "" && after.Reasons[line] == "", "L%d was not pushed out", line)
}

func TestDropEverythingBeforeHereInThreeKeys(t *testing.T) {
	u := newUser(t, chatter(10)).open(120, 30).find("request 007").press("kVg").sees("L1-14 is selected")
	u.press("x").sees("Dropped L1-14").misses(u.stored().Snapshot().Text, "request 006").finds(u.mapRow(), droppedMark)
	u.finds(u.stored().Snapshot().Text, "request 007")
	u.press("Vjx").sees("Restored L1-2").finds(u.stored().Snapshot().Text, "request 000")
	u.press("Vj", "esc").cannotSee("is selected")
}

func TestTheMapShowsTheSessionAndTakesClicks(t *testing.T) {
	u := overBudget(t, 100, 30)
	u.finds(u.mapRow(), leftOutBar, compactionMark, mapCursorMark)
	column := func(mark string) int {
		before, _, _ := strings.Cut(u.mapRow(), mark)
		return len([]rune(before))
	}
	compaction := column(compactionMark)
	u.expect(column(mapCursorMark) > compaction, "the cursor is not near the end")
	u.do(tea.MouseClickMsg{X: compaction, Y: u.m.height - 3, Button: tea.MouseLeft}).isOn("compacted automatically")
	u.do(tea.MouseClickMsg{X: 1, Y: u.m.height - 3, Button: tea.MouseLeft}).isOn("shelf0 ")
	u.expect(column(mapCursorMark) == 1, "the cursor is in column %d", column(mapCursorMark))
}

func TestTheTranscriptFollowsTheSnapshot(t *testing.T) {
	u := newUser(t, chatter(40)).pinned(1, 60).open(120, 30).press("tab").find("request 004")
	u.finds(u.pane(0), "request 004").press("tab").isOn("request 004")
}

func TestZoomJumpAndGoToALine(t *testing.T) {
	u := atCheckout(t).press("[").isOn("送料").press("[[").isOn("never touch").press("[").sees("no further prompt")
	u.press("]").isOn("lunch").press(":", "999", "enter").sees("type a number from 1 to")
	u.press("ctrl+u", "Ｌ５", "enter").isOn("go vet ./cart")
	u.press("z").cannotSee("Carried across").press("tab").sees("Carried across").cannotSee("Transcript")
	u.press("esc").sees("Carried across", "Transcript")
}

func TestPromptsShowTheirTimeAndLongPauses(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User("before lunch")
		s.Say("Enjoy it.")
		s.Clock = s.Clock.Add(3 * time.Hour)
		s.User("after lunch")
	}).open(120, 30)
	events := u.stored().Conversation.Everything
	u.sees(clockTime(events[0].Time), "3 hours later · "+clockTime(events[2].Time))
}

func TestCopyTakesWhatIsShown(t *testing.T) {
	u := atCheckout(t)
	u.finds(u.press("ky").clipboard, "go test ./cart", "--- FAIL: TestShipping")
	u.finds(u.press(":", "6", "enter", "enter", "y").clipboard, "cart/total.go", "-sum := 0.0\n+sum := 0")
	u.finds(u.press("Vgy").clipboard, "**user** (L2)\n\nFix the checkout", "**claude** (L3)\n\nLet me look",
		"- L4 Bash: `go vet ./cart`", "```\n", "+sum := 0")
	u.misses(u.clipboard, "vet is content").cannotSee("is selected")
}

func TestFindMatchesTextAsItIsDisplayed(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.Say("Run `make seed` **before** the [import job](http://wiki/9),\nor it fails.")
		s.Run("ls", "a hidden thimble")
		s.Run("cat one.txt", "")
		s.Run("cat two.txt", "")
		chatter(10)(s)
	}).open(120, 30)
	u.find("seed before the import job").isOn("make seed").find("reply 004.").isOn("Reply 004")
	u.press("G/", "Bash cat", "enter").isOn("two.txt").press("n").isOn("one.txt").press("n").isOn("two.txt")
	u.press("esc", "kk", "enter", "G").find("hidden thimble").sees("a hidden thimble")
}

func TestRemindersAreShownWhereTheyArrived(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.Inject("The brief is not shown here.")
		s.Run("make migrate-orders", "")
	}).write(lessonsFile, migrationLessons)
	project := u.options().Project
	file, err := project.Lessons()
	u.must(err)
	u.converse(func(s *fake.Session) {
		s.Hook("PostToolUse:Bash", "Another program says hello.")
		s.Hook("PostToolUse:Bash", hook.Remind(project, file, "make migrate-orders").Text)
	})
	u.open(120, 30).isOn("reminder Database").cannotSee("Matched").cannotSee("The brief").cannotSee("Another program")
	u.press("enter").sees("Matched: ", "backup", "holdfast gave this to Claude here")
}

func TestABackgroundResultIsReadWhereItArrived(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User("Survey the callers")
		s.User("<task-notification>\n<task-id>a1</task-id>\n<status>completed</status>\n" +
			"<summary>Agent \"survey\" completed</summary>\n<result>" + strings.Repeat("Filler. ", 20) +
			"There are **three** callers.</result>\n</task-notification>")
	}).open(120, 30)
	u.isOn("background result").press("enter").sees("three callers.")
}

func TestAMovedTranscriptIsFollowed(t *testing.T) {
	u := atCheckout(t)
	watched := ""
	u.m.data.watch = func(files []string) { watched = files[len(files)-1] }
	old := u.options().Path
	u.session.Dir = filepath.Join(u.env.WorkDir, ".claude", "worktrees", "coupons")
	moved := u.options().Path
	u.must(os.MkdirAll(filepath.Dir(moved), 0o700))
	u.must(os.Rename(old, moved))
	u.converse(func(s *fake.Session) { s.User("said in the worktree") })
	u.notice().isOn("said in the worktree").expect(watched == moved, "it watches %s", watched)
}

func TestARangeDoesNotGrowWithALiveSession(t *testing.T) {
	u := newUser(t, chatter(3)).open(120, 30).press("kVG")
	u.converse(func(s *fake.Session) { s.User("never skip the linter") })
	u.notice().press("x").sees("Dropped L5-6").finds(u.stored().Snapshot().Text, "never skip the linter")
}

func TestTheMapOfAShortSessionShowsEachCompactionOnce(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		checkout(s)
		s.Compact("manual", "The checkout was fixed.")
	}).open(120, 30).press("g")
	u.expect(strings.Count(u.mapRow(), compactionMark) == 2, "the map is %q", u.mapRow())
}
