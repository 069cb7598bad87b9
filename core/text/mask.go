package text

import (
	"regexp"
	"slices"
	"strings"
	"sync"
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

// A rule finds a secret by what stands before it. Its pattern is tried only where a cue starts,
// since searching with a regular expression is a hundred times slower than finding the cue.
type rule struct {
	cues    []string
	pattern func() *regexp.Regexp // the group that matched is the secret
	accept  func(secret string) bool
}

const (
	secretName = `(?i)^(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|auth|[a-z]*[_ -]?key)(?:[_-]?(?:key|base|id|\d)){0,3}`
	quotedText = `"((?:[^"\\\n]|\\.)+)"|'([^'\n]+)'`
	bareValue  = "([!#-&(-_a-~]+)" // printable ASCII but quotes
)

var (
	passwordCues = []string{"password", "passwd", "passphrase", "pass=", "pwd="}
	secretCues   = slices.Concat(passwordCues, []string{"secret", "token", "credential", "auth=", "_key", "-key", "apikey", "api key", "accesskey", "accountkey", "privatekey"})
	keyCues      = secretCues[len(passwordCues):]

	rules = [...]rule{
		{[]string{"-----begin"}, Pattern(`^(-----BEGIN[A-Z0-9 ]* PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END[A-Z0-9 ]*-----|$))`), always},
		{[]string{"://"}, Pattern(`^://[^\s:/@]{0,200}:([^\s/]{1,200})@`), isLiteral},
		{[]string{"hooks.slack.com/", "/api/webhooks/"}, Pattern(`^(?:hooks.slack.com/\w+|/api/webhooks)/([\w/-]{20,})`), always},
		{[]string{"authorization"}, Pattern(`(?i)^authorization\\?["']?\s*[:=]\s*\\?["']?(?:(?:bearer|basic|token|digest|apikey) +)?([\w.~+/=-]{8,})`), isNoWord},
		{[]string{"bearer "}, Pattern(`(?i)^bearer +([\w.~+/=-]{12,})`), isNoWord},
		{[]string{"cookie:"}, Pattern(`(?i)^cookie: *([\w.-]+=[^\n"']+)`), isLiteral},
		{[]string{" -u ", " --user "}, Pattern(`^ -\S+ ["']?[^\s:]{1,100}:([^\s"'/][^\s"']*)`), isPassword},
		{[]string{"mysql", "sshpass"}, Pattern(`^(?:mysql[^\n|;]{0,200}? -p|sshpass -p ?)(?:` + quotedText + `|` + bareValue + `)`), isLiteral},
		{[]string{"sig=", "signature="}, Pattern(`(?i)^sig(?:nature)?=([\w%+/=-]{20,})`), always},
		{passwordCues, Pattern(secretName + `(?:=` + bareValue + `|\\?["']? *(?::=|=>|[:=]) *\\?(?:` + quotedText + `)|: *([a-z]+)(?:\n|$))`), isPassword},
		{keyCues, Pattern(secretName + `(?:=` + bareValue + `|\\?["']? *(?::=|=>|[:=]) *\\?(?:` + quotedText + `))`), isKey},
		{secretCues, Pattern(secretName + "[*`]*(?: *[:=：] *| is | +|は *)[*` ]*" + bareValue), isRandom},
		{[]string{"パスワード", "トークン", "キー", "密码", "密钥", "令牌"}, Pattern("^[^ -~]{2,5}?[ :=：は是为]+[`「\"']?" + bareValue), isRandom},
	}
)

type span struct{ start, end int }

// Mask replaces the secrets in s. Commit hashes and UUIDs stay unless they are named as a secret.
func Mask(s string) string {
	spans := tokenSpans(s)
	phrases, owners := cues()
	var tried [len(rules)]int // how far each rule has matched
	phrases.Find(LowerASCII(s), func(cue, at int) {
		if r := owners[cue]; at >= tried[r] {
			spans, tried[r] = rules[r].try(spans, s, at)
		}
	})
	if len(spans) == 0 {
		return s
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var out strings.Builder
	done := 0
	for _, secret := range spans {
		if secret.start >= done {
			out.WriteString(s[done:secret.start])
			out.WriteString(Masked)
		}
		done = max(done, secret.end)
	}
	return out.String() + s[done:]
}

// cues gives every rule's cues, and the rule that each belongs to.
var cues = sync.OnceValues(func() (*Phrases, []int) {
	var all []string
	var owners []int
	for i, r := range rules {
		all, owners = append(all, r.cues...), append(owners, slices.Repeat([]int{i}, len(r.cues))...)
	}
	return NewPhrases(all), owners
})

// try adds the secret that follows the cue at that place, and returns how far it looked.
func (r rule) try(spans []span, s string, at int) ([]span, int) {
	match := r.pattern().FindStringSubmatchIndex(s[at:])
	for i := 2; i < len(match); i += 2 {
		if match[i] < 0 {
			continue
		}
		secret := span{at + match[i], at + match[i+1]}
		if r.accept(s[secret.start:secret.end]) {
			return append(spans, secret), secret.end
		}
		return spans, max(secret.start, secret.end-longestSecret)
	}
	return spans, at
}

// tokenSpans finds the words that start with a known prefix and go on at random.
func tokenSpans(s string) (spans []span) {
	const shortest = 20
	for start := 0; start < len(s); start++ {
		end := start
		for end < len(s) && (IsWordByte(s[end]) || s[end] == '_' || s[end] == '-' || s[end] == '.') {
			end++
		}
		word := strings.TrimRight(s[start:end], ".")
		for at := 0; len(word)-at >= shortest; at++ {
			if at > 0 && IsWordByte(word[at-1]) && !endsInEscape(s[:start+at]) {
				continue
			}
			if slices.ContainsFunc(tokenPrefixes, func(p string) bool { return strings.HasPrefix(word[at:], p) && hasRandomRun(word[at+len(p):]) }) {
				spans = append(spans, span{start + at, start + len(word)})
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
		if !IsWordByte(s[i]) {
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

func always(string) bool { return true }

// isLiteral rejects variables, placeholders and what is already masked.
func isLiteral(value string) bool {
	return !strings.HasPrefix(value, Masked) && !strings.ContainsAny(value[:1], "$<{%=") && strings.Trim(value, "*.xX") != ""
}

func isPassword(value string) bool {
	ordinary := []string{"string", "str", "text", "true", "false", "null", "nil", "none", "required", "optional"}
	return isLiteral(value) && !slices.Contains(ordinary, strings.ToLower(strings.TrimRight(value, ",;)")))
}

func isKey(value string) bool { return len(value) >= 6 && isPassword(value) }

func isNoWord(value string) bool {
	return strings.ContainsAny(value, "0123456789=") || len(value) >= 16 || value[1:] != strings.ToLower(value[1:])
}

// isRandom judges a value in prose or YAML, where most words after "token" are just words.
func isRandom(value string) bool {
	return len(value) >= 7 && isLiteral(value) && !strings.ContainsAny(value, "([") && !fileName().MatchString(value) &&
		(strings.ContainsAny(value, "0123456789") && strings.ToLower(value) != strings.ToUpper(value) || len(value) >= 32)
}

var fileName = Pattern(`^[\w./-]+\.[a-z]{1,4}(?::\d+)?[.,)]?$|://`)
