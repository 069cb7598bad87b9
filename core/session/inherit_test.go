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
	marked(w)(w.Load("parent").Marker().Pin(1, 1))
	marked(w)(w.Load("parent").Marker().Drop(3, 5))
	w.Changed(w.Load("parent").Marker().Note("before"))
	branch(w, parent, "late")
	marked(w)(w.Load("parent").Marker().Reset(1, 6))
	marked(w)(w.Load("parent").Marker().Pin(6, 6))
	w.Changed(w.Load("parent").Marker().Note("after"))
	w.Changed(w.Load("late").Marker().Note("its own"))

	equal(t, picture(w.Load("early"))+fmt.Sprint(w.Load("early").Marks.Notes), ".......[]")
	equal(t, picture(w.Load("late")), ".P.DDD.")
	w.Expect(fmt.Sprint(w.Load("late").Marks.Notes), "before", "its own", "!after")
	w.Expect(fmt.Sprint(w.Load("parent").Marks.Notes), "!its own")
}

func TestABranchOfAnEarlierPointLeavesLaterMarks(t *testing.T) {
	w := testhome.New(t)
	parent := w.Session("parent", w.Dir, "one", "two")
	w.Changed(w.Load("parent").Marker().Note("before"))
	shared := w.Session("parent", w.Dir, "one", "two")
	parent.User("three")
	parent.User("four")
	w.Save(parent)
	marked(w)(w.Load("parent").Marker().Drop(3, 5))
	marked(w)(w.Load("parent").Marker().Pin(6, 6))
	w.Changed(w.Load("parent").Marker().Note("after"))
	branch(w, shared, "child")
	equal(t, picture(w.Load("child")), "...DD")
	w.Expect(fmt.Sprint(w.Load("child").Marks.Notes), "before", "!after")
}

// Neither --fork-session nor a session sent to the background names its original.
func TestMarksFollowACopyThatNamesNoOriginal(t *testing.T) {
	for _, fromCompaction := range []bool{false, true} {
		w := testhome.New(t)
		original := w.Session("original", w.Dir, "Keep the old routes.")
		marked(w)(w.Load("original").Marker().Pin(1, 1))
		start := 0
		if fromCompaction {
			start = len(original.Bytes())
		}
		original.Compact("auto", "summary")
		dropped := original.User("Use the pelican mirror.")
		original.User("Never touch billing.")
		w.Save(original)
		marked(w)(w.Load("original").Marker().Drop(dropped, dropped))
		w.Changed(w.Load("original").Marker().Note("ship on Monday"))
		w.Must(os.WriteFile(w.Env.TranscriptPath(w.Dir, "copy"), original.Bytes()[start:], 0o600))
		original.User("Only the original has this.")
		w.Save(original)
		w.Changed(w.Load("original").Marker().Note("too late"))
		w.Expect(w.Load("copy").Snapshot().Text, "Pinned", "old routes", "ship on Monday", "billing", "!pelican", "!too late")
	}
}

func TestTheMarksOfACopyDoNotReachItsOriginal(t *testing.T) {
	w := testhome.New(t)
	s := w.Session("original", w.Dir, "one", "two")
	s.User("three")
	w.Must(os.WriteFile(w.Env.TranscriptPath(w.Dir, "copy"), s.Bytes(), 0o600))
	marked(w)(w.Load("copy").Marker().Drop(1, 1))
	marked(w)(w.Load("copy").Marker().Pin(3, 3))
	w.Changed(w.Load("copy").Marker().Note("only here"))
	if marks := w.Load("original").Marks; !marks.IsEmpty() {
		t.Errorf("got %+v", marks)
	}
}

func TestAStoredPinLosesASecretThatIsLearnedLater(t *testing.T) {
	const secret = "maple" + "442"
	w := testhome.New(t)
	s := w.Session("s", w.Dir, "Check the branch called "+secret+" first, and then all of the other ones.")
	marked(w)(w.Load("s").Marker().Pin(1, 1))
	s.User("the password is " + secret)
	w.Save(s)
	loaded := w.Load("s")
	stored, err := os.ReadFile(loaded.MarksPath())
	w.Must(err)
	w.Expect(loaded.Snapshot().Text+string(stored), "Check the branch", "!"+secret)
}

func TestAMarkFollowsAQueuedMessage(t *testing.T) {
	const (
		first     = `{"type":"user","uuid":"u1","message":{"content":"build the importer"}}` + "\n"
		queued    = `{"type":"queue-operation","operation":"enqueue","content":"use the staging bucket"}` + "\n"
		delivered = `{"type":"queue-operation","operation":"dequeue"}` + "\n" +
			`{"type":"user","uuid":"u2","parentUuid":"u1","message":{"content":"use the staging bucket"}}` + "\n"
	)
	for want, mark := range map[string]func(*testhome.Home){
		"...P": func(w *testhome.Home) { marked(w)(w.Load("s").Marker().Pin(2, 2)) },
		"...D": func(w *testhome.Home) { marked(w)(w.Load("s").Marker().Drop(2, 2)) },
		"D..D": func(w *testhome.Home) { marked(w)(w.Load("s").Marker().Drop(1, 2)) },
	} {
		w := testhome.New(t)
		w.Write(".claude/projects/p/s.jsonl", first+queued)
		mark(w)
		w.Write(".claude/projects/p/s.jsonl", first+queued+delivered)
		equal(t, picture(w.Load("s")), want)
		marked(w)(w.Load("s").Marker().Reset(4, 4))
		marked(w)(w.Load("s").Marker().Drop(1, 3)) // The message is no longer shown in this range.
		equal(t, picture(w.Load("s")), "D...")
		marked(w)(w.Load("s").Marker().Pin(2, 2)) // An earlier snapshot showed the message at this line.
		equal(t, picture(w.Load("s")), "D..P")
	}
}
