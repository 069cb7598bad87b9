package work

import (
	"cmp"
	"slices"
	"strings"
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

// runningJobs lists the commands, subagents, workflows and monitors that work in the background.
func (r *reader) runningJobs(commands []*command) (jobs []Fact) {
	kill := slices.IndexFunc(commands, func(c *command) bool {
		return slices.ContainsFunc(c.steps, func(s *step) bool { return wordList("kill pkill killall").has(s.program) })
	})
	var now time.Time
	prompts, wentOn := 0, false // after the event
	listed := map[string]bool{}
	for _, e := range slices.Backward(r.t.Events) {
		now = cmp.Or(now, e.Time)
		if isTypedPrompt(e) {
			prompts++
		}
		// Once the conversation goes on, no subagent in the foreground is still at work.
		wentOn = wentOn || prompts > 0 || e.Kind == transcript.Reply || e.Kind == transcript.Compaction
		switch {
		case e.Kind != transcript.ToolCall:
		case e.Result == nil && e.Call.Action == transcript.RunAgent && !wentOn:
			jobs = append(jobs, r.jobFact(e, "", false))
		case e.Result == nil || !e.Result.Background || e.Result.Ref == "":
		case r.jobEnds[e.Result.Ref].line <= e.Line && !listed[e.Result.Ref]:
			listed[e.Result.Ref] = true
			isOld := prompts >= staleAge || !e.Time.IsZero() && now.Sub(e.Time) > oldJobAge
			mayBeKilled := e.Call.Action == transcript.Shell && kill >= 0 && commands[kill].Line > e.Line
			jobs = append(jobs, r.jobFact(e, e.Result.Ref, isOld || mayBeKilled))
		}
	}
	return jobs
}

func (r *reader) jobFact(start *conversation.Event, id string, mayHaveEnded bool) Fact {
	f := Fact{Kind: Running, Line: start.Line, Label: "Still running", Reason: "it was started, and no end was reported"}
	if mayHaveEnded {
		f.Label = "Started earlier, no end reported"
	}
	noun, subject, purpose := "background job", start.Call.Target.String(), start.Call.Purpose.String()
	switch start.Call.Action {
	case transcript.RunAgent, transcript.MessageAgent:
		// A message resumes a subagent, which only its first call describes.
		isFirstCall := func(e *conversation.Event) bool { return e.Did(transcript.RunAgent) && e.Result.Ref == id }
		if first := slices.IndexFunc(r.t.Events, isFirstCall); first >= 0 && id != "" {
			subject = r.t.Events[first].Call.Target.String()
		}
		noun, purpose = "subagent", subject
	case transcript.RunWorkflow:
		noun, purpose = "workflow", subject
	case transcript.RunMonitor:
		noun = "monitor"
	}
	if purpose != "" && (purpose == subject || len(subject) > longCommand || strings.Contains(subject, "\n")) {
		f.quote("", purpose, "", subjectLength)
	} else {
		f.code(subject)
	}
	f.quote(" (", noun+" "+id, ")", subjectLength)
	return f
}
