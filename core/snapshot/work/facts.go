package work

import (
	"fmt"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
	"holdfast/core/text"
)

// This file words each entry of a State. The file fit.go chooses those that fit.

// Kind is what a fact is about.
type Kind uint8

// The kinds of fact, in the order in which Facts returns them.
const (
	ApprovedPlan Kind = iota + 1
	OpenTask
	Failing
	Running
	Unchecked // No check is known to have passed on these changes, or the result of this check is not known.
	Changed
	Passed
	Committed
)

// A Fact is one line about the work. Its text is masked, and has no line breaks.
type Fact struct {
	Kind   Kind
	Line   int
	Label  string   // An example is "Still failing".
	Text   string   // An example is "`go test ./pay` printed “FAIL”".
	Reason string   // This tells the user why the fact is carried.
	Quotes []string // These are the parts of Text that come from the transcript.
}

// These are the greatest lengths of the parts of a fact, in characters.
const (
	subjectLength = 120
	pathLength    = 200
	idLength      = 40
)

const (
	staleAge      = 5 // After this many prompts without news, a task or a job is no longer said to be open or running.
	shownCommands = 3 // A fact quotes at most this many steps of one command line.
)

// quote appends masked text from the transcript, between two marks. It appends nothing if the text is empty.
func (f *Fact) quote(before, s, after string, limit int) {
	if quoted := redact.Excerpt(s, limit); quoted != "" {
		f.Text += before + quoted + after
		f.Quotes = append(f.Quotes, quoted)
	}
}

// code appends a command as a Markdown code span.
func (f *Fact) code(command string) {
	// Masking needs the line breaks, so it comes before they are replaced.
	command = redact.Safe(redact.Head(strings.TrimSpace(command), 16*subjectLength))
	command = strings.ReplaceAll(command, "\n", " ⏎ ")
	if strings.Contains(command, "`") {
		f.quote("`` ", command, " ``", subjectLength)
	} else {
		f.quote("`", command, "`", subjectLength)
	}
}

// commands appends a run's commands and its folder.
func (f *Fact) commands(run Run, separator string) {
	for i, command := range run.Commands[:min(len(run.Commands), shownCommands)] {
		if i > 0 {
			f.Text += separator
		}
		f.code(command)
	}
	if len(run.Commands) > shownCommands {
		f.Text += separator + text.Ellipsis
	}
	f.quote(" (in ", run.Dir, ")", pathLength)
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

func failingFact(run Run) Fact {
	f := Fact{Kind: Failing, Label: "Still failing", Reason: "it failed and has not passed since"}
	if len(run.Commands) > 1 {
		f.Text = "at least one of "
	}
	f.commands(run, ", ")
	f.quote(" printed “", run.Failure, "”", subjectLength)
	if run.Failure == "" && run.ExitCode > 0 {
		f.Text += fmt.Sprintf(" exited with %d", run.ExitCode)
	}
	if run.EditedSince || run.PartPassed > 0 {
		f.Label = "Still failing when last run"
	}
	if run.EditedSince {
		f.Text += "; files were changed afterwards"
	}
	if run.PartPassed > 0 {
		f.Text += fmt.Sprintf("; a narrower run passed at L%d", run.PartPassed)
	}
	return f
}

func unknownFact(run Run) Fact {
	f := Fact{Kind: Unchecked, Label: "Result not known", Reason: "a check whose result the transcript does not show"}
	f.commands(run, ", ")
	if run.FailedAt > 0 {
		f.Text += fmt.Sprintf("; it had failed at L%d", run.FailedAt)
	}
	return f
}

func passedFact(run Run) Fact {
	f := Fact{Kind: Passed, Label: "Passed", Reason: "the latest run of this check"}
	if run.EditedSince {
		f.Label = "Passed before later edits"
	}
	f.commands(run, ", ")
	return f
}

func shellEditFact(run Run) Fact {
	f := Fact{Kind: Unchecked, Label: "May have changed files since the last passing check"}
	f.Reason = "a command that can change files ran after the last passing check"
	f.commands(run, ", ")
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
	isLong := len(job.Subject) > subjectLength || strings.Contains(job.Subject, "\n")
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
	f.quote("", commit.Summary, "", subjectLength)
	f.quote(" (in ", commit.Dir, ")", pathLength)
	return f
}
