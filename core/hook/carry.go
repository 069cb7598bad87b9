package hook

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/claude"
	"holdfast/core/project/state"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/sys/safefile"
)

// This file brings one snapshot to all the SessionStart commands of a compaction. They run side by side, and Claude
// Code passes on their output in the order in which they end.

// How long a part waits for the one before it.
const (
	startWait    = 2 * time.Second        // to start; it may have died
	collectWait  = 500 * time.Millisecond // once it has ended, for Claude Code to collect it
	readWait     = 20 * time.Millisecond  // and then to read its output
	pollInterval = 3 * time.Millisecond
)

// deliveryTime is how long the parts of one compaction can be apart.
const deliveryTime = 10 * time.Second

// carried returns the snapshot for parts of these sizes. The first part to ask builds it, unless PreCompact's still
// stands. The others wait for the lock, and then find it saved.
func (h *Hook) carried(ctx context.Context, partSizes []int) snapshot.Snapshot {
	var taken *state.Saved
	take := func(saved *state.Saved) {
		_, hasTaken := saved.TakenBy[h.Part]
		isNewCompaction := hasTaken || time.Since(saved.TakenAt).Abs() > deliveryTime
		if isNewCompaction {
			saved.TakenBy, saved.TakenAt = map[int]state.Process{}, time.Now()
		}
		// Once a part has taken the snapshot it must not change, or a line could come twice or not at all.
		if isNewCompaction && (saved.Stamp != h.stamp(partSizes) || claude.HasNews(h.payload.Transcript, saved.Bookmark)) {
			h.rebuild(ctx, saved, partSizes)
		}
		saved.TakenBy[h.Part] = thisProcess()
		taken = saved
	}
	// Without a state folder, each part builds the snapshot for itself.
	if err := h.project.Store().Save(h.payload.SessionID, take); err != nil && taken == nil {
		saved, _ := h.project.Store().Saved(h.payload.SessionID)
		saved.TakenAt = time.Time{}
		take(&saved)
	}
	return restore(*taken, h.project.Config.Budget, partSizes)
}

// stamp changes with all that a snapshot is made from, other than the transcript.
func (h *Hook) stamp(partSizes []int) string {
	p := h.project
	marks := safefile.Stamp(p.Store().MarksPath(h.payload.SessionID))
	all := fmt.Sprint(state.BuildStamp(), p.Root, p.Config.Budget, p.Config.Keywords, h.configErr, marks, partSizes)
	return strconv.FormatUint(xxhash.Sum64String(all), 16)
}

// rebuild reads the session again. If that fails, the snapshot that PreCompact saved stands in.
func (h *Hook) rebuild(ctx context.Context, saved *state.Saved, partSizes []int) {
	stamp := h.stamp(partSizes)
	s, err := h.load(ctx, h.payload.SessionID, h.payload.Transcript)
	if err == nil && s.Conversation.Lines < saved.Lines-1 {
		err = errors.New("the transcript has shrunk")
	}
	switch {
	case err == nil:
		keep(saved, s, partSizes)
		saved.Stamp = stamp
		saved.Instruction = s.Conversation.Secrets.Mask(saved.Instruction.String())
		return
	case len(saved.Items) > 0:
		saved.Warnings = messages(s.LoadErr)
		err = fmt.Errorf("the snapshot is the one saved before compacting, since %w", err)
	default:
		keep(saved, s, partSizes)
		err = fmt.Errorf("nothing that was said is carried, since %w", err)
	}
	saved.Stamp = ""
	saved.Warnings = append(saved.Warnings, messages(err)...)
}

// snapshotOf is a session's snapshot, with a warning for what could not be loaded.
func snapshotOf(s *session.Session, partSizes []int) snapshot.Snapshot {
	built := s.SnapshotIn(partSizes)
	built.Warnings = append(messages(s.LoadErr), built.Warnings...)
	return built
}

// keep builds a session's snapshot into what is saved.
func keep(saved *state.Saved, s *session.Session, partSizes []int) {
	built := snapshotOf(s, partSizes)
	saved.Bookmark, saved.Footer = s.Conversation.Bookmark, built.Footer
	saved.Warnings = built.Warnings
	saved.Items = nil
	for _, item := range built.Items {
		saved.Items = append(saved.Items, state.SavedItem{
			Section: string(item.Section),
			Line:    item.Line,
			Label:   item.Label,
			Text:    item.Text,
			Rank:    item.Rank,
		})
	}
}

func restore(saved state.Saved, budget int, partSizes []int) snapshot.Snapshot {
	var items []snapshot.Item
	for _, item := range saved.Items {
		items = append(items, snapshot.Item{
			Section: snapshot.Section(item.Section),
			Line:    item.Line,
			Label:   item.Label,
			Text:    item.Text,
			Rank:    item.Rank,
		})
	}
	restored := snapshot.Refit(items, saved.Footer, budget, partSizes)
	restored.Warnings = saved.Warnings
	return restored
}

func thisProcess() state.Process { return state.Process{ID: os.Getpid(), Parent: os.Getppid()} }

// awaitPart returns once Claude Code has an earlier part's output, or that cannot be waited for any longer.
func (h *Hook) awaitPart(ctx context.Context, part int) {
	own := thisProcess()
	var earlier state.Process
	poll(ctx, startWait, func() bool {
		saved, _ := h.project.Store().Saved(h.payload.SessionID)
		earlier = saved.TakenBy[part]
		return earlier.ID != 0 || saved.TakenBy[h.Part] != own
	})
	if earlier.ID == 0 || earlier == own {
		return
	}
	poll(ctx, h.Timeouts.Answer, func() bool { return !claude.IsRunning(earlier.ID, "") })
	// Claude Code waits for the shell that it started, if the hook did not take that shell's place.
	started := earlier.Parent
	if started == own.Parent {
		started = earlier.ID
	}
	poll(ctx, collectWait, func() bool { return !claude.ProcessExists(started) })
	time.Sleep(readWait)
}

func poll(ctx context.Context, limit time.Duration, isDone func() bool) {
	for giveUp := time.Now().Add(limit); !isDone() && ctx.Err() == nil && time.Now().Before(giveUp); {
		time.Sleep(pollInterval)
	}
}
