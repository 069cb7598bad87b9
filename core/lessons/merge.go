package lessons

import (
	"strings"

	"holdfast/core/sys/hint"
)

// MergeDraft returns the text of two lessons together, for the user to edit into one.
func MergeDraft(keep, other Lesson) string {
	if strings.Contains(keep.Body(), other.Body()) {
		return keep.Body()
	}
	return keep.Body() + "\n" + other.Body()
}

// Merge makes one lesson of two. The kept one gets the typed text, and is red if either was.
func Merge(keep, other Lesson, typed string) Edit {
	return onLesson(keep, func(f *File, kept int) (Edited, error) { return f.merge(kept, f.indexOf(other), typed) })
}

func (f *File) merge(kept, removed int, typed string) (Edited, error) {
	if removed == none {
		return Edited{}, ErrGone
	}
	keep, other := f.Lessons[kept], f.Lessons[removed]
	if keep.Holds(other.Start) || other.Holds(keep.Start) {
		return Edited{}, hint.Errorf("choose two separate lessons", "%s and %s overlap", keep.Range, other.Range)
	}
	now, err := f.remove(removed)
	if err != nil {
		return Edited{}, err
	}
	if kept > removed {
		kept -= 1 + len(f.nested(removed))
	}
	now, err = now.replace(kept, f.maskNew(typed))
	if err == nil && f.inRed(removed) && !other.Retired && !now.inRed(kept) {
		now, err = now.mark(kept)
	}
	result, err := edited(now, kept, err)
	result.Removed = f.forArchive(removed)
	return result, err
}
