package state

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"testing"
	"time"

	"holdfast/core/conversation"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
)

var noon = time.Date(2026, 12, 1, 9, 0, 0, 0, time.UTC)

func addNote(m *conversation.Marks) error {
	m.Notes = append(m.Notes, conversation.Mark{Text: conversation.Mask("note")})
	return nil
}

// The files are frozen: users have them, so every later version must read them.
func TestFormat1StillOpens(t *testing.T) {
	store := Store{"../../../testdata/state-v1"}
	type stored struct {
		Marks   conversation.Marks
		Saved   Saved
		Cleared Cleared
		Runs    []Run
	}
	var got stored
	var errs [3]error
	got.Marks, _, errs[0] = store.Marks("s1")
	got.Saved, errs[1] = store.Saved("s1")
	got.Runs, errs[2] = store.Runs()
	got.Cleared, _ = store.JustCleared("42", noon)
	want := stored{
		conversation.Marks{
			Pins: []conversation.Mark{
				{Line: 4, Record: "r4", Text: conversation.Mask("Bで"), Label: conversation.Mask("User"), Source: conversation.User},
				{Line: 9, Record: "r9", Text: conversation.Mask("Keys include the tenant."), Sentence: true, Label: conversation.Mask("Claude"), Source: conversation.Claude, From: "s0"},
			},
			Drops: []conversation.Drop{{LineRange: conversation.LineRange{Line: 6, Record: "r6"}, ByModel: true}},
			Notes: []conversation.Mark{{Line: 12, Text: conversation.Mask("ship on Monday")}}, Prep: conversation.Mark{Line: 14, Text: conversation.Mask("# Compact Prep State")},
		},
		Saved{Lines: 14, Instruction: conversation.Mask("keep B")},
		Cleared{"s1", "/sessions/s1.jsonl", noon},
		[]Run{{noon, "SessionStart", "compact", "1/4", "s1", 20, 900, []string{"late"}}},
	}
	if err := errors.Join(errs[:]...); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, found := store.JustCleared("42", noon.Add(time.Hour)); found {
		t.Error("an earlier process's record counts")
	}
}

func TestFormat2StillOpens(t *testing.T) {
	got, _, err := Store{"../../../testdata/state-v2"}.Marks("s1")
	mask := conversation.Mask
	want := conversation.Marks{
		Pins: []conversation.Mark{
			{Record: "r4", Line: 4, After: "r12", Text: mask("Bで"), Label: mask("user"), Source: conversation.User},
			{Record: "r9", Line: 9, Text: mask("Keys include the tenant."), Sentence: true, Label: mask("Claude"),
				Source: conversation.Claude, From: "s0"},
		},
		Drops: []conversation.Drop{
			{Records: []string{"r6", "r7"}, After: "r12", ByModel: true},
			{LineRange: conversation.LineRange{Line: 10, Through: 11, Record: "r10"}},
		},
		Notes: []conversation.Mark{{Record: "r12", Line: 12, Text: mask("ship on Monday")}},
		Prep:  conversation.Mark{Record: "r14", Line: 14, Text: mask("# Compact Prep State")},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestUnreadableFilesAreKeptUnlessADamagedCache(t *testing.T) {
	const newer = `{"version":3,"data":"another shape"}`
	for _, content := range []string{
		newer, "", `{"version":1,"data":{"pi`, "null", `{"pins":[]}`, "\x00\x00", `{"version":2}`,
		`{"version":2,"notes":[{"text":"mine"}]}`, `{"version":2,"data":{},"notes":[{"text":"mine"}]}`,
		`{"version":2,"data":{"note":[{"text":"mine"}]}}`, `{"version":2,"data":{"notes":[{"txt":"mine"}]}}`,
	} {
		store := Store{t.TempDir()}
		for _, path := range []string{store.MarksPath("s"), store.path(snapshots, "s")} {
			if err := errors.Join(os.Mkdir(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		_, err := store.UpdateMarks("s", conversation.Marks{}, addNote)
		if now, _ := os.ReadFile(store.MarksPath("s")); hint.Of(err) == "" || string(now) != content {
			t.Errorf("marks %q became %q, %v", content, now, err)
		}
		if err := store.Save("s", func(s *Saved) { s.Lines = 1 }); (err != nil) != (content == newer) {
			t.Errorf("saving over %q: %v", content, err)
		}
	}
}

func TestFilesArePrivateAndStayInTheFolder(t *testing.T) {
	store := Store{filepath.Join(t.TempDir(), "state")}
	for _, id := range []string{"s", "S", "", "../../out", "a/b", "日本語"} {
		change, err := store.UpdateMarks(id, conversation.Marks{}, addNote)
		if err != nil || change.Before != nil || filepath.Dir(change.Path) != filepath.Join(store.Dir, "marks") {
			t.Errorf("%q went to %s: %v", id, change.Path, err)
		}
	}
	_ = filepath.Walk(store.Dir, func(path string, info fs.FileInfo, _ error) error {
		if info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s is %v", path, info.Mode())
		}
		return nil
	})
}

func TestOnlyCachesArePruned(t *testing.T) {
	store := Store{t.TempDir()}
	_, err := store.UpdateMarks("s", conversation.Marks{}, addNote)
	for i := range keptRuns + 5 {
		err = errors.Join(err, store.LogRun(Run{Units: i}))
	}
	if runs, _ := store.Runs(); errors.Join(err, store.Save("s", func(*Saved) {})) != nil || len(runs) != keptRuns || runs[0].Units != 5 {
		t.Fatalf("%d runs, %v", len(runs), err)
	}
	for _, age := range []time.Duration{keptFor - time.Hour, keptFor + time.Hour} {
		if store.Prune(time.Now().Add(age)); safefile.Exists(store.path(snapshots, "s")) != (age < keptFor) || !safefile.Exists(store.MarksPath("s")) {
			t.Errorf("wrong files are left after %v", age)
		}
	}
}

func TestTheFrozenFormatsCanBeChanged(t *testing.T) {
	for _, sample := range []string{"state-v1", "state-v2"} {
		store := Store{t.TempDir()}
		if err := os.CopyFS(store.Dir, os.DirFS("../../../testdata/"+sample)); err != nil {
			t.Fatal(err)
		}
		if _, err := store.UpdateMarks("s1", conversation.Marks{}, addNote); err != nil {
			t.Errorf("%s: %v", sample, err)
		}
	}
}
