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

// An effectKey is a change of keywords in a session.
type effectKey struct {
	keywordChange
	path string
}

// showEffect shows what a change moves into and out of the snapshot, and where the word was said.
// With reversed, it shows the effect of undoing the change.
func (t *keywordsTab) showEffect(change keywordChange, reversed bool) {
	s, settings, theme := t.m.data.session, t.m.data.project.Config, t.m.theme
	t.effect.load(t.m, effectJob, effectKey{change, s.Path}, func() result {
		var items []listItem
		empty := "A keyword is a word that matters in your project, such as the name of a customer or a " +
			"service. Sentences that contain one of yours are carried from anywhere in a session.\n\n" +
			"Press a and type a word to see what it would bring in."
		word := cmp.Or(change.add, change.remove)
		if word != "" {
			now := s.Snapshot()
			before, after := now, s.SnapshotWith(settings.Swap(change.remove, change.add), settings.Budget)
			if reversed {
				before, after = after, before
			}
			items = append(differences(theme, before, after), mentions(theme, s, &now, word)...)
			empty = "No message in this session contains “" + word + "”."
		}
		return func() {
			t.matcher = widget.NewMatcher(word)
			t.effect.list.Empty = empty
			t.effect.setItems(theme, items)
		}
	})
}

func differences(theme *widget.Theme, before, after snapshot.Snapshot) (items []listItem) {
	add := func(changed []snapshot.Item, heading, mark string) {
		for _, item := range changed {
			shown := fromSnapshot(item).under(heading)
			shown.mark = mark
			shown.maxLines = 3
			items = append(items, shown)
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
