package tui

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
	"holdfast/tui/widget"
)

// A reviewPane is the transcript beside the snapshot.
type reviewPane struct {
	transcript, carried, raw widget.List
	showRaw                  bool

	rows     []row
	items    []snapshot.Item
	unfolded map[place]bool
	bodies   map[bodyKey][]string
	wanted   int  // a line to go to, once the session has loaded
	seeking  bool // the match in the selected row is yet to be brought into view
	abreast  int  // the line that the snapshot was last moved to
}

// A row of the transcript is one event, or a run of tool calls under one fold.
type row struct {
	events []transcript.Event
	inRun  bool // a call shown below its run
}

// A place names a row, whatever comes and goes around it.
type place struct {
	line, nth int // events can share a line
	isRun     bool
}

func (r row) event() *transcript.Event { return &r.events[0] }

func (r row) isRun() bool { return len(r.events) > 1 }

func (r row) text() string {
	var texts []string
	for i := range r.events {
		e := &r.events[i]
		if e.Via == transcript.Answer {
			texts = append(texts, e.About)
		}
		texts = append(texts, e.Subject())
	}
	return strings.Join(texts, "\n")
}

func (p *reviewPane) placeOf(at int) place {
	here := place{line: p.rows[at].event().Line, isRun: p.rows[at].isRun()}
	for at--; at >= 0 && p.rows[at].event().Line == here.line && !p.rows[at].isRun(); at-- {
		here.nth++
	}
	return here
}

// rowAt is the row at a place, or else the one that holds or precedes its line.
func (p *reviewPane) rowAt(want place) int {
	last := max(0, sort.Search(len(p.rows), func(i int) bool { return p.rows[i].event().Line > want.line })-1)
	for at := last; at >= 0 && at < len(p.rows) && p.rows[at].event().Line == want.line; at-- {
		if p.placeOf(at) == want {
			return at
		}
	}
	return last
}

func (p *reviewPane) panels(m *Model) []panel {
	p.transcript.Empty, p.carried.Empty = "Nothing has been said yet.", "Nothing would be carried yet."
	if m.session == nil {
		p.transcript.Empty, p.carried.Empty = m.noSession(), ""
	}
	right := panel{title: "Carried across /compact", list: &p.carried}
	if m.asOf > 0 {
		right.title = fmt.Sprintf("Carried as of L%d", m.asOf)
	}
	if p.showRaw {
		right.list = &p.raw
	}
	return []panel{{"Transcript", &p.transcript, 55}, right}
}

func (p *reviewPane) refresh(*Model) {}

func (p *reviewPane) follow(m *Model) {
	for p.renderBodies(m); p.seeking && !m.jobs.busy(renderJob); p.renderBodies(m) {
		p.seek(m)
	}
	p.keepAbreast()
}

// show takes in the model's session and snapshot, and keeps the reader's place.
func (p *reviewPane) show(m *Model) {
	if m.session == nil {
		return
	}
	p.showCarried(m)
	following := p.transcript.OnLast()
	p.arrange(m)
	p.transcript.AtEnd = following
	p.goTo(m, p.wanted)
}

// arrange folds the events into rows.
func (p *reviewPane) arrange(m *Model) {
	l := &p.transcript
	var cursor, top place
	if l.Count > 0 {
		cursor, top = p.placeOf(l.Cursor), p.placeOf(l.Top)
	}
	events := m.session.Transcript.Events
	subagentFile := len(events) > 0 && events[0].Sidechain
	hidden := func(e *transcript.Event) bool {
		return e.Kind == transcript.HookOutput && !e.Cut || e.Kind == transcript.JobEnd || e.Sidechain && !subagentFile && e.Kind != transcript.ToolCall
	}
	rows := make([]row, 0, len(p.rows)+8)
	for at, end := 0, 0; at < len(events); at = end {
		for end = at + 1; events[at].Kind == transcript.ToolCall && end < len(events) && events[end].Kind == transcript.ToolCall; {
			end++
		}
		if hidden(&events[at]) {
			continue
		}
		rows = append(rows, row{events: events[at:end]})
		for i := at; end-at > 1 && i < end && p.unfolded[place{line: events[at].Line, isRun: true}]; i++ {
			rows = append(rows, row{events[i : i+1], true})
		}
	}
	p.rows = rows
	l.Cursor, l.Top = p.rowAt(cursor), p.rowAt(top)
	l.Set(widget.SourceOf(rows, func(at, width int) []string { return p.drawRow(m, at, width) }, row.text))
}

