// Package snapshot puts together the text that is carried across a compaction. It is pure.
//
// Start with Build. It fills the room in order of priority: pins and notes (marks.go), where the work stands
// (work.go), Claude's own account (prep.go), and then what package rank chooses from the conversation
// (conversation.go). layout.go prints the items in one or more parts.
package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/snapshot/rank"
	"holdfast/core/snapshot/work"
	"holdfast/core/sys/parallel"
	"holdfast/core/text"
)

// These are the largest shares of the budget, in percent. The conversation gets whatever they leave.
const (
	pinShare         = 80
	prepShare        = 35
	instructionShare = 8
	keywordShare     = 15
	// The conversation always gets at least this share of the room that is left after the pins.
	conversationShare = 25
)

const (
	// maxTokens keeps a Japanese or Chinese snapshot from costing three times as much as an English one.
	maxTokens = 9000
)

// Input is all that a snapshot is made from.
type Input struct {
	Session      string // the session's short id
	Conversation *conversation.Conversation
	Marks        conversation.Marks
	Instruction  conversation.Mark // a text for /compact that the transcript may not have yet
	// Work finds where the work stands. It is called on another core while the conversation is ranked.
	Work func() work.State

	Keywords     []string // Sentences with these words rank higher.
	UserKeywords []string // Sentences with these words have a share of the budget to themselves.
	Weights      rank.Weights

	// Budget is the most that the whole snapshot takes, in UTF-16 units.
	Budget int
	// PartSizes is the room in each of the one or more parts. Without it, the snapshot is one part.
	PartSizes []int
}

// A Snapshot is the text that is carried, and how it came about. Any goroutine may use it.
type Snapshot struct {
	Text     string   `json:"text"` // Parts, with an empty line between them
	Parts    []string `json:"-"`
	Footer   string   `json:"-"` // the end of the last part
	Units    int      `json:"units"`
	Budget   int      `json:"budget"`
	Items    []Item   `json:"items"`
	LeftOut  int      `json:"left_out"` // Nothing of this many messages is carried.
	Warnings []string `json:"warnings,omitempty"`

	// These three are keyed by line.
	Pinned  map[int]bool   `json:"-"`
	Dropped map[int]bool   `json:"-"`
	Reasons map[int]string `json:"-"` // why a line is carried

	selection *rank.Selection
	cutNotes  []Item // notes and pins from other sessions that are not carried whole
}

// TokenLimit is the most tokens that the snapshot may cost. Japanese or Chinese text reaches it before the budget.
func (s *Snapshot) TokenLimit() int { return max(maxTokens, s.Budget/3) }

type builder struct {
	Input
	Snapshot
	room       text.Budget
	reserve    text.Budget
	wholePins  map[int]bool
	modelDrops []lineRange
	leftByUser int
	isWhole    bool // nothing but narration and dropped lines is left out
}

// Build makes the snapshot. With nothing to carry, its text is empty.
func Build(in Input) Snapshot {
	if in.PartSizes == nil {
		in.PartSizes = []int{in.Budget}
	}
	in.Budget = min(in.Budget, sum(in.PartSizes))
	var ranking *rank.Ranking
	var state work.State
	parallel.Both(func() { ranking = in.rank() }, func() { state = in.Work() })
	// An item is never split between parts, so some room can be lost. Then the snapshot is chosen again with less.
	for room := in.Budget; ; {
		b := newBuilder(in, room)
		b.fill(ranking, state)
		overflow := b.print(compactionHeader, b.footer(b.LeftOut, b.leftByUser))
		if overflow <= 0 || room <= 0 {
			return b.Snapshot
		}
		room -= max(overflow, in.Budget/50)
	}
}

// Kept is a snapshot of only the pins and notes, under a header of the caller's.
func Kept(header Header, marks conversation.Marks, budget int) Snapshot {
	in := Input{Conversation: new(conversation.Conversation), Marks: marks, Budget: budget, PartSizes: []int{budget}}
	b := newBuilder(in, budget)
	b.room -= text.Cost(header.whole())
	b.addPins()
	b.print(header, "")
	if b.Text == "" {
		b.setParts([]string{header.whole()})
	}
	return b.Snapshot
}

