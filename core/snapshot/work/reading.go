package work

import (
	"slices"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// This file tells a reader of a transcript where its errors and its changes are.

// A File is a changed file, with the calls that changed it in their order.
type File struct {
	Path  string
	Calls conversation.Events
}

// Files lists the files of State.Changed. Of the commands and subagents that changed one, it knows only the last.
func Files(t *conversation.Conversation, options Options) (files []File) {
	r := newReader(t, options)
	edits := map[string]conversation.Events{}
	for _, e := range t.Everything {
		if e.Did(transcript.EditFile) {
			path := Relative(resolve(r.project, e.Call.Target.String()), r.root)
			edits[path] = append(edits[path], e)
		}
	}
	for _, change := range r.changes(r.edits(slices.Collect(r.commands()))) {
		calls := edits[change.Path]
		if last := t.Everything.At(change.Line); last != nil && (calls == nil || calls[len(calls)-1].Line < change.Line) {
			calls = append(calls, last)
		}
		files = append(files, File{change.Path, calls})
	}
	return files
}

// Failure reports whether a call or a job failed, and returns the line that says most about it, which may be empty.
// It reads the output only of a command whose exit code was hidden, as it is by a pipe.
func Failure(e *conversation.Event, printed func(*conversation.Event) (conversation.Text, bool)) (string, bool) {
	if e.Result != nil && e.Result.Status == transcript.Failed {
		return e.Failure().String(), true
	}
	if !e.Did(transcript.Shell) || e.Result.Background {
		return "", false
	}
	r := reader{Options: Options{Printed: printed}}
	c := &command{Event: e, script: newParser("").parse(e.Call.Target.String(), "/")}
	for _, s := range c.steps {
		// What cat or grep shows may quote an error, but is none.
		doesWork := s.isCode || s.isGit("commit") || s.kind != "" && !s.isLookup()
		if doesWork && r.failed(c, s) {
			return c.ending.failures[0], true
		}
	}
	return "", false
}