// goTo selects a line of the transcript, unfolding the run that holds it.
func (p *reviewPane) goTo(m *Model, line int) {
	if p.wanted = line; line == 0 || len(p.rows) == 0 {
		return
	}
	if e, err := m.session.EventAt(line); err == nil {
		line = e.Line
	}
	p.wanted, m.focus[reviewTab] = 0, 0
	if at := p.rowAt(place{line: line}); p.rows[at].isRun() {
		p.unfold(m, at, true)
	}
	m.layout()
	p.transcript.Jump(p.rowAt(place{line: line}))
	p.seeking = m.query != ""
}

// seek takes one step towards the match in the selected row: it scrolls to it, or unfolds what hides it.
func (p *reviewPane) seek(m *Model) {
	l, finder := &p.transcript, text.NewFinder(m.query)
	if l.Count == 0 || l.RevealLine(func(line string) bool { return finder.In(ansi.Strip(line)) }) {
		p.seeking = false
		return
	}
	selected := p.rows[l.Cursor]
	call := slices.IndexFunc(selected.events, func(e transcript.Event) bool { return selected.isRun() && finder.In(e.Subject()) })
	p.seeking = call >= 0 || !p.unfolded[p.placeOf(l.Cursor)]
	p.unfold(m, l.Cursor, true)
	l.Jump(l.Cursor + 1 + call)
}

func (p *reviewPane) unfold(m *Model, at int, open bool) {
	if p.unfolded == nil {
		p.unfolded = map[place]bool{}
	}
	p.unfolded[p.placeOf(at)] = open
	p.arrange(m)
}

func (p *reviewPane) open(m *Model) {
	if m.focus[reviewTab] == 0 && p.transcript.Count > 0 {
		at := p.transcript.Cursor
		p.unfold(m, at, !p.unfolded[p.placeOf(at)])
		p.transcript.Reveal()
	} else if item, ok := m.selectedItem(); ok {
		m.goToSource(item)
	}
}

func (m *Model) goToSource(item snapshot.Item) {
	if item.Line == 0 {
		m.refuse("This item has no line in the transcript.")
		return
	}
	m.showTab(reviewTab)
	m.review.goTo(m, item.Line)
}

func (p *reviewPane) status(m *Model) (left, right string) {
	if m.session == nil {
		return "", ""
	}
	t, snap := m.theme, &m.snap
	right = text.Number(snap.Units) + " / " + text.Number(snap.Budget)
	if m.width >= 130 {
		right = widget.Dotted(right, "about "+text.Round(text.Tokens(snap.Text))+" tokens")
	}
	if m.width >= sideBySideWidth {
		right = widget.Dotted(right, text.Number(snap.LeftOut)+" left out")
	}
	right = t.Meter(snap.Units, snap.Budget, min(10, m.width/12)) + " " + t.Muted.Render(right)
	if item, ok := m.selectedItem(); ok && len(snap.Warnings) > 0 && item.Section == snapshot.Pinned {
		return t.Warn.Render(snap.Warnings[0]), right
	} else if ok {
		return t.Good.Render("carried: ") + item.Reason, right
	}
	if m.focus[reviewTab] != 0 || p.transcript.Count == 0 {
		return "", right
	}
	events := p.rows[p.transcript.Cursor].events
	for i := range events {
		if carried, why := snap.Why(&events[i]); carried {
			return t.Good.Render("carried: ") + why, right
		}
	}
	_, why := snap.Why(&events[0])
	if m.asOf > 0 && events[0].Line > m.asOf {
		why = fmt.Sprintf("it comes after L%d", m.asOf)
	}
	return t.Muted.Render("not carried: ") + why, right
}

func (m *Model) toggleAsOf() {
	if m.asOf > 0 {
		m.asOf = 0
	} else if e, ok := m.selectedEvent(); ok {
		if m.asOf = e.Line; e.Result != nil {
			m.asOf = e.Result.Line
		}
	}
	m.reload()
}

func (m *Model) toggleRawSnapshot() { m.review.showRaw = !m.review.showRaw }
