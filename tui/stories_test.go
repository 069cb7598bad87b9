package tui

import (
	"fmt"
	"testing"

	"holdfast/core/claude/fake"
)

// This file is what the tests' users have said and written.

const (
	lessonsFile = "docs/session/lessons.md"
	configFile  = ".claude/holdfast.json"

	someLessons = `# Lessons

## Orders
- 🔴 Refunds go through the ledger.
- Prices are whole cents.
- Seed data comes from ` + "`scripts/seed.sh`" + `.

## 配送
- 住所の全角数字は半角に直してから保存する。
`
)

// checkout has one of each thing that a transcript shows.
func checkout(s *fake.Session) {
	s.Name("Fix the checkout")
	s.User("Fix the checkout, and never touch the invoices")
	s.Say("Let me look at the walnut module first. Then I'll open the basket.")
	s.Run("go vet ./cart", "vet is content")
	s.Edit("cart/total.go", "sum := 0.0", "sum := 0")
	s.User("what's for lunch")
	s.Compact("auto", "They asked: Fix the checkout, and never touch the invoices")
	s.User("送料は必ず税込みで表示してください。端数は切り捨てで、画面と請求書の金額を一致させること。")
	s.Fail("go test ./cart", "--- FAIL: TestShipping")
	s.User("Keep the old URLs working")
}

// chatter is a story of so many numbered requests, each with its reply.
func chatter(turns int) func(*fake.Session) {
	return func(s *fake.Session) {
		for i := range turns {
			s.User(fmt.Sprintf("request %03d", i))
			s.Say(fmt.Sprintf("Reply **%03d**.\n\nIt has a second paragraph.", i))
		}
	}
}

// atCheckout has the UI open on that story, wide enough for two panes.
func atCheckout(t testing.TB) *user {
	return newUser(t, checkout).write(lessonsFile, someLessons).write("scripts/other.sh", "").open(140, 40)
}

// pinned pins some lines before the UI opens, so that a story does not depend on the ranking.
func (u *user) pinned(first, last int) *user {
	_, err := u.stored().Marker().Pin(first, last)
	u.must(err)
	return u
}
