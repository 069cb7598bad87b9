package tui

import (
	"cmp"
	"slices"

	"holdfast/core/conversation"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

const effectJob jobName = "effect"

// An effectPane shows what a change of keywords moves into and out of the snapshot, and where the word was said.
type effectPane struct {
	list      widget.List
	items     []listItem
	matcher   *widget.Matcher
	requested keywordChange
	stale     bool // the session or the config has changed since
}

func (p *effectPane) selectedLine() int {
	if p.list.Count == 0 {
		return 0
	}
	return p.items[p.list.Cursor].line
}

// show works out the effect of a change, or with reversed, of undoing it.
func (p *effectPane) show(m *Model, change keywordChange, reversed bool) {
	if change == p.requested && !p.stale {
		return
	}
	if change != p.requested {
		p.list.Jump(0)
	}
	p.requested = change
	p.stale = false
	s, settings, theme := m.data.session, m.data.project.Config, m.theme
	word := cmp.Or(change.add, change.remove)
	m.jobs.start(effectJob, func() result {
		var items []listItem
		if word != "" {
			now := s.Snapshot()
			changed := s.SnapshotWith(settings.Swap(change.remove, change.add), settings.Budget)
			if reversed {
				items = differences(theme, changed, now)
			} else {
				items = differences(theme, now, changed)
			}
			items = append(items, mentions(theme, s, &now, word)...)
		}
		return func() {
			if p.requested != change || !m.data.isOpen(s.Path) {
				return
			}
			p.list.Empty = "A keyword is a word that matters in your project, such as the name of a customer or a " +
				"service. Sentences that contain one of yours are carried from anywhere in a session.\n\n" +
				"Press a and type a word to see what it would bring in."
			if word != "" {
				p.list.Empty = "No message in this session contains “" + word + "”."
			}
			p.items = items
			p.matcher = widget.NewMatcher(word)
			p.list.Set(itemRows(theme, items))
		}
	})
}

func differences(theme *widget.Theme, before, after snapshot.Snapshot) (items []listItem) {
	add := func(changed []snapshot.Item, heading, mark string) {
		for _, item := range fromSnapshotItems(changed) {
			item.mark = mark
			item.maxLines = 3
			items = append(items, item.under(heading))
		}
	}
	add(after.Beyond(before), "Enters the snapshot", theme.Good.Render("+ "))
	add(before.Beyond(after), "Leaves the snapshot", theme.Bad.Render("- "))
	return items
}

// mentions returns the sentence with the word from each of the newest messages that contain it.
func mentions(theme *widget.Theme, s *session.Session, snap *snapshot.Snapshot, word string) (items []listItem) {
	const maxMentions = 100
	literal := text.NewFinder(word)
	for _, e := range slices.Backward(s.Conversation.Events.Mentioning(word)) {
		item := fromEvent(e, "Where it was said, newest first", 3)
		sentences := e.SentenceTexts()
		if i := slices.IndexFunc(sentences, literal.In); i >= 0 {
			item.text = sentences[i]
		}
		item.mark = lineMark(theme, snap, conversation.Events{e}) + " "
		items = append(items, item)
		if len(items) == maxMentions {
			break
		}
	}
	return items
}
