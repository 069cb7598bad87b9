package decode_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"holdfast/core/claude/decode"
	"holdfast/core/claude/fake"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/load"
)

func writeTranscript(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTitles(t *testing.T) {
	const review = "<command-name>/review</command-name>"
	// A step that starts with { is a record, in which LEAF is the latest message's id. Any other is a prompt.
	for want, steps := range map[string][]string{
		"fix CI":             {"fix CI", "and then bump the version"},
		"port the importer":  {"hi", "Hello there, Claude!", "continue", "hola", review, "port the importer"},
		"請求書を直して":            {"こんにちは", "よろしくお願いします。", "続けてください", "請求書を直して"},
		"修复登录":               {"你好", "继续", "修复登录"},
		"/review":            {"hey", "<command-name>/model</command-name>", review, "yes"},
		"hello":              {"hello", "ok"},
		"/review the parser": {review + "<command-args>the parser</command-args>"},
		"add dark mode":      {"hi", `{"type":"ai-title","aiTitle":"Greeting"}`, "add dark mode"},
		"Theme work":         {"add dark mode", `{"type":"ai-title","aiTitle":"Theme work"}`, "and tests"},
		"Compare the stock":  {`<scheduled-task name="stock">Compare the stock</scheduled-task>`},
		"Fix the importer":   {`<scheduled-task name="stock">Compare the stock</scheduled-task>`, "Fix the importer"},
		"mine": {
			"add dark mode", `{"type":"custom-title","customTitle":"first"}`, `{"type":"custom-title","customTitle":"mine"}`,
			"and tests", `{"type":"ai-title","aiTitle":"Theme work"}`,
		},
		"tune the cache": {`{"type":"summary","summary":"Another session","leafUuid":"elsewhere"}`, "tune the cache"},
		"Its own": {
			"tune the cache", `{"type":"summary","summary":"Its own","leafUuid":"LEAF"}`,
			`{"type":"summary","summary":"Another session","leafUuid":"elsewhere"}`,
		},
	} {
		s := fake.New("s", "/app")
		var content strings.Builder
		for _, step := range steps {
			written := len(s.Bytes())
			if strings.HasPrefix(step, "{") {
				content.WriteString(strings.ReplaceAll(step, "LEAF", s.Leaf) + "\n")
			} else {
				s.User(step)
			}
			s.Say("Done.")
			content.Write(s.Bytes()[written:])
		}
		if got, err := load.Read(writeTranscript(t, content.String())); err != nil || got.Title.String() != want {
			t.Errorf("got %v, %v; want %q", got, err, want)
		}
	}
}

func TestPeekFindsTheLastMessageBehindLongRecords(t *testing.T) {
	s := fake.New("s", "/launch")
	s.User(strings.Repeat("a long request ", 9000))
	s.Dir, s.Branch = "/elsewhere", "topic"
	s.User("second request")
	s.Say(strings.Repeat("a long reply ", 9000))
	said := s.Clock
	s.Clock = said.Add(time.Hour)
	s.Inject(strings.Repeat("context ", 9000))
	got, err := decode.Peek(writeTranscript(t, string(s.Bytes())+`{"type":"assistant","mess`))
	if err != nil || got.LaunchDir != "/launch" || got.LastDir != "/elsewhere" || got.Branch != "topic" || !got.LastMessage.Equal(said) {
		t.Errorf("%v: %s, %s, %s, %v", err, got.LaunchDir, got.LastDir, got.Branch, got.LastMessage)
	}
}

func TestWhoDrivesASession(t *testing.T) {
	const script, person = `"entrypoint":"sdk-cli"`, `"entrypoint":"cli"`
	for members, want := range map[string]transcript.Driver{
		script: transcript.Script, `"entrypoint":"sdk-py"`: transcript.Script, `"promptSource":"sdk"`: transcript.Script,
		`"entrypoint":"claude-vscode","promptSource":"sdk"`: transcript.Person,
		person + " " + script:                               transcript.Person, script + " " + person: transcript.Person, `"old":1`: transcript.UnknownDriver,
	} {
		var content string
		for member := range strings.FieldsSeq(members) {
			content += `{"type":"user","cwd":"/app","message":{"content":"do some work"},` + member + "}\n"
		}
		if got, err := decode.Peek(writeTranscript(t, content)); got.Driver != want || err != nil {
			t.Errorf("%s: got %v, %v", members, got.Driver, err)
		}
	}
}
