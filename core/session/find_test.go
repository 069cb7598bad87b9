package session_test

import (
	"fmt"
	"testing"

	"holdfast/core/internal/testhome"
	"holdfast/core/session"
)

func TestSearchAcrossSessions(t *testing.T) {
	w := testhome.New(t)
	w.Session("a", w.Dir, "cache one", "cache two")
	w.Session("other", w.Dir+"-other", "cache")
	w.Session("b", w.Dir, "nothing")
	w.Session("c", w.Dir, "CACHE keys")
	for want, search := range map[string]session.Search{
		"c:1 a:3 a:1 false":         {Text: "cache", Exact: true, Limit: 3},
		"c:1 a:3 true":              {Text: "cache", Exact: true, Limit: 2},
		"c:1 other:1 a:3 a:1 false": {Text: "cache", Exact: true, All: true},
		"c:1 true":                  {Text: "key caching", Limit: 1},
	} {
		matches, more, err := session.FindMatches(t.Context(), w.Project(w.Dir), search)
		var got string
		for _, m := range matches {
			got += fmt.Sprintf("%s:%d ", m.Session.ID, m.Line)
		}
		got += fmt.Sprint(more)
		if got != want || err != nil {
			t.Errorf("%+v: got %q, %v; want %q", search, got, err, want)
		}
	}
}
