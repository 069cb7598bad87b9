package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// The page is a card in the middle of the screen.
const (
	cardWidth     = 96
	cardLeftOut   = 12 // the most lines for what is left out
	linesPerQuote = 3

	// A window of this size gets more space and longer labels.
	roomyWidth  = 78
	roomyHeight = 20
)

func (p *compactPage) View() tea.View {
	if p.reviewing {
		return p.m.View()
	}
	m, theme := p.m, p.m.theme
	width, padding := m.width, 1
	footer := `to turn off: "review": false in holdfast.json`
	if m.width >= roomyWidth {
		width, padding = min(cardWidth, m.width-2), 2
		footer = `to turn this page off, put "review": false in ~/.claude/holdfast.json`
	}
	inside := max(1, width-2-2*padding)
	top := slices.Concat([]string{""}, p.carried(inside), []string{""})
	bottom := []string{theme.Rule(inside), p.keys(inside), ""}
	if m.height >= roomyHeight {
		bottom = slices.Insert(bottom, 0, "")
	}
	room := max(0, m.height-2-len(bottom))
	lines := slices.Concat(top, p.leftOut(inside, min(cardLeftOut, room-len(top))))
	lines = append(lines[:min(len(lines), room)], bottom...)
	for i, line := range lines {
		lines[i] = widget.Fit(strings.Repeat(" ", padding)+widget.Fit(line, inside), width-2)
	}
	title := theme.Title.Render("holdfast") + theme.Muted.Render(" · before /compact")
	card := strings.Join(theme.Box(title, theme.Muted.Render(footer), lines, max(width, 2), true), "\n")
	content := lipgloss.Place(m.width, m.height, lipgloss.Center, lipgloss.Center, card)
	return tea.View{AltScreen: true, WindowTitle: "holdfast", Content: content}
}

// gap stands between the entries of a line.
func (p *compactPage) gap() string {
	if p.m.width >= roomyWidth {
		return "   "
	}
	return "  "
}

func (p *compactPage) isLoaded() bool { return p.m.data.session != nil && !p.m.data.ranking }

// A share is the part of the snapshot that comes from one source.
type share struct {
	name         string
	style        lipgloss.Style
	items, units int
}

func sharesOf(snap *snapshot.Snapshot, theme *widget.Theme) []share {
	const pinned, yours, claudes, other = 0, 1, 2, 3
	shares := []share{
		pinned:  {name: "pinned", style: theme.Accent},
		yours:   {name: "yours", style: theme.User},
		claudes: {name: "Claude's", style: theme.Assistant},
		other:   {name: "on the work", style: theme.Plain},
	}
	for _, item := range snap.Items {
		at := other
		switch {
		case item.Section == snapshot.Pinned && item.Mark != nil:
			at = pinned
		case item.ByUser():
			at = yours
		case item.Section == snapshot.Conversation, item.Section == snapshot.Prep:
			at = claudes
		}
		shares[at].items++
		shares[at].units += text.Units(item.String())
	}
	return slices.DeleteFunc(shares, func(s share) bool { return s.items == 0 })
}

// drawBar divides the filled cells among the shares, and gives each at least one.
func drawBar(theme *widget.Theme, shares []share, filled, width int) (bar string) {
	units := 0
	for _, s := range shares {
		units += s.units
	}
	for _, s := range shares {
		cells := max(1, filled*s.units/units)
		bar += s.style.Render(strings.Repeat("━", cells))
		filled -= cells
		units -= s.units
	}
	return ansi.Truncate(bar+theme.Faint.Render(strings.Repeat("━", width)), width, "")
}

