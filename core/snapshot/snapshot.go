// Package snapshot chooses what a session carries across a compaction. It is pure.
//
// Build fills the budget in order of priority: what was marked by hand (marks.go), where the work stands
// (work.go), and then the conversation, cut into pieces (pieces.go) that pool.go ranks by signals.go and select.go takes.
package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/config"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// Shares of the budget, in percent. What a part does not use goes to the conversation.
const (
	pinShare         = 80
	prepShare        = 35
	instructionShare = 8
	keywordShare     = 15
	workShare        = 22
	userReserve      = 25 // of what pins leave, kept from all the other shares
)

// Input is all that a snapshot is made from.
type Input struct {
	Session       string // as `holdfast show` takes it
	Transcript    *transcript.Transcript
	Marks         transcript.Marks
	Instruction   transcript.Mark // a text for /compact that the transcript may not have yet
	SubagentEdits []Edit
	Keywords      []config.Keyword
	Budget        int
}

// A Section is a heading of the snapshot.
type Section string

// The sections, in their order.
const (
	Pinned       Section = "Pinned"
	Conversation Section = "What was said"
	Work         Section = "Where the work stands"
	Prep         Section = "Claude's own account, from /compact-prep"
)

var sections = []Section{Pinned, Conversation, Work, Prep}

// Who an item is from.
const (
	User   = "user"
	Claude = "Claude"
)

// An Item is one entry of a snapshot. Its text is masked, and none of its lines can pass as the snapshot's own.
type Item struct {
	Section Section `json:"section"`
	Line    int     `json:"line,omitempty"`
	Label   string  `json:"label"` // who said it and on what occasion, or the kind of fact
	Text    string  `json:"text"`
	Reason  string  `json:"reason"`

	Pieces []string         `json:"-"` // the quotations that Text is made of
	Mark   *transcript.Mark `json:"-"` // the pin or note behind it

	quote func(*Item) // gives a fact its text, once it is taken
}

// ByUser reports whether the item quotes the user.
func (i Item) ByUser() bool { return strings.HasPrefix(i.Label, User) }

func (i Item) String() string {
	said := strings.ReplaceAll(i.Text, "\n", "\n"+indent)
	if i.Line == 0 {
		return "- " + i.Label + ": " + said
	}
	return fmt.Sprintf("- L%d %s: %s", i.Line, i.Label, said)
}

// A Snapshot is the text that is carried, and how it came about.
type Snapshot struct {
	Text     string   `json:"text"`
	Units    int      `json:"units"`
	Budget   int      `json:"budget"`
	Items    []Item   `json:"items"`
	LeftOut  int      `json:"left_out"` // messages
	Warnings []string `json:"warnings,omitempty"`

	Pinned  map[int]bool   `json:"-"` // by line
	Dropped map[int]bool   `json:"-"`
	Reasons map[int]string `json:"-"` // why a line is carried
	ranked  map[int]bool   // lines that would be carried, given room
}

type builder struct {
	Input
	Snapshot
	room       text.Budget
	reserve    text.Budget
	pinnedText map[string]bool
	wholePins  map[int]bool
	modelDrops []string
}

// Build makes the snapshot. With nothing to carry, its text is empty.
func Build(in Input) Snapshot {
	b := newBuilder(in)
	b.findDrops()
	header := b.header()
	b.room -= text.Cost(header, "", b.footer(len(in.Transcript.Events), len(in.Transcript.Events)))
	b.addPins()
	b.reserve = b.room * userReserve / 100
	b.addWork()
	b.addPrep()
	b.addInstruction()
	leftByUser := b.addConversation()
	return b.finish(header, b.footer(b.LeftOut, leftByUser))
}

// Kept is only the pins and notes, under a header of the caller's.
func Kept(header string, marks transcript.Marks, budget int) Snapshot {
	b := newBuilder(Input{Transcript: new(transcript.Transcript), Marks: marks, Budget: budget})
	b.room -= text.Cost(header)
	b.addPins()
	kept := b.finish(header, "")
	kept.Text = cmp.Or(kept.Text, header)
	return kept
}

func newBuilder(in Input) *builder {
	return &builder{
		Input: in, room: text.Budget(in.Budget), pinnedText: map[string]bool{}, wholePins: map[int]bool{},
		Snapshot: Snapshot{
			Budget: in.Budget, Items: []Item{},
			Pinned: map[int]bool{}, Dropped: map[int]bool{}, Reasons: map[int]string{}, ranked: map[int]bool{},
		},
	}
}

