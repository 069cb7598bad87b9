package session_test

import (
	"fmt"
	"sync/atomic"
	"testing"

	"holdfast/core/internal/testhome"
	"holdfast/core/session"
)

func TestADigestIsMadeAgainOnlyAfterAChange(t *testing.T) {
	w := testhome.New(t)
	s := w.Session("s", w.Dir, "one")
	var reads atomic.Int32
	digests := func() string {
		p := w.Project(w.Dir)
		entries, err := session.ListUntitled(p, false)
		w.Must(err)
		lines, err := session.Digests(p, entries, "lines", func(e session.Entry) (int, error) {
			reads.Add(1)
			c, _, err := e.Read(w.Env)
			return c.Lines, err
		})
		w.Must(err)
		return fmt.Sprint(lines, reads.Load())
	}
	equal(t, digests()+", "+digests(), "[2] 1, [2] 1")
	s.User("two")
	w.Save(s)
	equal(t, digests(), "[3] 2")
	marked(w)(w.Load("s").Marker().Drop(1, 1))
	equal(t, digests(), "[3] 3")
}
