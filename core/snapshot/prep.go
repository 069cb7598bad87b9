package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/snapshot/work"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

// PrepHeadings are the headings of a prep, in their order.
var PrepHeadings = []string{
	"Active Plan", "Current Phase", "TaskList Summary", "Session Decisions",
	"Constraints and Blockers", "Worker Topology", "Editing Files", "Recovery Notes",
}

// ParsePrep returns the text under each of PrepHeadings. It refuses a prep that lacks one.
func ParsePrep(prep string) ([]string, error) {
	bodies := make([]strings.Builder, len(PrepHeadings))
	found := make([]bool, len(PrepHeadings))
	current := 0
	titled := false
	for line := range strings.Lines(prep) {
		heading := text.OneLine(line)
		at := slices.IndexFunc(PrepHeadings, func(h string) bool { return strings.EqualFold(heading, "## "+h) })
		switch {
		case at >= 0:
			current = at
			found[at] = true
		case strings.EqualFold(heading, transcript.PrepTitle):
			titled = true
		default: // Text before the first heading is kept too.
			bodies[current].WriteString(line)
		}
	}
	var missing, texts []string
	if !titled {
		missing = append(missing, transcript.PrepTitle)
	}
	for i, heading := range PrepHeadings {
		texts = append(texts, strings.TrimSpace(bodies[i].String()))
		if !found[i] {
			missing = append(missing, "## "+heading)
		}
	}
	if missing != nil {
		const fix = `give every heading; write "none" under one with nothing to say`
		return nil, hint.Errorf(fix, "nothing was saved, since the prep lacks: %s", strings.Join(missing, ", "))
	}
	return texts, nil
}

// SaysNothing reports the text under a heading that is empty, or says that there is none.
func SaysNothing(body string) bool {
	return slices.Contains([]string{"", "none", "n/a", "なし", "无"}, strings.Trim(text.DedupKey(body), "-()"))
}

// latestPrep is the stored prep, or a later one that only the transcript has because a sandbox forbade the write.
func (b *builder) latestPrep() (bodies []string, line int) {
	bodies, _ = ParsePrep(b.Marks.Prep.Text.String())
	for _, e := range slices.Backward(b.Conversation.Events) {
		if e.Line <= b.Marks.Prep.Line {
			break
		}
		if e.Kind != transcript.ToolCall || e.Call.Body.IsEmpty() || b.Dropped[e.Line] {
			continue
		}
		// The call that stored a prep reaches the transcript after the prep was stored.
		stored := bodies != nil && e.Did(transcript.Shell)
		if found, err := ParsePrep(work.PrepInput(e.Call.Body.String())); err == nil && !stored {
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
	whole := fmt.Sprintf("`holdfast prep --session %s --show` prints it.", b.Session)
	if b.compactedSince(line) {
		b.addWithin(b.share(prepShare), []Item{prepNotice("Outdated", "written before an earlier compaction; "+whole)})
		return
	}
	var items []Item
	if !SaysNothing(bodies[0]) {
		items = append(items, prepNotice("First", "re-read the plan named below before you go on."))
	}
	for i, body := range bodies {
		if body != "" {
			items = append(items, prepItem(PrepHeadings[i], b.Conversation.Secrets.Mask(body).Excerpt(b.Input.Budget)))
		}
	}
	notice := prepNotice("Shortened", whole)
	complete, added := b.addWithin(b.share(prepShare)-text.Cost(notice.String()), items)
	if complete < len(items) && added > 0 {
		b.addWithin(b.room, []Item{notice})
	}
}

func prepItem(label, body string) Item {
	return Item{Section: Prep, Label: label, Text: body, Reason: "what Claude wrote down for /compact-prep"}
}

func prepNotice(label, body string) Item {
	item := prepItem(label, body)
	item.Notice = true
	return item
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
// versions of Claude Code differ on whether the one in progress is in the file yet.
func (b *builder) compactedSince(line int) bool {
	compacted := false
	for _, e := range b.Conversation.Events.Range(line+1, b.Conversation.Lines) {
		if compacted && e.IsWork() {
			return true
		}
		compacted = compacted || e.Kind == transcript.Compaction
	}
	return false
}

// PrepRoom is about how much of a prep's text a snapshot of that budget carries.
func PrepRoom(budget int) int {
	const headings = 350
	return max(0, budget*prepShare/100-headings)
}
