package session

import (
	"os"

	"holdfast/core/claude"
	"holdfast/core/parallel"
	"holdfast/core/transcript"
	"holdfast/core/work"
)

// A subagent is what is kept of one's transcript.
type subagent struct {
	size     int64 // of the file when it was read
	files    []string
	children []string
}

// subagentEdits dates each subagent's edits by the line at which the session last heard of it.
func (f *Follower) subagentEdits(t *transcript.Transcript) (edits []work.Edit, err error) {
	lines := map[string]int{}
	var pending []string
	for i := range t.Events {
		switch e := &t.Events[i]; {
		case e.Did(transcript.RunAgent) && e.Result.Ref != "":
			if lines[e.Result.Ref] == 0 {
				pending = append(pending, e.Result.Ref)
			}
			if lines[e.Result.Ref] = e.Result.Line; e.Result.Background {
				lines[e.Result.Ref] = t.Lines
			}
		case e.Kind == transcript.JobEnd && lines[e.About] > 0:
			lines[e.About] = e.Line
		}
	}
	for len(pending) > 0 && err == nil {
		ids, read := pending, make([]*subagent, len(pending))
		err = parallel.Each(len(ids), func(i int) { read[i] = f.readSubagent(ids[i]) })
		pending = nil
		for i, agent := range read {
			if f.subagents[ids[i]] = agent; agent == nil {
				continue
			}
			for _, file := range agent.files {
				edits = append(edits, work.Edit{Path: file, Line: lines[ids[i]]})
			}
			for _, child := range agent.children {
				if lines[child] == 0 {
					lines[child], pending = lines[ids[i]], append(pending, child)
				}
			}
		}
	}
	return edits, err
}

func (f *Follower) readSubagent(id string) *subagent {
	path := claude.SubagentTranscript(f.Path, id)
	info, err := os.Stat(path)
	if err != nil { // hosts delete them, and some never wrote them
		return nil
	}
	if known := f.subagents[id]; known != nil && known.size == info.Size() {
		return known
	}
	t, err := claude.Read(path)
	if err != nil {
		return nil
	}
	agent := &subagent{size: info.Size()}
	for _, edit := range work.Edits(t) {
		agent.files = append(agent.files, edit.Path)
	}
	for i := range t.Events {
		if e := &t.Events[i]; e.Did(transcript.RunAgent) {
			agent.children = append(agent.children, e.Result.Ref)
		}
	}
	return agent
}
