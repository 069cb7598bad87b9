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

// Merged holds the lesson that Merge kept, as it now stands, and the one that it removed.
type Merged struct{ Kept, Removed Lesson }

// Merge makes one lesson of two. The kept one gets the typed text, and is red if either was.
func Merge(src []byte, keep, other Lesson, typed string) ([]byte, Merged, error) {
	f, kept, err := locate(src, keep)
	if err != nil {
		return nil, Merged{}, err
	}
	removed := f.indexOf(other)
	if removed == none {
		return nil, Merged{}, ErrGone
	}
	keep = f.Lessons[kept]
	other = f.Lessons[removed]
	if keep.Holds(other.Start) || other.Holds(keep.Start) {
		return nil, Merged{}, hint.Errorf("choose two separate lessons", "%s and %s overlap", keep.Range, other.Range)
	}
	now, err := f.remove(removed)
	if err != nil {
		return nil, Merged{}, err
	}
	if kept > removed {
		kept -= 1 + len(f.nested(removed))
	}
	now, err = now.replace(kept, f.maskNew(typed))
	if err == nil && f.inRed(removed) && !other.Retired && !now.inRed(kept) {
		now, err = now.mark(kept)
	}
	if err != nil {
		return nil, Merged{}, err
	}
	other.Text = f.withHeader(removed, other.Text)
	return now.raw, Merged{Kept: now.Lessons[kept], Removed: other}, nil
}
