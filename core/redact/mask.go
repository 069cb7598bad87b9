package redact

import (
	"slices"
	"strings"
	"sync"

	"holdfast/core/text"
)

// Masked stands where a secret was.
const Masked = "[masked]"

const longestSecret = 1000 // in bytes, but for private keys and tokens, which are known by their start

// tokenPrefixes begin the keys that well-known services issue.
var tokenPrefixes = []string{
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-", "sk-", "sk_", "rk_", "whsec_",
	"xoxa-", "xoxb-", "xoxc-", "xoxe", "xoxp-", "xoxr-", "xoxs-", "xapp-", "AKIA", "ASIA", "AIza", "ya29.", "GOCSPX-",
	"npm_", "pypi-", "hf_", "gsk_", "xai-", "pplx-", "r8_", "dop_v1_", "dckr_pat_", "shpat_", "shpss_", "SG.", "sbp_",
	"sb_secret_", "lin_api_", "ntn_", "hvs.", "tskey-", "glsa_", "sntrys_", "ATATT", "AGE-SECRET-KEY-", "eyJ",
}

// A Span is the byte range of one secret.
type Span struct{ Start, End int }

// Mask replaces the secrets in s. Commit hashes and UUIDs stay unless they are named as a secret.
func Mask(s string) string {
	// Masking shortens the text, which can bring another secret within a rule's reach.
	for spans := secrets(s); len(spans) > 0; spans = secrets(s) {
		s = cover(s, spans)
	}
	return s
}

func secrets(s string) []Span {
	spans := tokenSpans(s)
	phrases, owners := cues()
	var tried [len(rules)]int // how far each rule has matched
	phrases.Find(text.LowerASCII(s), func(cue, at int) {
		for _, r := range owners[cue] {
			if at >= tried[r] {
				spans, tried[r] = rules[r].try(spans, s, at)
			}
		}
	})
	return spans
}

func cover(s string, spans []Span) string {
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	var out strings.Builder
	done := 0
	for _, secret := range spans {
		if secret.Start >= done {
			out.WriteString(s[done:secret.Start])
			out.WriteString(Masked)
		}
		done = max(done, secret.End)
	}
	return out.String() + s[done:]
}

// cues gives every cue, and the rules that each belongs to.
var cues = sync.OnceValues(func() (*text.Phrases, [][]int) {
	var all []string
	var owners [][]int
	for i, r := range rules {
		for _, cue := range r.cues {
			if at := slices.Index(all, cue); at >= 0 {
				owners[at] = append(owners[at], i)
			} else {
				all, owners = append(all, cue), append(owners, []int{i})
			}
		}
	}
	return text.NewPhrases(all), owners
})

// try adds the secret that follows the cue at that place, and returns how far it looked.
func (r rule) try(spans []Span, s string, at int) ([]Span, int) {
	match := r.pattern().FindStringSubmatchIndex(s[at:])
	for i := 2; i < len(match); i += 2 {
		if match[i] < 0 {
			continue
		}
		secret := Span{at + match[i], at + match[i+1]}
		if r.accept(s[secret.Start:secret.End]) {
			return append(spans, secret), secret.End
		}
		return spans, max(secret.Start, secret.End-longestSecret)
	}
	return spans, at
}

// tokenSpans finds the words that start with a known prefix and go on at random.
func tokenSpans(s string) (spans []Span) {
	const shortest = 20
	for start := 0; start < len(s); start++ {
		end := start
		for end < len(s) && (text.IsWordByte(s[end]) || s[end] == '_' || s[end] == '-' || s[end] == '.') {
			end++
		}
		word := strings.TrimRight(s[start:end], ".")
		for at := 0; len(word)-at >= shortest; at++ {
			if at > 0 && text.IsWordByte(word[at-1]) && !endsInEscape(s[:start+at]) {
				continue
			}
			if slices.ContainsFunc(tokenPrefixes, func(p string) bool { return strings.HasPrefix(word[at:], p) && hasRandomRun(word[at+len(p):]) }) {
				spans = append(spans, Span{start + at, start + len(word)})
				break
			}
		}
		start = end
	}
	return spans
}

// endsInEscape reports a \n or a %3D, whose last letter does not belong to the word after it.
func endsInEscape(s string) bool {
	n := len(s)
	return n > 1 && s[n-2] == '\\' || n > 2 && s[n-3] == '%'
}

// hasRandomRun tells a key from a name such as npm_config_registry_url.
func hasRandomRun(s string) bool {
	run, digit := 0, false
	for i := range min(len(s), 100) {
		if !text.IsWordByte(s[i]) {
			run, digit = 0, false
			continue
		}
		run++
		digit = digit || s[i] <= '9'
		if run >= 16 || run >= 10 && digit {
			return true
		}
	}
	return false
}