// carried says how much is carried and what it costs, above a bar that shows how the budget is used.
func (p *compactPage) carried(width int) []string {
	theme, data := p.m.theme, &p.m.data
	if !p.isLoaded() {
		return []string{theme.Muted.Render(data.whyNoSession()), "", ""}
	}
	snap := data.snapshot
	cost := "about " + text.Round(text.Tokens(snap.Text)) + " tokens"
	if now := data.session.Conversation.Tokens; now > text.Tokens(snap.Text) && p.m.width >= roomyWidth {
		cost += ", from a context of " + text.Round(now)
	}
	heading := theme.Bold.Render("Carrying " + text.Count(len(snap.Items), "item"))
	shares := sharesOf(snap, theme)
	var legend []string
	for _, s := range shares {
		legend = append(legend, s.style.Render("●")+" "+text.Number(s.items)+" "+theme.Muted.Render(s.name))
	}
	lines := []string{
		widget.Spread(heading, theme.Muted.Render(cost), width),
		drawBar(theme, shares, snap.Units*width/max(1, snap.Budget), width),
		strings.Join(legend, p.gap()),
	}
	used := fmt.Sprintf("%d%% of the budget", snap.Units*100/max(1, snap.Budget))
	if ansi.StringWidth(lines[2]+p.gap()+used) <= width {
		lines[2] = widget.Spread(lines[2], theme.Muted.Render(used), width)
	}
	if said := *p.m.options.CompactText; strings.TrimSpace(said) != "" {
		if p.m.height >= roomyHeight {
			lines = append(lines, "")
		}
		quoted := text.OneLine(data.session.Conversation.Secrets.Mask(said).String())
		lines = append(lines, theme.User.Render("/compact ")+quoted)
	}
	if warning := banner(p.m); warning != "" {
		lines = append(lines, ansi.TruncateLeft(warning, 1, ""))
	} else if len(snap.Warnings) > 0 {
		lines = append(lines, theme.Warn.Render(snap.Warnings[0]))
	}
	return lines
}

// leftOut lists the user's messages that are not carried whole, the nearest misses first.
func (p *compactPage) leftOut(width, height int) []string {
	theme, data := p.m.theme, &p.m.data
	if !p.isLoaded() {
		return nil
	}
	items := slices.DeleteFunc(slices.Clone(data.leftOut), func(item snapshot.Item) bool { return !item.ByUser() })
	if len(items) == 0 {
		return []string{theme.Good.Render("✓ ") + "None of your own words is left out."}
	}
	heading := theme.Bold.Render("Left out of your own words")
	lines := []string{widget.Spread(heading, theme.Muted.Render("from "+text.Count(len(items), "message")), width)}
	shown := items
	if len(items) > height-1 {
		shown = items[:max(0, height-2)]
	}
	labelWidth := len(fmt.Sprint("L", data.session.Conversation.Lines)) + 2
	for _, item := range shown {
		said := text.Excerpt(item.Text, width*linesPerQuote)
		if data.snapshot.Dropped[item.Line] {
			said = theme.Bad.Render("dropped ") + said
		}
		label := theme.Muted.Render(widget.Fit(fmt.Sprint("L", item.Line), labelWidth))
		each := min(linesPerQuote, (height-1)/len(items))
		if each <= 1 {
			lines = append(lines, label+said)
		} else {
			lines = append(lines, widget.ClipWrapped(widget.Hang(label, said, width), each, width)...)
		}
	}
	if more := len(items) - len(shown); more > 0 {
		lines = append(lines, theme.Muted.Render(strings.Repeat(" ", labelWidth)+"and "+text.Number(more)+" more"))
	}
	return lines
}

// keys shows the page's keys, and the countdown if it fits beside them.
func (p *compactPage) keys(width int) string {
	theme := p.m.theme
	var keys, countdown string
	if p.showsKeys {
		key := func(name, action string) string { return theme.Title.Render(name) + " " + action }
		keys = key("enter", "compact") + p.gap() + key("tab", "review") + p.gap() + key("esc", "cancel")
	}
	if p.seconds > 0 {
		countdown = theme.Muted.Render("compacts in ") + theme.Bold.Render(fmt.Sprint(p.seconds, " s"))
	}
	if ansi.StringWidth(keys+countdown) >= width {
		return keys
	}
	return widget.Spread(keys, countdown, width)
}
