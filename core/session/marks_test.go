package session_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"holdfast/core/claude/fake"
	"holdfast/core/claude/transcript"
	"holdfast/core/internal/testhome"
	"holdfast/core/session"
	"holdfast/core/sys/safefile"
)

// marked lets a test write marked(w)(s.PinRange(1, 2)).
func marked(w *testhome.Home) func(session.Receipt, error) session.Receipt {
	return func(receipt session.Receipt, err error) session.Receipt {
		w.Helper()
		w.Must(err)
		return receipt
	}
}

// picture has a letter for each line: p for a pin and d for a drop, in capitals if it is the user's.
func picture(s *session.Session) string {
	letters := []byte(strings.Repeat(".", s.Transcript.Lines))
	draw := func(marks []transcript.Mark, letter byte) {
		for _, mark := range marks {
			for line := mark.Line; line <= mark.LastLine(); line++ {
				switch {
				case letters[line-1] != '.':
					letters[line-1] = '!' // No line may have two marks.
				case mark.ByModel:
					letters[line-1] = letter
				default:
					letters[line-1] = letter - 'a' + 'A'
				}
			}
		}
	}
	draw(s.Marks.Pins, 'p')
	draw(s.Marks.Drops, 'd')
	return string(letters)
}

// The latest mark on a line stands, except that the model never undoes the user's.
func TestAnySequenceOfMarks(t *testing.T) {
	w := testhome.New(t)
	w.Session("s", w.Dir, "one", "two", "three", "four")
	rapid.Check(t, func(t *rapid.T) {
		w.Must(os.RemoveAll(w.Env.StateDir))
		want := []byte("........")
		for range 4 {
			first := rapid.IntRange(1, 8).Draw(t, "first")
			last := rapid.IntRange(first, 10).Draw(t, "last")
			letter := rapid.SampledFrom([]byte("pd.")).Draw(t, "mark")
			w.Env.InsideHost = rapid.Bool().Draw(t, "by the model")
			s := w.Load("s")
			actions := map[byte]func(int, int) (session.Receipt, error){'p': s.PinRange, 'd': s.DropRange, '.': s.ResetRange}
			_, err := actions[letter](first, last)

			lines, users := want[first-1:min(last, 8)], strings.ToUpper(string(letter))
			refused := w.Env.InsideHost && strings.ContainsAny(string(lines), strings.ReplaceAll("PD", users, ""))
			for i := range lines {
				if !w.Env.InsideHost {
					lines[i] = users[0]
				} else if !refused && lines[i] != users[0] {
					lines[i] = letter
				}
			}
			if got := picture(w.Load("s")); got != string(want) || refused != (err != nil) {
				t.Fatalf("got %s, %v; want %s", got, err, want)
			}
		}
	})
}

func TestTheModelKeepsTheUsersSentenceAndNote(t *testing.T) {
	w := testhome.New(t)
	w.Session("s", w.Dir, "Keep the index. Drop the view.")
	s := w.Load("s")
	marked(w)(s.PinSentence(&s.Transcript.Events[0], "Keep the index."))
	w.Changed(s.Note("ship on Monday"))
	w.Env.InsideHost = true
	marked(w)(w.Load("s").PinRange(1, 1))
	s = w.Load("s")
	_, pinErr := s.Forget(s.Marks.Pins[0])
	_, noteErr := s.Forget(s.Marks.Notes[0])
	w.Changed(s.Forget(s.Marks.Pins[1]))
	marks := w.Load("s").Marks
	if pinErr == nil || noteErr == nil || len(marks.Notes) != 1 || len(marks.Pins) != 1 || marks.Pins[0].Text != "Keep the index." {
		t.Errorf("got %+v, %v, %v", marks, pinErr, noteErr)
	}
}

