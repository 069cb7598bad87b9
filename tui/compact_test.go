package tui

import (
	"math"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"holdfast/core/claude/fake"
	"holdfast/core/conversation"
	"holdfast/core/snapshot"
	"holdfast/tui/widget"
)

// A compacter is a user who has typed /compact, and whose clock moves only when told to.
type compacter struct {
	*user
	page   *compactPage
	now    time.Duration
	timers map[time.Duration][]result
}

func typeCompact(t *testing.T, said string) *compacter {
	u := newUser(t, func(s *fake.Session) {
		s.User("Never touch the kiwi tables.")
		s.Say("Understood.")
		s.User("Never rename the mango column.")
		s.Say("Noted.")
	})
	options := u.options()
	options.CompactText = &said
	u.m = New(options)
	c := &compacter{user: u, page: newCompactPage(u.m), timers: map[time.Duration][]result{}}
	u.root = c.page
	c.page.after = func(delay time.Duration, then result) {
		c.timers[c.now+delay] = append(c.timers[c.now+delay], then)
	}
	u.start(c.page.Init())
	u.do(tea.WindowSizeMsg{Width: 80, Height: 24})
	return c
}

func (c *compacter) pause(length time.Duration) {
	for end := c.now + length; c.now < end; {
		c.now += 100 * time.Millisecond
		for _, timer := range c.timers[c.now] {
			c.do(timer)
		}
	}
}

func (c *compacter) outcome() string {
	switch {
	case !c.quit:
		return "waits"
	case c.page.cancelled:
		return "cancels"
	}
	return "compacts"
}

func TestTheKeysOfThePageBeforeCompacting(t *testing.T) {
	// A script is keys, and pauses such as 1s.
	for script, want := range map[string]string{
		"1s enter":                             "compacts",
		"1s esc":                               "cancels",
		"1s ctrl+c":                            "cancels",
		"1s tab ctrl+c":                        "cancels",
		"1s tab esc enter 20s":                 "waits",
		"1s tab q q 20s":                       "waits",
		"1s tab q enter":                       "compacts",
		"9s":                                   "waits",
		"1s gxpq 8s typing 1s":                 "compacts",
		"enter esc ctrl+c tab 1s":              "waits",
		"tab 10s":                              "compacts",
		"a 300ms b 300ms c 300ms enter":        "waits",
		"a 300ms b 300ms c 300ms enter 1s esc": "cancels",
	} {
		t.Run(script, func(t *testing.T) {
			c := typeCompact(t, "")
			for _, step := range strings.Fields(script) {
				if length, err := time.ParseDuration(step); err == nil {
					c.pause(length)
				} else {
					c.press(step)
				}
			}
			c.expect(c.outcome() == want, "it %s", c.outcome())
			c.expect(c.stored().Marks.IsEmpty(), "a key left a mark")
		})
	}
}

func TestThePageShowsWhatTheReviewChanged(t *testing.T) {
	c := typeCompact(t, "mind the \x1b[31mlychee")
	c.pause(time.Second)
	c.sees("Carrying", "/compact mind the lychee", "None of your own words", `"review": false`, "9 s")
	c.press("tab").sees("Transcript", "lychee", "q back")
	c.hurry("g", "x", "q").sees("dropped Never touch the kiwi", "esc cancel").cannotSee("compacts in")
	c.expect(c.stored().Saved.Instruction.IsEmpty(), "the text was stored before the compaction began")

	for _, size := range [][2]int{{1, 1}, {20, 5}, {44, 8}, {60, 15}, {80, 24}, {160, 45}} {
		c.do(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
		if size[0] >= 44 {
			c.sees("enter compact", "tab review", "esc cancel")
			c.seesItFit()
		}
	}
}

func TestTheSharesOfTheBarDifferInColour(t *testing.T) {
	snap := &snapshot.Snapshot{Items: []snapshot.Item{
		{Section: snapshot.Pinned, Mark: &conversation.Mark{}},
		{Section: snapshot.Conversation, Speaker: conversation.User},
		{Section: snapshot.Conversation, Speaker: conversation.Claude},
	}}
	for _, dark := range []bool{false, true} {
		shares := sharesOf(snap, widget.NewTheme(dark))
		for i, one := range shares {
			for _, other := range shares[:i] {
				r, g, b, _ := one.style.GetForeground().RGBA()
				r2, g2, b2, _ := other.style.GetForeground().RGBA()
				distance := math.Hypot(math.Hypot(float64(r)-float64(r2), float64(g)-float64(g2)), float64(b)-float64(b2))
				if distance < 0x6000 {
					t.Errorf("dark %v: %s looks like %s", dark, one.name, other.name)
				}
			}
		}
	}
}
