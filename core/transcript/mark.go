package transcript

import "slices"

// Marks is what was written by hand for one session. It is never pruned.
type Marks struct {
	Pins  []Mark `json:"pins,omitempty"`
	Drops []Mark `json:"drops,omitempty"`
	Notes []Mark `json:"notes,omitempty"`
	Prep  Mark   `json:"prep,omitzero"`
}

// A Mark is a pin, a drop, a note or a prep.
type Mark struct {
	Line     int    `json:"line"`              // of what is marked; for a note or prep, the transcript's last at the time
	Record   string `json:"record,omitempty"`  // the line's uuid, which finds it again in a fork
	Text     string `json:"text,omitempty"`    // masked
	Sentence bool   `json:"sentence,omitzero"` // only Text is meant, not its whole line
	Speaker  string `json:"speaker,omitempty"`
	ByModel  bool   `json:"by_model,omitzero"` // made from inside the host
	From     string `json:"from,omitempty"`    // the cleared session that Line belongs to
}

// Clone returns a copy that shares no list with m.
func (m Marks) Clone() Marks {
	return Marks{slices.Clone(m.Pins), slices.Clone(m.Drops), slices.Clone(m.Notes), m.Prep}
}
