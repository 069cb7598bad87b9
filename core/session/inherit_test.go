package session_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/internal/testhome"
)

// branch copies a session as /branch does. It adds a line at the top, so that all line numbers differ.
func branch(w *testhome.Home, parent *fake.Session, id string) {
	copied := strings.ReplaceAll(string(parent.Bytes()), `"uuid"`, fmt.Sprintf(`"forkedFrom":{"sessionId":%q},"uuid"`, parent.ID))
	w.Must(os.WriteFile(w.Env.TranscriptPath(w.Dir, id), []byte("{}\n"+copied), 0o600))
}

func TestABranchInheritsOnlyWhatWasMarkedBeforeItSplit(t *testing.T) {
	w := testhome.New(t)
	parent := w.Session("parent", w.Dir, "one", "two", "three")
	branch(w, parent, "early")
	marked(w)(w.Load("parent").PinRange(1, 1))
	marked(w)(w.Load("parent").DropRange(3, 5))
	w.Changed(w.Load("parent").Note("before"))
	branch(w, parent, "late")
	marked(w)(w.Load("parent").ResetRange(1, 6))
	marked(w)(w.Load("parent").PinRange(6, 6))
	w.Changed(w.Load("parent").Note("after"))
	w.Changed(w.Load("late").Note("its own"))

	equal(t, picture(w.Load("early"))+fmt.Sprint(w.Load("early").Marks.Notes), ".......[]")
	equal(t, picture(w.Load("late")), ".P.DDD.")
	w.Expect(fmt.Sprint(w.Load("late").Marks.Notes), "before", "its own", "!after")
	w.Expect(fmt.Sprint(w.Load("parent").Marks.Notes), "!its own")
}

func TestABranchOfAnEarlierPointLeavesLaterMarks(t *testing.T) {
	w := testhome.New(t)
	parent := w.Session("parent", w.Dir, "one", "two")
	w.Changed(w.Load("parent").Note("before"))
	shared := w.Session("parent", w.Dir, "one", "two")
	parent.User("three")
	parent.User("four")
	w.Save(parent)
	marked(w)(w.Load("parent").DropRange(3, 5))
	marked(w)(w.Load("parent").PinRange(6, 6))
	w.Changed(w.Load("parent").Note("after"))
	branch(w, shared, "child")
	equal(t, picture(w.Load("child")), "...DD")
	w.Expect(fmt.Sprint(w.Load("child").Marks.Notes), "before", "!after")
}

func TestAMarkFollowsAQueuedMessage(t *testing.T) {
	const (
		first     = `{"type":"user","uuid":"u1","message":{"content":"build the importer"}}` + "\n"
		queued    = `{"type":"queue-operation","operation":"enqueue","content":"use the staging bucket"}` + "\n"
		delivered = `{"type":"queue-operation","operation":"dequeue"}` + "\n" +
			`{"type":"user","uuid":"u2","parentUuid":"u1","message":{"content":"use the staging bucket"}}` + "\n"
	)
	for want, mark := range map[string]func(*testhome.Home){
		"...P": func(w *testhome.Home) { marked(w)(w.Load("s").PinRange(2, 2)) },
		"...D": func(w *testhome.Home) { marked(w)(w.Load("s").DropRange(2, 2)) },
		"D..D": func(w *testhome.Home) { marked(w)(w.Load("s").DropRange(1, 2)) },
	} {
		w := testhome.New(t)
		w.Write(".claude/projects/p/s.jsonl", first+queued)
		mark(w)
		w.Write(".claude/projects/p/s.jsonl", first+queued+delivered)
		equal(t, picture(w.Load("s")), want)
		marked(w)(w.Load("s").ResetRange(4, 4))
		marked(w)(w.Load("s").DropRange(1, 3)) // The message is no longer shown in this range.
		equal(t, picture(w.Load("s")), "D.D.")
		marked(w)(w.Load("s").PinRange(2, 2)) // An earlier snapshot showed the message at this line.
		equal(t, picture(w.Load("s")), "D.DP")
	}
}
