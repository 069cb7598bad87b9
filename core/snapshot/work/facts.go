package work

import (
	"fmt"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
)

// This file words each entry of a State. The file fit.go chooses those that fit.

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
	outputLength  = 160
	pathLength    = 200
	idLength      = 40
)

// staleAge is the number of prompts without news after which a task or a job is no longer said to be open or running.
const staleAge = 5

// quote appends masked text from the transcript, between two marks. It appends nothing if the text is empty.
func (f *Fact) quote(before, s, after string, limit int) {
	if quoted := redact.Excerpt(s, limit); quoted != "" {
		f.Text += before + quoted + after
		f.Quotes = append(f.Quotes, quoted)
	}
}

// code appends a command as a Markdown code span.
func (f *Fact) code(command string) {
	command = strings.ReplaceAll(strings.TrimSpace(command), "\n", " ⏎ ")
	if strings.Contains(command, "`") {
		f.quote("`` ", command, " ``", 2*commandLength)
	} else {
		f.quote("`", command, "`", 2*commandLength)
	}
}

func (p Plan) line() int   { return p.Line }
func (t Task) line() int   { return t.Line }
func (r Run) line() int    { return r.Line }
func (j Job) line() int    { return j.Line }
func (c Commit) line() int { return c.Line }

func planFact(plan Plan) Fact {
	f := Fact{Kind: ApprovedPlan, Label: "Approved plan", Reason: "the last plan that you approved"}
	f.quote("", plan.Title, "", subjectLength)
	f.quote(" (", plan.Path, ")", pathLength)
	return f
}

func taskFact(task Task) Fact {
	f := Fact{Kind: OpenTask, Label: "Open task", Reason: "a task that is not marked as done"}
	if task.InProgress {
		f.Label = "Open task, in progress"
	}
	f.quote("", task.Subject, "", subjectLength)
	if task.Age >= staleAge {
		f.Label = "Task never marked as done"
		f.Text += fmt.Sprintf(" (last updated %d prompts ago)", task.Age)
	}
	return f
}

func runFact(run Run) Fact {
	f := Fact{Kind: Ran, Label: "Ran", Reason: "a kind of command that the session relied on, as it last ran"}
	switch {
	case run.FailedCheck:
		f.Kind = Failing
	case run.OnlyEdits:
		f.Label, f.Reason = "May have changed files", "it writes files, and ran after the last test, build or lint run"
	}
	f.code(run.Command)
	f.quote(" (in ", run.Dir, ")", pathLength)
	if run.Ending != "" || run.Output != nil {
		f.Text += strings.TrimRight(" → "+run.Ending, " ")
	}
	for i, line := range run.Output {
		f.quote(" “", line, "”", outputLength/(i+1))
	}
	return f
}

func jobFact(job Job) Fact {
	f := Fact{Kind: Running, Label: "Still running", Reason: "it was started, and no end was reported"}
	if job.Old {
		f.Label = "Started earlier, no end reported"
	}
	noun := "background job"
	switch job.Action {
	case transcript.RunAgent:
		noun = "subagent"
	case transcript.RunWorkflow:
		noun = "workflow"
	case transcript.RunMonitor:
		noun = "monitor"
	}
	isLong := len(job.Subject) > commandLength || strings.Contains(job.Subject, "\n")
	switch {
	case job.Action == transcript.RunAgent, job.Action == transcript.RunWorkflow:
		f.quote("", job.Subject, "", subjectLength)
	case job.Purpose != "" && (isLong || job.Purpose == job.Subject):
		f.quote("", job.Purpose, "", subjectLength)
	default:
		f.code(job.Subject)
	}
	f.Text += " (" + strings.TrimSpace(noun+" "+redact.Excerpt(job.ID, idLength)) + ")"
	return f
}

func commitFact(commit Commit) Fact {
	f := Fact{Kind: Committed, Label: "Committed", Reason: "a commit that this session made"}
	f.quote("", commit.String(), "", subjectLength)
	f.quote(" (in ", commit.Dir, ")", pathLength)
	return f
}
