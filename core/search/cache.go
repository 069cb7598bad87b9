package search

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/conversation/load"
	"holdfast/core/project/state"
	"holdfast/core/session"
	"holdfast/core/sys/safefile"
)

// A stored index starts with a header of 8-byte numbers: its stamp, a checksum of the first three sections,
// a checksum of the texts, and where each of the four sections ends.
const headerSize = 7 * 8

// indexPath is "" for a session that must not be cached.
func (s *searcher) indexPath(in session.Entry, tools bool) string {
	switch {
	case in.Off:
		return ""
	case tools:
		return s.store.IndexPath(in.Path, "tools")
	}
	return s.store.IndexPath(in.Path, "said")
}

// stamp changes whenever the session's index would.
func (s *searcher) stamp(in session.Entry, tools bool) uint64 {
	data := fmt.Appendln(nil, s.build, in.Size, in.Modified.UnixNano(), safefile.Stamp(s.store.MarksPath(in.ID)))
	if tools {
		for _, file := range sideFilesOf(in.Path) {
			data = fmt.Appendln(data, file.path, file.size, file.modified.UnixNano())
		}
	}
	return xxhash.Sum64(data)
}

// load returns a session's index: the stored one if that is current and whole, or else a new one.
func (s *searcher) load(in session.Entry, ix *indexer, withTexts bool) (index, error) {
	tools := s.options.Tools
	path, stamp := s.indexPath(in, tools), s.stamp(in, tools)
	if x, ok := ix.read(path, stamp, withTexts); ok {
		return x, nil
	}
	x, err := s.index(in, ix)
	if err != nil || path == "" {
		return x, err
	}
	state.WriteIndex(path, x.encode(stamp))
	// If the session's other index is out of date too, it may hold text that the user has removed.
	if other := s.indexPath(in, !tools); safefile.Exists(other) {
		if _, ok := newIndexer().read(other, s.stamp(in, !tools), false); !ok {
			_ = os.Remove(other) // The next change of the session tries again.
		}
	}
	return x, nil
}

// index reads a session's transcript, once, and indexes it.
func (s *searcher) index(in session.Entry, ix *indexer) (_ index, err error) {
	t := s.options.CurrentTranscript
	if t == nil || in.Path != s.options.Current || s.options.Tools {
		t, err = load.Options{ToolText: s.options.Tools, Known: s.store.Secrets(in.ID)}.Read(in.Path)
	}
	if err != nil {
		return index{}, err
	}
	title := session.TitleOf(t)
	messages := conversationOf(t, title)
	if s.options.Tools {
		messages = append(messages, toolsOf(t, in.Path, sideFilesOf(in.Path))...)
	} else {
		messages = append(messages, commandsOf(t)...)
	}
	return ix.build(title, messages, in.Modified), nil
}

func (x *index) encode(stamp uint64) []byte {
	var header []byte
	for _, n := range [...]uint64{stamp, checksum(x.entries, x.terms, x.words), checksum(x.texts)} {
		header = le.AppendUint64(header, n)
	}
	end := headerSize
	for _, section := range [...][]byte{x.entries, x.terms, x.words, x.texts} {
		end += len(section)
		header = le.AppendUint64(header, uint64(end))
	}
	return slices.Concat(header, x.entries, x.terms, x.words, x.texts)
}

// read reports false if the file is missing, out of date or damaged.
func (ix *indexer) read(path string, stamp uint64, withTexts bool) (index, bool) {
	file, info, err := safefile.Open(path)
	if err != nil {
		return index{}, false
	}
	defer file.Close()
	var header [headerSize]byte
	_, err = io.ReadFull(file, header[:])
	field := func(i int) uint64 { return le.Uint64(header[8*i:]) }
	bounds := []uint64{headerSize, field(3), field(4), field(5), field(6)}
	if err != nil || field(0) != stamp || !slices.IsSorted(bounds) || bounds[4] != uint64(info.Size()) {
		return index{}, false
	}
	if !withTexts {
		bounds[4] = bounds[3]
	}
	ix.loaded = slices.Grow(ix.loaded[:0], int(bounds[4]))[:bounds[4]]
	_, err = io.ReadFull(file, ix.loaded[headerSize:])
	section := func(i int) []byte { return ix.loaded[bounds[i]:bounds[i+1]] }
	x := index{section(0), section(1), section(2), section(3)}
	isWhole := checksum(x.entries, x.terms, x.words) == field(1) && (!withTexts || checksum(x.texts) == field(2))
	return x, err == nil && isWhole
}

// checksum also covers where each section ends.
func checksum(sections ...[]byte) (sum uint64) {
	for _, section := range sections {
		sum = sum*31 + xxhash.Sum64(section)
	}
	return sum
}
