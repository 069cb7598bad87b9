package proposals

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/session"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// The limits of a proposal. The lengths are in units.
const (
	longestText    = 1000
	longestSection = 100
	mostSources    = 10
	longestQuote   = 500
)

// A Request is a new proposal, as Claude gives it.
type Request struct {
	Text, Section string
	Red           bool
	Sources       []Source
}

// A Source is a line of one of the project's sessions, which is named by its id or the start of it.
type Source struct {
	Session string
	Line    int
}

// Propose stores a proposal with what its sources say. It refuses one that was made before.
func Propose(p *project.Project, request Request) (Proposal, error) {
	if len(request.Sources) == 0 || len(request.Sources) > mostSources {
		return Proposal{}, hint.Errorf("name each as --from 1a2b3c4d:L12",
			"a proposal needs 1 to %d sources", mostSources)
	}
	if text.Units(request.Section) > longestSection {
		return Proposal{}, fmt.Errorf("the section's name is over the limit of %d characters", longestSection)
	}
	if _, _, err := lessonText(request.Text, nil); err != nil {
		return Proposal{}, err
	}
	proposal := Proposal{Status: state.Waiting, Made: time.Now().Truncate(time.Second)}
	entries, _ := session.ListUntitled(p, false) // A session that cannot be read is no source.
	for _, source := range request.Sources {
		quotation, err := quote(p, entries, source, request.Text)
		if err != nil {
			return Proposal{}, err
		}
		if !cites(proposal, quotation) {
			proposal.Sources = append(proposal.Sources, quotation)
		}
	}

	secrets := newSecrets(p).of(proposal)
	proposal.Section = secrets.Mask(text.OneLine(request.Section))
	mask(&proposal, secrets)
	proposal.Text, proposal.Red, _ = lessonText(request.Text, secrets) // checked above
	proposal.Red = proposal.Red || request.Red
	proposal.ID = fmt.Sprintf("%.3x", sha256.Sum256([]byte(text.DedupKey(proposal.Text.String()))))

	_, err := p.Store().UpdateProposals(rootOf(p), func(all *[]Proposal) error {
		for _, old := range *all {
			if repeats(proposal, old) {
				mask(&old, newSecrets(p).of(old))
				return hint.Errorf("do not propose it again; the user can write a lesson with holdfast lessons add",
					"this repeats proposal %s (%s): %s", old.ID, old.Status, old.Text.Excerpt(longestSection))
			}
		}
		*all = append(*all, proposal)
		return nil
	})
	return proposal, err
}

// lessonText makes a proposal's text one line, so that it can add no heading. A 🔴 in it becomes the red flag.
func lessonText(typed string, secrets *conversation.Secrets) (_ conversation.Text, red bool, err error) {
	if err := text.CheckUTF8([]byte(typed)); err != nil {
		return conversation.Text{}, false, fmt.Errorf("the text is %w", err)
	}
	if text.Units(typed) > longestText {
		return conversation.Text{}, false, hint.Errorf("say it in a sentence or two",
			"the text is over the limit of %s characters", text.Number(longestText))
	}
	masked := secrets.Mask(typed).String() // A secret may be known by its place on a line.
	plain := text.OneLine(strings.ReplaceAll(masked, lessons.RedMark, ""))
	if plain == "" {
		return conversation.Text{}, false, hint.Errorf("give the lesson's text", "the text is empty")
	}
	return secrets.Mask(plain), strings.Contains(typed, lessons.RedMark), nil
}

// repeats reports whether a proposal was made before. A dismissed one must not return in other words either, but one
// message can hold two lessons, so a shared source alone is not enough.
func repeats(proposal, old Proposal) bool {
	const reworded, sameWords = 0.25, 0.75
	if proposal.ID == old.ID || old.Status != state.Dismissed {
		return proposal.ID == old.ID
	}
	var tokenizer terms.Tokenizer
	ours, theirs := tokenizer.Set(proposal.Text.String()), tokenizer.Set(old.Text.String())
	shared := float64(terms.Shared(ours, theirs))
	if slices.ContainsFunc(proposal.Sources, func(q state.Quotation) bool { return cites(old, q) }) {
		return shared > reworded*float64(min(len(ours), len(theirs)))
	}
	return shared > sameWords*float64(max(len(ours), len(theirs)))
}

func cites(proposal Proposal, quotation state.Quotation) bool {
	return slices.ContainsFunc(proposal.Sources, func(q state.Quotation) bool { return q.Record == quotation.Record })
}

// quote reads a source. It says the same of another project's session as of one that does not exist.
func quote(p *project.Project, entries []session.Entry, source Source, lesson string) (state.Quotation, error) {
	const fix = "give a source as holdfast lessons evidence or holdfast recall prints it"
	found := slices.DeleteFunc(slices.Clone(entries), func(e session.Entry) bool {
		return !strings.HasPrefix(strings.ToLower(e.ID), strings.ToLower(source.Session))
	})
	if len(found) == 0 {
		return state.Quotation{}, hint.Errorf(fix, "this project has no session %q", session.ShortID(source.Session))
	}
	if len(found) > 1 {
		return state.Quotation{}, hint.Errorf("give more of the id",
			"%d sessions start with %q", len(found), source.Session)
	}
	c, marks, err := found[0].Read(p.Env)
	if err != nil {
		return state.Quotation{}, err
	}
	e := c.Events.At(source.Line)
	if e == nil || marks.Dropped(e.Line) || e.Subject().IsEmpty() && e.Call == nil {
		return state.Quotation{}, hint.Errorf(fix, "session %s has nothing to quote at L%d",
			session.ShortID(found[0].ID), source.Line)
	}
	quoted := nearestSentences(e, lesson)
	if e.Kind == transcript.ToolCall {
		details := load.DetailsOf(found[0].Path, c)
		defer details.Close()
		detail, _ := details.Of(e) // The command alone is a quotation too.
		quoted = nearestOutput(e, detail.Output, lesson)
	}
	return state.Quotation{
		Session: found[0].ID, Line: e.Line, Record: e.ID, Time: e.Time,
		Speaker: e.Speaker, About: conversation.Mask(e.Occasion()), Text: conversation.Mask(quoted),
	}, nil
}

// nearest returns the index of the text that has most of the lesson's words, and how many it has.
func nearest(texts []string, lesson string) (index, most int) {
	var tokenizer terms.Tokenizer
	wanted := tokenizer.Set(lesson)
	for i, each := range texts {
		if shared := terms.Shared(wanted, tokenizer.Set(each)); shared > most {
			index, most = i, shared
		}
	}
	return index, most
}

// nearestOutput is a call with the line of its output that the lesson is about.
func nearestOutput(call *conversation.Event, output conversation.Text, lesson string) string {
	command := call.Call.Target.Excerpt(longestQuote / 5)
	lines := append(text.FailureLines(output.String()), strings.Split(output.String(), "\n")...)
	if at, shared := nearest(lines, lesson); shared > 0 {
		return command + " → " + conversation.Mask(lines[at]).Excerpt(longestQuote/2)
	}
	return command
}

// nearestSentences is a short message whole, or a long one from the sentence that the lesson is about.
func nearestSentences(e *conversation.Event, lesson string) string {
	sentences := e.SentenceTexts()
	first, _ := nearest(sentences, lesson)
	if first == 0 || text.Units(e.Text.String()) <= longestQuote {
		return e.Text.Excerpt(longestQuote)
	}
	return conversation.Mask(text.Ellipsis + " " + strings.Join(sentences[first:], " ")).Excerpt(longestQuote)
}
