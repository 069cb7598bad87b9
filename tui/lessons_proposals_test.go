package tui

import (
	"slices"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/proposals"
)

const firstLessons = "docs/session/lessons.md"

func withRules(t *testing.T) *user {
	return newUser(t, func(s *fake.Session) {
		s.User("no, there is no docker here")
		s.User("use pnpm")
		s.User("keep commits small")
	})
}

func (u *user) isProposed(lessons ...string) *user {
	for i, lesson := range lessons {
		source := proposals.Source{Session: sessionID, Line: i + 1}
		request := proposals.Request{Text: lesson, Sources: []proposals.Source{source}}
		_, err := proposals.Propose(u.options().Project, request)
		u.must(err)
	}
	return u
}

func TestFromNoLessonsToTheFirstOnes(t *testing.T) {
	u := withRules(t).open(160, 45).press("4").sees("1 session, with 3 passages", "Press F").press("F")
	u.expect(len(u.handedTo) == 1 && slices.Equal(u.handedTo[0].Args, []string{"claude", "/find-lessons"}),
		"started %v", u.handedTo)

	u.isProposed("Containers run on the build host.", "Install with pnpm.", "One change to a commit.").notice()
	u.sees("3 proposed lessons", "there is no docker here").cannotSee("use pnpm").seesItFit()
	u.press("j").sees("use pnpm").press("enter").isOn("use pnpm").press("4").isOn("Install with pnpm")
	u.press("e", " Never npm.", "enter").isOn("Never npm").press("r")
	u.finds(u.read(firstLessons), "- 🔴 Install with pnpm. Never npm.")
	u.isOn("One change").press("x").press("a").sees("Containers run", "Never npm").cannotSee("proposed lesson")
	u.misses(u.read(firstLessons), "One change")

	u.press("u").sees("1 proposed lesson").misses(u.read(firstLessons), "Containers")
	u.press("p").sees("Never npm", "p proposals").press("p").isOn("Containers")
}

func TestARangeOfProposalsIsOneEdit(t *testing.T) {
	u := withRules(t).isProposed("First rule.", "Second rule.", "Third rule.").open(80, 24)
	u.press("4", "V", "j").sees("2 rows selected").press("a").sees("Accepted 2 proposals").isOn("Third rule")
	u.finds(u.read(firstLessons), "- First rule.\n- Second rule.\n")
	u.press("u").sees("3 proposed lessons")
	u.press("g", "V", "G", "x").sees("Dismissed 3 proposals", "no lessons file")
}

func TestARangeOfProposalsIsCopiedWhole(t *testing.T) {
	u := withRules(t).isProposed("First rule.", "Second rule.", "Third rule.").open(80, 24).press("4Vjy")
	u.expect(u.clipboard == "First rule.\nSecond rule.", "copied %q", u.clipboard).cannotSee("rows selected")
}

func TestARangeOfLessonsTakesNothingOutsideIt(t *testing.T) {
	const before = "# Lessons\n\n## Git\n\n- one\n- two\n  - nested\n\n## Tests\n\n- three\n- four\n"
	u := withRules(t).write(firstLessons, before).open(80, 24).press("4")
	selectRange := func() *user { return u.find("two").press("V", "j", "j", "j") }

	selectRange().press("r").finds(u.read(firstLessons), "- one\n- 🔴 two\n  - nested\n\n## Tests\n\n- 🔴 three\n- four")
	selectRange().press("r").finds(u.read(firstLessons), before)
	selectRange().press("y").finds(u.clipboard, "- two", "- three")
	selectRange().press("m", "enter").finds(u.read(firstLessons), "  - nested\n- three\n\n## Tests\n\n- four")
	u.press("u")
	selectRange().press("d").sees("Moved 2 lessons").finds(u.read(firstLessons), "- one\n\n## Tests\n\n- four\n")
	u.press("u").finds(u.read(firstLessons), before)
}
