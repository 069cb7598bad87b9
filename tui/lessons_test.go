package tui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/sys/safefile"
)

// padding makes a file too large to be given whole.
var padding = "\n## Padding\n" + strings.Repeat("Words without a subject fill this paragraph. ", 100) + "\n"

const similarLessons = `## Deploys
- Restart the worker queue after every schema migration on staging.
- Prices are whole cents.

## Staging
- 🔴 Always restart the worker queue after every schema migration on staging.
`

var migrationLessons = "## Database\n- Prices are whole cents.\n" +
	"- Take a backup before `make migrate-orders`, which rewrites the table.\n" + padding

func atLessons(t testing.TB, content string) *user {
	return newUser(t, checkout).write(lessonsFile, content).write("scripts/other.sh", "").open(140, 40).press("4")
}

func TestSortingByCostHelpsToGetUnderTheLimit(t *testing.T) {
	u := atLessons(t, "## A\n- 🔴 Short.\n- 🔴 This one is by far the longest of them.\n- 🔴 A middling one.\n"+padding)
	u.isOn("Short. 10").finds(u.pane(1), "in full", "10 characters")
	u.press("s").isOn("the longest").press("r").isOn("A middling one").press("r").isOn("Short.")
	u.finds(u.read(lessonsFile), "- 🔴 Short.\n- This one", "- A middling").sees("10 / 8,000")
}

func TestASmallFileSaysThatItIsGivenWhole(t *testing.T) {
	u := atLessons(t, someLessons).press("j")
	u.finds(u.pane(1), "small enough to give whole")
}

func TestALessonSaysHowOftenItCame(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		s.User("Change the prices")
		s.Hook("UserPromptSubmit", "# Reminder (holdfast)\n- L2 Prices are whole cents.")
	}).write(lessonsFile, migrationLessons).open(140, 40).press("4").isOn("whole cents. 1×")
	u.finds(u.pane(1), "reminded 1 time, last on 2026-1")
	u.finds(u.press("j").pane(1), "No session has had it as a reminder")
}

func TestKeysActOnTheSelectedFinding(t *testing.T) {
	u := atLessons(t, someLessons).isOn("Refunds").sees("tab: 1 finding").press("tab").isOn("scripts/seed.sh")
	u.press("enter", " Gone.", "enter").finds(u.read(lessonsFile), "seed.sh`. Gone.", "the ledger.\n")
	u.press("x").finds(u.pane(1), "nothing to fix").press("u")
	u.hurry("dd").misses(u.read(lessonsFile), "seed.sh").finds(u.read(lessonsFile), "Refunds", "Prices", "住所")
}

func TestSimilarLessonsStandSideBySide(t *testing.T) {
	for name, c := range map[string]struct {
		keys       []string
		kept, gone string
	}{
		"keep the left":  {[]string{"enter"}, "- 🔴 Restart the worker", "Always"},
		"keep the right": {[]string{"j", "enter"}, "- 🔴 Always restart", "- Restart"},
		"merge":          {[]string{"jj", "enter", " Merged.", "enter"}, "Merged.\n- Prices", "- 🔴 Always"},
	} {
		t.Run(name, func(t *testing.T) {
			u := atLessons(t, similarLessons).press("tab")
			_, leftRow := u.where("L2 · Deploys")
			_, rightRow := u.where("L6 · Staging")
			u.expect(leftRow == rightRow, "they are not side by side")
			u.press("enter").press(c.keys...).finds(u.read(lessonsFile), c.kept).misses(u.read(lessonsFile), c.gone)
			u.press("u").expect(u.read(lessonsFile) == similarLessons, "undo left %q", u.read(lessonsFile))
		})
	}
}

func TestAFailedCheckShowsAsAFailure(t *testing.T) {
	u := atLessons(t, "- Prices are whole cents.\n").sees("nothing to fix")
	away := u.env.WorkDir + "-away" // The project's files cannot be listed while its folder is away.
	u.must(os.Rename(u.env.WorkDir, away))
	u.do(result(u.m.lessons.check)).sees("The check failed: shop: ").cannotSee("nothing to fix")
	u.must(os.Rename(away, u.env.WorkDir))
	u.notice().sees("nothing to fix").cannotSee("failed")
}

func TestTheCriteriaAreInTheHelpAndBesideAFileWithNoMark(t *testing.T) {
	u := atLessons(t, someLessons).cannotSee("What gets a 🔴").press("?").sees("What gets a 🔴")
	u.press("esc", "r").finds(u.pane(1), "What gets a 🔴", "before any file or error could call it up")
}

func TestLabelledLinesKeepTheirBreaks(t *testing.T) {
	u := atLessons(t, "## 障害\n**症状**: 起動しない\n**原因**: the port\nwas taken\n").sees("原因: the port was taken")
	_, first := u.where("症状")
	_, second := u.where("原因")
	u.expect(second == first+1, "the labels are on lines %d and %d", first, second)
}

func TestTheRedOnlyViewShowsAHeadingLessonOnce(t *testing.T) {
	u := atLessons(t, "## 🔴 Never force-push\nIt loses work.\n\n"+someLessons)
	u.press("f").sees("Refunds").cannotSee("Prices")
	u.expect(strings.Count(u.pane(0), "Never force-push") == 1, "the heading is not shown exactly once")
}

func TestAnEditKeepsTabsAndLineEnds(t *testing.T) {
	const recipe = "## A\r\n- Build with:\r\n  ```make\r\n  all:\r\n  \tcc\tmain.c\r\n  ```\r\n"
	u := atLessons(t, recipe).press("e", "up", "up", "up", "up", "end", " now", "enter")
	want := strings.Replace(recipe, "with:", "with: now", 1)
	u.expect(u.read(lessonsFile) == want, "the file is %q", u.read(lessonsFile))
}

func TestALessonShowsWhatCallsItUpAndATextCanBeTried(t *testing.T) {
	u := atLessons(t, migrationLessons).press("j")
	u.finds(u.pane(1), "What calls it up", "one of these: make migrate-orders")
	u.press("kt", "good morning").sees("No lesson matches.")
	u.press("ctrl+u", "run make migrate-orders").finds(u.pane(1), "Take a backup before", "Matched: ")
	u.press("esc").isOn("Prices").hurry("t", "make migrate-orders", "enter").isOn("Take a backup")
	u.write(configFile, `{"reminders": false}`).notice().finds(u.pane(1), "switched off")
}

func TestTheTabShowsAndEditsEveryFile(t *testing.T) {
	u := newUser(t, checkout).write(".learnings/a.md", "# Quote globs\n").write(".learnings/b.md", "# Drain first\n")
	note := filepath.Join(u.env.MemoryDir("", safefile.Resolve(u.env.WorkDir)), "queue.md")
	u.must(os.MkdirAll(filepath.Dir(note), 0o700))
	u.must(os.WriteFile(note, []byte("The queue is slow on Mondays.\n"), 0o600))
	u.open(140, 40).press("4").isOn("Quote globs").sees(".learnings/b.md", "queue.md (Claude's own notes)")
	u.press("jr").finds(u.read(".learnings/b.md"), "# 🔴 Drain first")
	u.press("d").cannotSee("Drain first").press("u").sees("Drain first")
	u.press("G").isOn("Mondays").finds(u.pane(1), "only as a reminder").press("r").sees("Press E to change them")
	u.press("a", "Dates are UTC", "enter").isOn("Dates are UTC").sees("dates-are-utc.md")
}
