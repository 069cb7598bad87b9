package redact

import (
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// This file has what a reader of a whole session needs: the secrets that a call printed, and which secrets may be
// masked wherever they are repeated.

// Repeatable reports whether a secret is too unusual to be anything else, so that it can be masked wherever it is
// repeated. A word, a name from code or a short number is masked only where it was given.
func Repeatable(secret string) bool {
	switch {
	case len(secret) < minWordBytes, !reaches(secret, english):
		return false
	case reaches(secret, mixed):
		return true
	case technicalPattern().MatchString(secret):
		return false
	case len(secret) < minMixedBytes && count(secret, isSymbol) > 0:
		return true
	case isWide(secret):
		return utf8.RuneCountInString(secret) > 2
	case isNumber(secret):
		return len(strings.TrimRight(secret, "0")) >= minWordBytes && len(secret) >= minMixedBytes
	}
	return unusual().MatchString(secret) ||
		severalWords().MatchString(secret) && !containsWord(secret, isProgrammersWord) && !isCode(secret)
}

var (
	// unusual matches "p4ss", "pw123", "Tiger_9" and a sentence. "user1" may be a name.
	unusual      = text.Pattern(`^.{0,2}\d.{1,2}$|\d.*\d|[A-Z].{4,}\d| .* `)
	severalWords = text.Pattern(` |[A-Za-z]{4,}(?:.*[\W_A-Z][a-z]{3,}){2}`)
)

// IsRepetition reports whether a secret's characters at that place are the secret again. A short secret or a word can
// be part of a longer word or number by chance.
func IsRepetition(s string, at Span) bool {
	secret := s[at.Start:at.End]
	if len(secret) >= minMixedBytes && gradeByShape(secret) >= mixed {
		return true
	}
	startsInside := text.IsWordByte(secret[0]) && text.IsWordByte(byteAt(s, at.Start-1)) &&
		!followsEscape(s, at.Start) && byteAt(s, at.Start-2) != '-' // A value may touch its flag: -pX.
	endsInside := text.IsWordByte(secret[len(secret)-1]) && text.IsWordByte(byteAt(s, at.End))
	return !startsInside && !endsInside
}

// Printed returns the secrets in the output of a call that Reveals, also those that have no name beside them.
// It leaves out a plain word that has its name beside it, which Mask finds in just that place.
func Printed(call, output string) (secrets []string) {
	// A longer output is a report, in which a word alone on a line is something else.
	const maxBareLines = 6
	for _, span := range Find(output) {
		if secret := output[span.Start:span.End]; Repeatable(secret) {
			secrets = append(secrets, secret)
		}
	}
	r := readCall(call)
	lines := strings.Count(strings.TrimSpace(output), "\n") + 1
	if lines > maxBareLines {
		r.bare = notAName
	}
	if !r.files && r.bare == notAName {
		return secrets
	}
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line[skipLineMarks(line, 0):])
		if secret := r.secretIn(call, line, lines == 1); secret != "" {
			secrets = append(secrets, secret)
		}
	}
	return secrets
}

// loginLine matches a line of .pgpass or .netrc.
var loginLine = text.Pattern(`^[^\s:#]+:(?:\d+|\*):[^\s:]+:[^\s:]+:(.+)$|` +
	`^(?:machine|default|login) .*password\s+(\S+)|^password\s+(\S+)$`)

// setting matches a name and the sign before its value.
var setting = text.Pattern(`^(?:export )?"?([\w.-]+)("?: +|":| *= *)`)

// secretIn returns the secret that a line of output holds with no name for a secret, or "".
func (r request) secretIn(call, line string, alone bool) string {
	if v, ok := locate(loginLine, line, Span{0, maxRowBytes}); ok && r.files {
		return line[v.Start:v.End]
	}

	// A setting may have any name, so its value must be random: SENTRY=X, "Value": "X".
	match := setting().FindStringSubmatch(ahead(line, 0, maxLeadBytes))
	mayBeBare := alone && r.bare != notAName // A password may have an = in it.
	if match != nil && (match[2] != "=" || !mayBeBare || len(match[1]) > 1 && isPronounceable(match[1])) {
		v := readValue(line, len(match[0]))
		key, value := match[1], line[v.Start:v.End]
		isPublic := containsWord(key, isPublicWord) || containsWord(key, isAttribute) || isPublicID(value)
		if reaches(value, random) && !isPublic && !folderName().MatchString(value) {
			return value
		}
		return ""
	}

	line = strings.Trim(line, `"'`)
	need := mixed
	if alone && r.bare == passwordName {
		need = word
	}
	switch {
	case r.bare == notAName, strings.Contains(call, line), isNumber(line) && len(line) < minMixedBytes:
		return ""
	case isPublicID(line) && (!alone || len(line) < minRandomBytes):
		return ""
	case !reaches(line, need), strings.ContainsAny(line, " \t") && (!r.echoed || isMessage(line) || !isLower(line[0])):
		return ""
	}
	return line
}
