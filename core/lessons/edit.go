package lessons

import (
	"errors"
	"slices"
	"strings"

	"holdfast/core/hint"
	"holdfast/core/text"
)

// ErrGone means that the file no longer holds the lesson to be edited.
var ErrGone = errors.New("the lesson is no longer in the file")

const useEditor = "make this change in your editor"

var errSpills = hint.Errorf(useEditor, "the edit would change how other lessons read")

// Mark makes a lesson red.
func Mark(src []byte, lesson Lesson) ([]byte, Lesson, error) {
	return edit(src, lesson, (*File).mark)
}

// Unmark takes the marks out of a lesson's own lines.
func Unmark(src []byte, lesson Lesson) ([]byte, Lesson, error) {
	return edit(src, lesson, (*File).unmark)
}

// Replace gives a lesson a new Body. Nested lessons stay, and so does its mark.
func Replace(src []byte, lesson Lesson, typed string) ([]byte, Lesson, error) {
	return edit(src, lesson, func(f *File, i int) (*File, int, error) { return f.replace(i, typed) })
}

// Remove cuts a lesson out, with those nested in it, and returns it; a row comes with its header.
func Remove(src []byte, lesson Lesson) ([]byte, Lesson, error) {
	f, i, err := locate(src, lesson)
	if err != nil {
		return nil, Lesson{}, err
	}
	rest, err := f.remove(i)
	if err != nil {
		return nil, Lesson{}, err
	}
	lesson = f.Lessons[i]
	lesson.Text = f.withHeader(i, lesson.Text)
	return rest.raw, lesson, nil
}

func locate(src []byte, lesson Lesson) (*File, int, error) {
	f, err := Parse(src)
	if err != nil {
		return nil, none, err
	}
	i := f.indexOf(lesson)
	if i == none {
		return nil, none, ErrGone
	}
	return f, i, nil
}

// edit applies change, which returns the new file and the lesson's index there.
func edit(src []byte, lesson Lesson, change func(*File, int) (*File, int, error)) ([]byte, Lesson, error) {
	f, i, err := locate(src, lesson)
	if err != nil {
		return nil, Lesson{}, err
	}
	return result(change(f, i))
}

func result(f *File, i int, err error) ([]byte, Lesson, error) {
	if err != nil {
		return nil, Lesson{}, err
	}
	return f.raw, f.Lessons[i], nil
}

// reread parses the bytes of an edit that touched count lessons from index i on. It refuses unless
// those before and after read as they did, and returns the lessons now between them.
func (f *File) reread(raw []byte, i, count int) (*File, []Lesson, error) {
	now, err := Parse(raw)
	if err != nil {
		return nil, nil, err
	}
	now.ends = f.ends
	following := f.Lessons[i+count:]
	end := len(now.Lessons) - len(following)
	if end < i || now.Unclosed > 0 && f.Unclosed == 0 ||
		!slices.EqualFunc(f.Lessons[:i], now.Lessons[:i], readsSame) || !slices.EqualFunc(following, now.Lessons[end:], readsSame) {
		return nil, nil, errSpills
	}
	return now, now.Lessons[i:end], nil
}

func readsSame(a, b Lesson) bool {
	return a.Kind == b.Kind && a.Red == b.Red && a.Retired == b.Retired && (a.Own == b.Own || text.OneLine(a.Own) == text.OneLine(b.Own))
}

func (f *File) mark(i int) (*File, int, error) {
	switch lesson := f.Lessons[i]; {
	case lesson.Retired:
		return nil, none, hint.Errorf("take the ~~ away first", "%s is struck through, so a mark would do nothing", lesson.Range)
	case lesson.Red:
		return f, i, nil
	case f.shapes[i].markAt == none:
		return nil, none, hint.Errorf("give it a line of text first", "%s has no text outside code to hold a mark", lesson.Range)
	}
	at := f.rawOffset(f.shapes[i].markAt)
	return f.remarked(slices.Concat(f.raw[:at], []byte(RedMark+" "), f.raw[at:]), i, true)
}

func (f *File) unmark(i int) (*File, int, error) {
	if !f.Lessons[i].Red {
		return f, i, nil
	}
	var raw []byte
	line, done := f.Lessons[i].Start, 0
	shift := f.rawStart(line) - f.starts[line-1]
	for _, mark := range f.shapes[i].marks {
		for ; f.starts[line] <= mark; line++ {
			if f.raw[f.starts[line]-1+shift] == '\r' {
				shift++
			}
		}
		cut := f.markSpan(mark)
		raw = append(raw, f.raw[done:max(done, cut.start+shift)]...)
		done = cut.end + shift
	}
	return f.remarked(append(raw, f.raw[done:]...), i, false)
}

