package search

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/sys/safefile"
)

// A Cache keeps an index of each session that was searched, in private files that can be deleted at any time.
// Searching works without it too, only more slowly: with no Dir, or where Dir cannot be written.
//
// Each folder of transcripts has a folder in Dir, whose originFile names it. Each file is replaced as a whole,
// by renaming, so concurrent searches need no lock and a killed one leaves no half-written index.
type Cache struct{ Dir string }

const (
	originFile = "origin"
	// An index's file is named after its transcript, with one of these after a "+".
	conversationSuffix = "+said"
	toolsSuffix        = "+tools"
	temporarySuffix    = "+tmp"
	// abandonedAfter is the age at which a temporary file must be from a search that was killed.
	abandonedAfter = time.Minute
)

// The header is a stamp, a checksum of the first three sections, and the sizes of all four.
const headerSize = 6 * 8

func (c Cache) path(p part) string {
	if c.Dir == "" {
		return ""
	}
	folder, name := filepath.Split(p.Path)
	suffix := conversationSuffix
	if p.tools {
		suffix = toolsSuffix
	}
	return filepath.Join(c.Dir, strconv.FormatUint(xxhash.Sum64String(folder), 16), name+suffix)
}

// programID changes with each build of holdfast, so that an upgrade also applies its masking rules to old text.
var programID = sync.OnceValue(func() string {
	build, _ := debug.ReadBuildInfo()
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return build.String()
	}
	return fmt.Sprint(build, info.Size())
})

// stamp changes whenever the index of a part would.
func stamp(p part, sideFiles []sideFile) uint64 {
	digest := xxhash.New()
	add := func(name string, size int64, modified time.Time) {
		_, _ = digest.WriteString(name)
		_, _ = digest.Write(le.AppendUint64(le.AppendUint64(nil, uint64(size)), uint64(modified.UnixNano())))
	}
	_, _ = digest.WriteString(programID())
	add(p.Title, p.Size, p.Modified)
	for _, file := range sideFiles {
		add(file.path, file.size, file.modified)
	}
	return digest.Sum64()
}

// load returns the index of a part: the stored one if that is current and whole, or else a new one.
func (c Cache) load(p part, ix *indexer, withTexts bool) (index, error) {
	var sideFiles []sideFile
	if p.tools {
		sideFiles = sideFilesOf(p.Path)
	}
	current := stamp(p, sideFiles)
	if x, ok := ix.read(c.path(p), current, withTexts); ok {
		return x, nil
	}
	var messages []Message
	var err error
	if p.tools {
		messages, err = readTools(p.Source, sideFiles)
	} else {
		messages, err = readConversation(p.Source)
	}
	if err != nil {
		return index{}, err
	}
	x := ix.build(messages, p.Modified)
	if c.Dir != "" {
		_ = c.save(p, current, x) // The search has its index, whether or not the next one will.
	}
	return x, nil
}

// A storedIndex is an open file of the cache.
type storedIndex struct {
	*os.File
	stamp, checksum uint64
	starts          [5]int64 // These are where the four sections start, and where the last one ends.
}

// openIndex returns nil if the file is missing or its header does not fit its size.
func openIndex(path string) *storedIndex {
	file, info, err := safefile.Open(path)
	if err != nil {
		return nil
	}
	var header [headerSize]byte
	_, err = io.ReadFull(file, header[:])
	s := &storedIndex{File: file, stamp: le.Uint64(header[0:]), checksum: le.Uint64(header[8:])}
	s.starts[0] = headerSize
	for i := range 4 {
		s.starts[i+1] = s.starts[i] + int64(le.Uint64(header[16+8*i:]))
	}
	if err != nil || s.starts[4] != info.Size() || !slices.IsSorted(s.starts[:]) {
		_ = file.Close()
		return nil
	}
	return s
}

func (ix *indexer) read(path string, current uint64, withTexts bool) (index, bool) {
	s := openIndex(path)
	if s == nil {
		return index{}, false
	}
	defer s.Close()
	if s.stamp != current {
		return index{}, false
	}
	if !withTexts {
		s.starts[4] = s.starts[3]
	}
	ix.loaded = slices.Grow(ix.loaded[:0], int(s.starts[4]))[:s.starts[4]]
	if _, err := io.ReadFull(s, ix.loaded[headerSize:]); err != nil {
		return index{}, false
	}
	section := func(i int) []byte { return ix.loaded[s.starts[i]:s.starts[i+1]] }
	x := index{section(0), section(1), section(2), section(3)}
	if x.checksum() != s.checksum {
		return index{}, false
	}
	if withTexts {
		for _, e := range x.all() {
			if crc32.ChecksumIEEE(x.texts[e.offset:][:e.size]) != e.checksum {
				return index{}, false
			}
		}
	}
	return x, true
}

