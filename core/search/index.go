package search

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/conversation"
	"holdfast/core/text/terms"
)

var le = binary.LittleEndian

// An index holds the messages of a session. It is scanned in the form in which it is stored.
type index struct {
	entries []byte // entrySize bytes for each message
	terms   []byte // termSize bytes for each token of each message, in order
	words   []byte // each distinct word and stem after its header, for finding typos
	texts   []byte // the title on a line, then "speaker\nabout\ntext" for each message
}

const (
	entrySize      = 38
	termSize       = 4
	wordHeaderSize = 5 // the word's term and its length
)

// A term is the part of a terms.Term that an index keeps.
type term = uint32

// An entry is what ranking needs to know of a message, and where its text is.
type entry struct {
	key     uint64 // the same in a fork's copy
	time    int64
	offset  uint64 // where the message starts in texts
	size    uint32
	line    uint32
	length  uint32 // in tokens
	speaker uint8  // a place in speakers
	flags   uint8
}

// The bits of an entry's flags.
const (
	rewound = 1 << iota
	closing // Claude ended a turn with this message.
	command // a command with its error, which only recall looks for
)

// speakers are those that ranking and filters tell apart. The first stands for all others.
var speakers = [...]conversation.Speaker{
	conversation.Host, conversation.User, conversation.Claude, conversation.Tool, Title,
}

func (e *entry) appendTo(data []byte) []byte {
	for _, n := range [...]uint64{e.key, uint64(e.time), e.offset} {
		data = le.AppendUint64(data, n)
	}
	for _, n := range [...]uint32{e.size, e.line, e.length} {
		data = le.AppendUint32(data, n)
	}
	return append(data, e.speaker, e.flags)
}

// all yields each entry with its place in the index.
func (x *index) all() iter.Seq2[int, entry] {
	return func(yield func(int, entry) bool) {
		for i := range len(x.entries) / entrySize {
			d := (*[entrySize]byte)(x.entries[i*entrySize:])
			e := entry{
				key: le.Uint64(d[0:]), time: int64(le.Uint64(d[8:])), offset: le.Uint64(d[16:]),
				size: le.Uint32(d[24:]), line: le.Uint32(d[28:]), length: le.Uint32(d[32:]),
				speaker: d[36], flags: d[37],
			}
			if !yield(i, e) {
				return
			}
		}
	}
}

func (x *index) title() string {
	title, _, _ := bytes.Cut(x.texts, []byte("\n"))
	return string(title)
}

func (x *index) message(e entry) Message {
	from, rest, _ := strings.Cut(string(x.texts[e.offset:][:e.size]), "\n")
	about, said, _ := strings.Cut(rest, "\n")
	return Message{
		Line: int(e.line), From: conversation.Speaker(from), About: strings.Clone(about), // or a hit would keep all the text
		Time: time.Unix(e.time, 0).UTC(), Text: said, flags: e.flags,
	}
}

// An indexer makes and loads one index after another, and reuses its memory. An index is valid until the next one.
type indexer struct {
	tokenizer terms.Tokenizer
	made      index
	loaded    []byte
	listed    map[string]bool // the folded words and stems in the index so far
	near      nearWords
}

func newIndexer() *indexer { return &indexer{listed: map[string]bool{}, near: nearWords{}} }

// build indexes the messages. Those that have no time get fallback.
func (ix *indexer) build(title string, messages []Message, fallback time.Time) index {
	x := &ix.made
	*x = index{x.entries[:0], x.terms[:0], x.words[:0], append(x.texts[:0], title+"\n"...)}
	clear(ix.listed)
	for i := range messages {
		m := &messages[i]
		start := len(x.texts)
		for _, field := range [...]string{string(m.From), "\n", m.About, "\n", m.Text} {
			x.texts = append(x.texts, field...)
		}
		termsBefore := len(x.terms)
		for _, chunk := range chunks(m.Text) {
			ix.addTerms(chunk, m.flags&command == 0)
		}
		when := cmp.Or(m.Time, fallback)
		e := entry{
			key:     xxhash.Sum64String(m.Text) ^ xxhash.Sum64String(m.id) ^ uint64(when.UnixNano()),
			time:    when.Unix(),
			offset:  uint64(start),
			size:    uint32(len(x.texts) - start),
			line:    uint32(m.Line),
			length:  uint32((len(x.terms) - termsBefore) / termSize),
			speaker: uint8(max(0, slices.Index(speakers[:], m.From))),
			flags:   m.flags,
		}
		if m.id == "" && m.Time.IsZero() { // Nothing shows that another message is a copy of this one.
			e.key += uint64(m.Line)
		}
		x.entries = e.appendTo(x.entries)
	}
	return *x
}

// chunks cuts a huge text at white space, because its tokens would take ten times its size in memory.
// It yields each chunk with its offset.
func chunks(s string) iter.Seq2[int, string] {
	const chunkBytes = 64 << 10
	return func(yield func(int, string) bool) {
		for start := 0; start < len(s); {
			end := min(start+chunkBytes, len(s))
			if space := strings.IndexAny(s[end:], " \n"); space >= 0 {
				end += space
			} else {
				end = len(s)
			}
			if !yield(start, s[start:end]) {
				return
			}
			start = end
		}
	}
}

// addTerms lists the words too if they are to be found with a typo. Every search goes through that list.
func (ix *indexer) addTerms(s string, listWords bool) {
	for _, token := range ix.tokenizer.Tokens(s) {
		ix.made.terms = le.AppendUint32(ix.made.terms, term(token.Term))
		if listWords && isWord(token) {
			ix.addWord(terms.Fold(s[token.Start:token.End]), term(token.Term))
		}
	}
}

// minWordBytes is the shortest word that is matched loosely.
const minWordBytes = 3

func isWord(token terms.Token) bool {
	size := token.End - token.Start
	return (token.Kind == terms.Word || token.Kind == terms.Identifier) &&
		size >= minWordBytes && size <= terms.MaxWordBytes
}

func (ix *indexer) addWord(folded string, t term) {
	if ix.listed[folded] {
		return
	}
	for _, word := range [...]string{folded, ix.tokenizer.Stem(folded)} {
		if word == "" || ix.listed[word] || len(word) > terms.MaxWordBytes {
			continue
		}
		ix.listed[word] = true
		words := le.AppendUint32(ix.made.words, t)
		ix.made.words = append(append(words, byte(len(word))), word...)
	}
}
