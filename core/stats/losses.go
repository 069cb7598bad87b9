package stats

// This file audits the compactions, which costs far more than counting them.

import (
	"slices"
	"time"

	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/snapshot/audit"
	"holdfast/core/sys/parallel"
)

// A Loss is what some summaries lost of the snapshot's items.
type Loss struct {
	Compactions int   `json:"compactions"`
	Own         Items `json:"own_words"`
	Other       Items `json:"other"` // Claude's words and the state of the work
}

// Items counts items of a snapshot.
type Items struct {
	All     int `json:"items"`
	Lost    int `json:"lost"`    // not found in the summary
	Carried int `json:"carried"` // lost, and found in what the model was given next
}

func (i *Items) add(more Items) {
	i.All += more.All
	i.Lost += more.Lost
	i.Carried += more.Carried
}

// An audited compaction is the counts of its report.
type audited struct {
	Own, Other  Items
	HadSnapshot bool
}

func (a audited) items() int { return a.Own.All + a.Other.All }

// audits returns the sessions' audited compactions, by the id of their record.
func audits(p *project.Project, entries []session.Entry, records [][]record, since time.Time) (
	map[string]audited, error,
) {
	var compacted []session.Entry
	for i, entry := range entries {
		// Later turns do not change an audit, so the cache is told that a session changes only with these records.
		changes := slices.DeleteFunc(slices.Clone(records[i]), func(r record) bool {
			return r.Kind != compaction && r.Kind != snapshotPart
		})
		if slices.ContainsFunc(changes, func(r record) bool { return !r.Time.Before(since) }) {
			last := changes[len(changes)-1]
			entry.Size = int64(len(changes) + last.Size) // A summary is written after its compaction's first record.
			entry.Modified = last.Time
			compacted = append(compacted, entry)
		}
	}
	sessions, err := session.Digests(p, compacted, "losses", func(entry session.Entry) (map[string]audited, error) {
		s, err := session.Follow(p.Env, entry.Path).Load()
		if err != nil {
			return nil, err
		}
		return auditSession(s)
	})
	all := map[string]audited{}
	for _, found := range sessions {
		for id, a := range found {
			// A fork can start at a compaction, and then only the original has what came before.
			old, known := all[id]
			if !known || a.items() > old.items() || a.items() == old.items() && a.HadSnapshot {
				all[id] = a
			}
		}
	}
	return all, err
}

func auditSession(s *session.Session) (map[string]audited, error) {
	compactions := s.Conversation.Compactions()
	compactions = compactions[max(0, len(compactions)-audit.Latest):]
	reports := make([]audit.Report, len(compactions))
	err := parallel.Each(len(reports), func(i int) { reports[i] = s.Audit(compactions[i]) })
	found := map[string]audited{}
	for i, report := range reports {
		var a audited
		for _, delivery := range report.Deliveries {
			for _, e := range s.Conversation.Everything.Range(delivery.Line, delivery.Line) {
				a.HadSnapshot = a.HadSnapshot || kindOf(e) == snapshotPart
			}
		}
		for _, item := range report.Items {
			counts := &a.Other
			if item.ByUser() {
				counts = &a.Own
			}
			counts.All++
			if item.Lost() {
				counts.Lost++
			}
			if item.Lost() && item.Delivered && a.HadSnapshot {
				counts.Carried++
			}
		}
		found[recordID(compactions[i], 0)] = a
	}
	return found, err
}
