package widget

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestStylingKeepsTheTextReadable(t *testing.T) {
	theme := NewTheme(true)
	for _, c := range []struct {
		name  string
		lines []string
		want  string
	}{
		{"a cut leaves odd backticks", theme.Verbatim("seed` then … run `make", 40), "seed then … run make"},
		{"a backtick in code", theme.Verbatim("type `` a`b `` now", 40), "type a`b now"},
		{"a snapshot's bullet hangs", theme.Verbatim("  • first second", 12), "  • first |    second"},
		{"bold beside Japanese", theme.Markdown("名前を**「配送」**に変える", 40), "名前を「配送」に変える"},
		{"a long quotation", theme.Markdown("> first second", 10), "│ first |│ second"},
		{"bold that ends before a colon", []string{Unwrap("**It is\n\"done\"**: yes")}, `**It is "done"**: yes`},
	} {
		if got := ansi.Strip(strings.Join(c.lines, "|")); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
