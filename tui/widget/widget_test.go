package widget

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

func plain(lines []string) string { return ansi.Strip(strings.Join(lines, "|")) }

func TestWrap(t *testing.T) {
	for _, c := range []struct {
		text  string
		width int
		want  string
	}{
		{"one two three", 7, "one two|three"},
		{"a abcdefghij", 5, "a abc|defgh|ij"},
		{"API の認証を見直します", 12, "API の認証を|見直します"},
		{"これで終わり。次へ", 12, "これで終わ|り。次へ"},
		{"次は「設定」です", 6, "次は|「設|定」で|す"},
		{"\x1b[1mbold words\x1b[m", 4, "\x1b[1mbold\x1b[m|\x1b[1mword\x1b[m|\x1b[1ms\x1b[m"},
	} {
		if got := strings.Join(Wrap(c.text, c.width), "|"); got != c.want {
			t.Errorf("Wrap(%q, %d) = %q, want %q", c.text, c.width, got, c.want)
		}
	}
}

func TestAListDrawsOnlyVisibleRowsAndOnlyOnce(t *testing.T) {
	drawn := map[int]int{}
	var l List
	l.Set(Rows{Count: 100_000, Draw: func(row, _ int) []string {
		drawn[row]++
		return []string{"a", "b"}
	}})
	l.Resize(20, 10)
	for _, direction := range []int{1, 1, -1, 1, 1, 1, 1, 1} {
		l.Step(direction)
		l.ClampScroll()
		l.Draw(NewTheme(true))
	}
	if len(drawn) > 10 || slices.Max(slices.Collect(maps.Values(drawn))) > 1 {
		t.Errorf("times that each row was drawn: %v", drawn)
	}
}

func TestMarkdownIsRendered(t *testing.T) {
	for markdown, want := range map[string]string{
		"1. one\n1. **again**\n7) seven":         "1. one|1. again|7) seven",
		"1. cause\n\nShall I:\n\n1. `reset`":     "1. cause||Shall I:||1. reset",
		"3. outer\n   - inner\n   5. deep":       "3. outer|  • inner|  5. deep",
		"```go\n2. code\n```":                    "  2. code",
		"edit __init__.py, 2*3*4 and a/**/*.go":  "edit __init__.py, 2*3*4 and a/**/*.go",
		"- [x] done\n- *soon*":                   "[✓] done|• soon",
		"see [docs][1]\n\n[1]: http://d \"Old\"": "see [docs][1]||[1]: http://d \"Old\"",
	} {
		if got := plain(NewTheme(true).Markdown(markdown, 60)); got != want {
			t.Errorf("%q is shown as %q, want %q", markdown, got, want)
		}
	}
}

func TestRenderingChangesNoWordOrNumber(t *testing.T) {
	starts := []string{"", "", "1. ", "1. ", "12) ", "- ", "  1. ", "   - ", "> ", "> 4. ", "## ", "    ", "- 3. "}
	words := []string{
		"index", "**bold**", "`a*b*c`", "*soon*", "2*3*4", "__init__.py", "snake_case_name", "<div>", "&amp;", "税込み",
		`C:\new`, "~~old~~", "[docs](http://d/9)", "![alt](i.png)", "[ref]: x", ":smile:", "007", "1.", "2**8",
	}
	word := regexp.MustCompile(`[\pL\pN]+`)
	theme := NewTheme(true)
	rapid.Check(t, func(t *rapid.T) {
		markdown := ""
		for range rapid.IntRange(1, 6).Draw(t, "lines") {
			markdown += rapid.SampledFrom(starts).Draw(t, "start") +
				strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 4).Draw(t, "words"), " ") +
				rapid.SampledFrom([]string{"\n", "\n\n"}).Draw(t, "end")
		}
		for _, lines := range [][]string{theme.Markdown(markdown, 400), theme.Verbatim(markdown, 400)} {
			if !slices.Equal(word.FindAllString(plain(lines), -1), word.FindAllString(markdown, -1)) {
				t.Fatalf("%q is shown as %q", markdown, plain(lines))
			}
		}
	})
}

func TestAMatchIsMarkedAcrossAWrap(t *testing.T) {
	theme := NewTheme(true)
	lines := []string{"first", "│ keep the OLD  ", "│ links, 税込", "│ み too"}
	if got := NewMatcher("old links").FirstLine(lines); got != 1 {
		t.Errorf("the match starts on line %d", got)
	}
	got := strings.Join(theme.Highlight(theme.Highlight(lines, NewMatcher("old links")), NewMatcher("税込み")), "\n")
	for _, part := range []string{"OLD", "links", "税込", "み"} {
		if !strings.Contains(got, theme.Match.Render(part)) {
			t.Errorf("%q is not marked in %q", part, got)
		}
	}
}

func TestAnInputKeepsTabs(t *testing.T) {
	in := NewInput("Edit", true)
	in.Resize(40, 20)
	in.SetValue("all:\n\tgo build")
	in.Update(tea.PasteMsg{Content: "\r\n\tgo vet"})
	in.Update(tea.KeyPressMsg{Code: tea.KeyTab})
	if got := in.Value(); got != "all:\n\tgo build\n\tgo vet\t" {
		t.Errorf("the box holds %q", got)
	}
	if got := plain(in.Draw(NewTheme(true))); !strings.Contains(got, "⇥go vet⇥") {
		t.Errorf("the box shows %q", got)
	}
}

func TestATableThatIsTooWideBecomesAList(t *testing.T) {
	const table = "| | what happens at present | proposal |\n|---|---|---|\n| scope | all sessions | a \\| b |\n"
	got := plain(NewTheme(true).Markdown(table, 26))
	if want := `- scope|  what happens at present:|  all sessions|  proposal: a \| b`; got != want {
		t.Errorf("the table is shown as %q, want %q", got, want)
	}
}