// Refit prints the items of an earlier snapshot within other limits. It leaves out the lowest ranked ones first.
func Refit(items []Item, footer string, budget int, partSizes []int) Snapshot {
	kept := slices.Clone(items)
	for {
		b := newBuilder(Input{Budget: budget, PartSizes: partSizes}, budget)
		b.Items = kept
		if b.print(compactionHeader, footer) <= 0 || len(kept) == 0 {
			return b.Snapshot
		}
		worst := 0
		for i, item := range kept {
			if item.Rank >= kept[worst].Rank {
				worst = i
			}
		}
		kept = slices.Delete(kept, worst, worst+1)
		footer = "No room for " + text.Count(len(items)-len(kept), "more item") + "."
	}
}

func newBuilder(in Input, room int) *builder {
	return &builder{
		Input:     in,
		room:      text.Budget(room),
		wholePins: map[int]bool{},
		Snapshot: Snapshot{
			Budget:  in.Budget,
			Items:   []Item{},
			Pinned:  map[int]bool{},
			Dropped: map[int]bool{},
			Reasons: map[int]string{},
		},
	}
}

func (b *builder) fill(ranking *rank.Ranking, state work.State) {
	b.findDrops()
	most := len(ranking.Messages)
	b.room -= text.Cost(compactionHeader.whole(), "", b.footer(most, most))
	for i := 1; i < len(b.PartSizes) && b.Input.Budget > sum(b.PartSizes[:i]); i++ {
		b.room -= partCost()
	}
	b.addPins()
	b.reserve = b.room * conversationShare / 100
	b.addWork(state)
	b.addPrep()
	b.addInstruction()
	b.addConversation(ranking)
}

func (b *builder) footer(messages, byUser int) string {
	var notes []string
	if b.isWhole && len(b.Dropped) == 0 && messages > 0 {
		notes = append(notes, "Left out: only narration.")
	} else if messages > 0 {
		notes = append(notes, "Left out: "+text.Count(messages, "message")+", "+text.Number(byUser)+" of them the user's.")
	}
	if line := unansweredPrompt(b.Conversation); line > 0 && !b.Dropped[line] {
		notes = append(notes, fmt.Sprintf("L%d had no reply yet.", line))
	}
	if len(b.modelDrops) > 0 {
		notes = append(notes, "Dropped by Claude, not by the user: "+someLines(b.modelDrops)+".")
	}
	if b.Conversation.Damaged > 0 {
		notes = append(notes, "Unreadable: "+text.Count(b.Conversation.Damaged, "line")+".")
	}
	return strings.Join(notes, " ")
}

// unansweredPrompt is the line of a last prompt that Claude has not begun to work on, or 0.
func unansweredPrompt(t *conversation.Conversation) int {
	for _, e := range slices.Backward(t.Events) {
		if e.IsWork() || e.Via == transcript.Interruption {
			break
		}
		if e.Kind == transcript.Prompt && e.Via != transcript.CompactText {
			return e.Line
		}
	}
	return 0
}

// share is a percentage of the budget, as far as the room allows beside the conversation's reserve.
func (b *builder) share(percent int) text.Budget {
	return min(text.Budget(b.Input.Budget*percent/100), b.room-b.reserve)
}

// addWithin adds items of one section, and shortens the longest until all fit in room. Where that would leave
// only scraps, it leaves out the last ones. It returns how many items are whole, and how many were added.
func (b *builder) addWithin(room text.Budget, items []Item) (whole, added int) {
	const scrap = 60
	if len(items) == 0 {
		return 0, 0
	}
	before := room
	if !slices.ContainsFunc(b.Items, func(i Item) bool { return i.Section == items[0].Section }) {
		room -= headingCost(items[0].Section)
	}
	var lengths []int
	spare := room
	for _, item := range items {
		length := text.Units(item.Text)
		item.Text = ""
		if !spare.Take(item.String() + strings.Repeat(" ", min(length, scrap))) {
			break
		}
		room.Take(item.String())
		lengths = append(lengths, length)
	}
	limit := min(text.FairLimit(lengths, room), b.longestItem())
	for i, item := range items[:len(lengths)] {
		if lengths[i] <= limit {
			whole++
		}
		item.Text = text.Clip(item.Text, limit)
		room -= text.Budget(text.Units(item.Text))
		b.add(item)
	}
	if len(lengths) > 0 {
		b.room -= before - room
	}
	return whole, len(lengths)
}

// longestItem is the longest text that one item can have, since an item is never split between parts.
func (b *builder) longestItem() int { return b.PartSizes[0] * pinShare / 100 }

func (b *builder) add(item Item) {
	b.Items = append(b.Items, item)
	if item.Line > 0 && b.Reasons[item.Line] == "" {
		b.Reasons[item.Line] = item.Reason
	}
}

func sum(numbers []int) int {
	total := 0
	for _, n := range numbers {
		total += n
	}
	return total
}
