package brief

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"holdfast/core/lessons"
	"holdfast/core/redact"
	"holdfast/core/text"
)

// maxRanges is how many ranges name the 🔴 lessons that did not fit. Past it, each range covers several.
const maxRanges = 40

// Lessons is a project's lessons file, as far as it could be read.
type Lessons struct {
	Path       string
	File       *lessons.File // nil with no file, or with a LoadErr
	LoadErr    error
	RedWarning int
}

// Pack fits the lessons into count parts of size units each: every 🔴 lesson, then the contents.
func (l Lessons) Pack(count, size int) Brief {
	packed := Brief{Parts: make([]string, count)}
	switch {
	case l.LoadErr != nil:
		packed.Parts[0] = fmt.Sprintf("# Lessons (holdfast)\nRead %s whole. It could not be indexed: %s.", l.shownPath(), redact.Excerpt(l.LoadErr.Error(), 300))
		packed.Warnings = []string{fmt.Sprintf("the lessons could not be indexed: %v", l.LoadErr)}
		return packed
	case l.File == nil || len(l.File.Lessons) == 0:
		return packed
	}
	// Give up the sections' names, then the line numbers, and only then keep room to name what stays out.
	reds := l.File.Reds()
	p := l.packReds(reds, count, size, withSections, "")
	for labels := withLines; len(p.missing) > 0 && labels <= bare; labels++ {
		p = l.packReds(reds, count, size, labels, "")
	}
	if len(p.missing) > 0 {
		widest := fmt.Sprintf("L%[1]d-%[1]d, ", l.File.Lines)
		p = l.packReds(reds, count, size, withLines, fmt.Sprintf(missingFormat, text.Count(len(reds), "🔴 lesson"), strings.Repeat(widest, min(len(reds), maxRanges))))
		packed.Warnings = append(packed.Warnings, fmt.Sprintf("%s of %s 🔴 lessons do not fit in the brief. The model is told their lines; prune %s.",
			text.Number(len(p.missing)), text.Number(len(reds)), filepath.Base(l.Path)))
	} else if chars := l.File.RedChars(); chars > l.RedWarning {
		packed.Warnings = append(packed.Warnings, fmt.Sprintf("🔴 lessons come to %s characters in every session. Take stock with `holdfast lessons check`.", text.Number(chars)))
	}
	if l.File.Unclosed > 0 {
		packed.Warnings = append(packed.Warnings, fmt.Sprintf("%s L%d opens a code fence or comment that is never closed, which hides the lessons after it.", filepath.Base(l.Path), l.File.Unclosed))
	}
	p.addContents(l.File.Sections)
	for i, part := range p.parts {
		if i == 0 || len(part.reds)+len(part.contents) > 0 {
			packed.Parts[i] = l.render(i, part, p)
		}
	}
	return packed
}

type part struct {
	room           text.Budget
	contents, reds []string
	section        string // the last that was named
}

// labels is how much is said of where a 🔴 lesson is.
type labels int

const (
	withSections labels = iota
	withLines
	bare
)

type packing struct {
	labels   labels
	parts    []part
	missing  []lessons.Range
	unlisted string
}

const (
	contentsHeading = "## Contents"
	missingFormat   = "No room for %s. Read them now: %s."
	indent          = "    "
	redHeading      = "## 🔴 lessons, in full"
)

var blockMark = text.Pattern(`^(?:[-*+]|#+)\s+`)

// oneLine is text.Excerpt without masking, for the user's own names.
func oneLine(s string, limit int) string {
	return text.Clip(redact.Defang(text.CleanLine(s)), limit)
}

func (l Lessons) shownPath() string { return oneLine(l.Path, 600) }

func (l Lessons) header(index int) string {
	title := fmt.Sprintf("# Lessons, part %d (holdfast; replaces any earlier copy)\n", index+1)
	switch {
	case index > 0:
		return title + "More of " + l.shownPath() + "."
	case len(l.File.Sections) == 0:
		return title + "Read " + l.shownPath() + " whole. It could not be indexed: it has no headings."
	}
	return title + fmt.Sprintf("Do not read %s whole (%s, %s characters, about %s tokens). Before working on a subject, read its range: `sed -n '%d,%dp' %s`, or Read with offset and limit.",
		oneLine(filepath.Base(l.Path), 100), text.Count(len(l.File.Sections), "section"), text.Number(l.File.Chars), text.Round(l.File.Tokens),
		l.File.Sections[0].Start, l.File.Sections[0].End, shellescape.Quote(filepath.ToSlash(l.shownPath())))
}

func (l Lessons) packReds(reds []lessons.Lesson, count, size int, labels labels, reserved string) packing {
	p := packing{parts: make([]part, count), labels: labels}
	for i := range p.parts {
		p.parts[i].room = text.Budget(size) - text.Cost(l.header(i), "", contentsHeading, "", redHeading)
	}
	p.parts[0].room -= text.Cost(reserved, unlistedNotice(l.File.Sections))
	for _, red := range reds {
		section := ""
		if labels == withSections && red.Kind != lessons.Heading && red.Section != lessons.Preamble {
			section = red.Section
		}
		if !p.place(red, section) {
			p.missing = append(p.missing, red.Range)
		}
	}
	return p
}

