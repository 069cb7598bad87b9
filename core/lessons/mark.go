package lessons

import (
	"strings"

	"holdfast/core/sys/hint"
)

// Mark makes a lesson red.
func Mark(lesson Lesson) Edit { return inPlace(lesson, (*File).mark) }

// Unmark takes the marks out of a lesson's own lines.
func Unmark(lesson Lesson) Edit { return inPlace(lesson, (*File).unmark) }

// Ignore adds NoCheck to a lesson, so that Check no longer reports it.
func Ignore(lesson Lesson) Edit {
	return inPlace(lesson, func(f *File, i int) (*File, error) {
		shape := f.shapes[i]
		if shape.noCheck {
			return f, nil
		}
		if shape.text.start == none {
			return nil, noTextError(f.Lessons[i])
		}
		return f.reparseMarked(f.insertAt(shape.text.end, " "+NoCheck), i, f.Lessons[i].Red)
	})
}

func noTextError(lesson Lesson) error {
	return hint.Errorf("give it a line of text first", "%s has no text outside code to hold a mark", lesson.Range)
}

func (f *File) mark(i int) (*File, error) {
	lesson := f.Lessons[i]
	switch {
	case lesson.Retired:
		return nil, hint.Errorf("remove the ~~ first", "%s is struck through, so a mark would do nothing", lesson.Range)
	case lesson.Red:
		return f, nil
	case f.shapes[i].text.start == none:
		return nil, noTextError(lesson)
	}
	return f.reparseMarked(f.insertAt(f.shapes[i].text.start, RedMark+" "), i, true)
}

// insertAt returns the file's bytes with words inserted at an offset in the text.
func (f *File) insertAt(offset int, words string) []byte {
	return f.replaceRuns([]int{offset, offset}, words)
}

func (f *File) unmark(i int) (*File, error) {
	var offsets []int
	done := 0
	for _, mark := range f.shapes[i].marks {
		cut := f.markSpan(mark)
		offsets = append(offsets, max(cut.start, done), cut.end)
		done = cut.end
	}
	return f.reparseMarked(f.replaceRuns(offsets, ""), i, false)
}

// markSpan returns the mark at an offset, with the space or bold that is there only for the mark.
func (f *File) markSpan(at int) span {
	const emojiStyle, bold, wideSpace = "\uFE0F", "**", "　"
	head := f.text[:at]
	tail := strings.TrimPrefix(f.text[at+len(RedMark):], emojiStyle)
	if strings.HasSuffix(head, " "+bold) && strings.HasPrefix(tail, bold+" ") {
		head = strings.TrimSuffix(head, bold)
		tail = strings.TrimPrefix(tail, bold)
	}
	switch {
	case tail == "" || tail[0] == '\n':
		head = strings.TrimSuffix(head, " ")
	case tail[0] == ' ':
		tail = tail[1:]
	default:
		tail = strings.TrimPrefix(tail, wideSpace)
	}
	return span{len(head), len(f.text) - len(tail)}
}

// reparseMarked parses the result of an edit inside lesson i, and fails unless that lesson is now red as wanted.
func (f *File) reparseMarked(raw []byte, i int, red bool) (*File, error) {
	now, changed, err := f.reparse(raw, i, 1)
	if err != nil {
		return nil, err
	}
	if len(changed) != 1 || changed[0].Red != red || red && changed[0].Retired {
		return nil, errChangesOthers
	}
	return now, nil
}
