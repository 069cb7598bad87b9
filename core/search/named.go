package search

import (
	"context"
	"slices"
	"strings"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/session"
	"holdfast/core/text"
)

// withNamed adds a hit for each session whose id or branch is the query. These come first, unless the query is
// an ordinary word such as "main": then they follow the good matches.
func (s *searcher) withNamed(ctx context.Context, hits []Hit) []Hit {
	name := strings.ToLower(strings.TrimSpace(s.options.Text))
	var sessions []session.Entry
	isOrdinary := !strings.ContainsAny(name, "/-_.0123456789")
	for _, in := range s.sessions {
		if hasID(in, name) || hasBranch(in, name) {
			sessions = append(sessions, in)
			isOrdinary = isOrdinary && !hasID(in, name)
		}
	}
	found := make([][]Hit, len(sessions))
	s.each(ctx, sessions, true, func(i int, x index, _ *indexer) { found[i] = s.namedHit(x, sessions[i], name) })
	at := 0
	for isOrdinary && at < len(hits) && !hits[at].Weak {
		at++
	}
	return slices.Insert(hits, at, slices.Concat(found...)...)
}

// hasID takes the start of an id, if that is too long to be a word or a number by chance.
func hasID(in session.Entry, name string) bool {
	const shortest = 6
	return len(name) >= shortest && strings.HasPrefix(strings.ToLower(in.ID), name)
}

// hasBranch takes a branch's name, with or without its folders, and any part that has a separator inside it.
func hasBranch(in session.Entry, name string) bool {
	const separators = "/-_"
	branch := strings.ToLower(in.Branch)
	if strings.ContainsAny(strings.Trim(name, separators), separators) {
		return strings.Contains(branch, name)
	}
	return branch == name || strings.HasSuffix(branch, "/"+name)
}

// namedHit returns a hit on the session's first line that passes Since. With From there is none, as for a title.
func (s *searcher) namedHit(x index, in session.Entry, name string) []Hit {
	in.Title = x.title()
	for _, e := range x.all() {
		if s.options.From != "" || !s.options.allows(&e) {
			continue
		}
		m := Message{Line: int(e.line), Time: time.Unix(e.time, 0).UTC(), From: Title, Text: "branch " + in.Branch}
		if hasID(in, name) {
			m.Text = "session " + text.CleanLine(in.ID)
		}
		start, end := text.NewFinder(name).Index(m.Text)
		return []Hit{newHit(m, in, []transcript.Span{{Start: start, End: end}}, max(start, 0))}
	}
	return nil
}
