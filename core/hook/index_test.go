package hook_test

import (
	"strings"
	"testing"

	"holdfast/core/hook"
	"holdfast/core/internal/testhome"
	"holdfast/core/sys/safefile"
)

func TestIndexCachesTheOtherSessionsOfAProjectThatIsOn(t *testing.T) {
	for config, want := range map[string]bool{`{}`: true, `{"enabled": false}`: false} {
		w := testhome.New(t)
		w.Write("app/.claude/holdfast.json", config)
		earlier := w.Save(w.Session("earlier", w.Dir, "pelican"))
		running := w.Save(w.Session("running", w.Dir, "walrus"))
		payload := `{"hook_event_name": "SessionStart", "source": "resume", "session_id": "running"}`
		w.Must(hook.Hook{Env: w.Env}.Index(t.Context(), strings.NewReader(payload)))
		isCached := func(path string) bool { return safefile.Exists(w.Project(w.Dir).Store().IndexPath(path, "said")) }
		if isCached(earlier) != want || isCached(running) {
			t.Errorf("%s: cached the earlier session: %v, the running one: %v", config, isCached(earlier), isCached(running))
		}
	}
}
