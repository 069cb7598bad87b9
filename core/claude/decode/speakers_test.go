package decode

import (
	"fmt"
	"strings"
	"testing"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

const (
	byPerson = `"origin":{"kind":"human"},`
	isMeta   = `"isMeta":true,`
	teammate = `<teammate-message teammate_id="qa" color="red">` + "\nship it\n</teammate-message>"
	summed   = "This session is being continued from a previous conversation that ran out of context.\nSummary: x"
)

func midTurn(said string, members ...string) string {
	return attachment(strings.Join(members, "") + `"type":"queued_command","prompt":` + quote(said))
}

func schedule(said string) string { return call("w", "CronCreate", `{"prompt":`+quote(said)+`}`) }

type example struct {
	name  string
	lines lines
	want  string
}

func checkExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, c := range examples {
		t.Run(c.name, func(t *testing.T) {
			if got := outline(read(t, c.lines...).Events); got != c.want {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

// A message must get the same speaker as a record, in the queue, and when it is delivered in the middle of a turn.
func TestTheFormOfATextDecidesOnEveryPath(t *testing.T) {
	const none = conversation.Speaker("")
	for said, want := range map[string]conversation.Speaker{
		teammate: conversation.Agent,
		"Mail has arrived.\n" + teammate + "\n\nAnswer it if you can.":           conversation.Agent,
		"The coordinator sent a message while you were working:\nstop":           conversation.Agent,
		"<system-reminder>\n" + teammate + "\n</system-reminder>":                conversation.Agent,
		"<scheduled-task name=\"nightly\">\nprune the logs\n</scheduled-task>":   conversation.Schedule,
		"[SCHEDULED TASK - FIRED]\nprune the logs":                               conversation.Schedule,
		`<channel source="ci">build 7 is red</channel>`:                          conversation.Program,
		"<workspace_rules>\nrename the branch\n</workspace_rules>":               conversation.Program,
		"[SYSTEM NOTIFICATION]\nIt is automatic.\n\n" + finished:                 conversation.Host,
		"[SYSTEM NOTIFICATION]\n\nIt is automatic.\n\n" + finished:               conversation.Host,
		"<<autonomous-loop-dynamic>>":                                            none,
		finished + "\nRead the output file.":                                     conversation.Host,
		"<shell-notification>\nended\n</shell-notification>\nRead what it wrote": none,
		`<teammate-message teammate_id="qa">cut sho`:                             conversation.Agent,
		"<SYSTEM_PROMPT>\nbe brief\n</SYSTEM_PROMPT>":                            conversation.Program,
		"Here is what I saw:\n" + teammate:                                       conversation.User,
		summed:                                                                   none,
		"Operation stopped by hook: too late":                                    none,
		"TeammateIdle hook feedback:\ngo on":                                     none,
		"<tick>9:00</tick>":                                                      none,

		"why did I get this?\n" + teammate:           conversation.User,
		"It sends\n```\n" + teammate + "\n```":       conversation.User,
		"parse " + teammate:                          conversation.User,
		"<date-picker>May</date-picker> is too wide": conversation.User,
		"<div>\nhello\n</div>\ncentre it":            conversation.User,
		"fix this\n<error_log>\nboom\n</error_log>":  conversation.User,
		"Bob sent a message:\nit is down":            conversation.User,
	} {
		for _, line := range []string{user(said), queue("enqueue", said), midTurn(said)} {
			var got conversation.Speaker
			for _, e := range understood(read(t, line)).Events {
				got += e.Speaker
			}
			if got != want {
				t.Errorf("%s\nis from %q, want %q", line, got, want)
			}
		}
	}
}

func blocked(prompt string) string {
	notice := "UserPromptSubmit operation blocked by hook:\n[guard]: no\n\nOriginal prompt: " + prompt
	return `{"type":"system","subtype":"informational","preventContinuation":true,"content":` + quote(notice) + `}`
}

func TestSpeakers(t *testing.T) {
	caveat := user("<local-command-caveat>Do not respond.</local-command-caveat>", `"isMeta":true,`)
	checkExamples(t, []example{
		{"a blocked prompt", lines{queue("enqueue", "keep this"), queue("enqueue", "send the list"), blocked("send the list")},
			"L1 mid-turn keep this"},
		{"a blocked prompt that is not quoted", lines{queue("enqueue", "send the list"), blocked("")}, ""},
		{"the reply to a mistyped command", lines{linked("", "a", caveat), child("a", "b", "No command is named so."),
			child("b", "c", "try again")}, "L3 typed try again"},
		{"a command after the caveat", lines{linked("", "a", caveat), child("a", "b", "/review now")}, "L2 typed /review now"},
		{"two teammates", lines{user(teammate + "\n\n" + strings.ReplaceAll(teammate, "qa", "ops"))},
			"L1 agent [qa] ship it; L1 agent [ops] ship it"},
		{"a teammate's notice", lines{user(strings.Replace(teammate, "ship it",
			`{"type":"went_idle","id":"7","why":"all done"}`, 1))},
			"L1 agent [qa] (went idle)\nall done"},
		{"notes without an option", lines{result("1", "",
			`{"answers":{"Q":"(notes only)"},"annotations":{"Q":{"notes":"ask Mia"}}}`)},
			"L1 answer [Q] ask Mia"},
		{"the record's own fields", lines{
			user("a", `"origin":{"kind":"peer"},`, isMeta), user("b", `"scheduledTaskId":"1",`, isMeta),
			user("c", `"origin":{"kind":"new-kind"},`), user("d", `"promptSource":"system",`),
			user("e", `"promptSource":"sdk",`),
		}, "L1 agent a; L2 schedule b; L3 program c; L5 typed e"},
		{"a person can paste anything", lines{
			user("<my_spec>\nx\n</my_spec>", byPerson), user("Unknown skill: why?", byPerson),
			user(planHandOver+"mine", byPerson),
		}, "L1 typed <my_spec>\nx\n</my_spec>; L2 typed Unknown skill: why?; L3 typed " + planHandOver + "mine"},
		{"a front end's words beside the user's",
			lines{user("<system_instruction>\nbe brief\n</system_instruction>\n\nadd a test", byPerson)},
			"L1 program [system_instruction] be brief; L1 typed add a test"},
		{"a plan with feedback", lines{user(planHandOver+"# P\n"+planFeedback+" skip step 2", byPerson,
			`"planContent":"# P",`)},
			"L1 plan # P; L1 typed skip step 2"},
		{"pastes", lines{user("see\n<pasted_content id=\"a1\">\nlog\n</pasted_content " +
			"id=\"a1\">\nand <pasted_content id=\"b\">é</pasted_content>")},
			"L1 typed see\nlog\nand é pasted[{4 7} {12 14}]"},
		{"images", lines{user("[Image #1] too dark[Image #2]"), user("[Image #3]"), user("make [Image #4] blue")},
			"L1 typed too dark; L2 aside sent an image; L3 typed make [Image #4] blue"},
		{"a tool or a hook that quotes a refusal", lines{
			failure("1", "The user doesn't want noise, the user said:\nmute it"),
			failure("2", refused+"use sudo", `"toolDenialKind":"permission-rule",`),
			result("3", refused+"use sudo", "{}"),
		}, ""},
		{"a subagent's refusal", lines{failure("1",
			"Permission for this tool use was denied. The user said:\nnot there")},
			"L1 rejection not there"},
		{"chosen options", lines{result("1", "",
			`{"answers":{"Where?":"Disk, S3"},"questions":[{"question":"Where?","options":[`+
				`{"label":"Disk","description":"fast"},{"label":"S","description":"no"},{"label":"S3",`+
				`"description":"safe"}]}]}`)},
			"L1 answer [Where?] Disk, S3 = Disk: fast; S3: safe"},
	})
}

func TestQueue(t *testing.T) {
	checkExamples(t, []example{
		{"scheduled and never recorded", lines{schedule("poll"), queue("enqueue", "poll"), queue("remove", "")},
			"L1 call; L2 schedule poll"},
		{"scheduled and flagged", lines{schedule("poll"), queue("enqueue", "poll"), user("poll", isMeta)},
			"L1 call; L3 schedule poll queued@2"},
		{"scheduled and not flagged", lines{schedule("/poll ci"), slash("/poll", "ci")},
			"L1 call; L2 schedule /poll ci"},
		{"scheduled in another session", lines{queue("enqueue", "poll"), user("poll", `"scheduledTaskId":"1",`)},
			"L2 schedule poll queued@1"},
		{"the user says the same", lines{schedule("go on"), queue("enqueue", "go on"), user("go on", byPerson)},
			"L1 call; L3 typed go on queued@2"},
		{"Claude Code's own entries", lines{
			queue("enqueue", `{"task_id":"b7","task_type":"local_bash"}`),
			queue("enqueue", "Job 7 ended"), midTurn("Job 7 ended", `"commandMode":"task-notification",`),
		}, ""},
		{"a skill that holds the same line", lines{queue("enqueue", "docs"), user("Write\ndocs", isMeta)},
			"L1 mid-turn docs"},
		{"a shell command", lines{queue("enqueue", "ls"), user("<bash-input>ls</bash-input>")}, "L2 aside ! ls"},
		{"one notice", lines{queue("enqueue", finished), user(finished)}, "L2 end [b1] done queued@1 ok"},
		{"the same words twice", lines{queue("enqueue", "yes"), queue("enqueue", "yes"), midTurn("yes")},
			"L2 mid-turn yes; L3 mid-turn yes queued@1"},
		{"the same words much later", lines{queue("enqueue", "yes"), queue("remove", ""), user("next"), user("yes")},
			"L1 mid-turn yes; L3 typed next; L4 typed yes"},
		{"one taken back", lines{queue("enqueue", "a"), queue("enqueue", "b"), queue("popOne", "a")}, "L2 mid-turn b"},
	})
}

func TestHookOutput(t *testing.T) {
	hook := func(kind, event, content string) string {
		return attachment(fmt.Sprintf(`"type":%q,"hookEvent":%q,"content":%s`, kind, event, content))
	}
	tooLarge := "<persisted-output>\nOutput too large. Saved to: x\n\nPreview (first " +
		"2KB):\n# Start\n...\n</persisted-output>"
	var got []string
	for _, e := range read(t,
		hook("hook_success", "SessionStart", quote(tooLarge)),
		hook("hook_success", "UserPromptSubmit", `"plain"`),
		hook("hook_success", "PostToolUse", `"never sent"`),
		hook("hook_additional_context", "PostToolUse", `["after"]`),
		hook("hook_additional_context", "PostToolUseFailure", `["failed"]`),
	).Events {
		got = append(got, fmt.Sprint(e.Hook, e.Cut, e.Text))
	}
	want := []string{
		fmt.Sprint(transcript.SessionStartHook, true, "# Start"), fmt.Sprint(transcript.PromptHook, false, "plain"),
		fmt.Sprint(transcript.AfterToolHook, false, "after"), fmt.Sprint(transcript.ToolFailureHook, false, "failed"),
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTokensOfAnAdvisorTurn(t *testing.T) {
	got := read(t, `{"type":"assistant","message":{"usage":{"input_tokens":700,"iterations":[`+
		`{"type":"message","input_tokens":300},{"type":"message","input_tokens":10,"cache_read_input_tokens":390},`+
		`{"type":"advisor_message","input_tokens":900}]}}}`)
	if got.Tokens != 400 {
		t.Errorf("%d tokens", got.Tokens)
	}
}