// place puts a lesson in the first part with room for it. One that no part can hold is split.
func (p *packing) place(red lessons.Lesson, section string) bool {
	var room text.Budget
	for _, part := range p.parts {
		room += part.room
	}
	if text.Budget(len(red.Text)/3) > room {
		return false
	}
	// Indented, the file's own headings cannot pass as the brief's.
	lines := strings.Split(redact.Defang(text.Clean(strings.TrimSpace(red.Text))), "\n")
	for i, line := range lines[1:] {
		lines[i+1] = strings.TrimRight(indent+line, " ")
	}
	bullet := fmt.Sprintf("- L%d ", red.Start)
	if p.labels == bare {
		bullet = "- "
	}
	lines[0] = bullet + blockMark().ReplaceAllString(lines[0], "")
	quoted := strings.Join(lines, "\n")
	for i := range p.parts {
		if p.parts[i].add(section, quoted) {
			return true
		}
	}
	return p.split(section, quoted, fmt.Sprintf("- L%d, continued:\n", red.Start))
}

// heading names a section, unless the part's last lesson is from the same.
func (p *part) heading(section string) []string {
	if section == p.section {
		return nil
	}
	return []string{"### " + cmp.Or(oneLine(section, 80), "Others")}
}

func (p *part) add(section, quoted string) bool {
	block := append(p.heading(section), quoted)
	if !p.room.Take(block...) {
		return false
	}
	p.reds, p.section = append(p.reds, block...), section
	return true
}

// split spreads a lesson over the room that the parts have left, or changes nothing.
func (p *packing) split(section, quoted, goesOn string) bool {
	const smallestPiece = 200
	parts := slices.Clone(p.parts)
	for i := range parts {
		part := &parts[i]
		if part.add(section, quoted) {
			p.parts = parts
			return true
		}
		room := int(part.room-text.Cost(part.heading(section)...)) - 1
		if room < smallestPiece {
			continue
		}
		piece := strings.TrimSuffix(text.Clip(quoted, room), text.Ellipsis)
		if end := strings.LastIndexByte(piece, '\n'); end > len(goesOn) && len(piece)-end < smallestPiece {
			piece = piece[:end]
		}
		part.add(section, piece)
		quoted = goesOn + indent + strings.TrimPrefix(strings.TrimPrefix(quoted[len(piece):], "\n"), indent)
	}
	return false
}

// addContents lists sections in order, in the room that the 🔴 lessons left.
func (p *packing) addContents(sections []lessons.Section) {
	for at := 0; len(sections) > 0; {
		entry, repeats := sections[0], 1
		for ; repeats < len(sections) && sections[repeats].Title == entry.Title; repeats++ {
			entry.End = sections[repeats].End
		}
		line := entry.String() + "  " + oneLine(entry.Title, 100)
		if repeats > 1 {
			line += fmt.Sprintf(" (%d times)", repeats)
		}
		for ; !p.parts[at].room.Take(line); at++ {
			if at == len(p.parts)-1 {
				p.unlisted = unlistedNotice(sections)
				return
			}
		}
		p.parts[at].contents, sections = append(p.parts[at].contents, line), sections[repeats:]
	}
}

func unlistedNotice(sections []lessons.Section) string {
	if len(sections) == 0 {
		return ""
	}
	return fmt.Sprintf("No room to list %s: search the file for your subject.", text.Count(len(sections), "section"))
}

func missingNotice(missing []lessons.Range) string {
	if len(missing) == 0 {
		return ""
	}
	var joined []lessons.Range
	for _, r := range missing {
		if last := len(joined) - 1; last >= 0 && r.Start <= joined[last].End+2 {
			joined[last].End = r.End
		} else {
			joined = append(joined, r)
		}
	}
	var ranges []string
	for group := range slices.Chunk(joined, (len(joined)+maxRanges-1)/maxRanges) {
		ranges = append(ranges, lessons.Range{Start: group[0].Start, End: group[len(group)-1].End}.String())
	}
	return fmt.Sprintf(missingFormat, text.Count(len(missing), "🔴 lesson"), strings.Join(ranges, ", "))
}

func (l Lessons) render(index int, part part, p packing) string {
	lines := []string{l.header(index)}
	if index == 0 {
		lines = slices.DeleteFunc(append(lines, missingNotice(p.missing), p.unlisted), func(s string) bool { return s == "" })
	}
	if len(part.contents) > 0 {
		lines = append(append(lines, "", contentsHeading), part.contents...)
	}
	if len(part.reds) > 0 {
		lines = append(append(lines, "", redHeading), part.reds...)
	}
	return strings.Join(lines, "\n")
}
