package claude

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFolderName(t *testing.T) {
	for dir, want := range map[string]string{
		"/srv/my_app.v2": "-srv-my-app-v2", "/a/日本🔴": "-a-----", `C:\work`: "C--work", "/" + strings.Repeat("a", 300): "-" + strings.Repeat("a", 199),
	} {
		if got := FolderName(dir); got != want {
			t.Errorf("%q gives %q", dir, got)
		}
	}
}

func TestReadPayload(t *testing.T) {
	for in, want := range map[string]Payload{
		"\ufeff" + `{"hook_event_name":"PreCompact","custom_instructions":null,"new":{}} and more`: {Event: PreCompact},
		`{"source":7,"hook_event_name":"SessionStart","session_id":"s"}`:                           {Event: SessionStart, SessionID: "s"},
		"": {}, "[]": {}, "{}": {}, `{"hook_event_name":`: {},
	} {
		if got, err := ReadPayload(strings.NewReader(in)); got != want || (err != nil) != (want.Event == "") {
			t.Errorf("%q: %+v, %v", in, got, err)
		}
	}
}

func TestExportAppendsAQuotedID(t *testing.T) {
	env := Env{EnvFile: filepath.Join(t.TempDir(), "env"), SessionID: "known"}
	for _, id := range []string{"a b;c", "known", ""} {
		if err := env.Export(id); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(env.EnvFile); !strings.HasPrefix(string(got), "export CLAUDE_CODE_SESSION_ID='a b;c'\n") || strings.Count(string(got), "export") != 1 {
		t.Errorf("%s", got)
	}
}
