package text

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// Phrases finds any of some lower-case phrases in one pass, by their first three bytes.
// A search for each phrase would add more than a third to the CPU time of PreCompact.
type Phrases struct {
	list  []string
	first [1 << 12]uint16 // by hash: the last phrase that has it, counted from 1
	next  []uint16        // by phrase: the one before it with the same hash
	short []int           // the phrases of under three bytes
}

// NewPhrases prepares list.
func NewPhrases(list []string) *Phrases {
	p := &Phrases{list: list, next: make([]uint16, len(list))}
	for i, phrase := range list {
		if len(phrase) >= 3 {
			p.next[i], p.first[hash3(phrase)] = p.first[hash3(phrase)], uint16(i+1)
		} else if phrase != "" {
			p.short = append(p.short, i)
		}
	}
	return p
}

func hash3(s string) uint32 {
	return (uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16) * 2654435761 >> 20
}

// Find calls found with each phrase's index and place in lower. One phrase's places come in order.
func (p *Phrases) Find(lower string, found func(phrase, at int)) {
	for at := 0; at+3 <= len(lower); at++ {
		for i := p.first[hash3(lower[at:at+3])]; i != 0; i = p.next[i-1] {
			if strings.HasPrefix(lower[at:], p.list[i-1]) {
				found(int(i-1), at)
			}
		}
	}
	for _, i := range p.short {
		for at := 0; ; at++ {
			next := strings.Index(lower[at:], p.list[i])
			if next < 0 {
				break
			}
			at += next
			found(i, at)
		}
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
