package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/config"
	"holdfast/core/safefile"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A keywordsPane is the keywords, beside what the selected one, or the one being typed, does to the snapshot.
type keywordsPane struct {
	list, effect widget.List

	words  []config.Keyword
	hits   map[string]int
	typing *swap
	shown  swap   // what effect is about
	stale  bool   // effect is to be worked out again
	wanted string // to select once it has loaded
}

// A swap is a keyword taken out and one put in. Either may be empty.
type swap struct{ remove, add string }

func (p *keywordsPane) panels(m *Model) []panel {
	title := "What it brings in"
	if p.typing != nil {
		title = "What would change"
	}
	if p.effect.NoCursor = true; m.session == nil {
		p.effect.Empty = m.noSession()
	}
	return []panel{{"Keywords", &p.list, 36}, {title: title, list: &p.effect}}
}

func (p *keywordsPane) refresh(m *Model) {
	words := slices.Clone(m.Project.Config.Keywords)
	slices.SortStableFunc(words, func(a, b config.Keyword) int { return isDefault(a) - isDefault(b) })
	if at := slices.IndexFunc(words, func(k config.Keyword) bool { return strings.EqualFold(k.Word, p.wanted) }); at >= 0 {
		p.list.Cursor, p.wanted = at, ""
	}
	p.words, p.stale = words, true
	p.list.Set(widget.SourceOf(words, func(row, width int) []string { return []string{p.drawKeyword(m, words[row], width)} }, func(k config.Keyword) string { return k.Word }))
	if session := m.session; session != nil {
		m.jobs.start(hitsJob, func() finished {
			hits := session.KeywordHits(words)
			return func(*Model) { p.hits = hits; p.list.Redraw() }
		})
	}
}

func isDefault(k config.Keyword) int {
	if k.Origin == config.Default {
		return 1
	}
	return 0
}

func (p *keywordsPane) drawKeyword(m *Model, k config.Keyword, width int) string {
	t := m.theme
	word, origin, hits := t.Bold.Render(k.Word), string(k.Origin), ""
	if k.Off {
		word, origin = t.Muted.Strikethrough(true).Render(k.Word), "off"
	} else if k.Origin == config.Default {
		word = k.Word
	}
	if n := p.hits[k.Word]; n > 0 {
		hits = text.Count(n, "hit")
	}
	return widget.Spread(" "+word, t.Accent.Render(hits)+t.Muted.Render(fmt.Sprintf("  %-7s", origin)), width)
}

// follow works out the effect: of the typed change, or of the selected word against its absence.
func (p *keywordsPane) follow(m *Model) {
	if m.session == nil || p.list.Count == 0 {
		return
	}
	session, settings, k := m.session, m.Project.Config, p.words[p.list.Cursor]
	want, typing := swap{add: k.Word}, p.typing != nil
	if typing {
		want = *p.typing
	} else if !k.Off {
		want = swap{remove: k.Word}
	}
	if want != p.shown {
		p.effect.Jump(0)
	} else if !p.stale {
		return
	}
	p.shown, p.stale = want, false
	word := cmp.Or(want.add, want.remove)
	m.jobs.start(effectJob, func() finished {
		before, after := session.Snapshot(), session.SnapshotWith(settings.Swap(want.remove, want.add), settings.Budget)
		if !typing && want.remove != "" {
			before, after = after, before
		}
		enter, leave := after.Beyond(before), before.Beyond(after)
		hits := session.KeywordHits([]config.Keyword{{Word: word}})[word]
		return func(m *Model) {
			if p.shown == want {
				p.showEffect(m, word, hits, enter, leave)
			}
		}
	})
}

func (p *keywordsPane) showEffect(m *Model, word string, hits int, enter, leave []snapshot.Item) {
	switch {
	case word == "":
		p.effect.Empty = "Type a word to see what would enter and leave the snapshot."
	case hits == 0:
		p.effect.Empty = "Nothing said in this session holds “" + word + "”.\n\nSentences with a keyword that you add are carried from anywhere in a session. Press a to try one."
	default:
		p.effect.Empty = "“" + word + "” is in " + text.Count(hits, "message") + ", and the snapshot is the same with it or without."
	}
	items, finder := slices.Concat(enter, leave), text.NewFinder(word)
	p.effect.Set(widget.SourceOf(items, func(row, width int) (lines []string) {
		t := m.theme
		mark, title := t.Good.Render("+ "), t.Good.Bold(true).Render("Enters the snapshot")
		if row >= len(enter) {
			mark, title = t.Bad.Render("- "), t.Bad.Bold(true).Render("Leaves it")
		}
		if row == 0 || row == len(enter) {
			lines = widget.Heading(row, " "+title)
		}
		for _, line := range itemOf(t, items[row], mark, lastLine(items), width) {
			lines = append(lines, t.Highlight(line, finder))
		}
		return lines
	}, itemText))
}

func (p *keywordsPane) open(m *Model) { m.editKeyword() }

func (p *keywordsPane) status(m *Model) (left, right string) {
	switch k := p.words[p.list.Cursor]; {
	case k.Off:
		return "switched off in this project; d switches it on", ""
	case k.Origin == config.Default:
		return "a default: raises Claude's sentences that hold it", ""
	}
	return "yours: sentences that hold it have a share of their own", ""
}

func (m *Model) addKeyword() { m.askKeyword("A new keyword", "") }

func (m *Model) editKeyword() {
	if k := m.keywords.words[m.keywords.list.Cursor]; k.Off {
		m.refuse("Press d to switch it on first.")
	} else {
		m.askKeyword("Edit the keyword", k.Word)
	}
}

func (m *Model) askKeyword(title, old string) {
	p := &m.keywords
	done := func(m *Model) { p.typing, p.stale, m.focus[keywordsTab] = nil, true, 0 }
	p.typing, p.stale, m.focus[keywordsTab] = &swap{old, old}, true, 1
	m.ask(prompt{
		title: title, verb: "save", cancel: done,
		changed: func(_ *Model, typed string) { p.typing = &swap{old, strings.TrimSpace(typed)} },
		confirm: func(m *Model, typed string) { m.swapKeyword("Saved the keyword", swap{old, typed}, done) },
	}, old)
}

func (m *Model) removeKeyword() {
	if k := m.keywords.words[m.keywords.list.Cursor]; k.Off {
		m.swapKeyword("Switched the keyword on", swap{add: k.Word})
	} else {
		m.swapKeyword("Removed the keyword", swap{remove: k.Word})
	}
}

func (m *Model) swapKeyword(what string, s swap, then ...finished) {
	project := m.Project
	m.save(what, func() ([]safefile.Change, error) { return project.SwapKeyword(config.Project, s.remove, s.add) },
		append(then, func(m *Model) { m.keywords.wanted = s.add })...)
}
