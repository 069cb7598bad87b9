package tui

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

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
	u.click("Plant the tulips").finds(u.pane(1), "request 029").press("enter").isOn("Reply 029")
}

func TestSearchOpensASessionAtTheMatch(t *testing.T) {
	u := atCheckout(t)
	u.addSession(otherID, u.env.WorkDir, garden)
	u.press("1").hurry("/", "TULIP").finds(u.pane(0), "L1 you Plant the tulips")
	u.finds(u.pane(1), "Plant the tulips").cannotSee("Fix the checkout")
	u.press("enter").sees("Transcript").isOn("Plant the tulips")
	u.press("1", "esc", "/", "truffle", "esc").sees("No match").press("T", "enter").finds(u.pane(0), "found a truffle")
}

func TestEscReturnsFromAMatchToTheResults(t *testing.T) {
	u := atCheckout(t)
	u.addSession(otherID, u.env.WorkDir, garden)
	u.press("1").hurry("/", "tulip", "enter").sees("Transcript", "esc results")
	u.press("esc").sees("Matches in this project", "Plant the tulips")
	u.press("esc").sees("Sessions in this project").press("enter", "esc").sees("Transcript")
}

func TestResumeAndTheEditorGetTheTerminal(t *testing.T) {
	t.Setenv("VISUAL", "vim")
	u := atCheckout(t).press("1R", "4jE")
	u.expect(len(u.handedTo) == 2 && u.handedTo[0].Dir == u.env.WorkDir, "handed to %v", u.handedTo)
	u.finds(fmt.Sprint(u.handedTo[0].Args, u.handedTo[1].Args),
		"[claude --resume="+sessionID+"]", "+5 "+filepath.Join(u.env.WorkDir, lessonsFile))
}

func TestBriefShowsWhatEachSourceGets(t *testing.T) {
	u := atCheckout(t).press("3").sees("What Claude is given on compact")
	u.sees("Part 1", "/ 10,000", "never touch the invoices", "Lessons: about").cannotSee("# From before")
	u.press("v").sees("# From before the compaction")
	for _, source := range claude.Sources {
		s := u.stored()
		injected := strings.TrimSpace(strings.Join(hook.Brief(t.Context(), s.Project, source, s).Parts, "\n\n"))
		u.sees("What Claude is given on " + string(source)).press("ys")
		u.expect(u.clipboard == injected, "copied %q", u.clipboard)
	}
}

func TestTheCursorStaysOnItsLesson(t *testing.T) {
	u := atCheckout(t).press("4G").write(lessonsFile, "- First.\n\n"+someLessons+"- Last.\n").notice()
	u.sees("Last.").isOn("住所")
	u.press("m", "enter").isOn("住所").press("r").isOn("🔴 住所")
}

func TestAKeywordShowsItsEffectWhileTyped(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User("Go on")
		s.Say("Let me look at the walnut module.")
		s.Run("ls", "")
		chatter(30)(s)
	}).open(80, 24)
	u.press("5Ga", "walnut").sees("Enters the snapshot", "walnut module")
	u.expect(u.read(configFile) == "", "it was saved unasked")
	u.press("enter").isOn("walnut 1 hit project")
	u.press("e", "s").sees("Leaves the snapshot", "walnut module").press("esc", "d").cannotSee("walnut")
}

func TestCompactionsOpensOnWhatWasLost(t *testing.T) {
	u := atCheckout(t).press("6").sees("Compaction 1", "automatically", "They asked:").cannotSee(droppedMark)
	u.expect(strings.HasPrefix(u.pane(1), "Not found: Claude's words"), "it opens on something else")
	u.finds(u.pane(1), "Too short to tell L8 you what's for lunch")
	u.finds(u.pane(1), "Kept: in the summary word for word L2 you Fix the checkout")
	u.press("enter", "p").isOn(pinnedMark).press("enter").sees("Transcript").isOn("walnut module")
}

func TestCompactionsHasTheTotalsOfAllSessions(t *testing.T) {
	u := atCheckout(t).press("6", "s").sees("1 compaction, 0 reminders", "would have carried")
	u.press("a").sees("in all projects").press("t").sees("in all projects since")
	u.press("s").sees("Compaction 1").cannotSee("in all projects")
	u = newUser(t, func(s *fake.Session) { s.User("Move the export") }).open(80, 24).press("6")
	u.sees("has not been compacted", "0 compactions")
}

