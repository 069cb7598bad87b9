package work

import (
	"strings"

	"holdfast/core/conversation/redact"
)

// Kind is what a fact is about.
type Kind uint8

// The kinds of fact.
const (
	ApprovedPlan Kind = iota + 1
	OpenTask
	Running
	Note // opens the record
	Ran
	Failing // the last test, build or lint run, if it failed
	Changed
	Committed
)

// A Fact is one line about the work. Its text is masked, and has no line breaks.
type Fact struct {
	Kind   Kind
	Line   int
	Label  string   // such as "Ran"
	Text   string   // such as "`go test ./pay` → exit 1 “FAIL”"
	Reason string   // why the fact is carried
	Quotes []string // the parts of Text that come from the transcript
}

// These are the greatest lengths of the parts of a fact, in characters.
const (
	subjectLength = 120
	commandLength = 500
	outputLength  = 160
	pathLength    = 200
)

// staleAge is the number of prompts without news after which a task or a job is no longer said to be open or running.
const staleAge = 5

// quote appends masked text from the transcript, between two marks. It appends nothing if the text is empty.
func (f *Fact) quote(before, s, after string, limit int) {
	if quoted := redact.Excerpt(s, limit); quoted != "" {
		f.Text = strings.TrimSpace(f.Text + before + quoted + after)
		f.Quotes = append(f.Quotes, quoted)
	}
}

// code appends a command as a Markdown code span.
func (f *Fact) code(command string) {
	command = strings.ReplaceAll(strings.TrimSpace(command), "\n", " ⏎ ")
	if strings.Contains(command, "`") {
		f.quote("`` ", command, " ``", commandLength)
	} else {
		f.quote("`", command, "`", commandLength)
	}
}
