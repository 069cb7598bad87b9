package search

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// This file finds the lines that may hold a query without decoding any. It may find too many, never too few.

// byFrequency is the common bytes of a transcript, the commonest first.
const byFrequency = ` etnisraocl"dupm\f0h:-,g1b2.4_3y/8w5v6k97x`

// caseBits are the bits of a byte that comparison keeps: not the ASCII case bit, nor the top one, which takes the carry.
const caseBits = 0x5f

// A needle is one way in which a stretch of the query can be spelt in JSON.
type needle struct {
	text        []byte
	rare, rarer int // the places of its two rarest bytes
}

// needles spells the most selective stretch of the query in every way that a JSON writer might.
func needles(query string) []needle {
	var best []string
	for rest := query; rest != ""; {
		first, size := utf8.DecodeRuneInString(rest)
		if class := classOf(first); class != special {
			if size = strings.IndexFunc(rest, func(r rune) bool { return classOf(r) != class }); size < 0 {
				size = len(rest)
			}
		}
		if spelt := spellings(rest[:size]); best == nil || len(spelt[0])*2-len(spelt) > len(best[0])*2-len(best) {
			best = spelt
		}
		rest = rest[size:]
	}
	var all []needle
	for _, spelt := range best {
		all = append(all, newNeedle(spelt))
	}
	return all
}

type class int

const (
	plain    class = iota // ASCII that no writer escapes
	caseless              // others that have no case
	special
)

func classOf(r rune) class {
	switch {
	case r >= ' ' && r <= '~' && !strings.ContainsRune("\"\\/<>&'+=`", r):
		return plain
	case r >= utf8.RuneSelf && unicode.SimpleFold(r) == r && r != '\u2028' && r != '\u2029':
		return caseless
	}
	return special
}

var shortEscapes = map[rune]string{'"': `\"`, '\\': `\\`, '/': `\/`, '\n': `\n`, '\t': `\t`, '\r': `\r`, '\b': `\b`, '\f': `\f`}

func spellings(stretch string) []string {
	first, _ := utf8.DecodeRuneInString(stretch)
	if classOf(first) == plain {
		return []string{stretch}
	}
	forms := []string{stretch}
	for other := unicode.SimpleFold(first); other != first; other = unicode.SimpleFold(other) {
		forms = append(forms, string(other))
	}
	for _, form := range forms {
		escaped := ""
		for _, unit := range utf16.Encode([]rune(form)) {
			escaped += fmt.Sprintf(`\u%04x`, unit)
		}
		forms = append(forms, escaped)
	}
	if short, ok := shortEscapes[first]; ok {
		forms = append(forms, short)
	}
	return forms
}

func newNeedle(spelt string) needle {
	places := make([]int, len(spelt))
	for i := range places {
		places[i] = i
	}
	rarity := func(place int) int {
		if spelt[place] >= 0xC0 { // a whole script shares its first byte
			return len(byFrequency) / 2
		}
		return int(uint8(strings.IndexByte(byFrequency, byte(unicode.ToLower(rune(spelt[place]))))))
	}
	slices.SortStableFunc(places, func(a, b int) int { return rarity(b) - rarity(a) })
	return needle{[]byte(spelt), places[min(1, len(places)-1)], places[0]}
}

// index is bytes.Index, ignoring ASCII case. It tests 32 places at a time for the two rare bytes,
// since the libraries that ignore case run at a twentieth of the speed at which a file is read.
func (n needle) index(data []byte) int {
	const ones = 0x0101010101010101
	places := len(data) - len(n.text) + 1
	if places <= 0 {
		return -1
	}
	xs, ys := data[n.rare:][:places], data[n.rarer:][:places]
	x, y := uint64(n.text[n.rare])*ones, uint64(n.text[n.rarer])*ones
	// differs sets the top bit of each byte in which either word is not the byte sought.
	differs := func(a, b []byte) uint64 {
		return ((binary.LittleEndian.Uint64(a)^x)|(binary.LittleEndian.Uint64(b)^y))&(caseBits*ones) + 0x7f*ones
	}
	for at := 0; at < places; {
		for ; at+32 <= places; at += 32 {
			a, b := (*[32]byte)(xs[at:at+32]), (*[32]byte)(ys[at:at+32])
			if ^(differs(a[:], b[:])&differs(a[8:], b[8:])&differs(a[16:], b[16:])&differs(a[24:], b[24:]))&(0x80*ones) != 0 {
				break
			}
		}
		for end := min(at+32, places); at < end; at++ {
			if ((xs[at]^byte(x))|(ys[at]^byte(y)))&caseBits == 0 && bytes.EqualFold(data[at:at+len(n.text)], n.text) {
				return at
			}
		}
	}
	return -1
}
