package widget

import (
	"cmp"
	"math"
	"strings"

	"charm.land/glamour/v2"
	mdstyle "charm.land/glamour/v2/ansi"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
)

// longestMarkdown is the most that Glamour is given. It takes a millisecond a kilobyte.
const longestMarkdown = 64 << 10

// Glamour deletes what looks like a tag, turns &#27; into a live escape and eats backslashes, even in code.
// So it is given noncharacters in their place.
var (
	hide      = strings.NewReplacer("<", "\uFDD0", "&", "\uFDD1", `\`, "\uFDD2", "\t", "    ")
	restore   = strings.NewReplacer("\uFDD0", "<", "\uFDD1", "&", "\uFDD2", `\`)
	hyperlink = text.Pattern("\x1b\\]8;[^\x07\x1b]*(?:\x07|\x1b\\\\)")
	lineLead  = text.Pattern(`^[ │]*(?:• |\d+\. |\[[ ✓]\] )?`)
	tableRows = text.Pattern(`(?m)^\|.*\n\|[ :|-]+\n(?:\|.*(?:\n|$))*`)
)

// A prose renders Markdown that has been through text.Safe. It is slow, so only commands use it, each its own.
type prose struct {
	style mdstyle.StyleConfig
	width int
}

func (t Theme) Prose(width int) prose {
	yes := true
	colour := func(hex string) mdstyle.StylePrimitive { return mdstyle.StylePrimitive{Color: &hex} }
	block := func(style mdstyle.StylePrimitive) mdstyle.StyleBlock {
		return mdstyle.StyleBlock{StylePrimitive: style}
	}
	return prose{width: width, style: mdstyle.StyleConfig{
		Heading:        block(mdstyle.StylePrimitive{Color: &t.AccentHex, Bold: &yes, BlockSuffix: "\n"}),
		BlockQuote:     mdstyle.StyleBlock{Indent: new(uint(1)), IndentToken: new("│ ")},
		List:           mdstyle.StyleList{LevelIndent: 2},
		Item:           mdstyle.StylePrimitive{BlockPrefix: "• "},
		Enumeration:    mdstyle.StylePrimitive{BlockPrefix: ". "},
		Task:           mdstyle.StyleTask{Ticked: "[✓] ", Unticked: "[ ] "},
		Strong:         mdstyle.StylePrimitive{Bold: &yes},
		Emph:           mdstyle.StylePrimitive{Italic: &yes},
		Strikethrough:  mdstyle.StylePrimitive{CrossedOut: &yes},
		HorizontalRule: mdstyle.StylePrimitive{Color: &t.mutedHex, Format: "\n───\n"},
		Link:           colour(t.mutedHex),
		LinkText:       mdstyle.StylePrimitive{Underline: &yes},
		Code:           block(colour(t.CodeHex)),
		CodeBlock:      mdstyle.StyleCodeBlock{StyleBlock: mdstyle.StyleBlock{StylePrimitive: colour(t.CodeHex), Margin: new(uint(2))}},
	}}
}

// render lets Glamour lay out only tables. The rest is wrapped here, so that list items hang.
func (p prose) Render(markdown string) (lines []string) {
	if len(markdown) > longestMarkdown {
		return Wrap(markdown, p.width)
	}
	add := func(part string, width int) {
		if strings.TrimSpace(part) != "" && len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, p.glamour(part, width)...)
	}
	done := 0
	for _, table := range tableRows().FindAllStringIndex(markdown, -1) {
		if strings.Count(markdown[:table[0]], "```")%2 == 0 {
			add(markdown[done:table[0]], 0)
			add(markdown[table[0]:table[1]], p.width)
			done = table[1]
		}
	}
	if add(markdown[done:], 0); len(lines) == 0 { // only link definitions, say
		return Wrap(markdown, p.width)
	}
	return lines
}

func (p prose) glamour(markdown string, width int) (lines []string) {
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(p.style), glamour.WithWordWrap(width), glamour.WithPreservedNewLines())
	var styled string
	if err == nil {
		styled, err = renderer.Render(hide.Replace(markdown))
	}
	if err != nil {
		return Wrap(markdown, p.width)
	}
	blank, under := false, ""                                                                           // the indent of the list item that a line goes on with
	for _, line := range Wrap(restore.Replace(hyperlink().ReplaceAllString(styled, "")), math.MaxInt) { // each line with its own styles
		plain := strings.TrimRight(ansi.Strip(line), " ")
		if plain == "" {
			blank, under = len(lines) > 0, ""
			continue
		}
		if blank {
			lines, blank = append(lines, ""), false
		}
		lead := lineLead().FindString(plain)
		if indent := ansi.StringWidth(lead); width == 0 && indent < p.width/2 {
			if strings.Trim(lead, " │") != "" {
				under = strings.Repeat(" ", indent)
			}
			lines = append(lines, Hang(cmp.Or(lead, under), ansi.Cut(line, indent, ansi.StringWidth(plain)), p.width)...)
		} else {
			lines = append(lines, Wrap(ansi.Truncate(line, ansi.StringWidth(plain), ""), p.width)...)
		}
	}
	return lines
}
