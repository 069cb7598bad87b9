package text

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// Phrases finds any of some phrases in one pass, by their first three bytes. Every text of a session passes through
// it, and a search for each phrase makes PreCompact half as slow again.
type Phrases struct {
	list  []string
	used  [1 << 10]uint64 // a bit for each hash that a phrase has; nearly every place in a text stops here
	first [1 << 10]uint32 // by a hash's top bits, the last phrase that has them, counted from 1
	next  []uint32        // by phrase, the one before it with the same top bits
	short []int           // the phrases of fewer than three bytes

	spellings []spelling // those phrases in each case
}

type spelling struct {
	text   string
	phrase int
}

// NewPhrases prepares list.
func NewPhrases(list []string) *Phrases {
	p := &Phrases{list: list, next: make([]uint32, len(list))}
	for i, phrase := range list {
		if len(phrase) >= 3 {
			slot, bit := hash(uint32(phrase[0])<<16 | uint32(phrase[1])<<8 | uint32(phrase[2]))
			p.used[slot] |= bit
			p.next[i], p.first[slot] = p.first[slot], uint32(i+1)
		} else if phrase != "" {
			p.short = append(p.short, i)
			upper := strings.ToUpper(phrase)
			cases := []string{phrase, upper, upper[:1] + phrase[1:], phrase[:1] + upper[1:]}
			for _, text := range slices.Compact(slices.Sorted(slices.Values(cases))) {
				p.spellings = append(p.spellings, spelling{text, i})
			}
		}
	}
	return p
}

// hash takes the three low bytes of a window, and ignores their case.
func hash(window uint32) (slot uint32, bit uint64) {
	mixed := (window<<8 | 0x20202000) * 2654435761
	return mixed >> 22, 1 << (mixed >> 16 & 63)
}

// Find calls found with each phrase's index and place in s. One phrase's places come in order.
func (p *Phrases) Find(s string, found func(phrase, at int)) {
	p.findLong(s, strings.HasPrefix, found)
	for _, i := range p.short {
		findEach(s, p.list[i], func(at int) { found(i, at) })
	}
}

// FindAnyCase is Find for lower-case phrases, in a text of any case.
func (p *Phrases) FindAnyCase(s string, found func(phrase, at int)) {
	hasPrefix := func(s, phrase string) bool {
		// The last byte rules out most words that only start like the phrase.
		last := len(phrase) - 1
		return len(s) > last && s[last]|0x20 == phrase[last]|0x20 && strings.EqualFold(s[:len(phrase)], phrase)
	}
	p.findLong(s, hasPrefix, found)
	for _, spelling := range p.spellings {
		findEach(s, spelling.text, func(at int) { found(spelling.phrase, at) })
	}
}

func (p *Phrases) findLong(s string, hasPrefix func(s, phrase string) bool, found func(phrase, at int)) {
	var window uint32
	for last := range len(s) {
		window = window<<8 | uint32(s[last])
		slot, bit := hash(window)
		if p.used[slot]&bit == 0 || last < 2 {
			continue
		}
		for i := p.first[slot]; i != 0; i = p.next[i-1] {
			if hasPrefix(s[last-2:], p.list[i-1]) {
				found(int(i-1), last-2)
			}
		}
	}
}

func findEach(s, phrase string, found func(at int)) {
	for at := 0; ; at++ {
		next := strings.Index(s[at:], phrase)
		if next < 0 {
			return
		}
		at += next
		found(at)
	}
}

// LowerASCII is strings.ToLower for finding ASCII or caseless phrases. It keeps each byte's place.
// Working on eight bytes at a time, without a second copy, saves a fifth of the CPU time of search --exact --tools.
func LowerASCII(s string) string {
	lower := []byte(s)
	const ones = 0x0101010101010101
	rest := lower
	for ; len(rest) >= 8; rest = rest[8:] {
		// Eight bytes at a time: the sums set a byte's top bit from 'A' upwards, and again from past 'Z'.
		word := binary.LittleEndian.Uint64(rest)
		low := word & (0x7F * ones)
		isUpper := (low + (0x80-'A')*ones) &^ (low + (0x7F-'Z')*ones) &^ word & (0x80 * ones)
		binary.LittleEndian.PutUint64(rest, word|isUpper>>2)
	}
	for i, c := range rest {
		if c >= 'A' && c <= 'Z' {
			rest[i] = c | 0x20
		}
	}
	// Nothing else has these bytes, so they need no copy.
	return unsafe.String(unsafe.SliceData(lower), len(lower))
}

// IsWordByte reports an ASCII letter or digit.
func IsWordByte(c byte) bool { return c < utf8.RuneSelf && ((c|0x20)-'a' <= 'z'-'a' || c-'0' <= 9) }
