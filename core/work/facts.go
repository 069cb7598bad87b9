package work

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/redact"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// Kind is what a fact is about.
type Kind uint8

// The kinds of fact, in the order in which Facts returns them.
const (
	ApprovedPlan Kind = iota + 1
	OpenTask
	Failing
	Running
	Unchecked // files that were changed after the last passing check
	Changed
	Passed
	Committed
)

// A Fact is one line about the work. Its text is masked, and has no line breaks.
type Fact struct {
	Kind   Kind
	Line   int
	Label  string   // such as "Still failing"
	Text   string   // such as "`go test ./pay` printed “FAIL”"
	Reason string   // why it is worth carrying
	Quotes []string // the parts of Text that are quoted from the transcript
}

// The longest that each part of a fact may be, in characters.
const (
	subjectLength = 120
	pathLength    = 300
	idLength      = 50
)

// Facts words the state in at most size characters, counting each fact as the line "- L12 Label: Text".
// It leaves out what stands on a dropped line.
func (s State) Facts(size int, dropped map[int]bool) []Fact {
	type group struct {
		most  int
		facts []Fact
	}
	groups := []group{{most: 1}, {most: 12}, {most: 5}, {most: 6}, {most: 2}, {most: 3}, {most: 3}}
	add := func(g int, kind Kind, line int, label, reason, quote, more string) {
		if !dropped[line] {
			groups[g].facts = append(groups[g].facts, Fact{kind, line, label, strings.TrimSpace(quote + more), reason, []string{quote}})
		}
	}
	if p := s.Plan; p != nil {
		add(0, ApprovedPlan, p.Line, "Approved plan", "the plan you approved", redact.Excerpt(p.Title, subjectLength), enclosed(" (", redact.Excerpt(p.Path, pathLength), ")"))
	}
	for _, t := range s.Tasks {
		if t.InProgress {
			add(1, OpenTask, t.Line, "Open task, in progress", "a task in progress", redact.Excerpt(t.Subject, subjectLength), "")
		} else {
			add(1, OpenTask, t.Line, "Open task", "a task not yet done", redact.Excerpt(t.Subject, subjectLength), "")
		}
	}
	for _, r := range s.Failing {
		add(2, Failing, r.Line, "Still failing", "it failed and has not passed since", codeSpan(r.Command), enclosed(" printed “", redact.Excerpt(r.Failure, subjectLength), "”"))
	}
	for _, j := range s.Running {
		if j.Action == transcript.RunAgent {
			add(3, Running, j.Line, "Still running", "no end was reported", redact.Excerpt(j.Subject, subjectLength), " ("+redact.Excerpt("subagent "+j.ID, idLength)+")")
		} else {
			add(3, Running, j.Line, "Still running", "no end was reported", codeSpan(j.Subject), " ("+redact.Excerpt("background job "+j.ID, idLength)+")")
		}
	}
	for _, checked := range []bool{false, true} {
		var paths []string
		line, room, more := 0, text.Budget(size/6), 0
		for _, c := range s.Changed {
			if c.Checked != checked || dropped[c.Line] {
				continue
			}
			line = max(line, c.Line)
			if more == 0 && (room.Take(c.Path+" ") || paths == nil) {
				paths = append(paths, redact.Excerpt(c.Path, 160))
			} else {
				more++
			}
		}
		kind, label, rest := Changed, "Changed", ""
		if !checked && s.Passing == nil {
			label = "Changed, with no check passed"
		} else if !checked {
			kind, label = Unchecked, "Changed since the last passing check"
		}
		if more > 0 {
			rest = " and " + text.Number(more) + " more"
		}
		if paths != nil {
			add(4, kind, line, label, "files changed in this session", strings.Join(paths, ", "), rest)
		}
	}
	for _, r := range s.Passing {
		add(5, Passed, r.Line, "Passed", "a check that worked", codeSpan(r.Command), "")
	}
	for _, c := range s.Commits {
		add(6, Committed, c.Line, "Committed", "a commit of this session", redact.Excerpt(c.Summary, 90), "")
	}
	taken, room := make([]int, len(groups)), text.Budget(size)
	for round := range 12 {
		for k, g := range groups {
			if round == 0 && len(g.facts) > 1 {
				room -= 24
			}
			if taken[k] == round && round < min(g.most, len(g.facts)) {
				f := g.facts[round]
				if room.Take(fmt.Sprintf("- L%d %s: %s", f.Line, f.Label, f.Text)) || round == 0 {
					taken[k]++
				}
			}
		}
	}
	var facts []Fact
	for k, g := range groups {
		facts = slices.Concat(facts, g.facts[:taken[k]])
		if more := len(g.facts) - taken[k]; more > 0 && g.facts[0].Kind != Passed {
			facts[len(facts)-1].Text += fmt.Sprintf(" (and %d more)", more)
		}
	}
	return facts
}

// enclosed returns s between two marks, or nothing if s is empty.
func enclosed(before, s, after string) string {
	if s == "" {
		return ""
	}
	return before + s + after
}

func codeSpan(command string) string {
	command = redact.Excerpt(strings.ReplaceAll(redact.Safe(command), "\n", " ⏎ "), subjectLength)
	if strings.Contains(command, "`") {
		return "`` " + command + " ``"
	}
	return "`" + command + "`"
}
