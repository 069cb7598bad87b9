package hook

import (
	"os"
	"slices"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/conversation/load"
	"holdfast/core/lessons/remind"
	"holdfast/core/project/state"
	"holdfast/core/text"
)

// This file keeps the record of the lessons that a context holds. The hooks write it, since the transcript lags behind
// them. But no hook fires at a rewind or a blocked prompt, and a fork starts with another session's reminders. So once
// in each turn in which a lesson matches, the record is compared with the end of the transcript.

// recentBytes is how much of a transcript is read for that. A reminder from further back counts as still there.
const recentBytes = 16 << 20

func (h *Hook) reminded() state.Record[state.Reminded] {
	return h.project.Store().Reminded(h.payload.SessionID, h.payload.AgentID)
}

// recordBrief starts the record anew at SessionStart.
func (h *Hook) recordBrief() error {
	if h.Part > 1 || !h.project.Config.Reminders {
		return nil
	}
	all, _ := h.project.Lessons() // The brief reports the error.
	fresh := state.Reminded{Briefed: true, Brief: briefFingerprints(all, h.Parts)}
	// The transcript shows a compaction only after the hooks have run.
	if h.payload.Source == claude.Compact {
		fresh.CheckedIn = &h.payload.PromptID
	}
	return h.reminded().Write(fresh)
}

// briefFingerprints stands for the lessons in a brief of so many parts.
func briefFingerprints(all brief.Lessons, parts int) []uint64 {
	var hashes []uint64
	for _, part := range layoutOf(parts).Pack(all).Parts {
		hashes = append(hashes, remind.Fingerprints(part)...)
	}
	return hashes
}

// contextOf adds up a brief and the reminders since.
func contextOf(brief []uint64, reminders []state.Reminder) remind.Context {
	outputs, units := [][]uint64{brief}, 0
	for _, reminder := range reminders {
		outputs = append(outputs, reminder.Lines)
		units += reminder.Units
	}
	given := remind.NewContext(outputs...)
	given.Units = units
	return given
}

// A transcriptEnd is what one run of the hook has learned from the transcript.
type transcriptEnd struct {
	load.Recent
	isRead      bool
	start, size int64
}

// readEnd reads the end of the transcript, unless the record has been compared with it in this turn.
// A subagent cannot be rewound, so its record is always right.
func (h *Hook) readEnd(record state.Reminded) transcriptEnd {
	info, err := os.Stat(h.payload.Transcript)
	if err != nil || h.payload.AgentID != "" {
		return transcriptEnd{}
	}
	end := transcriptEnd{start: max(0, info.Size()-recentBytes), size: info.Size()}
	if record.CheckedIn == nil || *record.CheckedIn != h.payload.PromptID {
		end.Recent, err = load.ReadRecent(h.payload.Transcript, end.start, remind.Title)
		end.isRead = err == nil
	}
	return end
}

// correct makes the record agree with the transcript, if that was read.
func (h *Hook) correct(record *state.Reminded, end transcriptEnd) {
	if !end.isRead {
		return
	}
	turn := h.payload.PromptID
	var live []state.Reminder
	for _, output := range end.HookOutputs {
		live = append(live, recordOf(output.String(), "", end.size))
	}
	for _, recorded := range record.Reminders {
		at := slices.IndexFunc(live, func(r state.Reminder) bool { return slices.Equal(r.Lines, recorded.Lines) })
		if at >= 0 {
			live[at] = recorded
		} else if recorded.Turn == turn || recorded.Offset < end.start {
			// This turn's reminders may not be written yet. A client that names no turns has only one.
			live = append(live, recorded)
		}
	}
	record.Reminders = live
	// A rewind shows only once the next prompt is written, which happens after that prompt's hook.
	if h.payload.Event != claude.UserPromptSubmit {
		record.CheckedIn = &turn
	}
}

func recordOf(reminder, turn string, offset int64) state.Reminder {
	return state.Reminder{Lines: remind.Fingerprints(reminder), Units: text.Units(reminder), Turn: turn, Offset: offset}
}
