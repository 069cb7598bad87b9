package lessons

import (
	"strings"

	"holdfast/core/sys/hint"
)

// Mark makes a lesson red.
func Mark(lesson Lesson) Edit { return onLesson(lesson, (*File).mark) }

// Unmark takes the marks out of a lesson's own lines.
func Unmark(lesson Lesson) Edit { return onLesson(lesson, (*File).unmark) }

// Ignore adds NoCheck to a lesson, so that Check no longer reports it.
func Ignore(lesson Lesson) Edit {
	return onLesson(lesson, func(f *File, i int) (Edited, error) {
		if f.shapes[i].noCheck {
			return f.unchanged(i)
		}
		return f.insertWords(i, f.shapes[i].text.end, " "+NoCheck, f.Lessons[i].Red)
	})
}

func (f *File) mark(i int) (Edited, error) {
	switch lesson := f.Lessons[i]; {
	case lesson.Retired:
		return Edited{}, hint.Errorf("remove the ~~ first", "%s is struck through, so a mark would do nothing",
			lesson.Range)
	case lesson.Red:
		return f.unchanged(i)
	}
	return f.insertWords(i, f.shapes[i].text.start, RedMark+" ", true)
}

// insertWords writes words at an offset in lesson i, which must then be red as given.
func (f *File) insertWords(i, at int, words string, red bool) (Edited, error) {
	if at == none {
		return Edited{}, hint.Errorf("give it a line of text first", "%s has no text outside code to hold a mark",
			f.Lessons[i].Range)
	}
	fits := func(now []Lesson) bool { return len(now) == 1 && now[0].Red == red && (!red || !now[0].Retired) }
	return f.attempt(i, 1, fits, f.replaceRuns(words, span{at, at}))
}

func (f *File) unmark(i int) (Edited, error) {
	var cuts []span
	for _, mark := range f.shapes[i].marks {
		cuts = append(cuts, f.markSpan(mark))
	}
	fits := func(now []Lesson) bool { return len(now) == 1 && !now[0].Red }
	return f.attempt(i, 1, fits, f.replaceRuns("", cuts...))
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
