package search

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"holdfast/core/claude/fake"
)

// A moment is a query and the message that it should find.
type moment struct {
	query, session string
	line           int
}

// moments saves the sessions of testdata/moments.txt, and returns its queries.
func (h *history) moments() (moments []moment) {
	data, err := os.ReadFile("testdata/moments.txt")
	h.must(err)
	var s *fake.Session
	var title string
	sessions, line := 0, 0
	finish := func() {
		if s != nil {
			h.save(s, title)
		}
	}
	for row := range strings.Lines(string(data)) {
		kind, said, _ := strings.Cut(strings.TrimSpace(row), " ")
		switch strings.TrimSuffix(kind, "*") {
		case "?":
			moments = append(moments, moment{query: said})
		case "#":
			finish()
			sessions++
			s, title, line = fake.New(fmt.Sprint("s", sessions), "/work"), said, 1
			s.Clock = s.Clock.Add(time.Duration(sessions) * time.Hour)
			s.User("Hello.")
		case "u":
			s.User(said)
			line++
		case "c":
			s.Say(said)
			line++
		}
		if strings.HasSuffix(kind, "*") {
			last := &moments[len(moments)-1]
			last.session, last.line = s.ID, line
		}
	}
	finish()
	return moments
}

// Each signal of the score decides two of the moments, so a change may lose one moment but no signal.
func TestScoredMoments(t *testing.T) {
	const allowedMisses = 1
	h := newHistory(t)
	moments := h.moments()
	for i := range 20 {
		h.said(fmt.Sprint("routine", i), "I will update the file, and then read the changes once more.", "The tests pass.",
			"Nothing else needs changes in that file.", "The build is done, so the update can go out with the tests.")
	}
	var misses []string
	for _, m := range moments {
		hits := h.hits(Options{Text: m.query, Limit: 1})
		if len(hits) == 0 {
			misses = append(misses, fmt.Sprintf("%q finds nothing", m.query))
		} else if hits[0].Session.ID != m.session || hits[0].Line != m.line {
			misses = append(misses, fmt.Sprintf("%q finds %q", m.query, hits[0].Excerpt))
		}
	}
	t.Logf("%d of %d are first\n%s", len(moments)-len(misses), len(moments), strings.Join(misses, "\n"))
	if len(moments) == 0 || len(misses) > allowedMisses {
		t.Fail()
	}
}
