package snapshot

import (
	"slices"
	"unicode"

	"holdfast/core/text"
)

// This file tells, by shared words alone, what later turns have overtaken.

const (
	restatedPercent = 60  // of a piece's terms that one later piece must share
	takenUpTerms    = 2   // that one of the user's next pieces must share
	takenUpTurns    = 2.5 // how soon
	commonTerm      = 12  // later pieces, past which a term says nothing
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

// markOvertaken marks the replies' pieces that a later one restates, or that the user came back to. Both lists are newest first.
func markOvertaken(replies, prompts []*piece) {
	later := map[uint32][]*piece{}
	shared := map[*piece]int{}
	index := func(p *piece, own []uint32) {
		for _, term := range own {
			holders := later[term]
			later[term] = append(holders[max(0, len(holders)-commonTerm):], p)
		}
	}
	for _, p := range replies {
		for ; len(prompts) > 0 && prompts[0].event.Line > p.event.Line; prompts = prompts[1:] {
			if p.age-prompts[0].age < takenUpTurns {
				index(prompts[0], terms(prompts[0].text))
			}
		}
		own := terms(p.text)
		clear(shared)
		for _, term := range own {
			for _, other := range later[term] {
				if other.message == p.message {
					continue
				}
				shared[other]++
				if n := shared[other]; other.byUser() {
					p.takenUp = p.takenUp || n >= takenUpTerms && p.age-other.age < takenUpTurns
				} else {
					p.restated = p.restated || n >= 2 && n*100 >= restatedPercent*len(own)
				}
			}
		}
		index(p, own)
	}
}
