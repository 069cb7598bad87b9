package text

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestClean(t *testing.T) {
	for in, want := range map[string]string{
		"\x1b[1;31mred\x1b[0m":                   "red",
		"a\x1b]52;c;aGk=\x07b":                   "ab",
		"\x1b]8;;http://x\x1b\\a\x1b]8;;\x1b\\":  "a",
		"\x1b]0;never ended\nnext":               "]0;never ended\nnext",
		"a\r\nb\rc\u2028d\u0085e":                "a\nb\nc\nd\ne",
		"\x00a\x08\x7f\u009b\tb":                 "a\tb",
		"\ufeffa\u202eb\u2066c\U000E0041\u200bd": "abcd",
		"a\xffb":                                 "a\ufffdb",
		"日本語 👩\u200d💻 Vec<String> &#27; ‹kept›":  "日本語 👩\u200d💻 Vec<String> &#27; ‹kept›",
	} {
		if got := Clean(in); got != want {
			t.Errorf("Clean(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestCuts(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Clip("exactly", 7), "exactly"},
		{Clip("one two three four", 16), "one two three…"},
		{Clip("🔴🔴🔴", 4), "🔴…"},
		{Clip("a", 0), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestFigures(t *testing.T) {
	got := []string{Round(950), Round(1949), Round(9950), Round(1_640_400), Count(1, "day"), Count(1200, "day"), Number(Units("aあ🔴")), Number(Tokens("abcdeあ"))}
	if want := []string{"950", "1.9k", "10k", "1,640k", "1 day", "1,200 days", "4", "3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBudgetTakesAllOrNothing(t *testing.T) {
	room := Budget(6)
	if room.Take("abc", "de") || !room.Take("🔴", "de") || room != 0 {
		t.Errorf("%d is left", room)
	}
	if got := FairLimit([]int{100, 10, 60}, 110); got != 50 {
		t.Errorf("FairLimit = %d, want 50", got)
	}
}

func TestFinderGivesTheBytesOfTheMatch(t *testing.T) {
	for _, c := range []struct{ query, in, want string }{
		{"cache", "İ the CACHE", "CACHE"}, {"ÉTÉ", "\xffİ un été", "été"}, {"οδος", "ΟΔΟΣ", "ΟΔΟΣ"}, {"決定", "A案に決定", "決定"}, {"a.c", "abc A.C", "A.C"},
	} {
		if start, end := NewFinder(c.query).Index(c.in); start < 0 || c.in[start:end] != c.want {
			t.Errorf("%q in %q: %d to %d", c.query, c.in, start, end)
		}
	}
}

func TestPhrasesFindsEveryPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list, in := rapid.SliceOf(rapid.StringMatching(`[abあ]{1,4}`)).Draw(t, "phrases"), rapid.StringMatching(`[abあ]*`).Draw(t, "text")
		got := make([][]int, len(list))
		NewPhrases(list).Find(in, func(phrase, at int) { got[phrase] = append(got[phrase], at) })
		for i, phrase := range list {
			var want []int
			for at := range in {
				if strings.HasPrefix(in[at:], phrase) {
					want = append(want, at)
				}
			}
			if !slices.Equal(got[i], want) {
				t.Fatalf("%q: %v, want %v", phrase, got[i], want)
			}
		}
	})
}
