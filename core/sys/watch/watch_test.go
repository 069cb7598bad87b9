package watch

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// watching returns a function that waits for the next report. Like the UI, it names the files again after each.
func watching(t *testing.T, files ...string) (await func()) {
	reports := make(chan struct{}, 100)
	set := Start(t.Context(), func() { reports <- struct{}{} })
	await = func() {
		t.Helper()
		select {
		case <-reports:
			set(files)
		case <-time.After(time.Minute):
			t.Fatal("no change was reported")
		}
	}
	set(files)
	await() // new files are reported, since a change may have come just before them
	return await
}

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, names ...string) string {
	path := filepath.Join(names...)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte("text\n"), 0o600))
	return path
}

func TestEachWriteToTheAppendedFile(t *testing.T) {
	path := write(t, t.TempDir(), "session.jsonl")
	await := watching(t, path)
	for range 2 {
		write(t, path)
		await()
	}
}

func TestEachSaveByRename(t *testing.T) {
	path := write(t, t.TempDir(), "lessons.md")
	await := watching(t, path)
	for range 2 {
		must(t, os.Rename(write(t, path+".new"), path))
		await()
	}
}

func TestAFileWhoseFolderComesLater(t *testing.T) {
	path := filepath.Join(t.TempDir(), "docs", "session", "lessons.md")
	await := watching(t, path)
	write(t, path)
	await()
	write(t, path)
	await()
}

func TestTheTargetOfASymlink(t *testing.T) {
	target, link := write(t, t.TempDir(), "shared.md"), filepath.Join(t.TempDir(), "lessons.md")
	must(t, os.Symlink(target, link))
	await := watching(t, link)
	write(t, target)
	await()
}
