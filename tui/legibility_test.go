package tui

import (
	"strings"
	"testing"

	"holdfast/core/claude/fake"
)

// This file has the stories of a user who skims: what matters must be in view without further keys.

func TestAPreviewShowsTheAnswerToALongQuestionAndNoTableRule(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		question := strings.Repeat("Which of the two stores should hold the carts from now on? ", 3)
		s.Tool("AskUserQuestion", fake.Input{}, fake.Outcome{Answers: map[string]string{question: "Always use Postgres"}})
		s.Say("| store | carts |\n|---|---|\n| Postgres | 12 |")
		s.User("thanks")
	}).open(110, 24)
	u.finds(u.pane(1), "Always use Postgres").press("1").finds(u.pane(1), "store | carts; Postgres | 12")
	u.cannotSee("---").cannotSee("12;")
}

func TestASessionsTitleHasTheWholeRow(t *testing.T) {
	const title = "Move the nightly export from cron to the job queue"
	u := newUser(t, func(s *fake.Session) {
		s.Branch = "team/export-1234-move-the-nightly-export-to-the-queue"
		s.Name(title)
		s.User("Move it")
	}).open(120, 30).press("1")
	u.isOn(title).isOn("· team/export-1234").misses(u.selection(), "to-the-queue")
}

func TestALongLessonDoesNotHideTheOthers(t *testing.T) {
	long := "- " + strings.Repeat("The cache is warmed before the first request. ", 60) + "That is all.\n"
	u := newUser(t, checkout).write(lessonsFile, "## Cache\n- Keys are lower case.\n"+long+"- Values expire daily.\n")
	u.open(120, 30).press("4").sees("Values expire daily")
	u.press("s").isOn("The cache is warmed").sees("Values expire daily")
}

func TestTheOtherPaneScrollsWithoutTheFocus(t *testing.T) {
	u := newUser(t, checkout).write(lessonsFile, "## Orders\n- Seed data comes from `scripts/seed.sh`.\n")
	u.write("scripts/other.sh", "").open(80, 24).press("4").sees("tab: 1 finding")
	before := u.pane(1)
	u.press("J").expect(u.pane(1) != before, "J did not scroll").isOn("Seed data")
	u.press("K").expect(u.pane(1) == before, "K did not scroll back")
}

func TestWithoutALessonsFileTheHintsSayHowToStart(t *testing.T) {
	newUser(t, checkout).open(80, 24).press("4").sees("i create", "a add").cannotSee("d archive")
}

func TestFindMatchesARowsLabel(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User("<task-notification>\n<task-id>a1</task-id>\n<status>completed</status>\n" +
			"<summary>Agent \"survey\" completed</summary>\n<result>Three callers.</result>\n</task-notification>")
		s.Fail("make docs", "no rule")
		chatter(20)(s)
	}).open(120, 30)
	u.find("background result").isOn("background result").find("Bash failed").isOn("make docs")
}

func TestARefusalNamesItsFileBriefly(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.Reject("Edit", fake.Input{Path: s.Dir + "/db/0007.sql"}, "add a new migration")
	})
	u.open(120, 30).finds(u.pane(0), "refusing Edit 0007.sql")
}

func TestABranchWithNoRoomLeftGetsALineOfItsOwn(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.Branch = "team/export-1234-move-it-to-the-queue"
		s.User("Move the export")
		s.Compact("auto", "It was moved.")
		s.Fail("go test ./export", "--- FAIL: TestExport")
	})
	u.open(120, 30).press("1").isOn("check failed").isOn("team/export-1234-move-it-to-the-queue")
}

func TestAListInAPreviewHangs(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User("Are we ready?")
		s.Say("Not yet:\n\n1. " + strings.Repeat("The branch is behind. ", 3) + "Rebase it.")
	}).open(120, 40).press("1")
	number, y := u.where("1. The branch")
	next := []rune(u.lines()[y+1])[number:]
	u.expect(string(next[:3]) == "   " && next[3] != ' ', "the second line starts with %q", string(next[:4]))
}

func TestACompactionsRowSaysWhereItsLossesAre(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User("Move the export")
		s.Compact("auto", "It was moved.")
	})
	u.open(80, 24).isOn("compacted").sees("6 for what it lost")
}
