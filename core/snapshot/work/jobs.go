package work

import (
	"cmp"
	"slices"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// oldJobAge is how long a job is taken to run without news. Older versions of Claude Code
// do not report the jobs that died when the program was closed.
const oldJobAge = 6 * time.Hour

// A jobEnd is the last report that a job has ended.
type jobEnd struct {
	line   int
	result *conversation.Result // nil if the job was stopped before any result was reported
	output *conversation.Event  // the call that fetched the job's output, or nil
}

// latestJobEnds maps job ids to their ends. Rewound lines count too, since a rewind does not restart a job.
func latestJobEnds(t *conversation.Conversation) map[string]jobEnd {
	ends := map[string]jobEnd{}
	for i, e := range t.Everything {
		switch {
		case e.Kind == transcript.JobEnd:
			end := jobEnd{e.Line, e.Result, ends[e.About.String()].output}
			before := t.Everything[max(i-1, 0)]
			if before.Call != nil && before.Result != nil && before.Result.Line == e.Line {
				end.output = before
			}
			ends[e.About.String()] = end
		case e.Kind != transcript.ToolCall || e.Call.Action != transcript.StopJob || e.Result == nil:
		case e.Result.Status != transcript.NotRun: // Stopping a job fails when the job has ended already.
			for _, id := range []string{e.Call.Target.String(), e.Result.Ref} {
				ends[id] = jobEnd{e.Line, ends[id].result, ends[id].output}
			}
		}
	}
	return ends
}

// lastKill returns the line of the latest command that ends processes, or 0. The newest command comes first.
func lastKill(commands []*command) int {
	kills := func(s *step) bool { return wordList("kill pkill killall").has(s.program) }
	for _, c := range commands {
		if slices.ContainsFunc(c.steps, kills) {
			return c.Line
		}
	}
	return 0
}

func runningJobs(t *conversation.Conversation, ends map[string]jobEnd, killLine int) []Job {
	type start struct {
		call    *conversation.Event
		at      time.Time
		prompts int
	}
	var background, waiting []start
	var now time.Time
	prompts := 0
	descriptions := map[string]string{}
	for _, e := range t.Events {
		if !e.Time.IsZero() {
			now = e.Time
		}
		if isTypedPrompt(e) {
			prompts++
		}
		switch {
		case isTypedPrompt(e), e.Kind == transcript.Reply, e.Kind == transcript.Compaction:
			waiting = nil // The conversation went on, so no subagent in the foreground is still at work.
		case e.Kind != transcript.ToolCall:
		case e.Result == nil && e.Call.Action == transcript.RunAgent:
			waiting = append(waiting, start{e, now, prompts})
		case e.Result != nil && e.Result.Background && e.Result.Ref != "":
			background = append(background, start{e, now, prompts})
		}
		if e.Did(transcript.RunAgent) {
			descriptions[e.Result.Ref] = e.Call.Target.String()
		}
	}

	var jobs []Job
	listed := map[string]bool{}
	for _, s := range slices.Backward(append(background, waiting...)) {
		job := Job{Line: s.call.Line, Action: s.call.Call.Action, Subject: s.call.Call.Target.String()}
		job.Purpose = s.call.Call.Purpose.String()
		isOld := !s.at.IsZero() && now.Sub(s.at) > oldJobAge || prompts-s.prompts >= staleAge
		job.Old = isOld || job.Action == transcript.Shell && killLine > job.Line
		if s.call.Result != nil {
			job.ID = s.call.Result.Ref
			if ends[job.ID].line > job.Line || listed[job.ID] {
				continue
			}
			listed[job.ID] = true
		}
		if job.Action == transcript.MessageAgent {
			job.Action = transcript.RunAgent
			job.Subject = cmp.Or(descriptions[job.ID], job.Subject)
		}
		jobs = append(jobs, job)
	}
	return jobs
}
