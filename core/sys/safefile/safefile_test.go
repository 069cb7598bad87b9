//go:build unix

package safefile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

const writerVariable = "SAFEFILE_TEST_REWRITE"

// TestMain doubles as a process that rewrites a file until it is killed.
func TestMain(m *testing.M) {
	for letter := byte(0); os.Getenv(writerVariable) != ""; letter++ {
		_, err := Update(os.Getenv(writerVariable), Shared, func([]byte) ([]byte, error) {
			fmt.Println("writing")
			return bytes.Repeat([]byte{letter}, 1<<20), nil
		})
		if err != nil {
			os.Exit(1)
		}
	}
	m.Run()
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func file(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte(content), 0o640))
	return path
}

func to(content string) Edit { return func([]byte) ([]byte, error) { return []byte(content), nil } }

func wantAlone(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if all, _ := os.ReadDir(filepath.Dir(path)); err != nil || string(got) != want || len(all) != 1 {
		t.Errorf("got %.80q, %v, beside %v; want %q", got, err, all, want)
	}
}

func TestKillLeavesTheOldFileOrTheNew(t *testing.T) {
	path := file(t, strings.Repeat("x", 1<<20))
	for round := range 20 {
		writer := exec.Command(os.Args[0])
		writer.Env = []string{writerVariable + "=" + path}
		out, err := writer.StdoutPipe()
		must(t, err, writer.Start())
		_, _, err = bufio.NewReader(out).ReadLine()
		whole := func() {
			if got, err := os.ReadFile(path); err != nil || len(got) != 1<<20 || bytes.Count(got, got[:1]) != len(got) {
				t.Errorf("round %d: %d bytes, %v", round, len(got), err)
			}
		}
		for range round { // each look takes time, so the kill lands later in the write
			whole()
		}
		must(t, err, writer.Process.Kill())
		_ = writer.Wait()
		whole()
	}
	_, err := Update(path, Shared, to("after"))
	must(t, err)
	wantAlone(t, path, "after")
}

func TestAFullDiskLeavesTheOldFile(t *testing.T) {
	path := file(t, "old")
	writer := exec.Command("sh", "-c", `ulimit -f 8 && exec "$0"`, os.Args[0])
	writer.Env = []string{writerVariable + "=" + path}
	if err := writer.Run(); writer.ProcessState.ExitCode() != 1 {
		t.Errorf("the writer ended with %v", err)
	}
	wantAlone(t, path, "old")
}

func TestWritersTakeTurns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	var group sync.WaitGroup
	for range 32 {
		group.Go(func() {
			if err := UpdateCache(path, func(old []byte) ([]byte, error) { return append(old, 'x'), nil }); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	wantAlone(t, path, strings.Repeat("x", 32))
}

func TestUpdateGoesThroughLinksAndKeepsTheMode(t *testing.T) {
	path, link := file(t, "old"), filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(path, link), os.Chmod(path, 0o664))
	_, err := Update(link, Private, to("new"))
	info, unseen := os.Stat(path)
	must(t, err, unseen)
	if wantAlone(t, path, "new"); info.Mode() != 0o664 {
		t.Errorf("mode %v", info.Mode())
	}
}

func TestAnotherProgramsWriteWins(t *testing.T) {
	for _, after := range [][]byte{[]byte("ours"), nil} {
		path := file(t, "old")
		_, err := Update(path, Shared, func([]byte) ([]byte, error) {
			return after, os.WriteFile(path, []byte("theirs"), 0o600)
		})
		if wantAlone(t, path, "theirs"); !errors.Is(err, ErrChanged) {
			t.Errorf("writing %q: %v", after, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	readOnly, huge, fifo := file(t, "old"), file(t, ""), filepath.Join(t.TempDir(), "fifo")
	must(t, os.Chmod(readOnly, 0o444), os.Truncate(huge, MaxSize+1), syscall.Mkfifo(fifo, 0o600))
	for path, want := range map[string]string{
		readOnly: "read-only", huge: "32 MiB", fifo: "not a regular file",
		t.TempDir(): "not a regular file", fifo + "/below": fifo,
	} {
		if _, err := Update(path, Shared, to("new")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", path, err)
		}
	}
	wantAlone(t, readOnly, "old")
}

func TestUndoKeepsALaterEdit(t *testing.T) {
	for now, want := range map[string]string{
		"a\nB\nc\n": "a\nb\nc\n", "top\na\nB\nc\n": "top\na\nb\nc\n", "gone\n": "gone\n",
	} {
		path := file(t, now)
		err := Undo([]Change{{path, []byte("a\nb\nc\n"), []byte("a\nB\nc\n")}})
		if wantAlone(t, path, want); errors.Is(err, ErrChanged) != (now == want) {
			t.Errorf("%q: %v", now, err)
		}
	}
}

func TestConfine(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	must(t, os.Symlink(outside, root+"/out"), os.Symlink(outside+"/absent", root+"/dangling"),
		os.Symlink("docs", root+"/in"), os.Symlink("loop", root+"/loop"))
	for name, inside := range map[string]bool{
		"/a/b": true, "/in/x": true, "/..x": true, "/loop/x": true,
		"/../x": false, "x": false, "/out/new/x": false, "/dangling": false, "/dangling/x": false,
	} {
		if err := Confine(root, root+name); (err == nil) != inside {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestContainsFindsAPhraseAcrossBlocks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	for before := searchBlock - 7; before <= searchBlock+7; before++ {
		if err := os.WriteFile(path, []byte(strings.Repeat(".", before)+"needle"), 0o600); err != nil {
			t.Fatal(err)
		}
		for phrase, want := range map[string]bool{"needle": true, "needle.": false} {
			if got, err := Contains(path, phrase); got != want || err != nil {
				t.Errorf("%q after %d bytes: got %v, %v", phrase, before, got, err)
			}
		}
	}
}
