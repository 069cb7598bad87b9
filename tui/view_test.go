package tui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/claude/fake"
	"holdfast/tui/widget"
)

func TestEverySizeFits(t *testing.T) {
	var sizes []tea.WindowSizeMsg
	for width := 1; width <= 250; width += 1 + width/110*19 {
		sizes = append(sizes, tea.WindowSizeMsg{Width: width, Height: 24})
	}
	for height := 1; height <= 70; height += 1 + height/30*9 {
		sizes = append(sizes, tea.WindowSizeMsg{Width: minWidth, Height: height})
		sizes = append(sizes, tea.WindowSizeMsg{Width: minSideBySideWidth, Height: height})
	}
	for _, keys := range []string{
		"1", "1/the", "2", "2lv", "2?", "2o", "2Vkk", "2z", "2:",
		"4l", "4s", "2gjP", "3", "3H", "4", "4Ge", "5athe", "6l",
	} {
		t.Run(keys, func(t *testing.T) {
			t.Parallel()
			u := atCheckout(t).press(keys)
			for _, size := range sizes {
				u.do(size).seesItFit()
			}
		})
	}
}

// everywhereSaid puts some words in each place that the UI takes text from.
func everywhereSaid(t testing.TB, words string) *user {
	u := newUser(t, func(s *fake.Session) {
		s.Branch = words
		s.Name(words)
		s.User("Never lose " + words)
		s.Say("I decided on " + words + "\n\n`" + words + "`\n\n```\n" + words +
			"\n```\n\n| a |\n|---|\n| " + words + " |\n\n[link](x:" + words + ")")
		s.Tool(words, fake.Input{Description: words}, fake.Outcome{Output: words})
		s.Tool("AskUserQuestion", fake.Input{}, fake.Outcome{Answers: map[string]string{words: words}})
		s.Edit(words, "", words)
		s.Compact(words, words)
		s.Inject(words)
		s.Fail("go test "+words, words)
	})
	return u.write(lessonsFile, "## "+words+"\n- 🔴 "+words+"\n\n## Other\n- `scripts/"+words+"`\n").open(250, 70)
}

// tour visits each tab, list and dialog, with all rows unfolded, and copies what it passes.
func (u *user) tour(look func(frame string)) {
	for _, keys := range [][]string{
		{"1"}, {"/", "lose", "esc"}, {"2", "g"}, {"j"}, {"P"}, {"esc", "j", "enter"},
		{"j", "enter"}, {"j", "enter"}, {"j", "enter"}, {"j", "enter"}, {"Gp"},
		{"Vg"}, {"gp", "o"}, {"o", "tab"}, {"G"}, {"v"}, {"3"}, {"v"}, {"4"}, {"Gm"},
		{"esc", "tab"}, {"s"}, {"f"}, {"5a", "decided"}, {"esc", "6"}, {"tab"}, {"G"},
	} {
		look(u.press(keys...).m.View().Content)
		if u.m.dialog.prompt == nil {
			look(u.press("y").clipboard)
		}
	}
}

func TestCodeIsShownWhole(t *testing.T) {
	const code = `Vec<String> C:\new\*.go &#27;[5m &amp;`
	u := everywhereSaid(t, code)
	u.expect(strings.Count(u.pane(0), code) >= 6, "the transcript shows it %d times", strings.Count(u.pane(0), code))
	for _, tab := range "12346" {
		u.press(string(tab)).sees(code)
	}
}

func TestEscapesAreInert(t *testing.T) {
	styles := regexp.MustCompile("\x1b\\[[0-9;:]*m")
	u := everywhereSaid(t, "a\x1b[2Jb\x1b]0;owned\ac\x1b[5md\u009b2Je\bf\u202eg&#27;[5m&#x1b;[2J%1b[2J\x1bc")
	u.tour(func(frame string) {
		u.misses(frame, "\x1b[5m").seesItFit()
		unstyled := styles.ReplaceAllString(frame, "")
		u.expect(!strings.ContainsAny(unstyled, "\x00\x1b\a\b\r\u009b\u202e"), "a control passed: %q", frame)
	})
}

func TestSecretsAreMasked(t *testing.T) {
	const secret = "Zq81LmXw40RtYb72KdVn59HsPc36JfGa17Ue"
	u := everywhereSaid(t, "ghp_"+secret)
	u.press("4").cannotSee(secret).press("y").misses(u.clipboard, secret)
	u.write(lessonsFile, someLessons).notice() // Brief shows the user's own file as it is injected
	u.tour(func(frame string) { u.misses(ansi.Strip(frame), secret[:12]) })
	u.press("2hgr", "enter").misses(u.read(lessonsFile), secret)
}

func TestALightTerminalGetsItsOwnColours(t *testing.T) {
	u := atCheckout(t).press("3").do(tea.BackgroundColorMsg{Color: lipgloss.White})
	colour := func(t *widget.Theme) string {
		return regexp.MustCompile(`38;2[0-9;]*\d`).FindString(t.Muted.Render("x"))
	}
	for tab := range u.m.tabs {
		frame := u.press(fmt.Sprint(tab + 1)).m.View().Content
		u.finds(frame, colour(widget.NewTheme(false))).misses(frame, colour(widget.NewTheme(true)))
	}
}
