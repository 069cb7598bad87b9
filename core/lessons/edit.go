package lessons

import (
	"cmp"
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
	index   int     // of Lesson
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

// attempt parses candidates for a file in which count lessons, from index i on, have given way to others. It returns
// the first one whose new lessons fit and whose other lessons read as before: in Markdown, one line can change the
// meaning of its neighbours.
func (f *File) attempt(i, count int, fits func(changed []Lesson) bool, candidates ...[]byte) (Edited, error) {
	following := f.Lessons[i+count:]
	for _, raw := range candidates {
		now, err := Parse(raw)
		if err != nil {
			return Edited{}, err
		}
		now.ends = f.ends
		end := len(now.Lessons) - len(following)
		if end < i || now.Unclosed > 0 && f.Unclosed == 0 || !fits(now.Lessons[i:end]) {
			continue
		}
		if sameLessons(f.Lessons[:i], now.Lessons[:i]) && sameLessons(following, now.Lessons[end:]) {
			lesson, _ := now.lesson(i)
			return Edited{File: now, Lesson: lesson, index: i}, nil
		}
	}
	return Edited{}, errChangesOthers
}

func sameLessons(old, now []Lesson) bool {
	return slices.EqualFunc(old, now, func(a, b Lesson) bool {
		sameText := a.Own == b.Own || text.OneLine(a.Own) == text.OneLine(b.Own)
		return sameText && a.Kind == b.Kind && a.Red == b.Red && a.Retired == b.Retired
	})
}

func (f *File) unchanged(i int) (Edited, error) {
	return Edited{File: f, Lesson: f.Lessons[i], index: i}, nil
}

// Replace gives a lesson a new Body. It keeps the lesson's mark and the lessons nested in it.
func Replace(lesson Lesson, typed string) Edit {
	return onLesson(lesson, func(f *File, i int) (Edited, error) { return f.replace(i, f.maskNew(typed)) })
}

func (f *File) replace(i int, typed string) (Edited, error) {
	lesson := f.Lessons[i]
	if typed == lesson.Body() {
		return f.unchanged(i)
	}
	typed, err := cleanTyped(typed)
	if err != nil {
		return Edited{}, err
	}
	now, err := f.rewrite(i, lesson.format(typed))
	if err != nil && (lesson.Kind == Paragraph || lesson.Kind == Item) {
		// Only an evenly indented item can hold any text, such as blank lines and headings.
		now, err = f.rewrite(i, newItem(cmp.Or(bulletOf(lesson.Own), f.usualBullet()), itemText(typed)))
	}
	if err != nil || !lesson.Red || now.Lesson.Retired {
		return now, err
	}
	return now.File.mark(i)
}

// rewrite replaces the own lines of lesson i.
func (f *File) rewrite(i int, lines string) (Edited, error) {
	own, nested := f.own(i), f.nested(i)
	s, err := readSource(f.splice("", own[1:]...))
	if err != nil {
		return Edited{}, err
	}
	s.ends = f.ends
	fits := func(changed []Lesson) bool {
		// The new text may hold lessons of its own, such as a nested list.
		added := len(changed) - len(nested)
		if added < 1 || !startsWith(changed, own[0].Start, lines) {
			return false
		}
		keepsKind := (changed[0].Kind == Heading) == (f.Lessons[i].Kind == Heading)
		// Striking a lesson through retires those in it, so they are compared by their text alone.
		return keepsKind && slices.EqualFunc(nested, changed[added:], func(a, b Lesson) bool { return a.Own == b.Own })
	}
	return f.attempt(i, 1+len(nested), fits, s.splice(lines+"\n", own[0]))
}

// startsWith reports whether the lines written at start were read as one lesson, the first of changed.
func startsWith(changed []Lesson, start int, lines string) bool {
	return len(changed) > 0 && changed[0].Start == start && changed[0].End >= start+strings.Count(lines, "\n")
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
	fits := func(now []Lesson) bool { return sameLessons(kept, now) }
	now, err := f.attempt(0, len(f.Lessons), fits, f.splice("", cuts...), f.splice("\n", cuts...))
	return now.File, err
}

// MergeDraft returns the text of two lessons together, for the user to edit into one.
func MergeDraft(keep, other Lesson) string {
	if strings.Contains(keep.Body(), other.Body()) {
		return keep.Body()
	}
	return keep.Body() + "\n" + other.Body()
}

// Merge makes one lesson of two. The kept one gets the typed text, and is red if either was.
func Merge(keep, other Lesson, typed string) Edit {
	return onLesson(other, func(f *File, removed int) (Edited, error) {
		kept := f.indexOf(keep)
		if kept == none {
			return Edited{}, ErrGone
		}
		if a, b := f.Lessons[kept], f.Lessons[removed]; a.Holds(b.Start) || b.Holds(a.Start) {
			return Edited{}, hint.Errorf("choose two separate lessons", "%s and %s overlap", a.Range, b.Range)
		}
		rest, err := f.remove(removed)
		if err != nil {
			return Edited{}, err
		}
		if kept > removed {
			kept -= 1 + len(f.nested(removed))
		}
		now, err := rest.replace(kept, f.maskNew(typed))
		if err == nil && f.shapes[removed].inRed && !f.Lessons[removed].Retired && !now.File.shapes[kept].inRed {
			now, err = now.File.mark(kept)
		}
		now.Removed = f.forArchive(removed)
		return now, err
	})
}
