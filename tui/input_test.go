package tui

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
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
	newUser(t, chatter(30)).open(80, 24).press("ｇ　").isOn("L4")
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
	u.click("4 Lessons").click("Prices").press("m").click("a new section").click("a new section")
	u.sees("The new section's name")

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

// TestRandomKeys mixes keys, clicks, sizes and changes on disk, and often does not wait for the jobs between them.
func TestRandomKeys(t *testing.T) {
	keys := strings.Fields(`1 2 3 4 5 6 2 2 4 j k j k g G tab enter enter esc esc p x o V y z [ ] : / n a e d s f r
		t v u A T P m H O c ? space up`)
	for seed := range uint64(*randomRuns) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			u := newUser(t, checkout).write(lessonsFile, someLessons+"\n"+similarLessons)
			u.addSession(otherID, u.env.WorkDir, garden)
			u.launch(120, 30)
			for range 400 {
				switch roll := random.IntN(100); {
				case roll < 2:
					u.send(tea.WindowSizeMsg{Width: 20 + random.IntN(150), Height: 8 + random.IntN(40)})
				case roll < 7:
					x, y := random.IntN(u.m.width), random.IntN(u.m.height)
					u.send(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft})
				case roll < 9:
					u.converse(chatter(1))
					u.send(result(u.m.data.reload))
				case roll < 10:
					u.wait().write(lessonsFile, []string{"", someLessons, similarLessons, "\xff\xfe"}[random.IntN(4)])
					u.send(result(u.m.data.reload))
				default:
					u.send(keystrokes(keys[random.IntN(len(keys))])[0])
				}
				for u.running > 0 && random.IntN(5) > 0 {
					u.receive(<-u.messages)
				}
				u.seesItFit()
			}
			u.wait().expect(len(u.m.keyQueue) == 0, "%d keys are stuck", len(u.m.keyQueue))
		})
	}
}

var randomRuns = flag.Int("random-runs", 4, "how many seeds TestRandomKeys tries")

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
	addTable("Lessons, while it shows proposals", m.lessons.proposals.keys())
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
