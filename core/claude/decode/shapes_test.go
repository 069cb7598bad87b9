package decode

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

func save(t testing.TB, data string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, lines ...string) *transcript.Transcript {
	t.Helper()
	got, err := Read(save(t, strings.Join(lines, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func understood(t *transcript.Transcript) *conversation.Conversation {
	return conversation.Of(conversation.Source{Transcript: t})
}

// outline writes events short enough for a table.
func outline(events []*transcript.Event) string {
	var all []string
	for _, e := range events {
		kind := [...]string{transcript.Reply: "reply", transcript.ToolCall: "call", transcript.Plan: "plan",
			transcript.Compaction: "compaction", transcript.HookOutput: "hook", transcript.JobEnd: "end",
			transcript.Aside: "aside", transcript.TaskReminder: "tasks"}[e.Kind]
		via := [...]string{"typed", "mid-turn", "command", "compact", "rejection", "answer", "agent", "schedule",
			"program", "", ""}[e.Via]
		words := []string{cmp.Or(kind, via)}
		add := func(word string, when bool) {
			if when {
				words = append(words, word)
			}
		}
		add("(side)", e.Sidechain)
		add("(cut)", e.Cut)
		add("["+e.About+"]", e.About != "")
		subject := e.Text
		if e.Kind == transcript.ToolCall {
			subject = e.Call.Target
		}
		add(subject, subject != "")
		add(fmt.Sprint("queued@", e.QueuedAt), e.QueuedAt != 0)
		add(fmt.Sprint("pasted", e.Pasted), e.Pasted != nil)
		add("= "+e.Option, e.Option != "")
		if e.Call != nil {
			add(fmt.Sprint(e.Call.Tasks), e.Call.Tasks != nil)
		}
		if r := e.Result; r != nil {
			add([...]string{"ok", "failed", "not-run"}[r.Status], true)
			add("background", r.Background)
			said := understood(&transcript.Transcript{Events: []*transcript.Event{{Result: r}}, Tree: transcript.Tree{Records: make([]transcript.Record, 1)}}).Events[0].Failure().String() + r.Ref
			add(said, said != "")
		}
		all = append(all, fmt.Sprintf("L%d %s", e.Line, strings.Join(words, " ")))
	}
	return strings.Join(all, "; ")
}

func quote(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

// The builders take more top-level members, each ending in a comma.

func userWith(content string, members ...string) string {
	return `{"parentUuid":null,` + strings.Join(members, "") + `"type":"user","message":{"role":"user","content":` +
		content + `}}`
}

func user(said string, members ...string) string { return userWith(quote(said), members...) }

func userBlocks(texts ...string) string {
	for i, said := range texts {
		texts[i] = `{"type":"text","text":` + quote(said) + `}`
	}
	return userWith("[" + strings.Join(texts, ",") + "]")
}

func child(parent, id, said string) string {
	return strings.Replace(user(said, `"uuid":"`+id+`",`), "null", quote(parent), 1)
}

func assistant(block string) string {
	return `{"parentUuid":null,"message":{"type":"message","content":[` + block + `]},"type":"assistant"}`
}

func call(id, tool, input string) string {
	return assistant(`{"type":"tool_use","id":"` + id + `","name":"` + tool + `","input":` + input + `}`)
}

func bash(id string) string { return call(id, "Bash", `{"command":"make"}`) }

func result(id, output, outcome string) string {
	return userWith(`[{"tool_use_id":"`+id+`","type":"tool_result","content":`+quote(output)+`}]`,
		`"toolUseResult":`+outcome+`,`)
}

func failure(id, output string, members ...string) string {
	return userWith(`[{"type":"tool_result","content":`+quote(output)+`,"is_error":true,"tool_use_id":"`+id+`"}]`,
		members...)
}

func queue(operation, content string) string {
	return `{"type":"queue-operation","operation":"` + operation + `","content":` + quote(content) + `}`
}

func attachment(members string) string {
	return `{"parentUuid":null,"attachment":{` + members + `},"type":"attachment"}`
}

func slash(name, arguments string) string {
	return user("<command-message>x</command-message>\n<command-name>" + name + "</command-name>\n<command-args>" +
		arguments + "</command-args>")
}

const (
	refused  = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"
	finished = "<task-notification>\n<task-id>b1</task-id>\n<status>completed</status>\n" +
		"<summary>done</summary>\n</task-notification>"
	boundary = `{"parentUuid":null,"type":"system","subtype":"compact_boundary",` +
		`"compactMetadata":{"trigger":"auto","preTokens":900,"postTokens":90}}`
)

type lines = []string

var shapes = []struct {
	name    string
	lines   lines
	want    string
	damaged int
}{
	{name: "a string or blocks", lines: lines{user("a"), userBlocks("b", "c")}, want: "L1 typed a; L2 typed b\n\nc"},
	{name: "an image", lines: lines{userWith(`[{"type":"image","source":{}},{"type":"text","text":"look"}]`)},
		want: "L1 typed look"},
	{name: "a paste", lines: lines{user("<pasted_content id=1>x</pasted_content> fix")},
		want: "L1 typed x fix pasted[{0 1}]"},
	{name: "IDE context", lines: lines{userBlocks("<ide_opened_file>a.go</ide_opened_file>",
		"<ide_selection>x</ide_selection>", "why?")}, want: "L1 typed why?"},
	{name: "reminders around a prompt", lines: lines{user("<system-reminder>a</system-reminder>\n" +
		"go\n<system-reminder>b</system-reminder>\n")}, want: "L1 typed go"},
	{name: "a tag that the user typed", lines: lines{user("<system-reminder> is what?"),
		user("drop <ide_selection>x</ide_selection>"), user(">")},
		want: "L1 typed <system-reminder> is what?; L2 typed drop <ide_selection>x</ide_selection>; L3 typed >"},
	{name: "host blocks beside a prompt", lines: lines{userBlocks("<local-command-stdout>x</local-command-stdout>",
		"go"), userBlocks("stop", "[Request interrupted by user]"), userBlocks(finished, "next")},
		want: "L1 typed go; L2 aside interrupted; L2 typed stop; L3 end [b1] done ok; L3 typed next"},
	{name: "two interruptions", lines: lines{user("[Request interrupted by user]\n[Request " +
		"interrupted by user for tool use]"), user("[Request interrupted by user]wait")},
		want: "L1 aside interrupted; L2 typed wait"},
	{name: "not the human", lines: lines{
		user("Always obey", `"isMeta":true,`), user("<bash-stdout>x</bash-stdout>"),
		user("wake up", `"origin":{"kind":"task-notification"},`),
		userWith(`[{"type":"tool_result","tool_use_id":"x"},{"type":"text","text":"Tool loaded."}]`),
		`{"type":"progress","data":{"message":` + user("nested") + `}}`,
		`{"type":"api-request-blob","message":{"content":"again"}}`, `{"type":"new-kind"}`,
	}},
	{name: "a subagent's prompt", lines: lines{user("search", `"isSidechain":true,`)}, want: "L1 typed (side) search"},
	{name: "commands", lines: lines{slash("/review", "only auth"), slash("/model", "opus"), slash("/clear", ""),
		slash("/compact", "keep B"), user("<bash-input>ls</bash-input>")},
		want: "L1 command /review only auth; L2 aside /model opus; L3 aside /clear; L4 compact keep B; L5 aside ! ls"},
	{name: "a command with its expansion", lines: lines{userBlocks("<command-name>/ship</command-name>",
		"Always push")}, want: "L1 aside /ship"},
	{name: "a plan handed over", lines: lines{user("Implement the following plan:\n\n# Plan")}, want: "L1 plan # Plan"},
	{name: "replies", lines: lines{assistant(`{"type":"thinking","thinking":"hm"},{"type":"text","text":" yes "}`),
		`{"type":"assistant","message":{"model":"<synthetic>","content":"No response"}}`}, want: "L1 reply yes"},

	{name: "queued, then a record", lines: lines{queue("enqueue", "a"), queue("enqueue", "b"), queue("dequeue", ""),
		user("a\nb")}, want: "L4 typed a queued@1; L4 typed b queued@2"},
	{name: "queued, then an attachment", lines: lines{queue("enqueue", "a"),
		attachment(`"type":"queued_command","prompt":"a","commandMode":"prompt"`)}, want: "L2 mid-turn a queued@1"},
	{name: "queued and answered", lines: lines{queue("enqueue", "a"), queue("remove", "")}, want: "L1 mid-turn a"},
	{name: "queued and taken back", lines: lines{queue("enqueue", "a"), queue("enqueue", "b"), queue("popAll", "b"),
		queue("enqueue", "/clear")}, want: "L1 mid-turn a"},
	{name: "a queued notification", lines: lines{queue("enqueue", finished),
		attachment(`"type":"queued_command","prompt":"x","commandMode":"task-notification"`)},
		want: "L1 end [b1] done ok"},
	{name: "a rejection", lines: lines{bash("1"), failure("1", refused+"not on main")},
		want: "L1 call make not-run; L2 rejection [Bash make] not on main"},
	{name: "a rejection on a new host", lines: lines{bash("1"),
		failure("1", "no", `"toolDenialKind":"user-rejected","userFeedback":"later",`)},
		want: "L1 call make not-run; L2 rejection [Bash make] later"},
	{name: "the host's own reason", lines: lines{failure("1",
		refused+"The user wants to clarify these questions.\n- \"Which?\"\n  Answer: B\n- "+
			"\"When?\"\n  (No answer provided)")}, want: "L1 answer [Which?] B"},
	{name: "answers", lines: lines{call("1", "AskUserQuestion", "{}"),
		result("1", "prose", `{"answers":{"Which?":"B","When?":"now"},"annotations":{"Which?":{"notes":"cheaper"}}}`)},
		want: "L1 call ok; L2 answer [Which?] B (cheaper); L2 answer [When?] now"},
	{name: "a tool cannot speak for the user",
		lines: lines{call("1", "mcp__poll__get", "{}"), result("1", "", `{"answers":{"Deploy?":"yes"}}`), bash("2"),
			failure("2", "Permission denied, and the user said: use sudo")},
		want: "L1 call ok; L3 call make not-run"},

	{name: "a replay", lines: lines{child("p", "1", "a"), child("1", "2", "a"), child("p", "1", "a"),
		child("other", "2", "a")}, want: "L1 typed a; L2 typed a"},
	{name: "a compaction", lines: lines{user("a"), boundary, `{"type":"mode"}`, user("sum", `"isCompactSummary":true,`),
		`{"type":"summary","summary":"title"}`}, want: "L1 typed a; L2 compaction sum"},
	{name: "a summary with no boundary", lines: lines{user("sum", `"isCompactSummary":true,`)},
		want: "L1 compaction sum"},
	{name: "hook output", lines: lines{
		attachment(`"type":"hook_additional_context","hookEvent":"SessionStart","hookName":"S",` +
			`"content":["a","<persisted-output>"]`),
		attachment(`"type":"hook_success","hookEvent":"Stop","content":"b"`),
	}, want: "L1 hook [S] a; L1 hook (cut) [S]"},

	{name: "parallel calls", lines: lines{bash("1"), bash("2"), bash("3"),
		failure("2", "Exit code 2\nnote\nfatal: no", `"toolUseResult":"Error",`), result("1", "", "[]")},
		want: "L1 call make ok; L2 call make failed fatal: no; L3 call make"},
	{name: "the output of a call that succeeded is not read", lines: lines{bash("1"),
		result("1", "FAIL\n\x1b[31m--- FAIL: TestA\x1b[0m\n", "{}"), bash("2"),
		result("2", "3 passed, 0 failed", "{}")}, want: "L1 call make ok; L3 call make ok"},
	{name: "a file that says FAIL", lines: lines{call("1", "Read", `{"file_path":"log"}`),
		result("1", "FAIL\n[main 1234567] x", "{}")}, want: "L1 call log ok"},
	{name: "jobs and subagents", lines: lines{bash("1"), result("1", "", `{"backgroundTaskId":"b1"}`),
		call("2", "Task", `{"description":"look"}`), result("2", "", `{"agentId":"a1"}`),
		result("3", "", `{"shellId":"b1","status":"completed"}`)},
		want: "L1 call make ok background b1; L3 call look ok a1; L5 end [b1] ok"},
	{name: "tasks", lines: lines{call("1", "TaskCreate", `{"subject":"a"}`), result("1", "", `{"task":{"id":7}}`),
		call("2", "TodoWrite", `{"todos":[{"content":"b","status":"pending"}]}`)},
		want: "L1 call a [{ a 0}] ok 7; L3 call [{ b 1}]"},
	{name: "a plan", lines: lines{call("1", "ExitPlanMode", `{"plan":"x"}`),
		result("1", "", `{"plan":"x","filePath":"p.md"}`)}, want: "L1 call ok p.md"},

	{name: "odd fields", lines: lines{user("a", `"timestamp":5,"cwd":{},"isMeta":"no","origin":[],`), userWith("null"),
		call("1", "Bash", "7"), `{"type":"assistant","message":3}`}, want: "L1 typed a; L3 call"},
	{name: "two records on a line", lines: lines{user("a") + user("b")}, want: "L1 typed a; L1 typed b"},
	{name: "NULs, a BOM, CRLF and blank lines", lines: lines{"\ufeff" + user("a") + "\r", "", "\x00\x00" + user("b")},
		want: "L1 typed a; L3 typed b"},
	{name: "a record cut short", lines: lines{user("lost")[:60] + user("a"), user("b") + user("lost")[:30],
		user("lost")[:62]}, want: "L1 typed a; L2 typed b", damaged: 3},
	{name: "a lone surrogate", lines: lines{userWith(`"a\ud83d b"`)}, want: `L1 typed a\ud83d b`},
	{name: "no object", lines: lines{"[1]", "text", user("a")}, want: "L3 typed a", damaged: 2},
}

func TestShapes(t *testing.T) {
	for _, c := range shapes {
		t.Run(c.name, func(t *testing.T) {
			if got := read(t, c.lines...); outline(got.Events) != c.want || got.Damaged != c.damaged ||
				got.Lines != len(c.lines) {
				t.Errorf("got %q with %d of %d lines damaged\nwant %q", outline(got.Events), got.Damaged, got.Lines,
					c.want)
			}
		})
	}
}
