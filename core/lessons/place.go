package lessons

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

// DefaultSection takes the lessons that are added without one.
const DefaultSection = "General"

// Add writes typed text as a list item at the end of a section. It creates the section if there is none of that name.
func Add(section, typed string, red bool) Edit {
	return func(f *File) (Edited, error) { return edited(f.add(section, typed, red)) }
}

func (f *File) add(section, typed string, red bool) (*File, int, error) {
	typed, err := cleanTyped(typed)
	if err != nil {
		return nil, none, err
	}
	typed = f.maskNew(typed)
	p, err := f.placeIn(section)
	if err != nil {
		return nil, none, err
	}
	now, i, err := p.insertItem(typedItem(p.bullet(), typed))
	switch {
	case err != nil || !red:
	case now.shapes[i].text.start == none:
		// The lesson is all code, so the mark needs a line of its own.
		now, i, err = p.insertItem(toItem(p.bullet(), RedMark+"\n"+typed))
	default:
		now, err = now.mark(i)
	}
	return now, i, err
}

// Move takes a lesson, with those nested in it, to the end of a section. It creates the section if need be.
func Move(lesson Lesson, section string) Edit {
	return onLesson(lesson, func(f *File, i int) (Edited, error) { return edited(f.move(i, section)) })
}

func (f *File) move(i int, section string) (*File, int, error) {
	lesson := f.Lessons[i]
	if target := f.headingNamed(section); target != none && lesson.Holds(f.Lessons[target].Start) {
		return nil, none, hint.Errorf("name another section", "%s cannot move into itself", lesson.Range)
	}
	rest, err := f.remove(i)
	if err != nil {
		return nil, none, err
	}
	p, err := rest.placeIn(section)
	if err != nil {
		return nil, none, err
	}
	now, at, err := p.insertLesson(f, i)
	if err != nil {
		return nil, none, err
	}
	if !sameAfterMove(lesson, now.Lessons[at]) || !slices.EqualFunc(f.nested(i), now.nested(at), sameAfterMove) {
		return nil, none, errChangesOthers
	}
	return now, at, nil
}

// sameAfterMove is sameLesson for a lesson that may have a new bullet, or may have left a retired section.
func sameAfterMove(old, now Lesson) bool {
	sameText := text.OneLine(old.Body()) == text.OneLine(now.Body())
	return sameText && old.Kind == now.Kind && old.Red == now.Red && (old.Retired || !now.Retired)
}

// A place is where a new lesson goes: after the text directly under a heading, and before any subheading.
type place struct {
	*File
	heading int // none at the top of the file
	line    int // the last line before the place
	last    int // the item or table that ends there, if any
}

func (f *File) placeIn(section string) (place, error) {
	if err := f.checkClosed(); err != nil {
		return place{}, err
	}
	if err := text.CheckUTF8([]byte(section)); err != nil {
		return place{}, fmt.Errorf("the section's name is %w", err)
	}
	section = text.CleanLine(section)
	section = section[len(headingMark().FindString(section)):]
	if section == Preamble {
		return f.placeUnder(none), nil
	}
	if section == "" && len(f.Sections) == 0 {
		return f.placeUnder(f.lastHeading()), nil
	}
	section = cmp.Or(section, DefaultSection)
	if heading := f.headingNamed(section); heading != none {
		return f.placeUnder(heading), nil
	}
	const usualLevel = 2
	heading := strings.Repeat("#", cmp.Or(f.sectionLevel(), usualLevel)) + " " + section
	now, i, err := f.insert(f.trim(Range{1, f.Lines}).End, heading, true)
	if err != nil {
		return place{}, err
	}
	return now.placeUnder(i), nil
}

// checkClosed refuses a file whose end, where new text goes, lies inside code.
func (f *File) checkClosed() error {
	if f.Unclosed == 0 {
		return nil
	}
	return hint.Errorf("close it first", "the code block or comment at L%d is never closed", f.Unclosed)
}

// headingNamed finds a heading by its title, ignoring case and marks. It prefers a section's own heading.
func (f *File) headingNamed(title string) int {
	plain := func(s string) string { return text.OneLine(withoutMarks(s)) }
	found := none
	for i, lesson := range f.Lessons {
		if lesson.Kind != Heading || !strings.EqualFold(plain(f.title(i)), plain(title)) {
			continue
		}
		if lesson.Section == f.title(i) {
			return i
		}
		if found == none {
			found = i
		}
	}
	return found
}

