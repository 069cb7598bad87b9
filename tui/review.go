package tui

import (
	"cmp"
	"strings"

	"holdfast/core/snapshot"
	"holdfast/tui/widget"
)

// A reviewTab shows the transcript beside the snapshot that a compaction would carry.
type reviewTab struct {
	baseTab
	transcript transcriptPane
	snapshot   snapshotPane
	sessionMap sessionMap

	// The cursors were here when the panes last followed each other.
	lastLine int
	lastItem snapshot.Item

	wantedLine int  // where the cursor goes once the session has loaded
	seeking    bool // the selected row's match is not in view yet

	marked     *widget.Matcher // finds an error, or the part of a message that the other pane has selected
	markedLine int
}

func (t *reviewTab) title() string { return "Review" }

func (t *reviewTab) keys() []binding {
	ranged := t.transcript.list.Ranged
	pinHint, viewHint := "pin", "left out"
	if t.snapshot.view == leftOutView {
		viewHint = "carried"
		if t.focus == 1 {
			pinHint = "rescue"
		}
	}
	hint := func(words string) string { return hintIf(!ranged, words) }
	wideHint := func(words string) string { return hintIf(!ranged && t.m.width >= 170, words) }
	return []binding{
		{"p", pinHint, "pin the line or the range, or unpin it; in Left out, rescue the item", t.togglePin},
		{"x", "drop", "drop the line or the range, or restore it; remove a pin or a note", t.toggleDrop},
		{"y", hintIf(ranged, "copy"), "copy the message, the diff, the output or the range", t.m.copySelection},
		{"o", hint(viewHint), "show what is left out, or what is carried", t.toggleLeftOut},
		{"enter", hint("open"), "unfold a message, tool call or result; go to an item's line", t.open},
		{"e", hint("error"), "go to the next error, and unfold it", t.m.withSession(func() { t.goToError(1) })},
		{"E", "", "go to the previous error", t.m.withSession(func() { t.goToError(-1) })},
		{"O", hint("outline"), "list your prompts", t.showOutline},
		{"c", hint("changes"), "list the changed files, and show their diffs", t.m.withSession(t.showChanges)},
		t.rangeKey(hint("range"), &t.transcript.list),
		{"a", hint("note"), "add a note", t.m.withSession(t.addNote)},
		{"[", wideHint("prompt"), "go to your previous prompt", func() { t.jumpToPrompt(-1) }},
		{"]", "", "go to your next prompt", func() { t.jumpToPrompt(1) }},
		{":", wideHint("line"), "go to a line by its number", t.m.withSession(t.askLine)},
		{"r", wideHint("🔴 lesson"), "draft a 🔴 lesson from the line", t.draftLesson},
		{"P", wideHint("sentence"), "pin one sentence of the message", t.pinSentence},
		{"t", wideHint("as of here"), "show the snapshot as of this line, or as of now again", t.toggleAsOf},
		{"v", wideHint("raw"), "show the snapshot as its exact text, or as items", t.toggleRaw},
	}
}

func (t *reviewTab) help() []string {
	theme := t.m.theme
	return []string{
		theme.Title.Render("Marks") + "\n" + strings.Join([]string{
			theme.Good.Render(carriedMark) + " carried, whole or in part",
			theme.Title.Render(pinnedMark) + " pinned: always carried",
			theme.Bad.Render(droppedMark) + " dropped: never carried",
			theme.User.Render(ownWordsMark) + " your own words, in Left out",
		}, "\n"),
		"Left out has one row for each message that is not carried whole. It shows the best sentence that is missing.",
		"The row below the panes is a map of the whole session; click it to go there. " +
			"The taller a bar, the more of that part is carried.\n" + strings.TrimSpace(mapLegend(theme, wideMapWidth)),
	}
}

func (t *reviewTab) panes() []pane {
	data := &t.m.data
	t.transcript.list.Empty = "Nothing has been said yet."
	left := pane{title: "Transcript", list: &t.transcript.list, percent: 52, findsUpward: true}
	if data.session == nil {
		t.transcript.list.Empty = data.whyNoSession()
	} else {
		left.title = widget.Dotted(left.title, data.session.Conversation.Title.Excerpt(100))
	}
	left.copy = t.copyRows
	left.highlight = t.marked
	left.search = t.transcript.searchText
	left.found = t.showMatch
	return []pane{left, t.snapshot.pane(t.m)}
}

func (t *reviewTab) forgetSession() { *t = reviewTab{baseTab: baseTab{m: t.m}} }

func (t *reviewTab) refresh() {
	if t.m.data.session == nil {
		return
	}
	t.snapshot.show(t.m)
	t.transcript.show(t.m)
	t.refreshMap()
	if t.wantedLine > 0 {
		t.goToLine(t.wantedLine)
	}
}

func (t *reviewTab) sync() {
	t.followFocusedPane()
	t.transcript.renderBodies()
	for t.seeking && !t.m.jobs.running(renderJob) {
		t.seeking = t.transcript.seekMatch(cmp.Or(t.marked, t.m.find.matcher))
		t.transcript.renderBodies()
	}
}

func (t *reviewTab) loading() bool {
	incomplete := t.m.data.session == nil || t.m.data.ranking
	return incomplete && t.m.jobs.running(loadJob)
}

// toggleLeftOut starts the list at the nearest miss. On the way back, both panes show the line that was rescued, or
// else the transcript's place.
func (t *reviewTab) toggleLeftOut() {
	t.snapshot.toggle(leftOutView)
	t.transcript.list.Ranged = false
	if t.snapshot.view == leftOutView {
		t.focus = 1
		t.lastItem = snapshot.Item{}
		t.snapshot.rescued = 0
		t.snapshot.leftOut.list.Jump(0)
	} else {
		t.focus = 0
		t.lastLine = 0
		t.marked = nil
		t.goToLine(t.snapshot.rescued)
	}
}

func (t *reviewTab) toggleRaw() {
	t.snapshot.toggle(rawView)
	t.m.layout()
	t.snapshot.follow(t.transcript.selectedLine())
}

func (t *reviewTab) cancel() {
	switch {
	case t.transcript.list.Ranged:
		t.transcript.list.Ranged = false
	case t.snapshot.view == leftOutView:
		t.toggleLeftOut()
	case t.m.data.asOf > 0:
		t.toggleAsOf()
	}
}

func (t *reviewTab) open() {
	if t.focus == 0 {
		t.transcript.toggleFold()
	} else if item, ok := t.snapshot.selected(); ok {
		t.showLine(item.Line)
	}
}

func (t *reviewTab) toggleAsOf() {
	data := &t.m.data
	if data.asOf > 0 {
		data.asOf = 0
	} else if e := t.selectedEvent(); e != nil {
		data.asOf = e.Line
		if e.Result != nil { // A tool call ends with its result.
			data.asOf = max(e.Line, e.Result.Line)
		}
	}
	data.reload()
}
