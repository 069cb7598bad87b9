package project

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"holdfast/core/lessons"
	"holdfast/core/sys/safefile"
)

func projectWithLessons(t *testing.T, src string) (*Project, []lessons.Lesson) {
	p := &Project{Root: t.TempDir()}
	if err := os.WriteFile(p.Path("lessons.md"), []byte(src), 0o600); err != nil {
		t.Fatal(err)
	}
	read, err := p.ReadLessons()
	if err != nil {
		t.Fatal(err)
	}
	return p, read.Sources[0].File.Lessons
}

func TestArchiveLessonCanBeUndone(t *testing.T) {
	const src = "## A\r\n- one\r\n- two"
	p, all := projectWithLessons(t, src)
	saved, err := p.EditLessons(p.Path("lessons.md"), lessons.Remove(all[2]))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := p.EditLessons(p.Path("lessons.md"), lessons.Mark(all[2])); !errors.Is(err, safefile.ErrChanged) {
		t.Errorf("marking an archived lesson: got %v, want ErrChanged", err)
	}
	if err := safefile.Undo(saved.Changes); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(
		p.Path("lessons.md"),
	); string(got) != src ||
		safefile.Exists(p.Path("archive/lessons.md")) {
		t.Errorf("got %q, or the archive is still there", got)
	}
}

func TestParallelWritersLoseNothing(t *testing.T) {
	const writers = 16
	src := "## A\n"
	for n := range writers {
		src += fmt.Sprintf("- old %02d\n", n)
	}
	p, all := projectWithLessons(t, src)
	var group sync.WaitGroup
	for n := range writers {
		group.Go(func() {
			_, archiving := p.EditLessons(p.Path("lessons.md"), lessons.Remove(all[1+n]))
			_, adding := p.AddLesson("", "A", fmt.Sprintf("new %02d", n), false)
			if err := errors.Join(archiving, adding); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	kept, _ := os.ReadFile(p.Path("lessons.md"))
	archived, _ := os.ReadFile(p.Path("archive/lessons.md"))
	if strings.Count(string(kept), "- new") != writers || strings.Contains(string(kept), "old") ||
		strings.Count(string(archived), "- old") != writers {
		t.Errorf("kept %q and archived %q", kept, archived)
	}
}

func TestMergeLessonsIsOneUndo(t *testing.T) {
	const src = "## A\n- 🔴 pin the image\n- other\n## B\n- always pin the image\n"
	p, all := projectWithLessons(t, src)
	saved, err := p.EditLessons(p.Path("lessons.md"), lessons.Merge(all[4], all[1], "pin the image by digest"))
	kept, _ := os.ReadFile(p.Path("lessons.md"))
	archived, _ := os.ReadFile(p.Path("archive/lessons.md"))
	if err != nil || saved.Lesson.Start != 4 || string(kept) != "## A\n- other\n## B\n- 🔴 pin the image by digest\n" ||
		!strings.Contains(string(archived), "- 🔴 pin the image\n") {
		t.Fatalf("kept %q and archived %q, %v", kept, archived, err)
	}
	if err := safefile.Undo(saved.Changes); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(p.Path("lessons.md")); string(got) != src {
		t.Errorf("undo left %q", got)
	}
}
