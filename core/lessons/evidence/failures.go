package evidence

// This file finds the calls that failed in one session, and what worked after each.

import (
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/redact"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

const (
	lineUnits     = 180
	commandUnits  = 100
	comparedUnits = 1000 // of a command
)

// A Failure is a call that failed, by its exit code or by its output.
type Failure struct {
	Place
	Command string
	IsShell bool `json:",omitempty"`
	// Errors are the lines that are worded as an error, with the most telling first.
	Errors []string `json:",omitempty"`
	// Others are the lines at the output's ends. A script of the project's may explain itself in any words.
	Others []string `json:",omitempty"`
	// Fix says which command then worked, and FixLine where.
	Fix     string `json:",omitempty"`
	FixLine int    `json:",omitempty"`
}

// calls are a session's finished tool calls.
type calls struct {
	events    conversation.Events
	output    func(*conversation.Event) string
	errors    [][]string // of each event; nil unless it failed
	tokenizer terms.Tokenizer
}

func failuresOf(events conversation.Events, output func(*conversation.Event) string) (found []Failure) {
	c := calls{output: output}
	for _, e := range events {
		if e.Kind == transcript.ToolCall && e.Result != nil && e.Result.Status != transcript.NotRun {
			c.events = append(c.events, e)
			c.errors = append(c.errors, c.errorLines(e))
		}
	}
	// One failure of a kind is enough for a session: the first for which something then worked.
	byKind := map[string]int{}
	for i := range c.events {
		if c.errors[i] == nil {
			continue
		}
		f := c.failure(i)
		kind := kindOf(strings.Join(f.lines(), " "))
		if at, known := byKind[kind]; !known && kind != "" {
			byKind[kind] = len(found)
			found = append(found, f)
		} else if known && found[at].Fix == "" {
			found[at] = f
		}
	}
	return found
}

func (c *calls) errorLines(e *conversation.Event) []string {
	const most = 4
	result, command := e.Result, e.Call.Target.String()
	failed := result.Status == transcript.Failed
	hidesExitCode := strings.Contains(command, "2>&1") || strings.Contains(command, "| tail")
	if !failed && (e.Call.Action != transcript.Shell || !hidesExitCode) {
		return nil
	}
	lines := text.FailureLines(c.printed(e))
	if len(lines) == 0 && !failed {
		return nil
	}
	return quoteLines(lines[:min(len(lines), most)])
}

func (c *calls) printed(e *conversation.Event) string { return relative(e, c.output(e)) }

// quoteLines quotes the lines that say something. It never returns nil.
func quoteLines(lines []string) []string {
	quoted := []string{}
	for _, line := range lines {
		line = redact.Defang(text.Excerpt(line, lineUnits))
		if kindOf(line) != "" && !slices.Contains(quoted, line) {
			quoted = append(quoted, line)
		}
	}
	return quoted
}

func (c *calls) failure(i int) Failure {
	e := c.events[i]
	f := Failure{Place: placeOf(e), Command: e.Call.Tool, Errors: c.errors[i]}
	f.IsShell = e.Call.Action == transcript.Shell
	var usual string // what is also printed when all goes well
	if f.IsShell {
		f.Command = call(e, commandUnits)
		if fixed, before := c.nextSuccess(i); fixed != nil {
			f.setFix(e, fixed, before)
			usual = c.printed(fixed)
		}
	}
	if e.Result.Status == transcript.Failed && (f.IsShell || len(f.Errors) == 0) {
		const head, tail = 3, 6
		seen := map[string]bool{} // Claude Code may give an output twice.
		lines := slices.DeleteFunc(strings.Split(c.printed(e), "\n"), func(line string) bool {
			isRepeated := seen[line]
			seen[line] = true
			return isRepeated || len(strings.TrimSpace(line)) < len("Not found")
		})
		if len(lines) > head+tail {
			lines = slices.Concat(lines[:head], lines[len(lines)-tail:])
		}
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(usual, line) })
		isError := func(line string) bool { return slices.Contains(f.Errors, line) }
		f.Others = slices.DeleteFunc(quoteLines(lines), isError)
	}
	return f
}

// nextSuccess finds the first of the next few commands that is like the failed one and did not fail.
// It also returns the last other command or edit before that one, if there is one.
func (c *calls) nextSuccess(failed int) (fixed, before *conversation.Event) {
	const mostTries = 8
	wanted := c.tokenizer.Set(call(c.events[failed], comparedUnits))
	tries := 0
	for i := failed + 1; i < len(c.events) && tries < mostTries; i++ {
		e := c.events[i]
		if e.Did(transcript.EditFile) {
			before = e
		}
		if e.Call.Action != transcript.Shell {
			continue
		}
		tries++
		if c.errors[i] != nil || e.Result.Background {
			continue
		}
		shared := terms.Shared(wanted, c.tokenizer.Set(call(e, comparedUnits)))
		if shared > 0 && 2*shared >= len(wanted) {
			return e, before
		}
		before = e
	}
	return nil, nil
}

// setFix quotes both commands from where they differ. If they do not, what was run between them matters.
func (f *Failure) setFix(failed, fixed, before *conversation.Event) {
	old, now := call(failed, comparedUnits), call(fixed, comparedUnits)
	f.FixLine = fixed.Line
	if strings.HasSuffix(old, now) {
		f.Fix = "the same command"
		if old != now {
			f.Fix = "`" + text.Clip(now, commandUnits) + "`"
		}
		if before != nil {
			f.Fix += ", after " + describe(before)
		}
		return
	}
	common := 0
	for common < min(len(old), len(now)) && old[common] == now[common] {
		common++
	}
	const opening, lead = 30, 25
	if common > commandUnits/2+lead {
		from := strings.LastIndexByte(old[:common-lead], ' ') + 1
		start := text.Clip(old[:from], opening) + " "
		old, now = start+old[from:], start+now[from:]
	}
	f.Command, f.Fix = text.Clip(old, commandUnits), "`"+text.Clip(now, commandUnits)+"`"
}

// kindOf is the same for two lines that differ only in numbers, hashes, folders and punctuation.
func kindOf(line string) string {
	kind := make([]byte, 0, len(line))
	for word := range strings.FieldsSeq(line) {
		word = word[strings.LastIndexAny(strings.TrimRight(word, `/\`), `/\`)+1:]
		isHash := strings.ContainsAny(word, "0123456789") && strings.Trim(word, "0123456789abcdef.,:()[]'\"-") == ""
		for i := 0; i < len(word) && !isHash; i++ {
			if lower := word[i] | 0x20; lower >= 'a' && lower <= 'z' || word[i] >= 0x80 {
				kind = append(kind, word[i])
			}
		}
	}
	return string(kind)
}
