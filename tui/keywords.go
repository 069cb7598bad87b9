package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/project/config"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A keywordsTab lists the keywords, beside what the selected one, or the one being typed, does to the snapshot.
type keywordsTab struct {
	baseTab
	list    widget.List
	effect  detailPane[effectKey]
	matcher *widget.Matcher // finds the word in the effect

	used, unused []config.Keyword // The unused ones are the defaults with no hits, which are folded.
	rows         []config.Keyword // The fold's row has no word.
	hits         map[string]int
	unfolded     bool
	typing       *keywordChange // set while the user types a keyword
	wanted       string         // where the cursor goes after the next load
}

// A keywordChange removes one keyword and adds another. Either may be empty.
type keywordChange struct{ remove, add string }

func (t *keywordsTab) title() string { return "Keywords" }

func (t *keywordsTab) keys() []binding {
	return []binding{
		{"a", "add", "add a keyword", func() { t.ask("A new keyword", "") }},
		{"e", "edit", "edit the keyword", t.withKeyword(t.edit)},
		{"d", "remove", "remove the keyword; switch a default off or on", t.withKeyword(t.remove)},
		{"enter", "open", "edit the keyword; unfold the unused defaults; go to a message", t.open},
	}
}

func (t *keywordsTab) panes() []pane {
	title := "What it does in this session"
	if t.typing != nil {
		title = "What would change"
	}
	if t.m.data.session == nil {
		t.effect.list.Empty = t.m.data.whyNoSession()
	}
	return []pane{
		{title: "Keywords", list: &t.list, percent: 34},
		{title: title, list: &t.effect.list, highlight: t.matcher},
	}
}

func (t *keywordsTab) forgetSession() { *t = keywordsTab{baseTab: baseTab{m: t.m}} }

func (t *keywordsTab) loading() bool { return t.m.jobs.running(hitsJob) }

func (t *keywordsTab) refresh() {
	s, keywords := t.m.data.session, slices.Clone(t.m.data.project.Config.Keywords)
	t.m.jobs.start(hitsJob, func() result {
		hits := map[string]int{}
		for _, keyword := range keywords {
			if s != nil {
				hits[keyword.Word] = len(s.Conversation.Events.Mentioning(keyword.Word))
			}
		}
		return func() {
			t.hits = hits
			slices.SortStableFunc(keywords, func(a, b config.Keyword) int {
				return cmp.Or(t.group(a)-t.group(b), hits[b.Word]-hits[a.Word])
			})
			isUnused := func(k config.Keyword) bool { return t.group(k) == unusedDefault }
			t.used = slices.DeleteFunc(slices.Clone(keywords), isUnused)
			t.unused = keywords[len(t.used):]
			t.effect.stale = true
			t.arrange()
		}
	})
}

// The keywords are listed in these groups.
const (
	ownKeyword = iota
	usedDefault
	switchedOff
	unusedDefault
)

func (t *keywordsTab) group(k config.Keyword) int {
	switch {
	case k.Off:
		return switchedOff
	case k.Origin != config.Default:
		return ownKeyword
	case t.hits[k.Word] > 0:
		return usedDefault
	}
	return unusedDefault
}

// arrange makes the rows, and keeps the cursor on the same keyword.
func (t *keywordsTab) arrange() {
	wanted := cmp.Or(t.wanted, t.selected().Word)
	t.rows = slices.Clone(t.used)
	if len(t.unused) > 0 {
		t.rows = append(t.rows, config.Keyword{})
	}
	if t.unfolded {
		t.rows = append(t.rows, t.unused...)
	}
	row := slices.IndexFunc(t.rows, func(r config.Keyword) bool { return strings.EqualFold(r.Word, wanted) })
	if row >= 0 && t.list.Count > 0 {
		t.list.Cursor = row
	}
	if !t.m.edits.pending() && !t.loading() {
		t.wanted = ""
	}
	t.list.Set(widget.RowsOf(t.rows, t.drawRow, func(r config.Keyword) string { return r.Word }))
}

