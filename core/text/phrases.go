package text

import (
	"strings"
	"unicode/utf8"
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
func LowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if c >= 'A' && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}

// IsWordByte reports an ASCII letter or digit.
func IsWordByte(c byte) bool { return c < utf8.RuneSelf && ((c|0x20)-'a' <= 'z'-'a' || c-'0' <= 9) }