func (x *index) checksum() uint64 {
	digest := xxhash.New()
	for _, section := range [...][]byte{x.entries, x.terms, x.words} {
		_, _ = digest.Write(section)
	}
	_, _ = digest.Write(le.AppendUint64(nil, uint64(len(x.entries))<<32^uint64(len(x.terms))))
	return digest.Sum64()
}

// messages returns the messages of some entries of a part. One that the session no longer has is left empty.
func (c Cache) messages(p part, ix *indexer, entries []entry) ([]Message, error) {
	messages := make([]Message, len(entries))
	if readMessages(c.path(p), entries, messages) {
		return messages, nil
	}
	// The file was deleted or replaced since the scan, or could not be written.
	x, err := c.load(p, ix, true)
	byKey := map[uint64]entry{}
	for _, e := range x.all() {
		byKey[e.key] = e
	}
	for i := range entries {
		if e, ok := byKey[entries[i].key]; ok {
			messages[i] = e.message(x.texts[e.offset:][:e.size])
		}
	}
	return messages, err
}

func readMessages(path string, entries []entry, into []Message) bool {
	s := openIndex(path)
	if s == nil {
		return false
	}
	defer s.Close()
	for i, e := range entries {
		data := make([]byte, e.size)
		_, err := s.ReadAt(data, s.starts[3]+int64(e.offset))
		if err != nil || crc32.ChecksumIEEE(data) != e.checksum {
			return false
		}
		into[i] = e.message(data)
	}
	return true
}

func (c Cache) save(p part, stamp uint64, x index) error {
	path := c.path(p)
	if origin := filepath.Join(filepath.Dir(path), originFile); !safefile.Exists(origin) {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := replaceFile(origin, []byte(filepath.Dir(p.Path))); err != nil {
			return err
		}
	}
	if p.alone { // The other index is out of date too, and may hold text that the user has removed.
		_ = os.Remove(strings.TrimSuffix(path, conversationSuffix) + toolsSuffix)
	}
	sections := [][]byte{x.entries, x.terms, x.words, x.texts}
	header := le.AppendUint64(le.AppendUint64(nil, stamp), x.checksum())
	for _, section := range sections {
		header = le.AppendUint64(header, uint64(len(section)))
	}
	return replaceFile(path, slices.Insert(sections, 0, header)...)
}

func replaceFile(path string, sections ...[]byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+"*"+temporarySuffix)
	if err != nil {
		return err
	}
	for _, section := range sections {
		if err == nil {
			_, err = file.Write(section)
		}
	}
	err = errors.Join(err, file.Close())
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

// Prune removes the indexes of transcripts that are gone, in every project, and what killed searches left.
func (c Cache) Prune() error {
	folders, _ := os.ReadDir(c.Dir)
	var errs []error
	for _, entry := range folders {
		if entry.IsDir() {
			errs = append(errs, pruneFolder(filepath.Join(c.Dir, entry.Name())))
		}
	}
	return errors.Join(errs...)
}

func pruneFolder(folder string) error {
	// The indexes are listed first, so that one which is saved meanwhile is not taken for a deleted session's.
	names := fileNames(folder)
	origin, _ := safefile.Read(filepath.Join(folder, originFile))
	transcripts := map[string]bool{}
	for _, name := range fileNames(string(origin)) {
		transcripts[name] = true
	}
	var errs []error
	for _, name := range names {
		transcript, _, _ := strings.Cut(name, "+")
		keep := transcripts[transcript] || name == originFile && len(transcripts) > 0
		if strings.HasSuffix(name, temporarySuffix) && (keep || origin == nil) {
			info, err := os.Stat(filepath.Join(folder, name))
			keep = err == nil && time.Since(info.ModTime()) < abandonedAfter
		}
		if keep {
			continue
		}
		if err := os.Remove(filepath.Join(folder, name)); !errors.Is(err, fs.ErrNotExist) {
			errs = append(errs, err)
		}
	}
	if origin != nil && len(transcripts) == 0 {
		_ = os.Remove(folder)
	}
	return errors.Join(errs...)
}

// fileNames lists a folder without the cost of sorting it.
func fileNames(folder string) []string {
	dir, err := os.Open(folder)
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1)
	return names
}
