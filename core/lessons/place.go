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
	return func(f *File) (Edited, error) {
		typed, err := cleanTyped(typed)
		if err != nil {
			return Edited{}, err
		}
		typed = itemText(f.maskNew(typed))
		if _, isCode := text.OpeningFence(strings.SplitN(typed, "\n", 2)[0]); red && isCode {
			typed = RedMark + "\n" + typed
		}
		p, err := f.placeIn(section)
		if err != nil {
			return Edited{}, err
		}
		now, err := p.insertItem(newItem(p.bullet(), typed))
		if err != nil || !red {
			return now, err
		}
		return now.File.mark(now.index)
	}
}

// Move takes a lesson, with those nested in it, to the end of a section. It creates the section if need be.
func Move(lesson Lesson, section string) Edit {
	return onLesson(lesson, func(f *File, i int) (Edited, error) {
		lesson := f.Lessons[i]
		if target := f.headingNamed(section); target != none && lesson.Holds(f.Lessons[target].Start) {
			return Edited{}, hint.Errorf("name another section", "%s cannot move into itself", lesson.Range)
		}
		rest, err := f.remove(i)
		if err != nil {
			return Edited{}, err
		}
		p, err := rest.placeIn(section)
		if err != nil {
			return Edited{}, err
		}
		now, err := p.insertLesson(f, i)
		if err == nil && !slices.EqualFunc(f.family(i), now.File.family(now.index), sameAfterMove) {
			err = errChangesOthers
		}
		return now, err
	})
}

// sameAfterMove compares a lesson that may have a new bullet, or may have left a retired section.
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
		return f.placeUnder(f.firstHeading), nil // The file has at most a title.
	}
	section = cmp.Or(section, DefaultSection)
	if heading := f.headingNamed(section); heading != none {
		return f.placeUnder(heading), nil
	}
	const usualLevel = 2
	heading := strings.Repeat("#", cmp.Or(f.sectionLevel(), usualLevel)) + " " + section
	now, err := f.insert(f.trim(Range{1, f.Lines}).End, heading, true)
	if err != nil {
		return place{}, err
	}
	return now.File.placeUnder(now.index), nil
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

func (p place) insertItem(item string) (Edited, error) {
	isLoose := p.last > 0 && p.Lessons[p.last-1].Kind == Item && p.blank(p.Lessons[p.last].Start-1)
	return p.insert(p.line, item, !p.inList() || isLoose)
}

// insertLesson writes lesson i of another file here.
func (p place) insertLesson(from *File, i int) (Edited, error) {
	lesson := from.Lessons[i]
	switch lesson.Kind {
	case Item:
		old, bullet := bulletOf(lesson.Text), p.bullet()
		if marginOf(old) == marginOf(bullet) {
			return p.insertItem(bullet + lesson.Text[len(old):])
		}
		return p.insertItem(newItem(bullet, fromItem(lesson.Text)))
	case Heading:
		if p.heading == none || p.level(p.heading) >= from.level(i) {
			return Edited{}, hint.Errorf("move the lessons in it instead", "%s is a section itself", lesson.Range)
		}
		return p.insert(p.Lessons[p.heading].End, lesson.Text, true)
	case Row:
		if p.last != none && p.Lessons[p.last].Own == from.Lessons[from.shapes[i].parent].Own {
			return p.insert(p.line, lesson.Text, false)
		}
		table, err := p.insert(p.line, from.withHeader(i, lesson.Text), true)
		if err != nil || len(table.File.nested(table.index)) == 0 {
			return Edited{}, cmp.Or(err, errChangesOthers)
		}
		return table.File.unchanged(table.index + 1)
	default:
		return p.insert(p.line, lesson.Text, true)
	}
}

// insert writes one lesson after a line. It leaves a blank line on each side if apart is set, or if the lesson would
// otherwise run together with its neighbours.
func (f *File) insert(line int, lesson string, apart bool) (Edited, error) {
	var above, below string
	if apart && !f.blank(line) {
		above = "\n"
	}
	if apart && !f.blank(line+1) {
		below = "\n"
	}
	fits := func(added []Lesson) bool { return startsWith(added, line+1+len(above), lesson) }
	now, err := f.attempt(f.countBefore(line+1), 0, fits, f.splice(above+lesson+"\n"+below, after(line)))
	if err != nil && !apart {
		return f.insert(line, lesson, true)
	}
	return now, err
}
