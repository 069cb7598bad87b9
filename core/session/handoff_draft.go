package session

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"holdfast/core/conversation"
	"holdfast/core/lessons/handoff"
	"holdfast/core/sys/git"
	"holdfast/core/text"
)

// This file words the handoff draft. It quotes and counts, and concludes nothing.

// These limits keep the draft short enough to commit. Lengths are in characters.
const (
	nameChars    = 90 // a title, a task, a commit or a path
	requestChars = 200
	answerChars  = 300
	mostPins     = 8
	mostListed   = 4 // tasks or commits
	mostFiles    = 10
)

const draftNote = "This is a record, not a request. `holdfast recall --session ID` outlines a session."

// A draftWriter masks all that it quotes with the secrets of every session, since one may repeat another's.
type draftWriter struct {
	secrets    *conversation.Secrets
	root, home string
	lines      []string
}

func (w *draftWriter) String() string { return draftNote + "\n" + strings.Join(w.lines, "\n") }

// quote also takes out the user's own folders and escapes HTML, because the handoff file is shared and rendered.
func (w *draftWriter) quote(said string, limit int) string {
	said = w.secrets.Mask(said).String()
	const slash = string(filepath.Separator)
	if len(w.root) > 1 { // After a space only, since a root such as /app can be a part of any path.
		said = strings.ReplaceAll(said, " "+w.root+slash, " ")
	}
	if len(w.home) > 1 {
		said = strings.ReplaceAll(said, w.home+slash, "~/")
	}
	return markup().ReplaceAllStringFunc(conversation.Mask(said).Excerpt(limit), func(found string) string {
		if found[0] == '`' {
			return found
		}
		return `\` + found
	})
}

func (w *draftWriter) add(format string, args ...any) {
	w.lines = append(w.lines, "- "+fmt.Sprintf(format, args...))
}

// list puts the first few names on one line, and counts the rest.
func (w *draftWriter) list(label string, names []string, most int) {
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, w.quote(name, nameChars))
	}
	if len(names) > most {
		shown = append(shown, "and "+text.Number(len(names)-most)+" more")
	}
	if shown != nil {
		w.add("%s: %s", label, strings.Join(shown, "; "))
	}
}

// session writes a session's section, and reports whether it had anything to say.
func (w *draftWriter) session(s *Session, status Status) bool {
	c := s.Conversation
	events := c.Events
	// The turn that writes the handoff is not the day's work.
	last := events.LastExchange()
	if last.Request != nil && writeHandoff().MatchString(last.Request.Text.String()) {
		events, status.Stopped = events.Range(0, last.Request.Line-1), ""
	}
	isDropped := func(e *conversation.Event) bool { return s.Marks.Dropped(e.Line) }
	last = events.LastExchange()
	title := c.Title
	if !c.IsNamed {
		title = slices.DeleteFunc(slices.Clone(events), isDropped).FirstRequest()
	}
	marks := slices.Concat(s.Marks.Pins, s.Marks.Notes)
	if title.IsEmpty() && marks == nil {
		return false
	}

	w.lines = append(w.lines, "", handoff.SessionHeading(w.quote(title.String(), nameChars), ShortID(s.ID)))
	w.list("Unfinished", status.Unfinished(), mostListed)
	if e := last.Request; e != nil && !isDropped(e) {
		occasion := w.quote(strings.TrimPrefix(strings.TrimPrefix(e.Label(), "user"), ", "), answerChars)
		if answered := last.Answered(); !answered.IsEmpty() && !isDropped(last.Before) {
			occasion = "after “" + w.quote(answered.String(), requestChars) + "”"
		}
		label := strings.TrimSuffix(fmt.Sprintf("L%d, %s", e.Line, occasion), ", ")
		w.add("Last request (%s): %s", label, w.quote(e.Text.String(), requestChars))
	}
	if e := last.Reply; e != nil && !isDropped(e) {
		w.add("Last answer (L%d): %s", e.Line, w.answer(e))
	}
	if e := events.LastCall(); e != nil && !isDropped(e) {
		if plan := e.PlanHeading(); !plan.IsEmpty() {
			w.add("Proposed plan (L%d): %s", e.Line, w.quote(plan.String(), nameChars))
		} else if status.Stopped != "" {
			w.add("Last step (L%d): %s", e.Line, w.quote(e.Call.Tool+" "+e.Subject().String(), nameChars))
		}
	}
	w.marks(s.Marks)

	state := s.Work()
	var tasks, commits []string
	for _, task := range state.Tasks {
		if !s.Marks.Dropped(task.Line) {
			tasks = append(tasks, task.Quotes...)
		}
	}
	for _, commit := range state.Commits {
		if !s.Marks.Dropped(commit.Line) {
			commits = append(commits, commit.Quotes[0])
		}
	}
	w.list("Open tasks", tasks, mostListed)
	w.list("Commits", commits, mostListed)
	return true
}

var (
	writeHandoff = text.Pattern(`^/(?:holdfast:)?write-handoff\b`)
	endsInStop   = text.Pattern(`[.:!?。：！？…]$`)
	// markup matches a code span, or else the start of an HTML tag, a comment or an image.
	markup = text.Pattern("`[^`]*`|<[a-zA-Z/!?]|!\\[")
)

// answer quotes a reply without its tables and ruled lines. Of a long reply it keeps the start and the closing
// sentence, which is where a reply asks its question or names the next step.
func (w *draftWriter) answer(reply *conversation.Event) string {
	var said []string
	closing := ""
	for _, s := range reply.Sentences() {
		sentence, last := s.Text.String(), len(said)-1
		if !strings.ContainsFunc(sentence, unicode.IsLetter) && len(sentence) > nameChars/2 {
			continue
		}
		closing = ""
		if s.Form == conversation.TableRow || s.Form == conversation.TableHeader {
			sentence = text.Ellipsis
		} else if s.Form == conversation.Prose && s.Lead == nil {
			closing = sentence
		}
		// A slash keeps apart the lines that no punctuation does.
		if last >= 0 && s.StartsLine && !endsInStop().MatchString(said[last]) {
			said[last] += " /"
		}
		said = append(said, sentence)
	}
	said = slices.CompactFunc(said, func(a, b string) bool { return a == b && a == text.Ellipsis })
	whole := strings.Join(said, " ")
	if len(said) < 2 || closing == "" || text.Units(whole) <= answerChars {
		return w.quote(whole, answerChars)
	}
	end := w.quote(closing, answerChars/2)
	return w.quote(strings.Join(said[:len(said)-1], " "), answerChars-text.Units(end)) + " " + end
}

func (w *draftWriter) marks(marks conversation.Marks) {
	all := slices.Concat(marks.Pins, marks.Notes)
	leftOut := max(0, len(all)-mostPins)
	for i := leftOut; i < len(all); i++ {
		mark, isPin := all[i], i < len(marks.Pins)
		label := "The user's note"
		switch {
		case isPin && mark.From == "" && mark.Line > 0:
			label = fmt.Sprintf("Pinned (L%d, %s)", mark.Line, mark.Label)
		case isPin:
			label = fmt.Sprintf("Pinned (%s)", mark.Label)
		case mark.ByModel:
			label = "Claude's note"
		}
		w.add("%s: %s", w.quote(label, answerChars), w.quote(mark.Text.String(), answerChars))
	}
	if leftOut > 0 {
		w.add("Pins and notes left out: %d", leftOut)
	}
}

func (w *draftWriter) git(pending git.Pending, err error) {
	w.lines = append(w.lines, "", "### Git")
	if err != nil {
		w.add("Not known, because git did not answer")
		return
	}
	w.add("Branch: %s", w.quote(cmp.Or(pending.Branch, "none, HEAD is detached"), nameChars))
	w.list("Not committed", pending.Uncommitted, mostFiles)
	w.list("Not pushed", pending.Unpushed, mostListed)
	switch {
	case pending.Uncommitted == nil && pending.HasRemote && len(pending.Unpushed) == 0:
		w.add("Everything is committed and pushed")
	case pending.Uncommitted == nil:
		w.add("Everything is committed")
	}
	if !pending.HasRemote {
		w.add("There is no remote to push to")
	}
}
