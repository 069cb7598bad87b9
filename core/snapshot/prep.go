package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/hint"
	"holdfast/core/redact"
	"holdfast/core/text"
	"holdfast/core/transcript"
	"holdfast/core/work"
)

// PrepHeadings are the headings of a prep, in their order.
var PrepHeadings = []string{
	"Active Plan", "Current Phase", "TaskList Summary", "Session Decisions",
	"Constraints and Blockers", "Worker Topology", "Editing Files", "Recovery Notes",
}

// ParsePrep returns the text under each of PrepHeadings. It refuses a prep that lacks one.
func ParsePrep(prep string) ([]string, error) {
	bodies, found := make([]strings.Builder, len(PrepHeadings)), make([]bool, len(PrepHeadings))
	current, titled := -1, false
	for line := range strings.Lines(prep) {
		heading := text.OneLine(line)
		at := slices.IndexFunc(PrepHeadings, func(h string) bool { return strings.EqualFold(heading, "## "+h) })
		switch {
		case at >= 0:
			current, found[at] = at, true
		case strings.EqualFold(heading, transcript.PrepTitle):
			titled = true
		default: // what stands before the first heading is kept too
			bodies[max(0, current)].WriteString(line)
		}
	}
	var missing, texts []string
	if !titled {
		missing = append(missing, transcript.PrepTitle)
	}
	for i, heading := range PrepHeadings {
		if texts = append(texts, strings.TrimSpace(bodies[i].String())); !found[i] {
			missing = append(missing, "## "+heading)
		}
	}
	if missing != nil {
		return nil, hint.Errorf(`give every heading; write "none" under one with nothing to say`, "nothing was saved, since the prep lacks: %s", strings.Join(missing, ", "))
	}
	return texts, nil
}

// SaysNothing reports the text under a heading that is empty, or says that there is none.
func SaysNothing(body string) bool {
	return slices.Contains([]string{"", "none", "n/a", "なし", "无"}, strings.Trim(text.DedupKey(body), "-()"))
}

// latestPrep is the stored prep, or a later one that only the transcript has because a sandbox forbade the write.
func (b *builder) latestPrep() (bodies []string, line int) {
	bodies, _ = ParsePrep(b.Marks.Prep.Text)
	for i := len(b.Transcript.Events) - 1; i >= 0; i-- {
		e := &b.Transcript.Events[i]
		if e.Line <= b.Marks.Prep.Line {
			break
		}
		if e.Kind != transcript.ToolCall || e.Call.Body == "" || e.Sidechain || e.Abandoned || b.Dropped[e.Line] {
			continue
		}
		stored := bodies != nil && e.Did(transcript.Shell) // its call reached the file after the prep was stored
		if found, err := ParsePrep(redact.Safe(work.PrepInput(e.Call.Body))); err == nil && !stored {
			return found, e.Line
		}
	}
	return bodies, b.Marks.Prep.Line
}

func (b *builder) addPrep() {
	bodies, line := b.latestPrep()
	if bodies == nil {
		return
	}
	const reason = "what the model wrote down for /compact-prep"
	whole := fmt.Sprintf("`holdfast prep --session %s --show` prints it", b.Session)
	if b.compactedSince(line) {
		b.addWithin(b.share(prepShare), []Item{{Section: Prep, Label: "Outdated", Text: "written before an earlier compaction; " + whole + ".", Reason: reason}})
		return
	}
	var items []Item
	if !SaysNothing(bodies[0]) {
		items = append(items, Item{Section: Prep, Label: "First", Text: "re-read the plan named below before you go on.", Reason: reason})
	}
	for i, body := range bodies {
		if body != "" {
			items = append(items, Item{Section: Prep, Label: PrepHeadings[i], Text: redact.Excerpt(body, b.Input.Budget), Reason: reason})
		}
	}
	cut := Item{Section: Prep, Label: "Shortened", Text: whole + ".", Reason: reason}
	if complete, added := b.addWithin(b.share(prepShare)-text.Cost(cut.String()), items); complete < len(items) && added > 0 {
		b.addWithin(b.room, []Item{cut})
	}
}

// PrepText is the latest prep in full, or "".
func PrepText(in Input) string {
	bodies, _ := newBuilder(in, 0).latestPrep()
	if bodies == nil {
		return ""
	}
	prep := transcript.PrepTitle
	for i, body := range bodies {
		prep += "\n\n## " + PrepHeadings[i] + "\n" + body
	}
	return prep
}

// compactedSince counts only a compaction that the model has worked on from:
// hosts differ on whether the one in progress is in the file yet.
func (b *builder) compactedSince(line int) bool {
	compacted := false
	for _, e := range b.Transcript.Range(line+1, b.Transcript.Lines) {
		if compacted && isWork(&e) {
			return true
		}
		compacted = compacted || e.Kind == transcript.Compaction && !e.Sidechain
	}
	return false
}

// PrepRoom is about how much of a prep's text a snapshot of that budget carries.
func PrepRoom(budget int) int {
	const headings = 350
	return max(0, budget*prepShare/100-headings)
}
