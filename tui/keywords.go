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

const (
	hitsJob   jobName = "hits"
	effectJob jobName = "effect"
)

// A keywordsTab is the keywords, beside what the selected one, or the one being typed, does to the snapshot.
type keywordsTab struct {
	baseTab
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

func (p *keywordsTab) title() string { return "Keywords" }

func (p *keywordsTab) keys() []binding {
	return []binding{
		{"a", "add", "add a keyword", p.addKeyword},
		{"e", "edit", "edit the keyword", p.editKeyword},
		{"d", "remove", "remove the keyword; switch a default off or on", p.removeKeyword},
		{"enter", "", "edit the keyword", p.open},
	}
}

func (p *keywordsTab) panes() []pane {
	title := "What it brings in"
	if p.typing != nil {
		title = "What would change"
	}
	if p.effect.NoCursor = true; p.m.data.session == nil {
		p.effect.Empty = p.m.data.whyNoSession()
	}
	return []pane{{title: "Keywords", list: &p.list, percent: 36}, {title: title, list: &p.effect}}
}

func (p *keywordsTab) refresh() {
	words := slices.Clone(p.m.data.project.Config.Keywords)
	slices.SortStableFunc(words, func(a, b config.Keyword) int { return isDefault(a) - isDefault(b) })
	if at := slices.IndexFunc(words, func(k config.Keyword) bool { return strings.EqualFold(k.Word, p.wanted) }); at >= 0 {
		p.list.Cursor, p.wanted = at, ""
	}
	p.words, p.stale = words, true
	p.list.Set(widget.RowsOf(words, func(row, width int) []string { return []string{p.drawKeyword(words[row], width)} }, func(k config.Keyword) string { return k.Word }))
	if session := p.m.data.session; session != nil {
		p.m.jobs.start(hitsJob, func() result {
			hits := session.KeywordHits(words)
			return func() { p.hits = hits; p.list.Redraw() }
		})
	}
}

func isDefault(k config.Keyword) int {
	if k.Origin == config.Default {
		return 1
	}
	return 0
}

func (p *keywordsTab) drawKeyword(k config.Keyword, width int) string {
	t := p.m.theme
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
func (p *keywordsTab) sync() {
	if p.m.data.session == nil || p.list.Count == 0 {
		return
	}
	session, settings, k := p.m.data.session, p.m.data.project.Config, p.words[p.list.Cursor]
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
	p.m.jobs.start(effectJob, func() result {
		before, after := session.Snapshot(), session.SnapshotWith(settings.Swap(want.remove, want.add), settings.Budget)
		if !typing && want.remove != "" {
			before, after = after, before
		}
		enter, leave := after.Beyond(before), before.Beyond(after)
		hits := session.KeywordHits([]config.Keyword{{Word: word}})[word]
		return func() {
			if p.shown == want {
				p.showEffect(word, hits, enter, leave)
			}
		}
	})
}

func (p *keywordsTab) showEffect(word string, hits int, enter, leave []snapshot.Item) {
	switch {
	case word == "":
		p.effect.Empty = "Type a word to see what would enter and leave the snapshot."
	case hits == 0:
		p.effect.Empty = "Nothing said in this session holds “" + word + "”.\n\nSentences with a keyword that you add are carried from anywhere in a session. Press a to try one."
	default:
		p.effect.Empty = "“" + word + "” is in " + text.Count(hits, "message") + ", and the snapshot is the same with it or without."
	}
	list := itemList{items: slices.Concat(enter, leave)}
	list.heading = func(row int) string {
		if row < len(enter) {
			return "Enters the snapshot"
		}
		return "Leaves it"
	}
	p.effect.Set(list.rows(p.m.theme))
}

func (p *keywordsTab) open() { p.editKeyword() }

func (p *keywordsTab) status() (left, right string) {
	switch k := p.words[p.list.Cursor]; {
	case k.Off:
		return "switched off in this project; d switches it on", ""
	case k.Origin == config.Default:
		return "a default: raises Claude's sentences that hold it", ""
	}
	return "yours: sentences that hold it have a share of their own", ""
}

func (p *keywordsTab) addKeyword() { p.askKeyword("A new keyword", "") }

func (p *keywordsTab) editKeyword() {
	if k := p.words[p.list.Cursor]; k.Off {
		p.m.flash.warn("Press d to switch it on first.")
	} else {
		p.askKeyword("Edit the keyword", k.Word)
	}
}

func (p *keywordsTab) askKeyword(title, old string) {
	done := func() { p.typing, p.stale, p.focus = nil, true, 0 }
	p.typing, p.stale, p.focus = &swap{old, old}, true, 1
	p.m.dialog.ask(prompt{
		title: title, verb: "save", onCancel: done,
		onChange:  func(typed string) { p.typing = &swap{old, strings.TrimSpace(typed)} },
		onConfirm: func(typed string) { p.swapKeyword("Saved the keyword", swap{old, typed}, done) },
	}, old)
}

func (p *keywordsTab) removeKeyword() {
	if k := p.words[p.list.Cursor]; k.Off {
		p.swapKeyword("Switched the keyword on", swap{add: k.Word})
	} else {
		p.swapKeyword("Removed the keyword", swap{remove: k.Word})
	}
}

func (p *keywordsTab) swapKeyword(what string, s swap, then ...func()) {
	project := p.m.data.project
	p.m.edits.save(what, func() ([]safefile.Change, error) { return project.SwapKeyword(config.Project, s.remove, s.add) },
		append(then, func() { p.wanted = s.add })...)
}
