package session

import (
	"slices"

	"holdfast/core/claude"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/snapshot/work"
	"holdfast/core/sys/parallel"
	"holdfast/core/sys/safefile"
)

// A subagent is what is kept of a subagent's transcript, so that an unchanged file is not read again.
type subagent struct {
	stamp    string // of the file when it was read
	edits    []work.Edit
	children []delegation
}

// A delegation is work that a transcript handed to a subagent or a workflow.
type delegation struct {
	id   string
	run  string // names a workflow's folder, and is "" for a subagent
	line int    // where the transcript last heard of the work
}

// delegations returns the subagents and workflows that a transcript started.
func delegations(t *conversation.Conversation) []delegation {
	var list []delegation
	index := map[string]int{}
	for _, e := range t.Everything {
		if at, known := index[e.About.String()]; known && e.Kind == transcript.JobEnd {
			list[at].line = e.Line
		}
		delegates := e.Did(transcript.RunAgent) || e.Did(transcript.MessageAgent) || e.Did(transcript.RunWorkflow)
		if !delegates || e.Result.Ref == "" {
			continue
		}
		d := delegation{id: e.Result.Ref, run: e.Result.Stored, line: e.Result.Line}
		if e.Result.Background { // It may be editing files right now.
			d.line = t.Lines
		}
		if at, known := index[d.id]; known {
			list[at] = d
		} else {
			index[d.id] = len(list)
			list = append(list, d)
		}
	}
	return list
}

func (d delegation) transcripts(session string) []string {
	if d.run != "" {
		return claude.WorkflowTranscripts(session, d.run)
	}
	return []string{claude.SubagentTranscript(session, d.id)}
}

// subagentEdits returns the edits of all subagents, at any depth.
// Each edit is dated by the line at which the session last heard of the work that it belongs to.
func (f *Follower) subagentEdits(t *conversation.Conversation) ([]work.Edit, error) {
	var edits []work.Edit
	seen := map[string]bool{}
	for pending := delegations(t); len(pending) > 0; {
		var paths []string
		var lines []int
		// A resumed workflow shares its folder with the earlier run, so the latest delegation goes first.
		for _, d := range slices.Backward(pending) {
			for _, path := range d.transcripts(f.path) {
				if !seen[path] {
					seen[path] = true
					paths = append(paths, path)
					lines = append(lines, d.line)
				}
			}
		}

		agents := make([]*subagent, len(paths))
		if err := parallel.Each(len(paths), func(i int) { agents[i] = f.readSubagent(paths[i]) }); err != nil {
			return nil, err
		}
		pending = nil
		for i, agent := range agents {
			f.subagents[paths[i]] = agent
			for _, edit := range agent.edits {
				edit.Line = lines[i]
				edits = append(edits, edit)
			}
			for _, child := range agent.children {
				child.line = lines[i]
				pending = append(pending, child)
			}
		}
	}
	return edits, nil
}

// readSubagent gives one lost edit if the file cannot be read, since Claude Code deletes old transcripts.
func (f *Follower) readSubagent(path string) *subagent {
	stamp := safefile.Stamp(path)
	if known := f.subagents[path]; known != nil && known.stamp == stamp {
		return known
	}
	t, err := load.Options{Known: f.latest.Secrets}.Read(path)
	if err != nil {
		return &subagent{edits: []work.Edit{{Lost: true}}}
	}
	return &subagent{stamp: stamp, edits: work.Edits(t), children: delegations(t)}
}
