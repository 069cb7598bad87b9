package tui

import (
	"fmt"
	"slices"
	"strings"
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
		{sessionsTab, "T", "tools", "search tool calls and output too", (*Model).toggleSearchTools},
		{sessionsTab, "R", "resume", "resume the session in Claude Code", (*Model).resume},
		{sessionsTab, "D", "", "try the demo project", (*Model).tryDemo},

		{reviewTab, "p", "pin", "pin the line, or take the pin back", (*Model).togglePin},
		{reviewTab, "x", "drop", "drop the line, or take the drop back; remove a note", (*Model).toggleDrop},
		{reviewTab, "a", "note", "add a note", (*Model).addNote},
		{reviewTab, "r", "🔴 lesson", "draft a 🔴 lesson from the line", (*Model).draftLesson},
		{reviewTab, "enter", "open", "unfold a message, tool call, diff or subagent; go to an item's source", (*Model).open},
		{reviewTab, "P", "sentence", "pin one sentence of the message", (*Model).pinSentence},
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

		{everywhere, "tab shift+tab", "", "the other pane", (*Model).switchPanel},
		{everywhere, "/", "search", "find text in this pane", (*Model).find},
		{everywhere, "n", "", "next match; in the transcript, an older one", func(m *Model) { m.findNext(1) }},
		{everywhere, "N", "", "previous match", func(m *Model) { m.findNext(-1) }},
		{everywhere, "y", "", "copy the selected text to the clipboard", (*Model).copySelected},
		{everywhere, "u", "undo", "undo the last edit", (*Model).undoLast},
		{everywhere, "enter", "", "choose from a list; edit the lesson or keyword", (*Model).open},
		{everywhere, "j down", "", "down", func(m *Model) { m.focused().Step(1) }},
		{everywhere, "k up", "", "up", func(m *Model) { m.focused().Step(-1) }},
		{everywhere, "h left", "", "the first pane", func(m *Model) { m.focus[m.tab] = 0 }},
		{everywhere, "l right", "", "the second pane", func(m *Model) { m.focus[m.tab] = 1 }},
		{everywhere, "space pgdown ctrl+d", "", "a page down", func(m *Model) { m.focused().Page(m.focused().Height - 1) }},
		{everywhere, "b pgup ctrl+u", "", "a page up", func(m *Model) { m.focused().Page(1 - m.focused().Height) }},
		{everywhere, "g home", "", "the start", func(m *Model) { m.focused().Jump(0) }},
		{everywhere, "G end", "", "the end, and follow a live session", func(m *Model) { m.focused().AtEnd = true }},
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

// actsOnSelection reports whether what the key does depends on the last edit's outcome.
func (b binding) actsOnSelection() bool {
	return b.tab != everywhere || b.keys == "enter" || b.keys == "u" || b.keys == "y"
}
