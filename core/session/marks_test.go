package session_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"holdfast/core/claude/fake"
	"holdfast/core/internal/testhome"
	"holdfast/core/search/recall"
	"holdfast/core/session"
	"holdfast/core/sys/safefile"
)

// marked lets a test write marked(w)(s.Marker().Pin(1, 2)).
func marked(w *testhome.Home) func(session.Receipt, error) session.Receipt {
	return func(receipt session.Receipt, err error) session.Receipt {
		w.Helper()
		w.Must(err)
		return receipt
	}
}

// picture has a letter for each line: p for a pin and d for a drop, in capitals if it is the user's.
func picture(s *session.Session) string {
	letters := []byte(strings.Repeat(".", s.Conversation.Lines))
	draw := func(line int, letter byte, byModel bool) {
		switch {
		case letters[line-1] != '.':
			letters[line-1] = '!' // No line may have two marks.
		case byModel:
			letters[line-1] = letter
		default:
			letters[line-1] = letter - 'a' + 'A'
		}
	}
	for _, pin := range s.Marks.Pins {
		draw(pin.Line, 'p', pin.ByModel)
	}
	for line := 1; line <= len(letters); line++ {
		if s.Marks.Dropped(line) {
			draw(line, 'd', s.Marks.DroppedByModel(line))
		}
	}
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
			actions := map[byte]func(int, int) (session.Receipt, error){'p': s.Marker().Pin, 'd': s.Marker().Drop, '.': s.Marker().Reset}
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
	marked(w)(s.Marker().PinSentence(s.Conversation.Everything[0], "Keep the index."))
	w.Changed(s.Marker().Note("ship on Monday"))
	w.Env.InsideHost = true
	marked(w)(w.Load("s").Marker().Pin(1, 1))
	s = w.Load("s")
	_, pinErr := s.Marker().Forget(s.Marks.Pins[0])
	_, noteErr := s.Marker().Forget(s.Marks.Notes[0])
	w.Changed(s.Marker().Forget(s.Marks.Pins[1]))
	marks := w.Load("s").Marks
	if pinErr == nil || noteErr == nil || len(marks.Notes) != 1 || len(marks.Pins) != 1 || marks.Pins[0].Text.String() != "Keep the index." {
		t.Errorf("got %+v, %v, %v", marks, pinErr, noteErr)
	}
}

func TestALongRangeIsOneUndo(t *testing.T) {
	w := testhome.New(t)
	s := w.Session("s", w.Dir)
	for i := range 2000 {
		s.User(fmt.Sprint("look at module ", i))
		s.Run("ls", "files")
	}
	w.Save(s)
	dropped := marked(w)(w.Load("s").Marker().Drop(1, 99_999))
	if dropped.Lines() != "L1-6000" || dropped.Count != 4000 {
		t.Errorf("dropped %d on %s", dropped.Count, dropped.Lines())
	}
	pinned := marked(w)(w.Load("s").Marker().Pin(1, 6000))
	stored := string(pinned.Changes[0].After)
	if pinned.Count > 500 || pinned.Count+pinned.TooMany != 2000 || !w.Load("s").Marks.Dropped(pinned.First-2) {
		t.Errorf("%d pins take %d bytes", pinned.Count, len(stored))
	}
	w.Expect(stored, "module 1999", "!files")
	w.Must(safefile.Undo(pinned.Changes))
	equal(t, picture(w.Load("s")), strings.Repeat("DD.", 2000))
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
		receipt := marked(w)(w.Load("s").Marker().Pin(line+1, line+1)) // A result's line stands for its call.
		w.Expect(receipt.Text.String(), texts...)
		if receipt.First != line || len(receipt.Text.String()) > 700 {
			t.Errorf("L%d: %+v", line, receipt)
		}
	}
}

func TestMarksOutliveTheTranscript(t *testing.T) {
	w := testhome.New(t)
	w.Session("abcd", w.Dir, rule)
	marked(w)(w.Load("abcd").Marker().Pin(1, 1))
	w.Changed(w.Load("abcd").Marker().Note("ship on Monday"))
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
	w.Changed(w.Load("s").Marker().Note("ship"))
	w.Changed(w.Load("s").Marker().Note("ship on Monday"))
	w.Env.InsideHost = true
	w.Changed(w.Load("s").Marker().Note("ship on Monday"))
	for _, words := range []string{"ship", "Monday"} {
		if note, err := session.MarkWith(w.Load("s").Marks, words); err != nil || note.ByModel {
			t.Errorf("%q names %+v, %v", words, note, err)
		}
	}
}

func TestASecretThatOnlyANoteNamesIsMaskedInTheWholeSession(t *testing.T) {
	const secret = "Xy7qPz93kL"
	w := testhome.New(t)
	s := w.Session("s", w.Dir, "always reach staging with "+secret)
	follower := session.Follow(w.Env, w.Env.Transcript("s"))
	before, err := follower.Load()
	w.Must(err)
	w.Changed(before.Marker().Note("the db password is " + secret + ". I repeat " + secret))
	after, err := follower.Load()
	w.Must(err)
	branch(w, s, "copy")
	day, err := session.LastDay(w.Project(w.Dir))
	w.Must(err)
	w.Env.SessionID = "s"
	recalled, err := recall.Run(t.Context(), w.Env, recall.Request{Text: "staging"})
	w.Must(err)
	for _, shown := range []string{
		after.Snapshot().Text, after.At(1).Snapshot().Text, w.Load("copy").Snapshot().Text,
		day.Draft(t.Context(), w.Project(w.Dir), time.Now()).Text, recalled,
	} {
		w.Expect(shown, "staging with [masked]", "!"+secret)
	}
}