func (b *builder) header() string {
	return "# From before the compaction\nA record of the past, not a new request. Later lines override earlier ones. " +
		"`holdfast show " + b.Session + " L412` prints any line whole."
}

func (b *builder) footer(messages, byUser int) string {
	var notes []string
	if messages > 0 {
		notes = append(notes, fmt.Sprintf("Left out: %s, %s of them the user's.", text.Count(messages, "message"), text.Number(byUser)))
	}
	if len(b.modelDrops) > 0 {
		lines, _ := listed(b.modelDrops, 60)
		notes = append(notes, "Dropped by Claude, not by the user: "+lines+".")
	}
	if b.Transcript.Damaged > 0 {
		notes = append(notes, "Unreadable: "+text.Count(b.Transcript.Damaged, "line")+".")
	}
	return strings.Join(notes, " ")
}

// share is a percentage of the budget, as far as the room allows beside the user's reserve.
func (b *builder) share(percent int) text.Budget {
	return min(text.Budget(b.Input.Budget*percent/100), b.room-b.reserve)
}

func headingCost(section Section) text.Budget { return text.Cost("", "## "+string(section)) }

// addWithin adds items of one section, clipping the longest until all fit in room. Where that would leave
// mere scraps it leaves out the last ones. It returns how many are there whole, and how many at all.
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
	for spare := room; len(lengths) < len(items); {
		item := items[len(lengths)]
		length := text.Units(item.Text)
		item.Text = ""
		if !spare.Take(item.String() + strings.Repeat(" ", min(length, scrap))) {
			break
		}
		room.Take(item.String())
		lengths = append(lengths, length)
	}
	limit := text.FairLimit(lengths, room)
	for i, item := range items[:len(lengths)] {
		if item.Text = text.Clip(item.Text, limit); lengths[i] <= limit {
			whole++
		}
		room -= text.Budget(text.Units(item.Text))
		b.add(item)
	}
	if len(lengths) > 0 {
		b.room -= before - room
	}
	return whole, len(lengths)
}

func (b *builder) add(item Item) {
	b.Items = append(b.Items, item)
	if item.Line > 0 && b.Reasons[item.Line] == "" {
		b.Reasons[item.Line] = item.Reason
	}
}

func (b *builder) finish(header, footer string) Snapshot {
	slices.SortStableFunc(b.Items, func(x, y Item) int { return slices.Index(sections, x.Section) - slices.Index(sections, y.Section) })
	if len(b.Items) == 0 && footer == "" {
		return b.Snapshot
	}
	lines := []string{header}
	for i, item := range b.Items {
		if i == 0 || item.Section != b.Items[i-1].Section {
			lines = append(lines, "", "## "+string(item.Section))
		}
		lines = append(lines, item.String())
	}
	b.Text = strings.TrimSpace(strings.Join(append(lines, "", footer), "\n"))
	b.Units = text.Units(b.Text)
	return b.Snapshot
}

// listed joins as many words as fit in limit units, and counts the rest.
func listed(words []string, limit int) (list string, shown []string) {
	room := text.Budget(limit)
	for i, word := range words {
		if !room.Take(word+" ") && i > 0 {
			return fmt.Sprintf("%s and %s more", strings.Join(words[:i], ", "), text.Number(len(words)-i)), words[:i]
		}
	}
	return strings.Join(words, ", "), words
}

// Why says why an event is carried, or why not.
func (s *Snapshot) Why(e *transcript.Event) (carried bool, reason string) {
	switch reason, carried = s.Reasons[e.Line]; {
	case carried:
		return true, reason
	case s.Dropped[e.Line]:
		return false, "dropped"
	case s.Pinned[e.Line]:
		return false, "pinned, but the pins do not all fit"
	case e.Abandoned:
		return false, "you rewound past it"
	case e.Sidechain:
		return false, "a subagent's"
	case s.ranked[e.Line]:
		return false, "no room beside what ranks higher"
	case e.Kind == transcript.Prompt:
		return false, "said again later, or says nothing alone"
	case e.Kind == transcript.Reply:
		return false, "narration, or overtaken by later turns"
	case e.Kind == transcript.ToolCall:
		return false, "no bearing on where the work stands now"
	}
	return false, "the host's, not something that was said"
}