func (f *File) lastHeading() int {
	i := len(f.Lessons) - 1
	for i != none && f.Lessons[i].Kind != Heading {
		i--
	}
	return i
}

func (f *File) placeUnder(heading int) place {
	p := place{File: f, heading: heading, last: none}
	body := f.blocks
	if heading != none {
		body = body[f.shapes[heading].block:]
	} else if len(body) > 0 {
		p.line = f.trim(Range{1, body[0].Start - 1}).End
	} else {
		p.line = f.Lines
	}
	for n, b := range body {
		if b.depth == 0 && b.kind == headingBlock && (n > 0 || heading == none) {
			break
		}
		if b.depth > 0 || b.kind != ruleBlock {
			p.line = b.End
		}
	}
	for i := f.indexAt(p.line); i != none; i = f.shapes[i].parent {
		if kind := f.firstBlock(i).kind; kind == itemBlock || kind == tableBlock {
			p.last = i
		}
	}
	return p
}

func (p place) inList() bool { return p.last != none && p.Lessons[p.last].Kind == Item }

// bullet returns the next bullet or number of the list that ends here, or else the file's usual bullet.
func (p place) bullet() string {
	if !p.inList() {
		return p.usualBullet()
	}
	bullet := bulletOf(p.Lessons[p.last].Own)
	digits := strings.Trim(bullet, " \t.)")
	if n, err := strconv.Atoi(digits); err == nil {
		return strings.Replace(bullet, digits, strconv.Itoa(n+1), 1)
	}
	return bullet
}

// usualBullet returns the bullet of the file's last unnumbered item at the margin.
func (f *File) usualBullet() string {
	for _, lesson := range slices.Backward(f.Lessons) {
		if lesson.Kind == Item && strings.ContainsAny(lesson.Own[:1], "-*+") {
			return bulletOf(lesson.Own)
		}
	}
	return "- "
}

func (p place) insertItem(item string) (*File, int, error) {
	if !p.inList() {
		return p.insert(p.line, item, true)
	}
	start := p.Lessons[p.last].Start
	loose := p.last > 0 && p.Lessons[p.last-1].Kind == Item && p.blank(start-1)
	if now, i, err := p.insert(p.line, item, loose); err == nil {
		return now, i, nil
	}
	// Without a blank line, the text that follows can become part of the new item.
	return p.insert(p.line, item, true)
}

// insertLesson writes lesson i of another file here.
func (p place) insertLesson(from *File, i int) (*File, int, error) {
	lesson := from.Lessons[i]
	switch lesson.Kind {
	case Item:
		old, bullet := bulletOf(lesson.Text), p.bullet()
		if columns(old) == columns(bullet) {
			return p.insertItem(bullet + lesson.Text[len(old):])
		}
		return p.insertItem(toItem(bullet, fromItem(lesson.Text)))
	case Heading:
		if p.heading == none || p.level(p.heading) >= from.level(i) {
			return nil, none, hint.Errorf("move the lessons in it instead", "%s is a section itself", lesson.Range)
		}
		return p.insert(p.Lessons[p.heading].End, lesson.Text, true)
	case Row:
		if p.last != none && p.Lessons[p.last].Own == from.Lessons[from.shapes[i].parent].Own {
			return p.insert(p.line, lesson.Text, false)
		}
		now, table, err := p.insert(p.line, from.withHeader(i, lesson.Text), true)
		if err == nil && len(now.nested(table)) == 0 {
			err = errChangesOthers
		}
		return now, table + 1, err
	default:
		return p.insert(p.line, lesson.Text, true)
	}
}

// insert writes one lesson after a line. With apart, it leaves a blank line on each side.
func (f *File) insert(line int, lesson string, apart bool) (*File, int, error) {
	lines := lesson + "\n"
	start := line + 1
	if apart && !f.blank(line) {
		lines = "\n" + lines
		start++
	}
	if apart && !f.blank(line+1) {
		lines += "\n"
	}
	i := f.countBefore(line + 1)
	now, added, err := f.reparse(f.splice(lines, after(line)), i, 0)
	if err == nil && (len(added) == 0 || added[0].Start != start || added[0].End < start+strings.Count(lesson, "\n")) {
		err = errChangesOthers
	}
	return now, i, err
}
