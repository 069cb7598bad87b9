package decode

import (
	"reflect"
	"strings"
	"testing"
)

func TestSkippingBulkChangesNothing(t *testing.T) {
	file := quote(strings.Repeat("func f() { return {\"a\": 1} }\n", 300))
	edited := `{"parentUuid":"call","type":"user","uuid":"result","message":{"content":[{"type":"tool_result",` +
		`"tool_use_id":"t","content":"ok"}]},"toolUseResult":{"filePath":"a.go","oldString":"x","originalFile":` + file +
		`,"structuredPatch":[{"lines":["-x"]}]},"cwd":"/moved"}`
	call := linked("a", "call", assistant(`[{"type":"tool_use","id":"t","name":"Edit","input":{"file_path":"a.go"}}]`))
	next := linked("result", "b", user("b"))
	for name, line := range map[string]string{"edit": edited, "progress": progress("call", "result")} {
		if bulkStart([]byte(line)) < 0 {
			t.Fatalf("%s: no bulk was found", name)
		}
		forms := []string{line, line + "\r", line + next, line[:len(line)-1], line[:len(line)-30] + next}
		for i, form := range forms {
			// A space makes the same record one that is parsed whole.
			spaced := strings.NewReplacer(`"data":{`, `"data": {`, `"toolUseResult":{`, `"toolUseResult": {`).Replace(form)
			got := read(t, linked("", "a", user("a")), call, form+" ", "")
			want := read(t, linked("", "a", user("a")), call, spaced, "")
			got.Bookmark = want.Bookmark
			if outline(got.Events) != outline(want.Events) || got.Damaged != want.Damaged ||
				got.Meta != want.Meta || !reflect.DeepEqual(got.Tree, want.Tree) {
				t.Errorf("%s, form %d:\n got %+v\nwant %+v", name, i, got, want)
			}
		}
	}
}
