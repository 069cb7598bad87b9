package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
)

const everywhere = tabCount

// A binding drives a key, its hint, the help and the documented list.
type binding struct {
	tab   tab
	keys  string // split at spaces
	hint  string // in the bottom line; "" leaves it to the help
	about string
	run   func(m *Model)
}

// keyTable has each tab's own keys first, since they win.
func keyTable() []binding {
	table := []binding{
		{sessionsTab, "enter", "open", "open the session, at the match if there is one", (*Model).open},
		{sessionsTab, "/", "search", "search the text of all sessions as you type", (*Model).searchSessions},
		{sessionsTab, "A", "all projects", "switch between this project and all", (*Model).toggleAllProjects},
		{sessionsTab, "T", "", "search tool calls and output too", (*Model).toggleSearchTools},
		{sessionsTab, "R", "resume", "resume the session in Claude Code", (*Model).resume},
		{sessionsTab, "D", "", "try the demo project", (*Model).tryDemo},

		{reviewTab, "p", "pin", "pin the line, or take the pin back", (*Model).togglePin},
		{reviewTab, "P", "sentence", "pin one sentence of the message", (*Model).pinSentence},
		{reviewTab, "x", "drop", "drop the line, or take the drop back; remove a note", (*Model).toggleDrop},
		{reviewTab, "a", "note", "add a note", (*Model).addNote},
		{reviewTab, "r", "🔴 lesson", "draft a 🔴 lesson from the line", (*Model).draftLesson},
		{reviewTab, "enter", "open", "unfold a message, tool call, diff or subagent; go to an item's source", (*Model).open},
		{reviewTab, "t", "as of here", "show the snapshot as of this line, or as of now again", (*Model).toggleAsOf},
		{reviewTab, "v", "raw", "show the snapshot as its exact text, or as items", (*Model).toggleRawSnapshot},

		{briefTab, "s", "source", "next source: compact, startup, resume, clear, fork", (*Model).nextSource},
		{briefTab, "v", "raw", "show the exact text, or render it", (*Model).toggleRawBrief},
		{briefTab, "H", "handoff", "draft today's summary for next-session.md", (*Model).draftHandoff},

		{lessonsTab, "r", "🔴", "mark or unmark the lesson", (*Model).toggleRed},
		{lessonsTab, "a", "add", "add a lesson to this section", (*Model).addLesson},
		{lessonsTab, "e", "edit", "edit the lesson", (*Model).editLesson},
		{lessonsTab, "m", "move", "move the lesson to another section", (*Model).moveLesson},
		{lessonsTab, "d", "archive", "move the lesson to archive/", (*Model).archiveLesson},
		{lessonsTab, "f", "🔴 only", "show only 🔴 lessons, or all", (*Model).toggleRedOnly},
		{lessonsTab, "E", "$EDITOR", "open your editor at this line", (*Model).openEditor},
		{lessonsTab, "i", "", "create the files of docs/session", (*Model).initProject},

		{keywordsTab, "a", "add", "add a keyword", (*Model).addKeyword},
		{keywordsTab, "e", "edit", "edit the keyword", (*Model).editKeyword},
		{keywordsTab, "d", "remove", "remove the keyword; switch a default off or on", (*Model).removeKeyword},

		{compactionsTab, "enter", "open", "go to the compaction's items, or to an item's source", (*Model).open},
		{compactionsTab, "p", "pin", "pin the item, or take the pin back", (*Model).togglePin},

		{everywhere, "tab shift+tab", "other pane", "the other pane", (*Model).switchPanel},
		{everywhere, "/", "search", "find text in this pane", (*Model).find},
		{everywhere, "n", "", "next match; in the transcript, an older one", func(m *Model) { m.findNext(1) }},
		{everywhere, "N", "", "previous match", func(m *Model) { m.findNext(-1) }},
		{everywhere, "y", "", "copy the selected text to the clipboard", (*Model).copySelected},
		{everywhere, "u", "undo", "undo the last edit", (*Model).undoLast},
		{everywhere, "enter", "", "choose", (*Model).open},
		{everywhere, "j down", "", "down", func(m *Model) { m.focused().step(1) }},
		{everywhere, "k up", "", "up", func(m *Model) { m.focused().step(-1) }},
		{everywhere, "h left", "", "the first pane", func(m *Model) { m.focus[m.tab] = 0 }},
		{everywhere, "l right", "", "the second pane", func(m *Model) { m.focus[m.tab] = 1 }},
		{everywhere, "space pgdown ctrl+d", "", "a page down", func(m *Model) { m.focused().scroll(m.focused().height - 1) }},
		{everywhere, "b pgup ctrl+u", "", "a page up", func(m *Model) { m.focused().scroll(1 - m.focused().height) }},
		{everywhere, "g home", "", "the start", func(m *Model) { m.focused().jump(0) }},
		{everywhere, "G end", "", "the end, and follow a live session", func(m *Model) { m.focused().atEnd = true }},
	}
	for t, name := range tabNames {
		table = append(table, binding{everywhere, fmt.Sprint(t + 1), "", name, func(m *Model) { m.showTab(tab(t)) }})
	}
	return append(table,
		binding{everywhere, "?", "", "this list of keys", (*Model).toggleHelp},
		binding{everywhere, "esc", "", "close a list, clear the search, return to now", (*Model).back},
		binding{everywhere, "q ctrl+c", "", "quit", (*Model).quit},
	)
}

