package session

import (
	"cmp"
	"slices"

	"holdfast/core/claude"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/sys/safefile"
)

// This file loads a session's marks, and takes them along into a copy of the session or past a /clear.

// loadMarks gives the session's marks. A copy that has none yet takes over those of its original.
func loadMarks(env claude.Env, id string, c *conversation.Conversation) (conversation.Marks, error) {
	store := state.Store{Dir: env.StateDir}
	marks, found, err := store.Marks(id)
	if !found && err == nil {
		marks, found, err = originalsMarks(env, id, c)
		if found {
			// From now on the original's marks no longer matter. If this fails, the next load tries again.
			_ = store.AdoptMarks(id, marks)
		}
	}
	marks, outdated := marks.Place(c)
	if outdated {
		_, _ = store.UpdateMarks(id, marks, func(stored *conversation.Marks) error { // The next load tries again.
			*stored, _ = stored.Place(c)
			return nil
		})
	}
	return marks, err
}

// originalsMarks returns what the session inherits, and whether it is a copy at all.
func originalsMarks(env claude.Env, id string, c *conversation.Conversation) (conversation.Marks, bool, error) {
	store := state.Store{Dir: env.StateDir}
	named := c.ForkedFrom != ""
	candidates := ancestors(env, c.ForkedFrom)
	if !named && len(c.Everything) > 0 {
		candidates = unnamedOriginals(env, id, c)
	}
	var best conversation.Marks
	mostShared := 0
	for _, candidate := range candidates {
		marks, found, err := store.Marks(candidate)
		if err != nil && named {
			return conversation.Marks{}, false, err
		}
		if !found {
			continue
		}
		original, err := load.Read(env.Transcript(candidate))
		if err != nil { // Without the original's transcript, each mark's own record still finds its line.
			original = new(conversation.Conversation)
		}
		marks, _ = marks.Place(original)
		if named {
			return marks.Inherited(original, c, true), true, nil
		}
		if shared := c.Everything.SharedWith(original.Everything); shared > mostShared {
			best, mostShared = marks.Inherited(original, c, false), shared
		}
	}
	return best, named || mostShared > 0, nil
}

// ancestors lists the session that /branch copied, then the one that it was copied from, and so on.
func ancestors(env claude.Env, parent string) (ids []string) {
	const generations = 8
	for parent != "" && len(ids) < generations {
		ids = append(ids, parent)
		summary, _ := claude.Peek(env.Transcript(parent))
		parent = summary.ForkedFrom
	}
	return ids
}

// unnamedOriginals lists the marked sessions that this one may be a copy of. Neither --fork-session nor sending a
// session to the background names the original: they copy it from its start, or from its last compaction.
func unnamedOriginals(env claude.Env, id string, c *conversation.Conversation) (ids []string) {
	startsCompacted := c.Everything[0].Kind == transcript.Compaction
	for _, path := range env.TranscriptsOf(state.Store{Dir: env.StateDir}.MarkedSessions()) {
		other, _ := claude.Peek(path)
		mayHold := other.FirstRecord == c.FirstRecord || startsCompacted && other.LaunchDir == c.LaunchDir
		if mayHold && other.FirstRecord != "" && other.ForkedFrom != id {
			ids = append(ids, claude.SessionID(path))
		}
	}
	return ids
}

// settleBranches gives each of the session's branches its own copy of the marks, before they change.
// That is how a branch inherits exactly what was marked before it split.
func settleBranches(p *project.Project, id string) {
	c := openCatalog(p)
	defer c.save()
	paths := c.candidates(p.Env.AllTranscripts(), p.HoldsInAnyWorktree)
	found, _ := c.cache.get(paths, ends)
	for i, path := range paths {
		if found[i].ForkedFrom == id && !safefile.Exists(p.Store().MarksPath(claude.SessionID(path))) {
			_, _ = Follow(p.Env, path).Load() // Loading a branch stores its copy.
		}
	}
}

// AcrossClear is the pins and notes as they stand in the session that follows /clear.
func AcrossClear(cleared string, marks conversation.Marks) conversation.Marks {
	kept := conversation.Marks{Pins: slices.Clone(marks.Pins), Notes: slices.Clone(marks.Notes), Secrets: marks.Secrets}
	for i := range kept.Pins {
		kept.Pins[i].From = cmp.Or(kept.Pins[i].From, cleared)
	}
	for i := range kept.Notes {
		kept.Notes[i].Line, kept.Notes[i].Record = 0, ""
	}
	return kept
}
