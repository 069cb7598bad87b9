package decode

import (
	"html"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// This file decodes what Claude Code reports about background jobs and tasks between tool calls.

var (
	taskID         = text.Pattern(`<task-id>([^<]+)</task-id>`)
	exitCodeAtEnd  = text.Pattern(`exit code ([1-9]\d*)\)?$`)
	monitorStopped = text.Pattern(`^\[Monitor (timed out|expired|stopped)`)
)

// jobEnds returns an event for each job whose end a <task-notification> text reports.
// An event's Text is the summary, followed by the result if the job is a subagent or a workflow.
func jobEnds(notices string) (ends []transcript.Event) {
	for notice := range strings.SplitSeq(notices, "</task-notification>") {
		// A result or an event is a job's own text, so tags inside it are not fields of the notice.
		fields, body, _ := strings.Cut(notice, "<result>")
		fields, event, isEvent := strings.Cut(fields, "<event>")
		status := inTag(fields, "status")
		if isEvent && status == "" && !monitorStopped().MatchString(event) {
			continue
		}
		result, ended := jobResult(status)
		if !ended {
			continue
		}
		report := inTag(fields, "summary")
		// The summary quotes the job's description, but it ends with Claude Code's own words.
		if code := exitCodeAtEnd().FindStringSubmatch(report); code != nil && result.Status != transcript.NotRun {
			result.Status = transcript.Failed
			setExitCode(&result, code[1])
		}
		if end := strings.LastIndex(body, "</result>"); end >= 0 {
			report += "\n\n" + body[:end]
		}
		report = strings.TrimSpace(html.UnescapeString(report))
		for _, id := range taskID().FindAllStringSubmatch(fields, -1) {
			if !strings.HasPrefix(id[1], "__") { // An id such as __orphan_summary__ marks the notice, and is no job.
				ends = append(ends, jobEndEvent(strings.TrimSpace(id[1]), report, result))
			}
		}
	}
	return ends
}

func jobEndEvent(id, report string, result transcript.Result) transcript.Event {
	return transcript.Event{Kind: transcript.JobEnd, About: id, Text: report, Result: &result}
}

// jobResult decodes a job's status.
func jobResult(status string) (result transcript.Result, ended bool) {
	switch status {
	case "running", "pending":
		return result, false
	case "completed":
		result.Status = transcript.Succeeded
	case "failed":
		result.Status = transcript.Failed
	default:
		result.Status = transcript.NotRun
	}
	return result, true
}

// jobEndInOutcome reads the result of a tool that fetches a job's output, which also tells whether the job has ended.
func jobEndInOutcome(outcome *value) (end transcript.Event, ended bool) {
	job := outcome.Get("task")
	id := str(job, "task_id")
	if id == "" { // Older versions describe the job at the top level.
		job = outcome
		id = str(job, "shellId")
	}
	if id == "" {
		return end, false
	}
	result, ended := jobResult(str(job, "status"))
	if !ended {
		return end, false
	}
	if job.GetInt("exitCode") != 0 && result.Status != transcript.NotRun {
		result.Status = transcript.Failed
		setExitCode(&result, job.Get("exitCode").String())
	}
	return jobEndEvent(id, "", result), true
}

// workAttachment decodes an attachment that reports on jobs or tasks. It ignores all others.
func (d *decoder) workAttachment(attachment *value) {
	switch string(attachment.GetStringBytes("type")) {
	case "task_reminder":
		// Most reminders are empty, and an empty one does not show that a task was done.
		if list := attachment.GetArray("content"); len(list) > 0 {
			d.emit(transcript.Event{Kind: transcript.TaskReminder, Result: &transcript.Result{Tasks: tasks(list)}})
		}
	case "task_status":
		if result, ended := jobResult(str(attachment, "status")); ended {
			d.emit(jobEndEvent(str(attachment, "taskId"), "", result))
		}
	}
}
