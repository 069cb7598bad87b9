package widget

import "github.com/charmbracelet/x/ansi"

const maxPopupWidth = 96

// A Popup is a list in a box, drawn over the middle of the screen.
type Popup struct {
	Title string
	List  List
	Rect  Rect
}

// Place centres the pop-up in an area, and makes it only as tall as its rows need.
func (p *Popup) Place(area Rect) {
	width := min(area.W, maxPopupWidth)
	p.List.Focused = true
	p.List.Resize(width-BoxMargin, area.H-2)
	height := p.List.LinesNeeded(area.H-2) + 2
	p.Rect = Rect{(area.W - width) / 2, area.Y + (area.H-height)/2, width, height}
	p.List.Resize(width-BoxMargin, height-2)
	p.List.ClampScroll()
}

// DrawOver replaces part of the screen's lines with the pop-up.
func (p *Popup) DrawOver(screen []string, t *Theme) {
	at := p.Rect
	for i, line := range t.Box(t.Title.Render(p.Title), t.Muted.Render(p.List.Position()), p.List.Draw(t), at.W, true) {
		y := at.Y + i
		if y >= len(screen) {
			return
		}
		left := Fit(ansi.Truncate(screen[y], at.X, ""), at.X)
		right := ansi.TruncateLeft(screen[y], at.X+at.W, "")
		if ansi.StringWidth(right) > ansi.StringWidth(screen[y])-at.X-at.W { // The edge splits a wide character.
			right = ansi.TruncateLeft(screen[y], at.X+at.W+1, " ")
		}
		screen[y] = left + ansi.ResetStyle + line + right
	}
}
