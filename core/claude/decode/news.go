package decode

import (
	"hash/crc32"
	"io"
	"slices"

	"holdfast/core/claude/transcript"
	"holdfast/core/sys/safefile"
)

// HasNews reports whether a transcript now says more than it did up to a bookmark, without reading that much again.
// Bookkeeping and the output of hooks say nothing. In any doubt the answer is yes.
func HasNews(path string, mark transcript.Bookmark) bool {
	file, info, err := safefile.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	if mark.Offset == 0 || info.Size() < mark.Offset || bookmarkAt(file, mark.Offset) != mark {
		return true
	}
	hasNews := false
	err = decodeInOrder(io.NewSectionReader(file, 0, info.Size()), mark.Offset, false, func(b *batch) {
		hasNews = hasNews || len(b.damaged) > 0 || slices.ContainsFunc(b.entries, isNews)
	})
	return hasNews || err != nil
}

func isNews(e entry) bool {
	switch e.role {
	case chainedRecord, unchainedRecord, userTitle, hostTitle, attachedFile:
		return false
	case plainEvent:
		return e.event.Kind != transcript.HookOutput
	}
	return true
}

func bookmarkAt(file io.ReaderAt, offset int64) transcript.Bookmark {
	const enough = 1024 // holds a record's uuid and time
	return transcript.Bookmark{Offset: offset, Checksum: crc32.ChecksumIEEE(bytesBefore(file, offset, enough))}
}

func bytesBefore(file io.ReaderAt, offset, count int64) []byte {
	data := make([]byte, min(offset, count))
	n, _ := file.ReadAt(data, offset-int64(len(data)))
	return data[:n]
}
