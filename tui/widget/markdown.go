package widget

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"charm.land/glamour/v2"
	mdstyle "charm.land/glamour/v2/ansi"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
)

// maxMarkdownBytes is the most that Glamour is given, because it takes a millisecond for each kilobyte.
const maxMarkdownBytes = 64 << 10

// Glamour deletes what looks like a tag, turns &#27; into a live escape, drops backslashes and reads __init__ as
// bold text. It is therefore given noncharacters in place of those characters.
var (
	hide    = strings.NewReplacer("<", "\uFDD0", "&", "\uFDD1", `\`, "\uFDD2", "_", "\uFDD3", "\t", "    ")
	restore = strings.NewReplacer("\uFDD0", "<", "\uFDD1", "&", "\uFDD2", `\`, "\uFDD3", "_", "\uFDD4", "*",
		"\u200B", "", "• \uFDD5", "", "- \uFDD5", "")
)

var (
	numberedItem = text.Pattern(`(?m)^([ >]*)(\d+[.)] )`)
	starInWord   = text.Pattern(`[0-9A-Za-z](?:\*[0-9A-Za-z]+)+|\d\*\*\d|/\*\*?/\*?`)
	boldText     = text.Pattern(`\*\*([^*\s][^*\n]*[^*\s])\*\*`)
	tickedBox    = text.Pattern(`^ *[-*+] \[[xX]\]`)
	hyperlink    = text.Pattern("\x1b\\]8;[^\x07\x1b]*(?:\x07|\x1b\\\\)")
	itemPrefix   = text.Pattern(`^[ │]*(?:• |\d+[.)] |\[[ ✓]\] )?`)
	tableCell    = text.Pattern(`(?:\\.|[^|])*\||.+`)
	tableRows    = text.Pattern(`(?m)^\|.*\n\|[ :|-]+\n(?:\|.*(?:\n|$))*`)
)

// Markdown renders Markdown with Glamour, which is slow, so call it from a background job.
// A part that Glamour would show with a word or a number changed is shown by Verbatim instead.
func (t *Theme) Markdown(markdown string, width int) []string {
	if len(markdown) > maxMarkdownBytes {
		return Wrap(markdown, width)
	}
	var lines []string
	add := func(part string, isTable bool) {
		if strings.TrimSpace(part) == "" {
			return
		}
		if lines != nil {
			lines = append(lines, "")
		}
		rendered := t.glamour(part, width, isTable)
		if rendered == nil || !sameText(toBeShown(part), strings.Join(rendered, "\n"), isTable) {
			if isTable { // Glamour cuts a header that is too wide for its column.
				part = tableAsList(part)
			}
			rendered = t.Verbatim(strings.Trim(part, "\n"), width)
		}
		lines = append(lines, rendered...)
	}
	var fences text.FenceScanner
	done, scanned := 0, 0
	for _, table := range tableRows().FindAllStringIndex(markdown, -1) {
		for line := range strings.Lines(markdown[scanned:table[0]]) {
			fences.Scan(line)
		}
		scanned = table[1]
		if !fences.Open() {
			add(markdown[done:table[0]], false)
			add(markdown[table[0]:table[1]], true)
			done = table[1]
		}
	}
	add(markdown[done:], false)
	return lines
}

// toBeShown leaves out the letters that rightly vanish in rendering: a fence's language and the x in a ticked box.
func toBeShown(markdown string) string {
	var shown strings.Builder
	var fences text.FenceScanner
	for line := range strings.Lines(markdown) {
		switch fences.Scan(line) {
		case text.Prose:
			shown.WriteString(tickedBox().ReplaceAllString(line, ""))
		case text.Code:
			shown.WriteString(line)
		case text.FenceOpen, text.FenceClose:
		}
	}
	return shown.String()
}

// tableAsList writes each row of a table as a list item, with one labelled line for each cell.
func tableAsList(table string) string {
	cellsOf := func(row string) []string { return tableCell().FindAllString(strings.TrimSpace(row)[1:], -1) }
	clean := func(cell string) string { return strings.TrimSpace(strings.TrimSuffix(cell, "|")) }
	rows := strings.Split(strings.TrimSpace(table), "\n")
	if len(rows) <= 2 {
		return table
	}
	headers := cellsOf(rows[0])
	var list strings.Builder
	for _, row := range rows[2:] {
		bullet := "- "
		for i, cell := range cellsOf(row) {
			label := ""
			if i < len(headers) && clean(headers[i]) != "" {
				label = clean(headers[i]) + ": "
			}
			list.WriteString(bullet + label + clean(cell) + "\n")
			bullet = "  "
		}
	}
	return list.String()
}

// sameText reports whether two texts have the same letters and digits, in the same order and with no two words
// joined. Wrapped table cells change the order, so for a table it compares only which characters there are.
func sameText(written, shown string, isTable bool) bool {
	want, wantStarts := letters(written)
	got, gotStarts := letters(ansi.Strip(shown))
	if isTable {
		slices.Sort(want)
		slices.Sort(got)
		return slices.Equal(want, got)
	}
	joined := slices.ContainsFunc(wantStarts, func(start int) bool {
		_, found := slices.BinarySearch(gotStarts, start)
		return !found
	})
	return slices.Equal(want, got) && !joined
}

// letters returns a text's letters and digits, and the indexes of those that follow white space.
func letters(s string) (all []rune, wordStarts []int) {
	afterSpace := true
	for _, r := range s {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			if afterSpace {
				wordStarts = append(wordStarts, len(all))
			}
			all = append(all, r)
			afterSpace = false
		} else if unicode.IsSpace(r) {
			afterSpace = true
		}
	}
	return all, wordStarts
}

// protect hides from Glamour what it would change. A numbered item becomes a bullet that starts with its number,
// since Glamour would count the items itself. Markdown does not see bold text that starts or ends with punctuation
// and has no space beside it, as in から**「例」**に, so it gets zero-width spaces. restore undoes all of this.
func protect(markdown string) string {
	markdown = numberedItem().ReplaceAllString(hide.Replace(markdown), "$1- \uFDD5$2")
	markdown = starInWord().ReplaceAllStringFunc(markdown, func(word string) string {
		return strings.ReplaceAll(word, "*", "\uFDD4")
	})
	return boldText().ReplaceAllStringFunc(markdown, func(span string) string {
		if utf8.RuneCountInString(span) == len(span) {
			return span
		}
		return "**\u200B" + strings.Trim(span, "*") + "\u200B**"
	})
}

// glamour lets Glamour lay out only tables. Other text is wrapped by wrapItems, so that list items hang.
func (t *Theme) glamour(markdown string, width int, isTable bool) []string {
	wrapAt := 0
	if isTable {
		wrapAt = width
	}
	renderer, err := glamour.NewTermRenderer(
		glamour.WithStyles(t.markdownStyle()), glamour.WithWordWrap(wrapAt), glamour.WithPreservedNewLines())
	if err != nil {
		return nil
	}
	styled, err := renderer.Render(protect(markdown))
	if err != nil {
		return nil
	}
	styled = restore.Replace(hyperlink().ReplaceAllString(styled, ""))
	return wrapItems(Wrap(styled, math.MaxInt), width, isTable)
}

// wrapItems wraps long lines below their bullet or number, and leaves one blank line between blocks.
func wrapItems(unwrapped []string, width int, isTable bool) []string {
	var lines []string
	afterBlank := false
	itemIndent := "" // for the lines that continue a list item
	for _, line := range unwrapped {
		plain := strings.TrimRight(ansi.Strip(line), " ")
		if plain == "" {
			afterBlank = lines != nil
			itemIndent = ""
			continue
		}
		if afterBlank {
			lines = append(lines, "")
			afterBlank = false
		}
		prefix := itemPrefix().FindString(plain)
		indent, end := ansi.StringWidth(prefix), ansi.StringWidth(plain)
		if isTable || indent >= width/2 {
			lines = append(lines, Wrap(ansi.Truncate(line, end, ""), width)...)
			continue
		}
		if strings.Trim(prefix, " │") != "" {
			itemIndent = strings.Repeat(" ", indent)
		}
		body := ansi.Cut(line, indent, end)
		if strings.HasSuffix(prefix, "│ ") { // A quotation's bar runs down all its lines.
			lines = append(lines, Indent(prefix, Wrap(body, width-indent))...)
		} else {
			lines = append(lines, Hang(cmp.Or(prefix, itemIndent), body, width)...)
		}
	}
	return lines
}

func (t *Theme) markdownStyle() mdstyle.StyleConfig {
	type primitive = mdstyle.StylePrimitive
	type block = mdstyle.StyleBlock
	code := primitive{Color: &t.codeHex}
	return mdstyle.StyleConfig{
		Heading:        block{StylePrimitive: primitive{Color: &t.accentHex, Bold: new(true), BlockSuffix: "\n"}},
		BlockQuote:     block{Indent: new(uint(1)), IndentToken: new("│ ")},
		List:           mdstyle.StyleList{LevelIndent: 2},
		Item:           primitive{BlockPrefix: "• "},
		Enumeration:    primitive{BlockPrefix: ". "},
		Task:           mdstyle.StyleTask{Ticked: "[✓] ", Unticked: "[ ] "},
		Strong:         primitive{Bold: new(true)},
		Emph:           primitive{Italic: new(true)},
		Strikethrough:  primitive{CrossedOut: new(true)},
		HorizontalRule: primitive{Color: &t.mutedHex, Format: "\n───\n"},
		Link:           primitive{Color: &t.mutedHex},
		LinkText:       primitive{Underline: new(true)},
		Code:           block{StylePrimitive: code},
		CodeBlock:      mdstyle.StyleCodeBlock{StyleBlock: block{StylePrimitive: code, Margin: new(uint(2))}},
	}
}