func (t *keywordsTab) selected() config.Keyword {
	if t.list.Count == 0 {
		return config.Keyword{}
	}
	return t.rows[t.list.Cursor]
}

func (t *keywordsTab) drawRow(row, width int) []string {
	theme, r := t.m.theme, t.rows[row]
	if r.Word == "" {
		return []string{" " + theme.Muted.Render(foldMark(t.unfolded)+text.Count(len(t.unused), "default")+" with no hits")}
	}
	word, origin := r.Word, string(r.Origin)
	switch t.group(r) {
	case ownKeyword:
		word = theme.Bold.Render(word)
	case switchedOff:
		word = theme.Muted.Strikethrough(true).Render(word)
		origin = "off"
	case unusedDefault:
		word = "  " + word
	}
	hits := ""
	if count := t.hits[r.Word]; count > 0 {
		hits = text.Count(count, "hit")
	}
	right := theme.Accent.Render(hits) + theme.Muted.Render(fmt.Sprintf("  %-7s", origin))
	return []string{widget.Spread(" "+word, right, width)}
}

func (t *keywordsTab) sync() {
	k := t.selected()
	switch {
	case t.m.data.session == nil || t.list.Count == 0:
	case t.typing != nil:
		t.showEffect(*t.typing, false)
	case k.Off:
		t.showEffect(keywordChange{add: k.Word}, false)
	default: // A keyword's effect is the reverse of removing it.
		t.showEffect(keywordChange{remove: k.Word}, true)
	}
}

func (t *keywordsTab) status() (left, right string) {
	k := t.selected()
	switch {
	case k.Word == "":
		return "", ""
	case k.Off:
		return "This default is switched off in this project. Press d to switch it on.", ""
	case k.Origin == config.Default:
		return "A default keyword: sentences that contain it rank higher.", ""
	}
	return "Your keyword: part of the snapshot is kept for sentences that contain it.", ""
}

func (t *keywordsTab) open() {
	switch {
	case t.focus == 1:
		t.m.review.showLine(t.effect.selectedLine())
	case t.list.Count > 0 && t.selected().Word == "":
		t.unfolded = !t.unfolded
		t.arrange()
	default:
		t.withKeyword(t.edit)()
	}
}

// withKeyword returns a key's action for the keyword under the cursor.
func (t *keywordsTab) withKeyword(act func(config.Keyword)) func() {
	return func() {
		if k := t.selected(); k.Word != "" && t.focus == 0 {
			act(k)
		} else {
			t.m.flash.warn("Select a keyword first, or press a to add one.")
		}
	}
}

func (t *keywordsTab) edit(k config.Keyword) {
	if k.Off {
		t.m.flash.warn("Press d to switch it on first.")
	} else {
		t.ask("Edit the keyword", k.Word)
	}
}

// ask gives the focus to the effect while the user types, so that it is in view in a small window too.
func (t *keywordsTab) ask(title, old string) {
	t.typing = &keywordChange{old, old}
	t.focus = 1
	done := func() {
		t.typing = nil
		t.focus = 0
	}
	t.m.dialog.ask(prompt{
		title:     title,
		verb:      "save",
		onChange:  func(typed string) { t.typing = &keywordChange{old, strings.TrimSpace(typed)} },
		onConfirm: func(typed string) { t.save("Saved the keyword", keywordChange{old, typed}, done) },
		onCancel:  done,
	}, old)
}

func (t *keywordsTab) remove(k config.Keyword) {
	if k.Off {
		t.save("Switched the keyword on", keywordChange{add: k.Word})
	} else {
		t.save("Removed the keyword", keywordChange{remove: k.Word})
	}
}

func (t *keywordsTab) save(message string, change keywordChange, onSuccess ...func()) {
	project := t.m.data.project
	t.m.edits.save(message, func() ([]safefile.Change, error) {
		return project.SwapKeyword(config.Project, change.remove, change.add)
	}, append(onSuccess, func() { t.wanted = change.add })...)
}
