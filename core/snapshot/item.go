package snapshot

import (
	"strconv"
	"strings"

	"holdfast/core/conversation"
	"holdfast/core/snapshot/work"
)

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

// A label starts with one of these names when the item quotes that speaker.
const (
	User   = "user"
	Claude = "Claude"
)

// indent starts each further line of an item.
const indent = "  "

// An Item is one entry of a snapshot. Its text is masked, and none of its lines can pass as the snapshot's own.
type Item struct {
	Section Section              `json:"section"`
	Line    int                  `json:"line,omitempty"`
	Speaker conversation.Speaker `json:"speaker,omitempty"` // empty for an item that quotes nobody
	Label   string               `json:"label"`             // who spoke and on what occasion, or the kind of fact
	Text    string               `json:"text"`
	Reason  string               `json:"reason"`

	Occasion string             `json:"-"` // Label without the speaker
	Quotes   []string           `json:"-"` // Text is made of these quotations.
	Sentence string             `json:"-"` // For a part of a message that is left out, this is what to pin.
	Mark     *conversation.Mark `json:"-"` // the pin or note behind the item
	Fact     work.Kind          `json:"-"` // set in the section Work
	Notice   bool               `json:"-"` // It is holdfast's remark on the snapshot, and tells nothing of the session.
	Rank     int                `json:"-"` // An item with a higher number is left out sooner.
}

// ByUser reports whether the item quotes the user.
func (i Item) ByUser() bool { return i.Speaker == conversation.User }

func (i Item) String() string {
	said := strings.ReplaceAll(i.Text, "\n", "\n"+indent)
	if i.Line == 0 {
		return "- " + i.Label + ": " + said
	}
	return "- L" + strconv.Itoa(i.Line) + " " + i.Label + ": " + said
}

// itemOf is an item of the conversation that has no text yet.
func itemOf(e *conversation.Event) Item {
	return Item{Section: Conversation, Line: e.Line, Speaker: e.Speaker, Label: e.Label(), Occasion: e.RespondsTo()}
}
