package brief

import (
	"fmt"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"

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

func (l Lessons) first() oneFile {
	if len(l.Sources) == 0 || l.Sources[0].Dir != "" {
		return oneFile{}
	}
	return oneFile{l.Sources[0].Path, l.Sources[0].File, l.Sources[0].Err, l.RedWarning}
}

// Pack fits the lessons into count parts.
func (l Lessons) Pack(count, size int) Brief { return l.first().Pack(count, size) }

// Given returns what Pack gives in full, for the same count and size.
func (l Lessons) Given(count, size int) Given {
	return Given{l.first().Path: l.first().Given(count, size)}
}

type oneFile struct {
	Path       string
	File       *lessons.File
	LoadErr    error
	RedWarning int
}

// Pack fits the lessons into count parts, each of at most size UTF-16 code units. It fills the first parts first and
// leaves the others empty. A small file is given whole. Of a larger one, it gives every 🔴 lesson and the contents.
func (l oneFile) Pack(count, size int) Brief {
	packed := Brief{Parts: make([]string, count)}
	if l.LoadErr != nil {
		packed.Parts[0] = l.readWhole(redact.Excerpt(l.LoadErr.Error(), 700))
		packed.Warnings = []string{fmt.Sprintf("The lessons could not be indexed: %v", l.LoadErr)}
		return packed
	}
	if l.isEmpty() {
		return packed
	}
	packed.Parts[0] = l.whole(size)
	if packed.Parts[0] != "" {
		packed.Warnings = l.warnings(0)
		return packed
	}
	layout := l.placeReds(count, size)
	layout.addContents(l.File.Masked().Sections)
	for i, part := range layout.parts {
		if i == 0 || len(part.reds)+len(part.contents) > 0 {
			packed.Parts[i] = layout.render(i, l.header(i))
		}
	}
	packed.Warnings = l.warnings(len(layout.missing))
	return packed
}

// Given returns the lines whose lessons Pack gives in full, for the same count and size.
func (l oneFile) Given(count, size int) []lessons.Range {
	if l.isEmpty() {
		return nil
	}
	if l.whole(size) != "" {
		return []lessons.Range{{Start: 1, End: l.File.Lines}}
	}
	return l.placeReds(count, size).given
}

func (l oneFile) isEmpty() bool {
	return l.File == nil || len(l.File.Lessons) == 0 && l.File.Unclosed == 0 || l.File.IsTemplate()
}

// whole returns the part that gives all of a small file, or "" if the file is too large for that.
func (l oneFile) whole(size int) string {
	if !l.File.FitsIn(WholeFileLimit) {
		return ""
	}
	part := title(0) + "These are all the lessons in " + ShownPath(l.Path) + ", so you need not read that file.\n\n" +
		l.File.QuoteWhole()
	if text.Units(part) > size {
		return ""
	}
	return part
}

func (l oneFile) warnings(missing int) []string {
	var warnings []string
	name := filepath.Base(l.Path)
	redChars := l.File.RedChars()
	if missing > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"%s of %s 🔴 lessons do not fit in the brief, so Claude is told to read them. Unmark or shorten some in %s.",
			text.Number(missing), text.Number(len(l.File.Reds())), name))
	} else if redChars > l.RedWarning {
		warnings = append(warnings, fmt.Sprintf(
			"🔴 lessons add %s characters to every session. Review them with `holdfast lessons list --red`.",
			text.Number(redChars)))
	}
	if l.File.Unclosed > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"%s L%d opens a code fence or comment that is never closed, which hides the lessons after it.",
			name, l.File.Unclosed))
	}
	return warnings
}

func title(index int) string {
	return fmt.Sprintf("# Lessons, part %d (holdfast; replaces any earlier copy)\n", index+1)
}

// header opens a part. Parts arrive in any order, so each one names the file.
func (l oneFile) header(index int) string {
	if index > 0 {
		return title(index) + "More of " + ShownPath(l.Path) + "."
	}
	file := l.File
	if len(file.Sections) == 0 {
		return l.readWhole("it has no headings")
	}
	example := fmt.Sprintf("sed -n '%d,%dp' %s",
		file.Sections[0].Start, file.Sections[0].End, shellescape.Quote(filepath.ToSlash(ShownPath(l.Path))))
	return title(0) + fmt.Sprintf("Do not read %s whole (%s, about %s tokens). "+
		"Before you work on a subject, read its section: `%s`, or Read with offset and limit.",
		shownName(filepath.Base(l.Path), 100),
		text.Count(len(file.Sections), "section"), text.Round(file.Tokens), example)
}

func (l oneFile) readWhole(cause string) string {
	return title(0) + fmt.Sprintf("Read %s whole. It could not be indexed: %s.", ShownPath(l.Path), cause)
}

// ShownPath is a file's path as the model gets it.
func ShownPath(path string) string { return shownName(path, 600) }

// shownName puts a file's name on one line. It masks nothing, because the model must be able to open the file.
func shownName(name string, limit int) string {
	return text.Clip(redact.Defang(text.CleanLine(name)), limit)
}