func TestKeywordsOpensOnSomethingUseful(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User("Which queue should the walnut service use?")
		s.Say("Good morning. I decided on the plain one.")
	}).open(120, 30).press("5")
	u.isOn("decided 1 hit").finds(u.pane(1), "I decided on the plain one.")
	u.sees("defaults with no hits").cannotSee("決定")
	u.press("j", "enter").sees("決定").press("enter").cannotSee("決定")
	u.press("a", "almond", "enter").expect(strings.HasPrefix(u.pane(0), "almond"), "the user's own is not first")
	u.press("j", "tab", "d").sees("Select a keyword first").press("enter").sees("Transcript").isOn("I decided")
}

func TestBriefKeepsEveryWordAndNumberAndHidesEmptyParts(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.Say("Two causes:\n\n1. The cache in `__init__.py` is stale.\n\nShall I:\n\n1. Clear it\n2. Wait 2*3 days")
		s.User("1")
	}).open(200, 60).press("3").sees("Part 1", "1. Clear it").cannotSee("Part 2").press("y")
	words := regexp.MustCompile(`[\pL\pN_]+`)
	wordsOf := func(s string) string { return strings.Join(words.FindAllString(s, -1), " ") }
	u.finds(wordsOf(u.pane(0)), wordsOf(u.clipboard))
}

func TestAPreviewStartsWhereTheSessionStopped(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {120, 36}} {
		u := newUser(t, func(s *fake.Session) {
			s.User("hi")
			chatter(40)(s)
			s.User("now add the coupon " + strings.Repeat("and more ", 100))
			s.Say("The coupon is half done. " + strings.Repeat("There is more. ", 100))
			s.Fail("go test ./coupon", "--- FAIL: TestExpiry")
		}).open(size[0], size[1]).press("1")
		u.finds(u.pane(1), "now add the coupon", "The coupon is half done", "go test ./coupon")
		u.isOn("request 000").isOn("check failed · main")
		u.press("tab", "enter").sees("Transcript").isOn("now add the coupon")
	}
}

func TestSessionsAreListedByDayWithTheirProject(t *testing.T) {
	u := atCheckout(t)
	u.must(os.Mkdir(filepath.Join(u.env.Home, "garden"), 0o700))
	u.addSession(otherID, filepath.Join(u.env.Home, "garden"), garden)
	u.press("1").finds(u.pane(0), "2026-12-01 Fix the checkout", "! unanswered, check failed").cannotSee("garden")
	u.press("A").finds(u.pane(0), "Plant the tulips", "· garden", "· shop").isOn("Fix the checkout")
}

func TestFindingWhatIsUnfinished(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User("Prepare the release")
		s.Say("The notes are ready. Shall I write the script?")
		s.User("Y")
		s.Edit("scripts/release.sh", "a", "b")
		s.User("[Request interrupted by user]")
	})
	u.addSession(otherID, u.env.WorkDir, func(s *fake.Session) {
		s.User("Tidy the imports")
		s.Say("Done.")
	})
	u.open(140, 40).press("1").sees("Tidy the imports")
	u.press("f", "enter").sees("Sessions · unfinished").cannotSee("Tidy the imports")
	u.finds(u.pane(1), "Shall I write the script? L3 you Y", "Last step before it was interrupted", "release.sh")
	u.press("fjj", "enter", "other.go", "enter").sees("No session matches")
	u.press("esc").sees("Tidy the imports", "Prepare the release")
}

func TestSearchForgivesAndOnlyTheLastQueryCounts(t *testing.T) {
	u := atCheckout(t)
	u.addSession(otherID, u.env.WorkDir, garden)
	u.press("1").hurry("/", "tulips", "ctrl+u", "invoice touching", "enter")
	u.sees("Transcript").isOn("never touch the invoices").finds(u.m.View().Content, u.m.theme.Match.Render("invoices"))
}

func TestTheHeaderAlwaysNamesTheProject(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.Branch = strings.Repeat("long-", 10)
		checkout(s)
	}).open(80, 24).press("6")
	for width := minWidth; width < 160; width++ {
		u.do(tea.WindowSizeMsg{Width: width, Height: 24}).finds(u.lines()[0], "shop", "Compactions")
	}
}

func TestWithoutAPathTheDefaultSessionOpensAndEarlyKeysWaitForIt(t *testing.T) {
	u := newUser(t, nil)
	s := u.addSession(sessionID, u.env.WorkDir, checkout)
	u.launch(120, 30)
	u.sees("Looking for the session…").hurry("p").isOn("Keep the old URLs")
	u.session = s
	u.finds(u.stored().Snapshot().Text, "## Pinned")
}
