package tui

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// everything is all that an edit can change.
func (u *user) everything() string {
	marks := u.stored().Marks
	all := fmt.Sprint(marks.Pins, marks.Drops, marks.Notes)
	for _, name := range []string{
		lessonsFile, configFile, "CLAUDE.md",
		"docs/session/archive/lessons.md", "docs/session/next-session.md", "docs/session/environment.md",
	} {
		all += "\n" + name + ": " + u.read(name)
	}
	return strings.ReplaceAll(all, u.env.Home, "~")
}

func TestEveryEditIsSavedAtOnceAndUndone(t *testing.T) {
	for name, edit := range map[string]struct {
		keys  []string
		saved string
	}{
		"pin":                {[]string{"p"}, "Keep the old URLs working"},
		"pin a sentence":     {[]string{"gjP", "enter"}, "walnut module first."},
		"pin from an audit":  {[]string{"6", "enter", "p"}, "walnut module"},
		"drop":               {[]string{"x"}, "[] [{"},
		"note":               {[]string{"a", "ask Mika", "enter"}, "ask Mika"},
		"lesson from a line": {[]string{"r", "enter"}, "🔴 Keep the old URLs"},
		"handoff":            {[]string{"3H", "enter"}, "(L14): Keep the old URLs"},
		"mark":               {[]string{"4jr"}, "- 🔴 Prices are"},
		"unmark":             {[]string{"4r"}, "- Refunds go"},
		"add a lesson":       {[]string{"4a", "Tax is rounded last.", "enter"}, "- Tax is rounded last.\n\n## 配送"},
		"edit a lesson":      {[]string{"4je", " Always.", "enter"}, "- Prices are whole cents. Always.\n"},
		"move":               {[]string{"4jm", "enter"}, "保存する。\n- Prices are whole cents.\n"},
		"move to a new one":  {[]string{"4jmG", "enter", "Money", "enter"}, "## Money"},
		"archive":            {[]string{"4jd"}, "ledger.\n- Seed"},
		"init":               {[]string{"4ij", "enter"}, "environment.md: #"},
		"add a keyword":      {[]string{"5a", "walnut", "enter"}, `"walnut"`},
		"edit a keyword":     {[]string{"5", "enter", "je", "版", "enter"}, `"決定版"`},
		"switch one off":     {[]string{"5", "enter", "jd"}, `"!決定"`},
	} {
		t.Run(name, func(t *testing.T) {
			u := atCheckout(t)
			before := u.everything()
			u.misses(before, edit.saved).press(edit.keys...).sees("Press u to undo").finds(u.everything(), edit.saved)
			u.press("u").sees("Undone: ").expect(u.everything() == before, "undo left %s", u.everything())
			u.press("u").sees("Nothing to undo")
		})
	}
}

func TestFastTypingDoesTheSameAsSlow(t *testing.T) {
	for _, keys := range [][]string{
		{"pq"}, {"pp"}, {"ppp"}, {"pxq"}, {"pkkpgxuq"}, {"a", "note", "enter", "q"}, {"/", "walnut", "enter", "kpq"},
		{"/", "touch", "enter", "nnp"}, {"4", "rr"}, {"4", "ddu"}, {"4e", "!", "enter", "rq"},
		{"5", "enter", "jdd"}, {"gVjjxq"}, {"opq"}, {":", "3", "enter", "pq"}, {"4l", "enter", "!", "enter"},
		{"5a", "walnut", "enter", "dq"}, {"3H", "x", "enter", "q"},
	} {
		t.Run(strings.Join(keys, " "), func(t *testing.T) {
			slow, fast := atCheckout(t).press(keys...), atCheckout(t).hurry(keys...)
			fast.expect(fast.everything() == slow.everything() && fast.quit == slow.quit,
				"fast: %s\nslow: %s", fast.everything(), slow.everything())
		})
	}
}

func TestAFailedEditKeepsTheUIOpen(t *testing.T) {
	u := atCheckout(t)
	u.must(os.WriteFile(u.env.StateDir, nil, 0o600)) // where its folder should be
	u.hurry("pq").sees("not a directory").expect(!u.quit, "it quit without saying so")
}

func TestAnEditAfterAnOutsideChangeIsRefusedAndItsTextKept(t *testing.T) {
	theirs := strings.Replace(someLessons, "whole cents", "decimals now", 1)
	u := atCheckout(t).press("4je", " Mine.").write(lessonsFile, theirs).press("enter")
	u.sees("changed", "Prices are whole cents. Mine.", "decimals now")
	u.expect(u.read(lessonsFile) == theirs, "their change was overwritten")
	u.press("esc").sees("Your text is kept").press("a", "enter")
	u.finds(u.read(lessonsFile), "decimals now", "whole cents. Mine.")
}

func TestAnEditAndItsUndoKeepAnOutsideChangeElsewhere(t *testing.T) {
	u := atCheckout(t).press("4je", " Mine.").write(lessonsFile, "Theirs.\n\n"+someLessons).press("enter")
	u.finds(u.read(lessonsFile), "Theirs.", "cents. Mine.").write(lessonsFile, u.read(lessonsFile)+"- More.\n")
	u.press("u")
	u.expect(u.read(lessonsFile) == "Theirs.\n\n"+someLessons+"- More.\n", "undo left %q", u.read(lessonsFile))
}
