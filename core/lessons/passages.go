package lessons

import (
	"slices"
	"strings"

	"holdfast/core/text"
)

// A Passage is a run of a lesson's text that may name a path or a command.
type Passage struct {
	Line int
	Text string
	Kind PassageKind
}

// PassageKind says how a passage is written.
type PassageKind int

// The kinds of passage.
const (
	Words     PassageKind = iota // one line of prose, outside code and comments
	CodeSpan                     // the text between backticks
	ShellLine                    // one line of a shell code block
)

var shellLanguages = []string{"", "sh", "bash", "zsh", "shell", "console"}

// Passages returns the passages of the lessons that are neither retired nor marked with NoCheck.
func (f *File) Passages() (passages []Passage) {
	for _, b := range f.blocks {
		if i := f.indexAt(b.Start); i != none && f.checked(i) {
			passages = append(passages, f.passagesIn(b)...)
		}
	}
	return passages
}

func (f *File) passagesIn(b block) []Passage {
	var passages []Passage
	fence, isFenced := text.OpeningFence(f.text[b.at:f.starts[b.Start]])
	if b.kind == codeBlock && isFenced && slices.Contains(shellLanguages, fence.Info) {
		for line := b.Start + 1; line <= b.End; line++ {
			passages = append(passages, Passage{line, f.line(line), ShellLine})
		}
	}
	start, prose := f.prose(b)
	done := 0
	addWords := func(end int) {
		for words := range strings.Lines(prose[done:end]) {
			passages = append(passages, Passage{f.lineOf(start + done), words, Words})
			done += len(words)
		}
	}
	for _, literal := range literals(prose) {
		addWords(literal.start)
		if prose[literal.start] == '`' {
			code := strings.Trim(prose[literal.start:literal.end], "` ")
			passages = append(passages, Passage{f.lineOf(start + literal.start), code, CodeSpan})
		}
		done = literal.end
	}
	addWords(len(prose))
	return passages
}
