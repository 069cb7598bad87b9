package tui

import (
	"fmt"
	"os/exec"
	"slices"
	"time"

	"holdfast/core/conversation"
	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/proposals"
	"holdfast/core/session"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A proposalsView takes the place of the lessons while proposals wait.
// Its second pane has the selected one's quotations.
type proposalsView struct {
	tab          *baseTab
	list, quotes widget.List
	waiting      []proposals.Proposal
	err          error
	showing      bool
	quoted       string // the id of the proposal whose quotations are drawn

	historyOf string // the root of the project that history describes
	history   string
}

func (v *proposalsView) keys() []binding {
	single := func(hint string) string { return hintIf(!v.list.Ranged, hint) }
	return []binding{
		{"a", "accept", "accept the proposal or the range, as proposed", func() { v.accept(false) }},
		{"r", "as 🔴", "accept it as a 🔴 lesson", func() { v.accept(true) }},
		{"x", "dismiss", "dismiss it, so that it is not proposed again", v.dismiss},
		{"e", single("edit"), "edit the proposal, before you accept it", v.edit},
		{"enter", single("source"), "go to the quoted line in its session", v.goToSource},
		v.tab.rangeKey(single("range"), &v.list),
		{"p", single("lessons"), "show the lessons", v.toggle},
	}
}

func (v *proposalsView) panes() []pane {
	return []pane{
		{title: text.Count(len(v.waiting), "proposed lesson"), list: &v.list, percent: 55},
		{title: "Where it comes from", list: &v.quotes},
	}
}

func (v *proposalsView) status() string {
	theme := v.tab.m.theme
	if v.list.Ranged {
		return rangeStatus(theme, &v.list)
	}
	return theme.Muted.Render("Claude proposed these. Press p to see the lessons.")
}

// set takes in what a load has read. The view opens when proposals arrive, and closes with the last of them.
func (v *proposalsView) set(waiting []proposals.Proposal, err error) {
	if (len(waiting) == 0) != (len(v.waiting) == 0) && (v.showing || len(waiting) > 0) {
		v.showing = len(waiting) > 0
		v.tab.focus = 0
	}
	sameID := func(a, b proposals.Proposal) bool { return a.ID == b.ID }
	if !slices.EqualFunc(waiting, v.waiting, sameID) {
		v.list.Ranged = false
		if len(v.waiting) > 0 { // Another program may have settled one above the cursor.
			isSelected := func(p proposals.Proposal) bool { return sameID(p, v.waiting[v.list.Cursor]) }
			if row := slices.IndexFunc(waiting, isSelected); row >= 0 {
				v.list.Cursor = row
			}
		}
	}
	v.waiting, v.err = waiting, err
	v.list.Set(widget.RowsOf(waiting, v.drawProposal, proposals.Wording))
	v.quotes.Redraw()
}

func (v *proposalsView) toggle() {
	if len(v.waiting) == 0 {
		v.tab.m.flash.warn("No proposal is waiting. Press F to have Claude find some.")
		return
	}
	v.showing = !v.showing
	v.list.Ranged = false
	v.tab.focus = 0
}

func (v *proposalsView) sync() {
	if selected := v.waiting[v.list.Cursor]; selected.ID != v.quoted {
		v.quoted = selected.ID
		sources := selected.Sources
		draw := func(row, width int) []string { return v.drawQuotation(sources[row], row, width) }
		v.quotes.Set(widget.RowsOf(sources, draw, func(q state.Quotation) string { return q.Text.String() }))
		v.quotes.Jump(0)
	}
}

func (v *proposalsView) drawProposal(row, width int) []string {
	m, proposal := v.tab.m, v.waiting[row]
	mark := " •  "
	if proposal.Red {
		mark = " " + lessons.RedMark + " "
	}
	// The text is shown as it will be written: rendered Markdown could hide a part of it.
	lines := m.theme.Verbatim(proposal.Text.String(), width-len("    "))
	lines = append(lines, m.theme.Muted.Render(widget.Dotted(
		proposal.Section.Excerpt(width/2), text.Count(len(proposal.Sources), "source"))))
	return append(m.gap(row), widget.Prefix(mark, lines)...)
}

func (v *proposalsView) drawQuotation(q state.Quotation, row, width int) []string {
	theme := v.tab.m.theme
	place := fmt.Sprintf("%s L%d", session.ShortID(q.Session), q.Line)
	if !q.Time.IsZero() {
		place = widget.Dotted(q.Time.Local().Format(time.DateOnly), place)
	}
	speaker := conversation.Speaker(text.CleanLine(string(q.Speaker)))
	lines := []string{speakerLabel(theme, speaker) + " " + theme.Muted.Render(place)}
	if !q.About.IsEmpty() {
		lines = append(lines, widget.Paint(theme.Muted, q.About.String(), width-1)...)
	}
	lines = append(lines, theme.Verbatim(q.Text.String(), width-1)...)
	return widget.Spaced(row, widget.Indent(" ", lines)...)
}

func (v *proposalsView) take() []proposals.Proposal {
	first, end := v.list.TakeSelection()
	v.tab.focus = 0
	return v.waiting[first:end]
}

func (v *proposalsView) accept(red bool) {
	taken := v.take()
	message := "Accepted " + counted(len(taken), "proposal")
	if red {
		message += " as " + lessons.RedMark
	}
	saveEach(v.tab.m, message, taken, func(p *project.Project, proposal proposals.Proposal) ([]safefile.Change, error) {
		saved, err := proposals.Accept(p, proposal.ID, red)
		return saved.Changes, err
	})
}

func (v *proposalsView) dismiss() {
	taken := v.take()
	message := "Dismissed " + counted(len(taken), "proposal")
	saveEach(v.tab.m, message, taken, func(p *project.Project, proposal proposals.Proposal) ([]safefile.Change, error) {
		return proposals.Dismiss(p, proposal.ID)
	})
}

func (v *proposalsView) edit() {
	m, proposal := v.tab.m, v.waiting[v.list.Cursor]
	current := m.data.project
	m.dialog.askText("Edit the proposal", proposals.Wording(proposal), func(typed string) {
		m.edits.save("Edited the proposal", func() ([]safefile.Change, error) {
			return proposals.Reword(current, proposal.ID, typed)
		})
	})
}

func (v *proposalsView) goToSource() {
	if v.quotes.Count == 0 {
		return
	}
	m, source := v.tab.m, v.waiting[v.list.Cursor].Sources[v.quotes.Cursor]
	env := m.data.project.Env
	m.jobs.start(blockingJob, func() result {
		path := env.Transcript(source.Session)
		return func() {
			if path == "" {
				m.flash.warn("Claude Code has deleted that session. Only the quotation is left.")
				return
			}
			m.openSession(path)
			m.review.goToLine(source.Line)
			m.flash.say("Press 4 to go back to the proposals.")
		}
	})
}

// findLessons hands the terminal to Claude Code. What it proposes is there when the user comes back.
func (v *proposalsView) findLessons() {
	m := v.tab.m
	switch env := m.data.project.Env; {
	case m.options.Demo:
		m.flash.warn("In a project of your own, this starts Claude Code on /find-lessons.")
	case env.SessionID != "" || env.InsideHost:
		m.flash.warn("Claude Code is already running here. Go back to it, and type /find-lessons.")
	default:
		command := exec.Command("claude", "/find-lessons")
		command.Dir = m.data.project.Root
		m.runProgram("claude", command)
	}
}

// describeHistory finds out what a project's sessions hold, once, and then calls done.
func (v *proposalsView) describeHistory(done func()) {
	current := v.tab.m.data.project
	if v.historyOf == current.Root {
		return
	}
	v.historyOf, v.history = current.Root, "Reading the project's sessions…"
	v.tab.m.jobs.start(historyJob, func() result {
		report, _ := proposals.History(current, time.Time{}) // The other sessions are enough for a count.
		sessions, said, errors := report.Counts()
		return func() {
			v.history = ""
			if said+errors > 0 {
				v.history = fmt.Sprintf("Its history has %s, with %s that you typed and %s that came back.\n\n"+
					"Press F to start Claude Code on /find-lessons. It proposes up to ten lessons from these, "+
					"and you accept or dismiss each one here.",
					text.Count(sessions, "session"), text.Count(said, "passage"), text.Count(errors, "error"))
			}
			done()
		}
	})
}
