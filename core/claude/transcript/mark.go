package transcript

import "slices"

// Marks holds the pins, drops, notes and prep of one session. holdfast never deletes them by itself.
type Marks struct {
	Pins  []Mark `json:"pins,omitempty"`
	Drops []Mark `json:"drops,omitempty"`
	Notes []Mark `json:"notes,omitempty"`
	Prep  Mark   `json:"prep,omitzero"`
}

// A Mark is a pin, a drop, a note or a prep.
type Mark struct {
	// Line is the marked line. For a note or a prep it is the transcript's last line at that time.
	Line int `json:"line"`
	// Through is the last line of a dropped range. It is 0 for a mark on one line.
	Through int `json:"through,omitzero"`
	// Record is the uuid of Line's record, which finds that line again in a branch.
	Record string `json:"record,omitempty"`
	// Text is stored with its secrets masked.
	Text string `json:"text,omitempty"`
	// Sentence means that only Text is pinned, and not its whole line.
	Sentence bool `json:"sentence,omitzero"`
	// Label is printed before a pin. Source says whose words the pin quotes.
	Label  string  `json:"speaker,omitempty"`
	Source Speaker `json:"source,omitempty"`
	// ByModel means that the mark was made from inside Claude Code, and so perhaps not by the user.
	ByModel bool `json:"by_model,omitzero"`
	// From is the session that Line belongs to, if the pin was made before a /clear.
	From string `json:"from,omitempty"`
}

// LastLine is the last line that the mark covers.
func (m Mark) LastLine() int { return max(m.Line, m.Through) }

// Overlaps reports whether the mark covers any of this session's lines from first to last.
func (m Mark) Overlaps(first, last int) bool {
	return m.From == "" && m.Line <= last && first <= m.LastLine()
}

// Pinned reports whether a line, or a sentence of it, is pinned.
func (m Marks) Pinned(line int) bool { return covers(m.Pins, line) }

// Dropped reports whether a line is dropped.
func (m Marks) Dropped(line int) bool { return covers(m.Drops, line) }

func covers(marks []Mark, line int) bool {
	return slices.ContainsFunc(marks, func(m Mark) bool { return m.Overlaps(line, line) })
}

// Clone returns a copy that shares no list with m.
func (m Marks) Clone() Marks {
	return Marks{slices.Clone(m.Pins), slices.Clone(m.Drops), slices.Clone(m.Notes), m.Prep}
}
