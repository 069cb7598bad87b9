package tui

import (
	"fmt"

	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A reviewTab shows the transcript beside the snapshot that a compaction would carry.
type reviewTab struct {
	baseTab
	transcript transcriptPane
	snapshot   snapshotPane

	wantedLine int  // The cursor goes to this line once the session has loaded.
	seeking    bool // The match in the selected row is not in view yet.
}

func (t *reviewTab) title() string { return "Review" }

func (t *reviewTab) keys() []binding {
	return []binding{
		{"p", "pin", "pin the line, or unpin it", t.togglePin},
		{"x", "drop", "drop the line, or restore it; remove a note", t.toggleDrop},
		{"a", "note", "add a note", t.addNote},
		{"r", "🔴 lesson", "draft a 🔴 lesson from the line", t.draftLesson},
		{"enter", "open", "unfold a message, tool call, diff or subagent; go to an item's line", t.open},
		{"P", "sentence", "pin one sentence of the message", t.pinSentence},
		{"t", "as of here", "show the snapshot as of this line, or as of now again", t.toggleAsOf},
		{"v", "raw", "show the snapshot as its exact text, or as items", t.snapshot.toggleRaw},
	}
}

func (t *reviewTab) panes() []pane {
	data := &t.m.data
	t.transcript.list.Empty = "Nothing has been said yet."
	t.snapshot.carried.Empty = "Nothing would be carried yet."
	if data.session == nil {
		t.transcript.list.Empty = data.whyNoSession()
		t.snapshot.carried.Empty = ""
	}
	left := pane{title: "Transcript", list: &t.transcript.list, percent: 55, findsUpward: true}
	left.found = func() { t.seeking = true }
	return []pane{left, t.snapshot.pane(t.m)}
}

func (t *reviewTab) forgetSession() { *t = reviewTab{baseTab: t.baseTab} }

func (t *reviewTab) refresh() {
	if t.m.data.session == nil {
		return
	}
	t.snapshot.show(t.m)
	t.transcript.show(t.m)
	if t.wantedLine > 0 {
		t.goToLine(t.wantedLine)
	}
}

func (t *reviewTab) sync() {
	t.transcript.renderBodies()
	for t.seeking && !t.m.jobs.running(renderJob) {
		t.seeking = t.transcript.seekMatch(&t.m.find)
		t.transcript.renderBodies()
	}
	if line := t.transcript.selectedLine(); line > 0 {
		t.snapshot.follow(line, t.transcript.list.Focused)
	}
}

func (t *reviewTab) cancel() bool {
	if t.m.data.asOf == 0 {
		return false
	}
	t.toggleAsOf()
	return true
}

// goToLine selects a line of the transcript. If the session is still loading, it does so afterwards.
func (t *reviewTab) goToLine(line int) {
	t.wantedLine = line
	if line == 0 || t.transcript.list.Count == 0 {
		return
	}
	t.wantedLine = 0
	t.focus = 0
	t.m.layout()
	t.transcript.jumpToLine(line)
	t.seeking = t.m.find.matcher != nil
}

// showLine switches to Review and selects the line that an item quotes.
func (t *reviewTab) showLine(line int) {
	if line == 0 {
		t.m.flash.warn("This item has no line in the transcript.")
		return
	}
	t.m.showTab(t)
	t.goToLine(line)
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
		data.asOf = lastLineOf(e)
	}
	data.reload()
}

func (t *reviewTab) status() (left, right string) {
	if t.m.data.session == nil {
		return "", ""
	}
	return t.reason(), t.meter()
}

// reason says why the selected line is carried, or why it is not.
func (t *reviewTab) reason() string {
	theme, data := t.m.theme, &t.m.data
	carried := theme.Good.Render("carried: ")
	notCarried := theme.Muted.Render("not carried: ")
	if item, ok := t.snapshot.selected(); ok {
		if item.Mark != nil && len(data.snapshot.Warnings) > 0 {
			return theme.Warn.Render(data.snapshot.Warnings[0])
		}
		return carried + item.Reason
	}
	r, ok := t.transcript.selected()
	if !ok || t.focus != 0 {
		return ""
	}
	for i := range r.events {
		if isCarried, why := data.snapshot.Why(&r.events[i]); isCarried {
			return carried + why
		}
	}
	if data.asOf > 0 && r.event().Line > data.asOf {
		return notCarried + fmt.Sprintf("it comes after L%d", data.asOf)
	}
	_, why := data.snapshot.Why(r.event())
	return notCarried + why
}

// meter shows how full the snapshot is.
func (t *reviewTab) meter() string {
	m, snap := t.m, t.m.data.snapshot
	figures := text.Number(snap.Units) + " / " + text.Number(snap.Budget)
	if m.width >= 130 {
		figures = widget.Dotted(figures, "about "+text.Round(text.Tokens(snap.Text))+" tokens")
	}
	if m.width >= minSideBySideWidth {
		figures = widget.Dotted(figures, text.Number(snap.LeftOut)+" left out")
	}
	return m.theme.Meter(snap.Units, snap.Budget, min(10, m.width/12)) + " " + m.theme.Muted.Render(figures)
}