// markSpan widens the mark at an offset to what is there only for its sake.
func (f *File) markSpan(at int) span {
	const emojiStyle, bold = "\uFE0F", "**"
	head, tail := f.text[:at], strings.TrimPrefix(f.text[at+len(RedMark):], emojiStyle)
	if strings.HasSuffix(head, " "+bold) && strings.HasPrefix(tail, bold+" ") {
		head, tail = strings.TrimSuffix(head, bold), tail[len(bold):]
	}
	if tail == "" || tail[0] == '\n' {
		head = strings.TrimSuffix(head, " ")
	} else if rest, spaced := strings.CutPrefix(tail, " "); spaced {
		tail = rest
	} else {
		tail = strings.TrimPrefix(tail, "　")
	}
	return span{len(head), len(f.text) - len(tail)}
}

func (f *File) remarked(raw []byte, i int, red bool) (*File, int, error) {
	now, changed, err := f.reread(raw, i, 1)
	if err == nil && (len(changed) != 1 || changed[0].Red != red || red && changed[0].Retired) {
		err = errSpills
	}
	return now, i, err
}

func (f *File) replace(i int, typed string) (*File, int, error) {
	lesson := f.Lessons[i]
	if typed == lesson.Body() {
		return f, i, nil
	}
	typed, err := tidy(typed)
	if err != nil {
		return nil, none, err
	}
	now, err := f.rewrite(i, lesson.inShape(typed))
	if err != nil && lesson.Kind == Paragraph {
		// Only an item can hold blank lines and headings together.
		now, err = f.rewrite(i, typedItem(f.usualBullet(), typed))
	}
	if err != nil || !lesson.Red || now.Lessons[i].Retired {
		return now, i, err
	}
	return now.mark(i)
}

// inShape writes typed text the way this lesson is written.
func (l Lesson) inShape(typed string) string {
	switch l.Kind {
	case Item:
		return typedItem(bulletOf(l.Own), typed)
	case Heading:
		typed = text.OneLine(typed[len(headingMark().FindString(typed)):])
		if _, underline, ok := strings.Cut(l.Own, "\n"); ok {
			return typed + "\n" + underline
		}
		return strings.Fields(l.Own)[0] + " " + typed
	case Row:
		if typed = strings.ReplaceAll(typed, "\n", " "); !strings.Contains(typed, "|") {
			return "| " + typed + " |"
		}
	case Paragraph:
		if blockMark().MatchString(typed) {
			return `\` + typed
		}
	}
	return typed
}

// rewrite puts lines in the place of the own lines of lesson i.
func (f *File) rewrite(i int, lines string) (*File, error) {
	own, s := f.own(i), f.source
	for _, later := range slices.Backward(own[1:]) {
		var err error
		if s, err = readSource(s.splice(later, "")); err != nil {
			return nil, err
		}
	}
	s.ends = f.ends
	raw := s.splice(own[0], lines+"\n")
	// Striking a lesson through retires those in it, so they are compared by their text alone.
	nested := f.nested(i)
	now, changed, err := f.reread(raw, i, 1+len(nested))
	if err != nil {
		return nil, err
	}
	typed := len(changed) - len(nested)
	written := Range{own[0].Start, own[0].Start + strings.Count(lines, "\n")}
	if typed < 1 || changed[0].Start != written.Start || changed[0].End < written.End || changed[typed-1].Start > written.End ||
		changed[0].Kind == Heading != (f.Lessons[i].Kind == Heading) ||
		!slices.EqualFunc(nested, changed[typed:], func(a, b Lesson) bool { return a.Own == b.Own }) {
		return nil, errSpills
	}
	return now, nil
}

func (f *File) remove(i int) (*File, error) {
	cut := f.Lessons[i].Range
	switch { // one of the two gaps around it goes too
	case f.blank(cut.Start-1) && f.blank(cut.End+1) && cut.End < f.Lines:
		cut.End++
	case f.blank(cut.Start-1) && cut.End == f.Lines && cut.Start > 1:
		cut.Start--
	}
	// A blank line is left where the neighbours would otherwise run together.
	for _, filler := range []string{"", "\n"} {
		if now, left, err := f.reread(f.splice(cut, filler), i, 1+len(f.nested(i))); err == nil && len(left) == 0 {
			return now, nil
		}
	}
	return nil, errSpills
}
