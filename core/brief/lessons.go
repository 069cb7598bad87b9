package brief

import (
	"fmt"
	"path/filepath"
	"slices"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/text"
)

// WholeFileLimit is the size, in UTF-16 code units, up to which a lessons file is given whole.
const WholeFileLimit = 4000

// Lessons holds the files of lessons that apply in a project.
type Lessons struct {
	Sources    lessons.Sources
	RedWarning int
}

// Given holds, by the path of each file, the lines whose lessons a brief gives in full.
type Given map[string][]lessons.Range

// Pack fits the lessons into count parts, each of at most size UTF-16 code units. It fills the first parts first and
// leaves the others empty. A small lessons file is given whole. Of a larger one, and of a folder, it gives every 🔴
// lesson and the contents. Auto memory is left out.
func (l Lessons) Pack(count, size int) Brief {
	plan := l.placeReds(count, size)
	plan.addContents()
	packed := Brief{Parts: make([]string, count), Warnings: l.warnings(plan.missed), Given: plan.given}
	for i := range packed.Parts {
		packed.Parts[i] = plan.render(i)
	}
	return packed
}

func (l Lessons) warnings(missed int) []string {
	var warnings, unread []string
	reds, redChars := l.Sources.RedCost()
	const review = "`holdfast lessons list --red`"
	if missed > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"%s of %s 🔴 lessons do not fit in the brief, so Claude is told to read them. Unmark or shorten some: see %s.",
			text.Number(missed), text.Number(reds), review))
	} else if redChars > l.RedWarning {
		warnings = append(warnings, fmt.Sprintf(
			"🔴 lessons add %s characters to every session. Review them with %s.", text.Number(redChars), review))
	}
	for _, source := range l.Sources {
		switch {
		case source.Origin == lessons.Memory:
		case source.Err != nil:
			unread = append(unread, fmt.Sprintf("The lessons could not be indexed: %v", source.Err))
		case source.File.Unclosed > 0:
			unread = append(unread, fmt.Sprintf(
				"%s L%d opens a code fence or comment that is never closed, which hides the lessons after it.",
				filepath.Base(source.Path), source.File.Unclosed))
		}
	}
	const mostNamed = 3
	if len(unread) > mostNamed {
		unread = append(unread[:mostNamed-1], fmt.Sprintf("%s of lessons have problems too. Run `holdfast doctor`.",
			text.Count(len(unread)-mostNamed+1, "more file")))
	}
	return slices.Concat(warnings, unread)
}

// ShownPath is a file's path as the model gets it.
func ShownPath(path string) string { return shownName(path, 600) }

// shownName puts a file's name on one line. It masks nothing, because the model must be able to open the file.
func shownName(name string, limit int) string {
	return text.Clip(redact.Defang(text.CleanLine(name)), limit)
}
