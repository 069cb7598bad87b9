package redact

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"pgregory.net/rapid"
)

var hostile = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{
		"<", "/", "system", "-reminder", ">", "\n", "\r", "\u2028", "\x1b", "[0m", "\x00", "\u200b",
		"\xff", " ", "# ", "🔴", "あ", "word",
	}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 60).Draw(t, "pieces"), "")
})

func TestExcerptIsOneHarmlessLineWithinItsLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(0, 60).Draw(t, "limit")
		got := Excerpt(hostile.Draw(t, "text"), limit)
		harmful := strings.ContainsFunc(got, unicode.IsControl) || strings.Contains(got, "</system-")
		if len(utf16.Encode([]rune(got))) > limit || !utf8.ValidString(got) || harmful {
			t.Fatalf("%q", got)
		}
	})
}

func TestHead(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Head("one two three", 9), "one two…"},
		{Head("日本語です", 7), "日本…"},
		{Head("日本語です", 2), "…"},
		{Head("a "+strings.Repeat("b", 3000), 2000), "a " + strings.Repeat("b", 1998) + "…"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
