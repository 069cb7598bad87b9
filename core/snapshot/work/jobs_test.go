package work_test

import (
	"testing"
	"time"
)

func TestJobs(t *testing.T) {
	agent := func(s *session, id string) {
		s.tool("Agent", `{"description":"Survey the API"}`, `{"isAsync":true,"agentId":"`+id+`"}`)
	}
	monitor := func(s *session) {
		s.tool("Monitor", `{"command":"tail -f a.log","description":"errors"}`, `{"taskId":"m1","timeoutMs":0}`)
	}
	check(t, []story{
		{"a process was ended by hand", func(s *session) {
			s.start("b1", "npm run dev")
			s.tool("Bash", `{"command":"kill 4242"}`, `{}`)
		}, []string{"Started earlier, no end reported: `npm run dev` (background job b1)"}},
		{"each kind of job", func(s *session) {
			s.start("b1", "npm run dev")
			s.start("b2", "cat > /tmp/x.py <<EOF\nprint()\nEOF\npython /tmp/x.py")
			agent(s, "a1")
			monitor(s)
			s.tool("Workflow", `{"name":"rename"}`, `{"status":"async_launched","taskId":"w1","runId":"wf_1"}`)
			s.call("Agent", `{"description":"Review"}`)
		}, []string{
			"Still running: Review (subagent)",
			"Still running: rename (workflow w1)",
			"Still running: `tail -f a.log` (monitor m1)",
			"Still running: Survey the API (subagent a1)",
			"Still running: Fill the cache (background job b2)",
			"Still running: `npm run dev` (background job b1)",
		}},
		{"each way to end", func(s *session) {
			for _, id := range []string{"b1", "b2", "b3", "b4", "b5", "b6"} {
				s.start(id, "sleep 99")
			}
			s.notice("<task-id>b1</task-id><task-id>b2</task-id><status>stopped</status>")
			s.tool("TaskStop", `{"task_id":"by-name"}`, `{"task_id":"b3"}`)
			s.result(s.call("KillShell", `{"shell_id":"b4"}`), "Shell b4 is not running", true, `"x"`)
			s.tool("TaskOutput", `{"task_id":"b5"}`, `{"task":{"task_id":"b5","status":"completed"}}`)
			s.record("attachment", `"attachment":{"type":"task_status","taskId":"b6","status":"killed"}`)
		}, nil},
		{"a result that quotes a notice", func(s *session) {
			s.start("b1", "npm run dev")
			agent(s, "a1")
			s.notice("<task-id>a1</task-id><status>completed</status><result>I saw <task-id>b1</task-id></result>")
		}, []string{"Still running: `npm run dev` (background job b1)"}},
		{"an event of a monitor", func(s *session) {
			monitor(s)
			s.notice("<task-id>m1</task-id><summary>Monitor event</summary><event>disk is full</event>")
		}, []string{"Still running: `tail -f a.log` (monitor m1)"}},
		{"a subagent that was resumed", func(s *session) {
			agent(s, "a1")
			s.notice("<task-id>a1</task-id><status>completed</status>")
			s.tool("SendMessage", `{"to":"a1"}`, `{"success":true,"resumedAgentId":"a1"}`)
		}, []string{"Still running: Survey the API (subagent a1)"}},
		{"a subagent that never answered", func(s *session) {
			s.call("Agent", `{"description":"Review"}`)
			s.say("I will do it myself.")
		}, nil},
		{"a job from yesterday", func(s *session) {
			s.user("start it")
			s.start("b1", "npm run dev")
			s.clock = s.clock.Add(20 * time.Hour)
			s.user("good morning")
		}, []string{"Started earlier, no end reported: `npm run dev` (background job b1)"}},
		{"a job ends as its status says, not its description", func(s *session) {
			s.start("b1", "npm test")
			s.start("b2", "npm run lint")
			s.start("b3", "npm run build")
			s.notice(`<task-id>b1</task-id><status>completed</status><summary>"Rerun what failed" completed</summary>`)
			s.notice(`<task-id>b2</task-id><status>failed</status><summary>"Is it completed?" exit code 2</summary>`)
			s.notice(`<task-id>b3</task-id><status>killed</status>`)
		}, []string{
			"Ran: `npm test` → exit 0", "Ran: `npm run lint` → exit 2",
			"Ran: `npm run build` → ran in the background, no result",
		}},
		{"a piped check needs its output", func(s *session) {
			s.start("b1", "pytest | tail")
			s.start("b2", "npm test | tail")
			s.result(s.call("TaskOutput", `{}`), "<status>completed</status>\n<output>\n2 failed\n</output>", false,
				`{"task":{"task_id":"b1","status":"completed"}}`)
			s.notice("<task-id>b1</task-id><task-id>b2</task-id><status>completed</status>")
		}, []string{"Ran: `pytest | tail` → “2 failed”", "Ran: `npm test | tail`"}},
	})
}
