package tui

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/redact"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// This file is the preview beside the sessions: a snapshot, or the line that a search found.

func (p *sessionsTab) loadPreview() {
	match, ok := p.selected()
	if sameMatch(match, p.previewed) && !p.previewStale {
		return
	}
	if !sameMatch(match, p.previewed) {
		p.preview = widget.List{}
	}
	if p.previewed, p.previewStale = match, false; !ok {
		return
	}
	env, query := p.m.data.project.Env, p.search.Text
	p.m.jobs.start(previewJob, func() result {
		var items []snapshot.Item
		var excerpt []string
		s, err := session.Follow(env, match.Session.Path).Load()
		if err == nil && match.Line > 0 {
			excerpt, err = aroundMatch(s, match.Line, text.NewFinder(query))
		} else if err == nil {
			items = s.Snapshot().Items
		}
		return func() {
			if !sameMatch(match, p.previewed) {
				return
			}
			if p.preview.Empty = "Nothing has been said yet."; err != nil {
				p.preview.Empty = explain(err)
			}
			if match.Line > 0 {
				p.preview.Set(widget.Paragraphs(excerpt))
			} else {
				p.preview.Set(itemList{items: items}.rows(p.m.theme))
			}
		}
	})
}

// aroundMatch is who spoke on a line, and their text from a little before the match.
func aroundMatch(s *session.Session, line int, finder text.Finder) ([]string, error) {
	const before = 200 // bytes
	shown, err := s.Show(line, line, true, false)
	if err != nil {
		return nil, err
	}
	found := shown[max(0, slices.IndexFunc(shown, func(l session.Line) bool { return finder.In(l.Text) || finder.In(l.Output) }))]
	said := strings.TrimSpace(found.Text + "\n" + found.Output)
	if at, _ := finder.Index(said); at > before {
		said = text.Ellipsis + strings.ToValidUTF8(said[at-before:], "")
	}
	from := widget.Dotted(fmt.Sprint("L", found.Line), string(found.From), found.About)
	return append([]string{from, ""}, strings.Split(redact.Head(said, foldedBytes), "\n")...), nil
}

func sameMatch(a, b session.Match) bool { return a.Session.Path == b.Session.Path && a.Line == b.Line }
