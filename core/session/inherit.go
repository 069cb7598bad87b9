package session

import (
	"cmp"
	"slices"

	"holdfast/core/claude"
	"holdfast/core/transcript"
)

// loadMarks gives the session's own marks. A fork without any has its parent's, as far as it shares their lines.
func (s *Session) loadMarks() (transcript.Marks, error) {
	const generations = 8
	store, parent := s.Project.Store(), s.Transcript.ForkedFrom
	marks, found, err := store.Marks(s.ID)
	if found || err != nil {
		return marks, err
	}
	for range generations {
		if parent == "" || err != nil {
			break
		}
		if marks, found, err = store.Marks(parent); found {
			return s.inherit(marks), nil
		}
		glance, _ := claude.Peek(s.Project.Env.Transcript(parent))
		parent = glance.ForkedFrom
	}
	return marks, err
}

// inherit moves marks to this transcript's lines: a fork copies records, but not their places.
func (s *Session) inherit(parents transcript.Marks) transcript.Marks {
	lines := map[string]int{}
	for _, e := range s.Transcript.Events {
		lines[e.ID] = e.Line
	}
	move := func(marks []transcript.Mark) (moved []transcript.Mark) {
		for _, mark := range marks {
			if mark.From == "" {
				mark.Line = lines[mark.Record]
			}
			if mark.From != "" || mark.Record != "" && mark.Line > 0 {
				moved = append(moved, mark)
			}
		}
		return moved
	}
	for i := range parents.Notes {
		parents.Notes[i].Line = 0
	}
	return transcript.Marks{Pins: move(parents.Pins), Drops: move(parents.Drops), Notes: parents.Notes}
}

// AcrossClear is the pins and notes as they stand in the session that follows /clear.
func AcrossClear(cleared string, marks transcript.Marks) transcript.Marks {
	kept := transcript.Marks{Pins: slices.Clone(marks.Pins), Notes: slices.Clone(marks.Notes)}
	for i := range kept.Pins {
		kept.Pins[i].From = cmp.Or(kept.Pins[i].From, cleared)
	}
	for i := range kept.Notes {
		kept.Notes[i].Line = 0
	}
	return kept
}
