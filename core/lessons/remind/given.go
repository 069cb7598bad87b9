package remind

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/text"
)

// This file tells which lessons a brief or a reminder gave. It goes by their lines, so a lesson is still known after
// it has moved or been marked, and is new once its words have changed.

// IsReminder reports whether a hook's output is one of holdfast's reminders.
func IsReminder(output string) bool { return strings.HasPrefix(output, Title) }

// Finder returns a test of whether a context quotes the lesson: its own lines, or the start of one that was too long.
func Finder(lesson lessons.Lesson) func(Context) bool { return finder(redact.Safe(lesson.Own)) }

// A Context is what the model already has.
type Context struct {
	Units int // of reminders
	lines map[uint64]bool
}

// NewContext returns a context that holds the outputs with these fingerprints.
func NewContext(outputs ...[]uint64) Context {
	c := Context{lines: map[uint64]bool{}}
	for _, line := range slices.Concat(outputs...) {
		c.lines[line] = true
	}
	return c
}

// lineNumber matches what a quote puts before the first line of a lesson.
var lineNumber = text.Pattern(`^ *- L\d+ `)

// Fingerprints returns a hash of each line that a reminder or a brief quotes.
func Fingerprints(output string) []uint64 {
	var hashes []uint64
	opening := ""
	for line := range strings.Lines(output) {
		if number := lineNumber().FindString(line); number != "" {
			line = line[len(number):]
			opening = line
		} else if strings.HasPrefix(line, cutNotice) {
			hashes = append(hashes, startHash(opening))
			continue
		} else if line[0] != ' ' && line[0] != '-' {
			continue // Every quoted line has a bullet or an indent.
		}
		if words := lettersOf(line); words != "" {
			hashes = append(hashes, xxhash.Sum64String(words))
		}
	}
	return hashes
}

// has reports whether the context holds the masked text of a lesson.
func (c Context) has(lesson string) bool { return finder(lesson)(c) }

func finder(lesson string) func(Context) bool {
	start := startHash(lesson)
	var hashes []uint64
	for line := range strings.Lines(lesson) {
		if words := lettersOf(line); words != "" {
			hashes = append(hashes, xxhash.Sum64String(words))
		}
	}
	return func(c Context) bool {
		isMissing := func(hash uint64) bool { return !c.lines[hash] }
		return c.lines[start] || hashes != nil && !slices.ContainsFunc(hashes, isMissing)
	}
}

// startHash stands for a lesson that was cut, perhaps within its first line.
func startHash(lesson string) uint64 {
	const startBytes = 80
	firstLine, _, _ := strings.Cut(lesson, "\n")
	return xxhash.Sum64String("start " + text.Head(lettersOf(firstLine), startBytes))
}

// lettersOf drops all that quoting may change: bullets, indents, marks and brackets.
func lettersOf(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, line)
}
