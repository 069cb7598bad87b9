package claude_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"holdfast/core/claude"
)

func toolPayload(tool, fields string) string {
	return fmt.Sprintf(`{"hook_event_name":"PostToolUse","tool_name":%q,%s}`, tool, fields)
}

func TestWhatAToolCallActedOn(t *testing.T) {
	for _, c := range []struct{ tool, fields, file, command, failure string }{
		{tool: "Read", fields: `"tool_input":{"file_path":"/app/設計.md","limit":5}`, file: "/app/設計.md"},
		{tool: "NotebookEdit", fields: `"tool_input":{"notebook_path":"/a.ipynb"}`, file: "/a.ipynb"},
		{tool: "Bash", fields: `"tool_input":{"command":"make"},"error":"Exit code 2\nno rule"`,
			command: "make", failure: "no rule"},
		{tool: "Bash", fields: `"error":"Exit code 137"`},
		{tool: "Read", fields: `"error":"Exit code files are unreadable"`, failure: "Exit code files are unreadable"},
		{tool: "mcp__db__query", fields: `"tool_input":{"command":"drop","file_path":"x"}`},
		{tool: "Bash", fields: `"error":{},"tool_input":{"file_path":[1],"command":"ls"}`, command: "ls"},
		{tool: "Bash", fields: `"tool_input":"ls"`},
		{tool: "Bash", fields: "\"tool_response\":\"\xff \\ud83d\",\"tool_input\":{\"command\":\"ls\"}", command: "ls"},
		{tool: "Edit",
			fields: `"tool_response":"` + strings.Repeat("x", 17<<20) + `","tool_input":{"file_path":"/big"}`,
			file:   "/big"},
	} {
		got, err := claude.ReadPayload(strings.NewReader(toolPayload(c.tool, c.fields)))
		if err != nil || got.File() != c.file || got.Command() != c.command || got.ErrorText() != c.failure {
			t.Errorf("%s %.80s: got %+v, %v", c.tool, c.fields, got, err)
		}
	}
}

func TestAPayloadIsReadWhileItsPipeStaysOpen(t *testing.T) {
	reader, writer := io.Pipe()
	defer writer.Close()
	go func() {
		_, _ = io.WriteString(writer, `{"hook_event_name":"UserPromptSubmit","prompt":"hi","agent_id":"a1"}`)
	}()
	got, err := claude.ReadPayload(reader)
	want := claude.Payload{Event: claude.UserPromptSubmit, Prompt: "hi", AgentID: "a1"}
	if err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestHookOutput(t *testing.T) {
	for _, c := range []struct{ context, message, want string }{
		{"", "", ""},
		{"", "seen", `{"systemMessage":"seen"}`},
		{"a\nb", "", `{"hookSpecificOutput":{"hookEventName":"PostToolUse","additionalContext":"a\nb"}}`},
	} {
		if got := claude.HookOutput(claude.PostToolUse, c.context, c.message); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func BenchmarkReadPayload(b *testing.B) {
	for _, lines := range []int{0, 2_000, 200_000} {
		file := strings.Repeat(`\tif err := step(\"name\"); err != nil { return err }\n`, lines)
		payload := toolPayload("Read", `"tool_input":{"file_path":"/a.go"},"tool_response":{"content":"`+file+`"}`)
		b.Run(fmt.Sprint(lines, " lines"), func(b *testing.B) {
			b.SetBytes(int64(len(payload)))
			for b.Loop() {
				if _, err := claude.ReadPayload(strings.NewReader(payload)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