func TestALongRangeIsSmallAndOneUndo(t *testing.T) {
	w := testhome.New(t)
	s := w.Session("s", w.Dir)
	for i := range 2000 {
		s.User(fmt.Sprint("look at module ", i))
		s.Run("ls", "files")
	}
	w.Save(s)
	dropped := marked(w)(w.Load("s").DropRange(1, 99_999))
	if size := len(dropped.Changes[0].After); size > 300 || dropped.Lines() != "L1-6000" || dropped.Count != 4000 {
		t.Errorf("%s takes %d bytes", dropped.Lines(), size)
	}
	pinned := marked(w)(w.Load("s").PinRange(1, 6000))
	stored := string(pinned.Changes[0].After)
	if len(stored) > 80_000 || pinned.Count+pinned.TooMany != 2000 || !w.Load("s").Dropped(pinned.First-1) {
		t.Errorf("%d pins take %d bytes", pinned.Count, len(stored))
	}
	w.Expect(stored, "module 1999", "!files")
	w.Must(safefile.Undo(pinned.Changes))
	equal(t, picture(w.Load("s")), strings.Repeat("D", 6000))
}

func TestAPinnedCallQuotesItsResult(t *testing.T) {
	w := testhome.New(t)
	s := w.Session("s", w.Dir)
	long := "plan starts TOKEN=swordfish " + strings.Repeat("filler ", 5000) + "total 91 ms"
	wanted := map[int][]string{}
	wanted[s.Run("explain.sh", long)] = []string{"Bash explain.sh → plan starts", "total 91 ms", "…", "!swordfish"}
	wanted[s.Fail("make", "no rule for dist")] = []string{"failed", "no rule for dist"}
	wanted[s.Run("true", "")] = []string{"Bash true", "!→"}
	wanted[s.Tool("Agent", fake.Input{Description: "survey"}, fake.Outcome{AgentID: "a1", Output: "Two callers remain."})] = []string{"survey → Two callers remain."}
	wanted[s.Tool("Agent", fake.Input{}, fake.Outcome{AgentID: "a2", Async: true, Output: "launched"})] = []string{"The leak is in pool.go", "!launched"}
	wanted[s.Tool("Agent", fake.Input{}, fake.Outcome{AgentID: "a3", Async: true, Output: "launched"})] = []string{"still running", "!launched"}
	s.User("<task-notification><task-id>a2</task-id><status>completed</status><summary>Done</summary>" +
		"<result>The leak is in pool.go</result></task-notification>")
	w.Save(s)
	for line, texts := range wanted {
		receipt := marked(w)(w.Load("s").PinRange(line+1, line+1)) // A result's line stands for its call.
		w.Expect(receipt.Text, texts...)
		if receipt.First != line || len(receipt.Text) > 700 {
			t.Errorf("L%d: %+v", line, receipt)
		}
	}
}

func TestMarksOutliveTheTranscript(t *testing.T) {
	w := testhome.New(t)
	w.Session("abcd", w.Dir, rule)
	marked(w)(w.Load("abcd").PinRange(1, 1))
	w.Changed(w.Load("abcd").Note("ship on Monday"))
	path := w.Env.Transcript("abcd")
	w.Must(os.Remove(path))
	for _, name := range []string{"abcd", "ab", path} {
		_, err := session.Find(w.Project(w.Dir), name)
		deleted, _ := errors.AsType[session.Deleted](err)
		w.Expect(session.Unwritten(w.Env, deleted.ID).Snapshot().Text, rule, "ship on Monday")
	}
}

func TestEveryNoteCanBeNamed(t *testing.T) {
	w := testhome.New(t)
	w.Session("s", w.Dir, "some work")
	w.Changed(w.Load("s").Note("ship"))
	w.Changed(w.Load("s").Note("ship on Monday"))
	w.Env.InsideHost = true
	w.Changed(w.Load("s").Note("ship on Monday"))
	for _, words := range []string{"ship", "Monday"} {
		if note, err := w.Load("s").MarkWith(words); err != nil || note.ByModel {
			t.Errorf("%q names %+v, %v", words, note, err)
		}
	}
}
