package search

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"holdfast/core/claude/fake"
)

// stored returns all bytes of the cache in lower case, and checks that only the user can read them.
func (h *history) stored() string {
	h.Helper()
	var all []byte
	h.must(filepath.WalkDir(h.CacheDir(), func(path string, entry fs.DirEntry, err error) error {
		h.must(err)
		info, err := entry.Info()
		if err == nil && info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			h.Errorf("%s has mode %v", path, info.Mode())
		}
		data, _ := os.ReadFile(path)
		all = append(all, data...)
		return err
	}))
	return string(bytes.ToLower(all))
}

func (h *history) indexPath() string { return h.IndexPath(h.sources[0].Path, "said") }

func TestSecretsAreNeitherFoundNorStored(t *testing.T) {
	h := newHistory(t)
	s := fake.New("a", "/work")
	s.User("Deploy the pelican with PASSWORD=swordfish9")
	s.Say("What is the database password?")
	s.User("Tr0mbone77x")
	s.Run("login Tr0mbone77x", "API_KEY=kingfisher12345678")
	results := filepath.Join(strings.TrimSuffix(h.save(s, ""), ".jsonl"), "tool-results")
	h.must(os.MkdirAll(results, 0o700))
	h.must(os.WriteFile(filepath.Join(results, "r.txt"), []byte("albatross used Tr0mbone77x"), 0o600))
	for _, secret := range []string{"swordfish9", "swordf", "tr0mbone77x", "kingfisher"} {
		h.expect(Options{Text: secret, Tools: true, Typing: true}, "")
		h.expect(Options{Text: secret, Tools: true, Exact: true}, "")
		if stored := h.stored(); strings.Contains(stored, secret) || !strings.Contains(stored, "albatross") {
			t.Errorf("the cache holds %s, or is incomplete", secret)
		}
	}
}

func TestASecondSearchDoesNotReadTheTranscript(t *testing.T) {
	h := newHistory(t)
	h.said("a", "pelican")
	h.expect(Options{Text: "pelican"}, "a:2 claude")
	h.must(os.WriteFile(h.sources[0].Path, nil, 0o600))
	h.expect(Options{Text: "pelican"}, "a:2 claude")
}

func TestTheCacheFollowsItsTranscripts(t *testing.T) {
	h := newHistory(t)
	s := h.said("a", "pelican")
	s.Run("ls", "otter")
	h.save(s, "")
	h.expect(Options{Text: "walrus", Tools: true}, "")
	s.Say("walrus")
	h.save(s, "")
	h.expect(Options{Text: "walrus"}, "a:5 claude")

	h.said("a", "rewritten")
	h.expect(Options{Text: "pelican"}, "")
	if stored := h.stored(); strings.Contains(stored, "pelican") || strings.Contains(stored, "otter") {
		t.Error("text that was removed from the transcript is still stored")
	}
}

func TestADamagedIndexChangesNoResult(t *testing.T) {
	h := newHistory(t)
	h.said("a", "one pelican", "two walruses")
	h.hits(Options{Text: "pelican"})
	whole, err := os.ReadFile(h.indexPath())
	h.must(err)
	rapid.Check(t, func(t *rapid.T) {
		damaged := bytes.Clone(whole)
		at := rapid.IntRange(0, len(whole)-1).Draw(t, "at")
		damaged[at] ^= rapid.ByteMin(1).Draw(t, "bits")
		if rapid.Bool().Draw(t, "cut") {
			damaged = damaged[:at]
		}
		h.must(os.WriteFile(h.indexPath(), damaged, 0o600))
		hits := h.hits(Options{Text: "walrus", Exact: rapid.Bool().Draw(t, "exact")})
		if len(hits) != 1 || hits[0].Excerpt != "two walruses" || hits[0].Line != 3 {
			t.Fatalf("got %+v", hits)
		}
	})
}

func TestSearchWorksWhereTheCacheCannotBeWritten(t *testing.T) {
	h := newHistory(t)
	h.said("a", "pelican")
	for _, h.Dir = range []string{"", filepath.Join(h.sources[0].Path, "below a file")} {
		h.expect(Options{Text: "pelican"}, "a:2 claude")
	}
}

// The goroutines stand for processes, so they go round the lock that one process has.
func TestConcurrentSearchesWhileTheCacheIsDeleted(t *testing.T) {
	h := newHistory(t)
	h.said("a", "pelican")
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i := range 30 {
				s := searcher{store: h.Store, options: Options{Text: "pelican"}, sessions: h.sources}
				if hits, _ := s.ranked(t.Context()); len(hits) != 1 || hits[0].Excerpt != "pelican" || s.err != nil {
					t.Errorf("got %v, %v", hits, s.err)
				}
				if i%3 == 0 {
					_ = os.RemoveAll(h.Dir)
				}
			}
		})
	}
	group.Wait()
}
