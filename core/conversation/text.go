package conversation

import (
	"holdfast/core/conversation/redact"
	"holdfast/core/text"
)

// A Text has no secret and no control sequence in it, so it may be shown and stored. The zero Text is empty.
type Text struct{ masked string }

// Mask makes a Text of a string that belongs to no session. Any other needs the Secrets of its session.
func Mask(raw string) Text { return Text{redact.Safe(raw)} }

// String returns the text as it was written, with its line breaks.
func (t Text) String() string { return t.masked }

// IsEmpty reports whether there is no text.
func (t Text) IsEmpty() bool { return t.masked == "" }

// Quote returns the text as it may stand in a brief. It is one line with its tags disarmed, so it can neither
// forge a heading nor end the tag that wraps the brief.
func (t Text) Quote() string { return redact.Defang(text.OneLine(t.masked)) }

// Excerpt is the start of Quote, in at most limit characters.
func (t Text) Excerpt(limit int) string { return redact.Defang(text.Excerpt(t.masked, limit)) }

// Head returns at most about limit bytes from the start of the text, and marks the cut.
func (t Text) Head(limit int) Text { return Text{text.Head(t.masked, limit)} }

// MarshalText lets a Text be stored and printed as JSON.
func (t Text) MarshalText() ([]byte, error) { return []byte(t.masked), nil }

// UnmarshalText masks again what it reads, since the file may be from an older release or edited by hand.
func (t *Text) UnmarshalText(data []byte) error {
	*t = Mask(string(data))
	return nil
}
