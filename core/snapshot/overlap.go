package snapshot

import (
	"slices"
	"unicode"

	"holdfast/core/text"
)

// This file tells, by shared words alone, what later turns have overtaken.

const (
	restatedPercent = 60 // of a piece's terms that one later piece must share
	telling         = 3  // terms, about as few as a sentence needs to say something
	commonTerm      = 12 // later pieces, past which a term says nothing
)

// terms hashes each word of four letters or more, and each pair of neighbouring Chinese characters or katakana.
func terms(s string) (found []uint32) {
	var word, last uint32
	length := 0
	for _, r := range s + " " {
		if r < unicode.MaxASCII && text.IsWordByte(byte(r)) {
			word, length, last = word*31+uint32(r|0x20), length+1, 0
			continue
		}
		if length >= 4 {
			found = append(found, word)
		}
		if word, length = 0, 0; r < '゠' || r > '鿿' {
			r = 0
		} else if last != 0 {
			found = append(found, last<<16|uint32(r))
		}
		last = uint32(r)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// markRestated marks each piece that one of a later message says again. The pieces come newest first.
func markRestated(pieces []*piece) {
	later := map[uint32][]*piece{}
	shared := map[*piece]int{}
	for _, p := range pieces {
		clear(shared)
		for _, term := range p.terms {
			holders := later[term]
			for _, other := range holders {
				if other.message != p.message {
					shared[other]++
					p.restated = p.restated || shared[other] >= 2 && shared[other]*100 >= restatedPercent*len(p.terms)
				}
			}
			later[term] = append(holders[max(0, len(holders)-commonTerm):], p)
		}
	}
}
