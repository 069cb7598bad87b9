package project

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"holdfast/core/claude"
	"holdfast/core/lessons"
	"holdfast/core/lessons/handoff"
	"holdfast/core/project/config"
	"holdfast/core/sys/safefile"
)

var handoffDay = time.Date(2026, 5, 4, 12, 0, 0, 0, time.UTC)

type handoffStory struct {
	*testing.T
	*Project
}

func newHandoffStory(t *testing.T) handoffStory {
	return handoffStory{t, &Project{
		Root: t.TempDir(), Env: claude.Env{StateDir: t.TempDir()}, Config: config.Config{Enabled: true},
	}}
}

func (s handoffStory) save(summary Summary) SavedSummary {
	s.Helper()
	saved, err := s.SaveSummary(summary, handoffDay)
	if err != nil {
		s.Fatal(err)
	}
	return saved
}

func (s handoffStory) draft(session, items string) Summary {
	return s.DraftSummary(strings.Fields(session), handoff.SessionHeading("Work", session)+"\n"+items, handoffDay)
}

func (s handoffStory) editFile(old, replacement string) {
	s.Helper()
	_, err := safefile.Update(s.Path(handoffNotes), safefile.Shared, func(src []byte) ([]byte, error) {
		return []byte(strings.Replace(string(src), old, replacement, 1)), nil
	})
	if err != nil {
		s.Fatal(err)
	}
}

func (s handoffStory) expect(counts map[string]int) {
	s.Helper()
	file, _ := os.ReadFile(s.Path(handoffNotes))
	for words, want := range counts {
		if got := strings.Count(string(file), words); got != want {
			s.Errorf("%q is there %d times, want %d:\n%s", words, got, want, file)
		}
	}
}

func TestASecondHandoffReplacesTheFirstAndKeepsEdits(t *testing.T) {
	s := newHandoffStory(t)
	first := s.draft("aa11", "- stale\n- unwanted")
	first.Text = strings.Replace(first.Text, "- unwanted", "- from the editor", 1)
	s.save(first)
	s.save(s.draft("bb22", "- stale\n- see aa11"))
	s.editFile("- from the editor", "- from the editor\n- added later")
	for _, item := range []string{"- second", "- third"} {
		if saved := s.save(s.draft("aa11", "- unwanted\n"+item)); !saved.Replaced || saved.Archived > 0 {
			t.Errorf("got %+v", saved)
		}
	}
	s.expect(map[string]int{
		"## Work summary": 2, "from the editor": 1, "added later": 1, "third": 1, "see aa11": 1, "stale": 1,
		"second": 0, "unwanted": 0,
	})
	if saved := s.save(s.draft("aa11", "- unwanted\n- third")); len(saved.Changes) > 0 {
		t.Errorf("an unchanged draft wrote %q", saved.Changes[0].After)
	}
}

func TestASummaryThatChangedWhileTheEditorWasOpenStays(t *testing.T) {
	s := newHandoffStory(t)
	s.save(s.draft("aa11", "- one"))
	second := s.draft("aa11", "- two")
	s.editFile("- one", "- one\n- written meanwhile")
	s.save(second)
	s.expect(map[string]int{"written meanwhile": 1, "- two": 1})
}

func TestAnUndoneHandoffIsNotTakenForAnEdit(t *testing.T) {
	s := newHandoffStory(t)
	s.save(s.draft("aa11", "- one"))
	if err := safefile.Undo(s.save(s.draft("aa11", "- two")).Changes); err != nil {
		t.Fatal(err)
	}
	s.save(s.draft("aa11", "- two"))
	s.expect(map[string]int{"- one": 0, "- two": 1})
}

func TestWithoutTheStateFolderTheReplacedSummaryIsArchived(t *testing.T) {
	s := newHandoffStory(t)
	s.Env.StateDir = ""
	s.save(s.draft("aa11", "- one"))
	saved := s.save(s.draft("aa11", "- two"))
	s.expect(map[string]int{"- one": 0, "- two": 1})
	if archive := string(saved.Changes[0].After); !strings.Contains(archive, "- one") {
		t.Errorf("the archive is %q", archive)
	}
}

func TestATypedSummaryReplacesOnlyItsOwnSessions(t *testing.T) {
	s := newHandoffStory(t)
	s.save(s.TypedSummary("", "No session.", handoffDay))
	s.save(s.TypedSummary("", "Still none.", handoffDay))
	s.save(s.TypedSummary("aa11", "Half done.", handoffDay))
	saved := s.save(s.TypedSummary("aa11", "All done.", handoffDay))
	if archive := string(saved.Changes[0].After); !saved.Replaced || !strings.Contains(archive, "Half done.") {
		t.Errorf("the archive is %q", archive)
	}
	s.save(s.draft("aa11", "- drafted"))
	s.expect(map[string]int{"No session.": 0, "Still none.": 1, "Half done.": 0, "All done.": 1, "- drafted": 1})
}

func TestTheHandoffGetsNoNewSecret(t *testing.T) {
	const unnamed = "q7Zr2LmX9vKd" + "4TbN8sWc3YhF6pJa"
	s := newHandoffStory(t)
	s.save(s.draft("aa11", "- paste "+unnamed+" there"))
	s.save(Summary{Text: "Log in with password=" + "plum7Tree42"})
	s.expect(map[string]int{unnamed: 0, "plum7Tree42": 0, "Log in with": 1})
}

func TestTheBriefNamesNoEmptyTemplate(t *testing.T) {
	s := newHandoffStory(t)
	if _, err := s.Init(false); err != nil {
		t.Fatal(err)
	}
	s.editFile(lessons.HandoffTemplate, "\uFEFF"+strings.ReplaceAll(lessons.HandoffTemplate, "\n", "\r\n"))
	files, handoffErr := s.Handoff()
	l, lessonsErr := s.Lessons()
	named := files.Next + files.Environment + files.Archive + l.Pack(1, 9000).Parts[0]
	if err := errors.Join(handoffErr, lessonsErr); err != nil || named != "" || !files.InUse {
		t.Errorf("the brief names %q, %v", named, err)
	}
	s.save(Summary{Text: "Done."})
	if files, _ := s.Handoff(); files.Next == "" || files.Newest.Day() != handoffDay.Day() {
		t.Errorf("got %+v", files)
	}
}
