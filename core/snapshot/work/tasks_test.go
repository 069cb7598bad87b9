package work_test

import (
	"fmt"
	"testing"
)

func TestTasksAndPlans(t *testing.T) {
	create := func(s *session, subjects ...string) {
		for i, subject := range subjects {
			s.tool("TaskCreate", `{"subject":"`+subject+`"}`, fmt.Sprintf(`{"task":{"id":"%d"}}`, i+1))
		}
	}
	const list = `[{"id":"1","subject":"read","status":"completed"},{"id":"9","subject":"ship","status":"pending"}]`
	check(t, []story{
		{"updates", func(s *session) {
			create(s, "read", "write", "test", "ship")
			s.tool("TaskUpdate", `{"taskId":"1","status":"completed"}`, `{"success":true}`)
			s.tool("TaskUpdate", `{"taskId":2,"status":"deleted"}`, `{"success":true}`)
			s.tool("TaskUpdate", `{"taskId":"3","status":"completed"}`, `{"success":false,"error":"blocked"}`)
			s.tool("TaskUpdate", `{"taskId":"4","status":"in_progress"}`, `{"success":true}`)
		}, []string{"Open task, in progress: ship", "Open task: test"}},
		{"a list is newer evidence", func(s *session) {
			create(s, "read", "write")
			s.tool("TaskList", `{}`, `{"tasks":`+list+`}`)
		}, []string{"Open task: ship"}},
		{"so is a reminder", func(s *session) {
			create(s, "read", "write")
			s.record("attachment", `"attachment":{"type":"task_reminder","content":`+list+`}`)
			s.record("attachment", `"attachment":{"type":"task_reminder","content":[]}`)
		}, []string{"Open task: ship"}},
		{"so is one task", func(s *session) {
			create(s, "read", "write")
			s.tool("TaskGet", `{"taskId":"1"}`, `{"task":{"id":"1","subject":"read","status":"completed"}}`)
			s.tool("TaskUpdate", `{"taskId":"2"}`, `{"success":false,"taskId":"2","error":"Task not found"}`)
		}, nil},
		{"an empty list", func(s *session) {
			create(s, "read")
			s.tool("TaskList", `{}`, `{"tasks":[]}`)
		}, nil},
		{"the tasks of a team go with the team", func(s *session) {
			create(s, "read")
			s.tool("TeamDelete", `{}`, `{"success":true}`)
		}, nil},
		{"an old task", func(s *session) {
			create(s, "read")
			for i := range 6 {
				s.user(fmt.Sprint("errand ", i))
			}
		}, []string{"Task never marked as done: read (last updated 6 prompts ago)"}},
		{"a to-do list replaces the last", func(s *session) {
			s.tool("TodoWrite", `{"todos":[{"content":"old","status":"pending"}]}`, `{}`)
			s.tool("TodoWrite", `{"todos":[{"content":"new","status":"pending"},`+
				`{"content":"x","status":"completed"}]}`, `{}`)
		}, []string{"Open task: new"}},
		{"a rejected plan", func(s *session) {
			s.result(s.call("ExitPlanMode", `{"plan":"# Rewrite it"}`), "The user doesn't want to proceed", true, `"x"`)
		}, nil},
	})
}
