package conversation

// A note is stored masked, so a secret that only a note names would be forgotten at once, and the transcript could
// then repeat it in the open. This file finds such a secret again without keeping it.

import (
	"crypto/sha256"
	"encoding/binary"

	"holdfast/core/conversation/redact"
)

// A Fingerprint is enough to recognise a secret in a text, and too little to work out a strong one.
type Fingerprint struct {
	Size int    `json:"size"`
	Sum  byte   `json:"sum"` // of its bytes, which rules out most places without hashing them
	Hash uint32 `json:"hash"`
}

// maxFingerprints limits what one text adds, since each costs a pass over the session.
const maxFingerprints = 50

// Fingerprinted returns the secrets that have these fingerprints.
func Fingerprinted(prints []Fingerprint) *Secrets { return &Secrets{prints: prints} }

// Beyond returns the fingerprints of the secrets that are not among the known ones.
func (s *Secrets) Beyond(known *Secrets) (prints []Fingerprint) {
	for _, value := range s.values {
		if len(prints) < maxFingerprints && known.Mask(value).masked != redact.Masked {
			prints = append(prints, Fingerprint{len(value), byteSum(value), shortHash(value)})
		}
	}
	return prints
}

// find returns the places of the secret in a text.
func (f Fingerprint) find(clean string) (spans []redact.Span) {
	if f.Size <= 0 || f.Size > len(clean) {
		return nil
	}
	sum := byteSum(clean[:f.Size-1])
	for start := range len(clean) - f.Size + 1 {
		span := redact.Span{Start: start, End: start + f.Size}
		sum += clean[span.End-1]
		if sum == f.Sum && shortHash(clean[start:span.End]) == f.Hash && redact.IsRepetition(clean, span) {
			spans = append(spans, span)
		}
		sum -= clean[start]
	}
	return spans
}

func byteSum(s string) (sum byte) {
	for i := range len(s) {
		sum += s[i]
	}
	return sum
}

func shortHash(s string) uint32 {
	hash := sha256.Sum256([]byte(s))
	return binary.BigEndian.Uint32(hash[:])
}
