package redact

import (
	"slices"
	"strings"

	"holdfast/core/text"
)

var (
	secretWord = text.Pattern(`(?i)password|passphrase|api.?key|token|secret|パスワード|トークン|キー|密码|密钥`)
	longWord   = text.Pattern(`[\w+=-]{32,}`)
)

// AsksForSecret reports whether the question, or the end of a longer reply, asks for a secret.
func AsksForSecret(question string) bool {
	return secretWord().MatchString(question[max(0, len(question)-300):])
}

// Answer masks the secret in an answer to a question that asked for one. Other answers come back unchanged.
func Answer(question, answer string) string {
	if AsksForSecret(question) && len(strings.Fields(answer)) == 1 && isRandom(strings.TrimSpace(answer)) {
		return Masked
	}
	return answer
}

// Shared is Safe for text that is bound for a committed file. It also masks long random strings that have no name.
func Shared(s string) string {
	return longWord().ReplaceAllStringFunc(Safe(s), func(word string) string {
		if hasRandomRun(word) && word != strings.ToLower(word) {
			return Masked
		}
		return word
	})
}

// Find returns the secrets in s, in order.
func Find(s string) []Span {
	spans := secrets(s)
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	return slices.CompactFunc(spans, func(a, b Span) bool { return a.Start == b.Start })
}
