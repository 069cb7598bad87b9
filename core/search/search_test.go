package search

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"holdfast/core/claude/fake"
)

func save(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// A writer is the habits of one JSON library.
type writer struct {
	ascii  bool   // it escapes all else
	also   string // and these
	format string
}

var writers = []writer{
	{format: `\u%04x`},
	{ascii: true, format: `\u%04x`},
	{also: "<>&\u2028", format: `\u%04x`},
	{also: "<>&='\u2028", format: `\u%04x`},
	{ascii: true, also: "<>&'+`\"", format: `\u%04X`},
	{ascii: true, also: "/", format: `\u%04x`},
}

func (w writer) spell(s string) (spelt string) {
	for _, r := range s {
		switch short := shortEscapes[r]; {
		case r == '/' && w.also == "/", r != '/' && short != "" && !strings.ContainsRune(w.also, r):
			spelt += short
		case w.ascii && r > '~', strings.ContainsRune(w.also, r):
			for _, unit := range utf16.Encode([]rune{r}) {
				spelt += fmt.Sprintf(w.format, unit)
			}
		default:
			spelt += string(r)
		}
	}
	return spelt
}

func TestFindsTheLinesThatDecodingWould(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "B", "type", "user", "n", "u00e9", " ", `"`, `\`, "/", "<", "&", "'", "+", "=", "\n", "\t", "é", "É", "Ж", "ж", "決", "定", "🔴"})
	path := save(t, nil)
	rapid.Check(t, func(t *rapid.T) {
		query := strings.Join(rapid.SliceOfN(pieces, 1, 3).Draw(t, "query"), "")
		var file string
		var want []int
		for i, parts := range rapid.SliceOfN(rapid.SliceOfN(rapid.OneOf(pieces, rapid.SampledFrom([]string{query, strings.ToUpper(query)})), 0, 5), 1, 12).Draw(t, "lines") {
			said := "(" + strings.Join(parts, "") + ")"
			file += `{"type":"user","message":{"content":"` + rapid.SampledFrom(writers).Draw(t, "writer").spell(said) + "\"}}\n"
			if strings.Contains(strings.ToLower(said), strings.ToLower(query)) {
				want = slices.Insert(want, 0, i+1)
			}
		}
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		hits, err := New(query, rapid.Bool().Draw(t, "tools")).File(t.Context(), path, 100)
		var got []int
		for _, hit := range hits {
			got = append(got, hit.Line)
			if match := hit.Excerpt[hit.Start:hit.End]; !strings.EqualFold(match, strings.NewReplacer("\n", " ", "\t", " ").Replace(query)) {
				t.Fatalf("the highlight is on %q", match)
			}
		}
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("lines %v, %v; want %v in\n%s", got, err, want, file)
		}
	})
}

func TestNeedleAtEveryPlace(t *testing.T) {
	for at := range 100 {
		data := strings.Repeat("zq", 50)[:at] + "QuiZ" + strings.Repeat("\xd1", 99-at)
		if got := newNeedle("quiz").index([]byte(data)); got != at {
			t.Errorf("found at %d, want %d", got, at)
		}
	}
}

func TestHits(t *testing.T) {
	token := "ghp" + "_" + strings.Repeat("a1B2", 9)
	s := fake.New("s", "/work")
	s.User("the Cache, with \x1b[31m" + token)
	s.Run("grep cache", strings.Repeat("long output\n", 30_000)+"cache.go")
	s.Say(strings.Repeat("あ", 50) + "cache\nkey" + strings.Repeat("い", 200))
	s.Sidechain = true
	s.User("find the cache")
	queued := `{"type":"queue-operation","operation":"enqueue","content":"go on"}` + "\n"
	path := save(t, append(s.Bytes(), queued+queued+queued+`{"type":"user","message":{"content":"go on"}}`...))
	for _, c := range []struct {
		query string
		tools bool
		limit int
		want  string
	}{
		{"cache", false, 9, "L4 claude L1 user"},
		{"cache", true, 9, "L5 claude L4 claude L3 tool L2 tool L1 user"},
		{"cache", true, 2, "L5 claude L4 claude"},
		{"command", true, 9, ""},
		{"/work", true, 9, ""},
		{token[:10], true, 9, ""},
		{"go on", false, 9, "L9 user L7 user L6 user"},
	} {
		hits, err := New(c.query, c.tools).File(t.Context(), path, c.limit)
		var got []string
		for _, hit := range hits {
			got = append(got, fmt.Sprintf("L%d %s", hit.Line, hit.From))
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
	hits, _ := New("cache", false).File(t.Context(), path, 9)
	if want := "…" + strings.Repeat("あ", 30) + "cache key" + strings.Repeat("い", 105) + "…"; hits[0].Excerpt != want || hits[1].Excerpt != "the Cache, with [masked]" {
		t.Errorf("excerpts: %+v", hits)
	}
}

func TestMaskedMatchesDoNotUseUpTheLimit(t *testing.T) {
	s := fake.New("s", "/work")
	s.User("a swordfish is a fish")
	for range 20 {
		s.User("PASSWORD=swordfish")
	}
	if hits, err := New("swordfish", false).File(t.Context(), save(t, s.Bytes()), 1); err != nil || len(hits) != 1 || hits[0].Line != 1 {
		t.Errorf("got %v, %v", hits, err)
	}
}

func TestCancel(t *testing.T) {
	s := fake.New("s", "/work")
	s.User("here")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if hits, err := New("here", false).File(ctx, save(t, s.Bytes()), 9); hits != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", hits, err)
	}
}
