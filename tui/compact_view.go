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

// The page is a card in the middle of the screen, of at most this size.
const (
	cardWidth   = 96
	cardLeftOut = 12 // lines for what is left out
)

func (p *compactPage) View() tea.View {
	if p.reviewing {
		return p.m.View()
	}
	m, theme := p.m, p.m.theme
	width := min(cardWidth, m.width-2*(m.width/72))
	padding := 1 + width/72
	inside := max(1, width-2-2*padding)
	var air []string // a blank line, where the window has room for it
	if m.height >= 20 {
		air = []string{""}
	}
	top := slices.Concat(air, p.carried(inside), []string{""})
	bottom := slices.Concat(air, []string{theme.Rule(inside), p.keys(inside)}, air)
	room := max(0, m.height-2-len(air))
	lines := slices.Concat(top, p.leftOut(inside, min(cardLeftOut, room-len(top)-len(bottom))))
	lines = append(lines[:max(0, min(len(lines), room-len(bottom)))], bottom...)
	for i, line := range lines {
		lines[i] = widget.Fit(strings.Repeat(" ", padding)+widget.Fit(line, inside), width-2)
	}
	title := theme.Title.Render("holdfast") + theme.Muted.Render(" · before /compact")
	footer := theme.Muted.Render(`turn this off: "review": false in holdfast.json`)
	if width >= 70 {
		footer = theme.Muted.Render(`turn this off with "review": false in ~/.claude/holdfast.json`)
	}
	card := strings.Join(theme.Box(title, footer, lines, max(width, 2), true), "\n")
	content := lipgloss.Place(m.width, m.height, lipgloss.Center, lipgloss.Center, card)
	return tea.View{AltScreen: true, WindowTitle: "holdfast", Content: content}
}

func (p *compactPage) isLoaded() bool { return p.m.data.session != nil && !p.m.data.ranking }

// A share is the part of the snapshot that comes from one source.
type share struct {
	name         string
	style        lipgloss.Style
	items, units int
}

func sharesOf(snap *snapshot.Snapshot, theme *widget.Theme) []share {
	shares := []share{
		{name: "pinned", style: theme.Warn},
		{name: "yours", style: theme.User},
		{name: "Claude's", style: theme.Assistant},
		{name: "on the work", style: theme.Accent},
	}
	for _, item := range snap.Items {
		at := 3
		switch {
		case item.Section == snapshot.Pinned && item.Mark != nil:
			at = 0
		case item.ByUser():
			at = 1
		case item.Section == snapshot.Conversation, item.Section == snapshot.Prep:
			at = 2
		}
		shares[at].items++
		shares[at].units += text.Units(item.String())
	}
	return slices.DeleteFunc(shares, func(s share) bool { return s.items == 0 })
}

// carried says how much is carried and what it costs, above a bar that shows how the budget is used.
func (p *compactPage) carried(width int) []string {
	theme, data := p.m.theme, &p.m.data
	if !p.isLoaded() {
		return []string{theme.Muted.Render(data.whyNoSession()), "", ""}
	}
	snap := data.snapshot
	cost := "about " + text.Round(text.Tokens(snap.Text)) + " tokens"
	if now := data.session.Conversation.Tokens; now > text.Tokens(snap.Text) && width >= 70 {
		cost += ", from a context of " + text.Round(now)
	}
	heading := theme.Bold.Render("Carrying " + text.Count(len(snap.Items), "item"))
	var bar string
	var legend []string
	free := width
	for _, s := range sharesOf(snap, theme) {
		cells := min(free, max(1, s.units*width/max(1, snap.Budget)))
		free -= cells
		bar += s.style.Render(strings.Repeat("▄", cells))
		legend = append(legend, s.style.Render("■")+" "+text.Number(s.items)+" "+theme.Muted.Render(s.name))
	}
	lines := []string{
		widget.Spread(heading, theme.Muted.Render(cost), width),
		bar + theme.Faint.Render(strings.Repeat("▄", free)),
		strings.Join(legend, strings.Repeat(" ", 2+width/72)),
	}
	if said := *p.m.options.CompactText; strings.TrimSpace(said) != "" {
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
	digits := len(fmt.Sprint(data.session.Conversation.Lines))
	for _, item := range shown {
		label := theme.Muted.Render(fmt.Sprintf("L%-*d ", digits+1, item.Line))
		if data.snapshot.Dropped[item.Line] {
			label += theme.Bad.Render("dropped ")
		}
		lines = append(lines, label+text.OneLine(item.Text))
	}
	if more := len(items) - len(shown); more > 0 {
		lines = append(lines, theme.Muted.Render(strings.Repeat(" ", digits+3)+"and "+text.Number(more)+" more"))
	}
	return lines
}

func (p *compactPage) keys(width int) string {
	theme := p.m.theme
	var keys, countdown string
	if p.showsKeys {
		gap := strings.Repeat(" ", 2+width/72)
		keys = theme.Title.Render("enter") + " compact" + gap + theme.Title.Render("tab") + " review" + gap +
			theme.Title.Render("esc") + " cancel"
	}
	if p.seconds > 0 {
		countdown = fmt.Sprintf("%2d s", p.seconds)
		if width >= 70 {
			countdown = theme.Muted.Render("compacts in ") + countdown
		} else {
			countdown = theme.Muted.Render("goes on in ") + countdown
		}
	}
	if ansi.StringWidth(keys+countdown) >= width {
		return keys
	}
	return widget.Spread(keys, countdown, width)
}
