package tui

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/claude/fake"
)

func TestFullWidthKeys(t *testing.T) {
	u := atCheckout(t).press("ｇｐ").isOn(pinnedMark + " L2").press("う").sees("Undone")
	u.press("４").sees("This lesson").press("？").sees("What gets a").press("esc", "２", "・").sees("Find")
	newUser(t, chatter(30)).open(80, 24).press("ｇ　").cannotSee("Reply 000")
}

func TestTheRealCursorFollowsJapaneseInput(t *testing.T) {
	u := atCheckout(t)
	for _, typed := range []string{"税込みａb", strings.Repeat("長い文章です。", 15) + "終"} {
		last := string([]rune(typed)[len([]rune(typed))-2:])
		x, y := u.press("a", typed).where(last)
		at := u.m.View().Cursor.Position
		u.expect(at == tea.Position{X: x + ansi.StringWidth(last), Y: y}, "the cursor is at %v", at)
		u.press("esc").expect(u.m.View().Cursor == nil, "the cursor outlives the prompt")
	}
}

func TestTheMouse(t *testing.T) {
	u := atCheckout(t).click("walnut").isOn("walnut")
	u.click("2 tool calls").click("2 tool calls").sees("go vet ./cart")
	u.click("4 Lessons").click("Prices").press("m").click("a new section").click("a new section").sees("The new section's name")

	u = newUser(t, chatter(30)).open(120, 30)
	wheel := func(button tea.MouseButton, notches int) {
		for range notches {
			u.do(tea.MouseWheelMsg{X: 10, Y: 10, Button: button})
		}
	}
	wheel(tea.MouseWheelUp, 3)
	u.misses(u.pane(0), "Reply 029")
	wheel(tea.MouseWheelDown, 4)
	u.converse(func(s *fake.Session) { s.User("the newest words") })
	u.notice().isOn("the newest words")
}

func TestEveryKeyOnEveryTab(t *testing.T) {
	situations := map[string]func(testing.TB) *user{
		"no session": func(t testing.TB) *user { return newUser(t, nil).open(80, 24) },
		"nothing said": func(t testing.TB) *user {
			return newUser(t, func(*fake.Session) {}).write(lessonsFile, "").open(minWidth, minHeight)
		},
		"a session": atCheckout,
	}
	for name, begin := range situations {
		for i, tab := range New(Options{}).tabs {
			t.Run(name+"/"+tab.title(), func(t *testing.T) {
				u := begin(t)
				for _, pane := range []string{"h", "l"} {
					for _, b := range slices.Concat(tab.keys(), globalKeys(u.m)) {
						for key := range strings.FieldsSeq(b.keys) {
							u.press(fmt.Sprint(i+1), pane, key).seesItFit()
							u.press("enter", "esc").seesItFit()
							u.quit = false
							u.m.quitting = false
						}
					}
				}
			})
		}
	}
}

var update = flag.Bool("update", false, "write the key table into docs/keys.md")

func TestTheManualListsTheKeys(t *testing.T) {
	const path, start = "../docs/keys.md", "\n## Keys\n"
	list := start
	addTable := func(title string, keys []binding) {
		list += fmt.Sprintf("\n### %s\n\n| key | action |\n|---|---|\n", title)
		for _, b := range keys {
			list += fmt.Sprintf("| `%s` | %s |\n", strings.ReplaceAll(b.keys, " ", "` `"), b.help)
		}
	}
	m := newUser(t, nil).open(80, 24).m
	for _, tab := range m.tabs {
		addTable(tab.title(), tab.keys())
	}
	addTable("Everywhere", globalKeys(m))
	manual, err := os.ReadFile(path)
	prose, _, _ := strings.Cut(string(manual), start)
	if err == nil && *update {
		err = os.WriteFile(path, []byte(prose+list), 0o644)
	} else if err == nil && string(manual) != prose+list {
		err = errors.New("the keys have changed; run: go test ./tui -run Manual -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}
