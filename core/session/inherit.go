package session

import (
	"cmp"
	"math"
	"slices"

	"holdfast/core/claude"
	"holdfast/core/claude/decode"
	"holdfast/core/claude/transcript"
	"holdfast/core/sys/safefile"
)

// This file keeps marks on their messages when those move: out of the queue, into a branch, or past a /clear.

// loadMarks gives the session's marks. A branch that has none yet takes a copy of its parent's.
func (s *Session) loadMarks() (transcript.Marks, error) {
	store := s.Project.Store()
	marks, found, err := store.Marks(s.ID)
	if !found && err == nil && s.Transcript.ForkedFrom != "" {
		marks, err = s.inheritedMarks()
		if err == nil {
			// From now on the parent's marks no longer matter. If this fails, the next load tries again.
			_ = store.AdoptMarks(s.ID, marks)
		}
	}
	followQueue(s.Transcript, &marks)
	return marks, err
}

// inheritedMarks takes the marks of the nearest ancestor that has any, as far as the two share their records.
func (s *Session) inheritedMarks() (transcript.Marks, error) {
	const generations = 8
	id := s.Transcript.ForkedFrom
	for range generations {
		path := s.Project.Env.Transcript(id)
		marks, found, err := s.Project.Store().Marks(id)
		if err != nil {
			return transcript.Marks{}, err
		}
		if found {
			parent, err := decode.Read(path)
			if err != nil { // Without the parent's transcript, each mark's own Record still finds its line.
				parent = new(transcript.Transcript)
			}
			followQueue(parent, &marks)
			return inherit(marks, parent, s.Transcript), nil
		}
		summary, _ := decode.Peek(path)
		id = summary.ForkedFrom
		if id == "" {
			break
		}
	}
	return transcript.Marks{}, nil
}

// inherit moves marks to a branch's lines. A branch copies records with their ids, but not their line numbers.
func inherit(marks transcript.Marks, parent, branch *transcript.Transcript) (kept transcript.Marks) {
	lines := map[string]int{}
	for _, e := range branch.Events {
		lines[e.ID] = e.Line
	}
	delete(lines, "")
	for _, pin := range marks.Pins {
		if pin.From == "" {
			pin.Line = lines[pin.Record]
		}
		if pin.Line > 0 {
			kept.Pins = append(kept.Pins, pin)
		}
	}
	for _, drop := range marks.Drops {
		shared := []int{lines[drop.Record]}
		for _, e := range parent.Range(drop.Line, drop.LastLine()) {
			shared = append(shared, lines[e.ID])
		}
		shared = slices.DeleteFunc(shared, func(line int) bool { return line == 0 })
		if len(shared) > 0 {
			drop.Line, drop.Through = slices.Min(shared), slices.Max(shared)
			kept.Drops = append(kept.Drops, drop)
		}
	}
	split := splitLine(parent, lines)
	for _, note := range marks.Notes {
		if note.Line < split {
			note.Line = 0
			kept.Notes = append(kept.Notes, note)
		}
	}
	return kept
}

// splitLine is the line of the parent's first message after the branch split off.
func splitLine(parent *transcript.Transcript, branchLines map[string]int) int {
	split := math.MaxInt
	for _, e := range slices.Backward(parent.Events) {
		if branchLines[e.ID] > 0 {
			break
		}
		if e.Speech() && e.ID != "" {
			split = e.Line
		}
	}
	return split
}

// settleBranches gives each of the session's branches its own copy of the marks, before they change.
// That is how a branch inherits exactly what was marked before it split.
func (s *Session) settleBranches() {
	c := openCatalog(s.Project)
	defer c.cache.save()
	paths := c.candidates(s.Project.Env.AllTranscripts(), s.Project.HoldsInAnyWorktree)
	found, _ := c.cache.get(paths, ends)
	for i, path := range paths {
		if found[i].ForkedFrom == s.ID && !safefile.Exists(s.Project.Store().MarksPath(claude.SessionID(path))) {
			_, _ = Follow(s.Project.Env, path).Load() // Loading a branch stores its copy.
		}
	}
}

// followQueue moves the marks of a message that was typed while the model worked.
// Such a message is first on the line that queued it, and later on the line that delivered it.
func followQueue(t *transcript.Transcript, marks *transcript.Marks) {
	for i := range t.Events {
		e := &t.Events[i]
		if e.QueuedAt == 0 {
			continue
		}
		isOnQueuedLine := func(m transcript.Mark) bool { return m.Overlaps(e.QueuedAt, e.QueuedAt) }
		for j, pin := range marks.Pins {
			if isOnQueuedLine(pin) {
				marks.Pins[j].Line, marks.Pins[j].Record = e.Line, e.ID
			}
		}
		found := slices.IndexFunc(marks.Drops, isOnQueuedLine)
		if found < 0 || marks.Drops[found].LastLine() >= e.Line {
			continue
		}
		moved := transcript.Mark{Line: e.Line, Record: e.ID, ByModel: marks.Drops[found].ByModel}
		marks.Drops = append(without(marks.Drops, e.QueuedAt, e.QueuedAt), moved)
	}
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
