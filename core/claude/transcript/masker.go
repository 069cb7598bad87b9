package transcript

import "strings"

// A Masker replaces the secrets of one session. A nil Masker changes nothing.
type Masker struct {
	pairs    []string
	replacer *strings.Replacer
}

// NewMasker takes pairs of a text that holds a secret and its masked form. An earlier pair goes first.
func NewMasker(pairs ...string) *Masker { return &Masker{pairs, strings.NewReplacer(pairs...)} }

// Replace masks a text.
func (m *Masker) Replace(text string) string {
	// The replacer is slow and copies every text, so a few secrets are looked for one by one first.
	const few = 16
	if m == nil {
		return text
	}
	for i := 0; i < len(m.pairs); i += 2 {
		if i == 2*few || strings.Contains(text, m.pairs[i]) {
			return m.replacer.Replace(text)
		}
	}
	return text
}
