package session_test

import (
	"context"
	"errors"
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
	w.Session("c", w.Dir, "CACHE")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx   context.Context
		all   bool
		limit int
		want  string
	}{
		{t.Context(), false, 3, "c:1 a:3 a:1 false"}, {t.Context(), false, 2, "c:1 a:3 true"}, {t.Context(), false, 1, "c:1 true"},
		{t.Context(), true, 9, "c:1 other:1 a:3 a:1 false"}, {cancelled, true, 9, "false"},
	} {
		var got string
		more, err := session.RunSearch(c.ctx, w.Project(w.Dir), session.Search{Text: "cache", Exact: true, All: c.all, Limit: c.limit}, func(matches []session.Match) {
			for _, m := range matches {
				got += fmt.Sprintf("%s:%d ", m.Session.ID, m.Line)
			}
		})
		if got += fmt.Sprint(more); got != c.want || err != nil && !errors.Is(err, context.Canceled) {
			t.Errorf("got %q, %v; want %q", got, err, c.want)
		}
	}
}
