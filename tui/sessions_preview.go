package tui

import (
	"slices"
	"strings"

	"holdfast/core/conversation"
	"holdfast/core/search"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// sync previews where the selected session stopped, or the conversation around a match.
func (t *sessionsTab) sync() {
	p := &t.preview
	match, ok := t.selected()
	key := sessionLine{match.Session.Path, match.Line}
	if key != p.key {
		p.list.Set(widget.Rows{})
		p.list.Empty = ""
	}
	if !ok {
		p.key = key
		return
	}
	env, theme, query, height := t.m.data.project.Env, t.m.theme, t.search.query, p.list.Height
	p.load(t.m, previewJob, key, func() result {
		var items []listItem
		empty := "Nothing has been said yet."
		switch s, err := session.Follow(env, key.path).Load(); {
		case err != nil:
			empty = explain(err)
		case key.line > 0:
			items = aroundMatch(theme, s, match, query)
		default:
			items = whereItStopped(s, match.Session.Status.Stopped, height)
		}
		return func() {
			p.list.Empty = empty
			p.setItems(theme, items)
		}
	})
}

// whereItStopped returns the last request, the last reply and the state of the work, cut so that all three are in
// view in a pane of the given height. The rest of the snapshot follows them.
func whereItStopped(s *session.Session, stopped session.Stop, height int) []listItem {
	const minHeightForHeadings = 16
	events := s.Conversation.Events
	var items, open, done, rest []listItem
	last := events.LastExchange()
	if answered := last.Answered(); !answered.IsEmpty() {
		item := fromEvent(last.Before, "Last request", 2)
		item.text = answered.String()
		items = append(items, item)
	}
	if last.Request != nil {
		items = append(items, fromEvent(last.Request, "Last request", max(1, height/5)))
	}
	if last.Reply != nil {
		items = append(items, fromEvent(last.Reply, "Last reply", max(1, height/3)))
	} else if last.Before != nil {
		items = append(items, fromEvent(last.Before, "Last reply, from before that request", max(1, height/3)))
	}
	if call := events.LastCall(); stopped != "" && call != nil {
		item := fromEvent(call, "Last step before it was "+string(stopped), 2)
		item.text = call.Subject().Excerpt(foldedBytes)
		items = append(items, item)
	}
	for _, item := range s.Snapshot().Items {
		shown := fromSnapshot(item)
		switch {
		case item.Fact == work.Failing || item.Fact == work.OpenTask || item.Fact == work.Running:
			shown.maxLines = 2
			open = append(open, shown)
		case item.Section == snapshot.Work:
			done = append(done, shown)
		default:
			rest = append(rest, shown)
		}
	}
	items = slices.Concat(items, open, done)
	if height < minHeightForHeadings {
		for i := range items {
			items[i].heading = ""
		}
	}
	return append(items, rest...)
}

// aroundMatch returns the matching message with its words marked, between the messages before and after it.
func aroundMatch(theme *widget.Theme, s *session.Session, match search.Hit, query string) (items []listItem) {
	const leadBytes, neighbourLines = 160, 2
	found := listItem{line: match.Line, speaker: match.From, label: match.About}
	found.text = highlightSpans(theme, match.Excerpt, match.Highlights, leadBytes)
	shown, _ := s.Viewer().Range(match.Line, match.Line, true) // The excerpt stands in for a line that cannot be read.
	for _, line := range shown {
		body := strings.TrimSpace(text.Head(line.Text+"\n"+line.Output.String(), unfoldedBytes))
		if spans := search.Highlights(query, body); len(spans) > 0 {
			body = text.Head(body, spans[0].Start+foldedBytes)
			found.text = highlightSpans(theme, body, search.Highlights(query, body), leadBytes)
			break
		}
	}
	for _, e := range slices.Backward(s.Conversation.Events.Range(0, match.Line-1)) {
		if e.IsMessage() && e.Speaker == conversation.User {
			items = append(items, fromEvent(e, "", neighbourLines))
			break
		}
	}
	items = append(items, found)
	later := s.Conversation.Events.Range(match.Line+1, s.Conversation.Lines)
	if next := slices.IndexFunc(later, (*conversation.Event).IsMessage); next >= 0 {
		items = append(items, fromEvent(later[next], "", neighbourLines))
	}
	return items
}
