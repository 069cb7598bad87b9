package lessons

import (
	"errors"
	"slices"
	"strings"

	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

// ErrGone means that the file no longer holds the lesson to be edited.
var ErrGone = errors.New("the lesson is no longer in the file")

var errChangesOthers = hint.Errorf("make this change in your editor", "the edit would change how other lessons read")

// An Edit changes a lessons file. One that is given a lesson finds it by its text, so the lesson may come from an
// earlier reading. If that text is gone, the error is ErrGone.
type Edit func(*File) (Edited, error)

// Edited is the result of an Edit. It means nothing if the edit failed.
type Edited struct {
	File    *File
	Lesson  Lesson  // as it now stands, unless the edit only removed one
	Removed *Lesson // what belongs in the archive, or nil
}

// Replace gives a lesson a new Body. It keeps the lesson's mark and the lessons nested in it.
func Replace(lesson Lesson, typed string) Edit {
	return inPlace(lesson, func(f *File, i int) (*File, error) { return f.replace(i, f.maskNew(typed)) })
}

// Remove cuts out a lesson with those nested in it.
func Remove(lesson Lesson) Edit {
	return onLesson(lesson, func(f *File, i int) (Edited, error) {
		rest, err := f.remove(i)
		return Edited{File: rest, Removed: f.forArchive(i)}, err
	})
}

// forArchive returns lesson i so that it can be read alone: a table row gets its header.
func (f *File) forArchive(i int) *Lesson {
	lesson := f.Lessons[i]
	lesson.Text = f.withHeader(i, lesson.Text)
	return &lesson
}

// onLesson makes an Edit of a change that takes the lesson's index.
func onLesson(lesson Lesson, change func(f *File, i int) (Edited, error)) Edit {
	return func(f *File) (Edited, error) {
		i := f.indexOf(lesson)
		if i == none {
			return Edited{}, ErrGone
		}
		return change(f, i)
	}
}

// inPlace is onLesson for a change that leaves the lesson at its index.
func inPlace(lesson Lesson, change func(f *File, i int) (*File, error)) Edit {
	return onLesson(lesson, func(f *File, i int) (Edited, error) {
		now, err := change(f, i)
		return edited(now, i, err)
	})
}

func edited(now *File, i int, err error) (Edited, error) {
	if err != nil {
		return Edited{}, err
	}
	return Edited{File: now, Lesson: now.Lessons[i]}, nil
}

// reparse parses the result of an edit that replaced count lessons from index i on, and returns the lessons that took
// their place. In Markdown one line can change the meaning of its neighbours, so it fails if any other lesson changed.
func (f *File) reparse(raw []byte, i, count int) (*File, []Lesson, error) {
	now, err := Parse(raw)
	if err != nil {
		return nil, nil, err
	}
	now.ends = f.ends
	following := f.Lessons[i+count:]
	end := len(now.Lessons) - len(following)
	if end < i || now.Unclosed > 0 && f.Unclosed == 0 {
		return nil, nil, errChangesOthers
	}
	if !slices.EqualFunc(f.Lessons[:i], now.Lessons[:i], sameLesson) ||
		!slices.EqualFunc(following, now.Lessons[end:], sameLesson) {
		return nil, nil, errChangesOthers
	}
	return now, now.Lessons[i:end], nil
}

func sameLesson(a, b Lesson) bool {
	sameText := a.Own == b.Own || text.OneLine(a.Own) == text.OneLine(b.Own)
	return sameText && a.Kind == b.Kind && a.Red == b.Red && a.Retired == b.Retired
}

func (f *File) replace(i int, typed string) (*File, error) {
	lesson := f.Lessons[i]
	if typed == lesson.Body() {
		return f, nil
	}
	typed, err := cleanTyped(typed)
	if err != nil {
		return nil, err
	}
	now, err := f.rewrite(i, lesson.format(typed))
	if err != nil && (lesson.Kind == Paragraph || lesson.Kind == Item) {
		// Only an evenly indented item can hold any text, such as blank lines and headings.
		bullet := bulletOf(lesson.Own)
		if bullet == "" {
			bullet = f.usualBullet()
		}
		now, err = f.rewrite(i, typedItem(bullet, typed))
	}
	if err != nil || !lesson.Red || now.Lessons[i].Retired {
		return now, err
	}
	return now.mark(i)
}

// rewrite replaces the own lines of lesson i.
func (f *File) rewrite(i int, lines string) (*File, error) {
	own := f.own(i)
	s, err := readSource(f.splice("", own[1:]...))
	if err != nil {
		return nil, err
	}
	s.ends = f.ends
	nested := f.nested(i)
	now, changed, err := f.reparse(s.splice(lines+"\n", own[0]), i, 1+len(nested))
	if err != nil {
		return nil, err
	}
	// The new text may hold lessons of its own, such as a nested list.
	added := len(changed) - len(nested)
	if added < 1 {
		return nil, errChangesOthers
	}
	lastLine := own[0].Start + strings.Count(lines, "\n")
	isOneLesson := changed[0].Start == own[0].Start && changed[0].End >= lastLine && changed[added-1].Start <= lastLine
	keepsKind := (changed[0].Kind == Heading) == (f.Lessons[i].Kind == Heading)
	// Striking a lesson through retires those in it, so they are compared by their text alone.
	keepsNested := slices.EqualFunc(nested, changed[added:], func(a, b Lesson) bool { return a.Own == b.Own })
	if !isOneLesson || !keepsKind || !keepsNested {
		return nil, errChangesOthers
	}
	return now, nil
}

// remove cuts out lessons, with those nested in them, in one pass. The indexes must be in order.
func (f *File) remove(indexes ...int) (*File, error) {
	var cuts []Range
	var kept []Lesson
	next := 0
	for _, i := range indexes {
		kept = append(kept, f.Lessons[next:i]...)
		next = i + 1 + len(f.nested(i))
		cut := f.Lessons[i].Range
		// Lessons with only blank lines between them are cut as one.
		if last := len(cuts) - 1; last >= 0 && f.trim(Range{cuts[last].End + 1, cut.End}).Start == cut.Start {
			cuts[last].End = cut.End
		} else {
			cuts = append(cuts, cut)
		}
	}
	kept = append(kept, f.Lessons[next:]...)
	for n, cut := range cuts {
		// If a cut has a blank line on both sides, one of them goes too.
		switch {
		case f.blank(cut.Start-1) && f.blank(cut.End+1) && cut.End < f.Lines:
			cuts[n].End++
		case f.blank(cut.Start-1) && cut.End == f.Lines && cut.Start > 1:
			cuts[n].Start--
		}
	}
	// A blank line is left where the neighbours would otherwise run together.
	for _, filler := range []string{"", "\n"} {
		now, _, err := f.reparse(f.splice(filler, cuts...), 0, len(f.Lessons))
		if err == nil && slices.EqualFunc(kept, now.Lessons, sameLesson) {
			return now, nil
		}
	}
	return nil, errChangesOthers
}