func (b binding) matches(m *Model, key string) bool {
	return slices.Contains(strings.Fields(b.keys), key) && (b.tab == everywhere || b.tab == m.tab && m.picker == nil)
}

// KeyList is the table as Markdown, for the manual.
func KeyList() string {
	var out strings.Builder
	for t, name := range append(tabNames[:], "Everywhere") {
		fmt.Fprintf(&out, "\n## %s\n\n| key | does |\n|---|---|\n", name)
		for _, b := range keyTable() {
			if b.tab == tab(t) {
				fmt.Fprintf(&out, "| `%s` | %s |\n", strings.ReplaceAll(b.keys, " ", "` `"), b.about)
			}
		}
	}
	return out.String()
}

// hints is the bottom line: as many of the keys that work now as fit.
func (m *Model) hints() string {
	hint := func(key, does string) string {
		return " " + m.theme.accent.Render(key) + " " + m.theme.muted.Render(does) + " "
	}
	switch {
	case m.prompt != nil && m.prompt.multiline:
		return fit(hint("enter", m.prompt.verb)+hint("ctrl+j", "new line")+hint("esc", "cancel"), m.width)
	case m.prompt != nil:
		return fit(hint("enter", m.prompt.verb)+hint("esc", "cancel"), m.width)
	case m.picker != nil && m.picker.choose != nil:
		return fit(hint("j k", "move")+hint("enter", "choose")+hint("esc", "cancel"), m.width)
	case m.picker != nil:
		return fit(hint("j k", "scroll")+hint("esc", "close"), m.width)
	}
	line, last, seen := "", hint("?", "help")+hint("q", "quit"), map[string]bool{"tab": len(m.pane().panels(m)) == 1}
	if m.query != "" && m.tab != sessionsTab {
		line = hint("n N", "matches") + hint("esc", "clear")
	}
	for _, b := range m.bindings {
		key, _, _ := strings.Cut(b.keys, " ")
		if b.hint == "" || seen[key] || !b.matches(m, key) {
			continue
		}
		if seen[key] = true; ansi.StringWidth(line+hint(key, b.hint)+last) <= m.width {
			line += hint(key, b.hint)
		}
	}
	return spread(line, last, m.width+1)
}

func (m *Model) toggleHelp() {
	if m.picker != nil {
		m.picker = nil
		return
	}
	t := m.theme
	var rows []binding
	for _, b := range m.bindings {
		if b.tab == m.tab || b.tab == everywhere {
			rows = append(rows, b)
		}
	}
	legend := fmt.Sprintf(" %s carried   %s pinned   %s dropped", t.good.Render(markCarried), t.title.Render(markPinned), t.bad.Render(markDropped))
	m.picker = &picker{title: "Keys", list: list{noCursor: true}}
	m.picker.list.set(source{len(rows), func(row, width int) []string {
		lines := hang(t.accent.Render(fit(" "+rows[row].keys, min(22, width/2))), rows[row].about, width)
		if row == 0 {
			return append([]string{legend, "", t.bold.Render(" " + tabNames[m.tab])}, lines...)
		} else if rows[row].tab != rows[row-1].tab {
			return append([]string{"", t.bold.Render(" Everywhere")}, lines...)
		}
		return lines
	}, func(row int) string { return rows[row].about }})
}

func (m *Model) open() {
	if p := m.picker; p == nil {
		m.pane().open(m)
	} else if m.picker = nil; p.choose != nil && p.list.count > 0 {
		p.choose(m, p.list.cursor)
	}
}

func (m *Model) switchPanel() { m.focus[m.tab] = 1 - m.focus[m.tab] }

func (m *Model) back() {
	switch {
	case m.picker != nil:
		m.picker = nil
	case m.tab == sessionsTab && m.sessions.search.Text != "":
		m.sessions.startSearch(m, "")
	case m.query != "":
		m.query = ""
	case m.asOf > 0:
		m.toggleAsOf()
	}
}

func (m *Model) quit() { m.quitting = true }

func (m *Model) copySelected() {
	const most = 64 << 10 // terminals refuse much more
	l := m.focused()
	if l.count == 0 {
		return
	}
	copied := l.text(l.cursor)
	if m.tab == briefTab && m.picker == nil {
		copied = m.brief.text
	} else if l == &m.review.raw {
		copied = m.snap.Text
	}
	copied = text.Safe(text.Head(copied, most))
	m.jobs.run(tea.SetClipboard(copied))
	m.say("Copied " + text.Count(text.Units(copied), "character") + ".")
}
