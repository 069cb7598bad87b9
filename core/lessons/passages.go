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
		if i := f.indexAt(b.Start); i == none || !f.checked(i) {
			continue
		}
		fence, isFenced := text.OpeningFence(f.text[b.at:f.starts[b.Start]])
		if b.kind == codeBlock && isFenced && slices.Contains(shellLanguages, fence.Info) {
			for line := b.Start + 1; line <= b.End; line++ {
				passages = append(passages, Passage{line, f.line(line), ShellLine})
			}
		}
		start, prose := f.prose(b)
		for _, literal := range literals(prose) {
			for _, code := range CodeSpans(prose[literal.start:literal.end]) {
				passages = append(passages, Passage{f.lineOf(start + literal.start), code, CodeSpan})
			}
		}
		for words := range strings.Lines(hideLiterals(prose, ' ')) {
			passages = append(passages, Passage{f.lineOf(start), words, Words})
			start += len(words)
		}
	}
	return passages
}
