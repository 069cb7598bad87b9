package redact

import (
	"strings"

	"holdfast/core/text"
)

// minGrade is the lowest grade of value that is masked, for each kind of name and each tie.
var minGrade = [...][literal + 1]grade{
	//            loose, adjacent, stated, field, literal
	weakName:     {never, random, random, random, random},
	tokenName:    {never, strong, mixed, mixed, mixed},
	keyName:      {never, strong, mixed, word, identifier},
	passwordName: {never, mixed, word, word, english},
}

// accept adds the value if it looks secret enough for its name and tie, and reports whether it did.
func (f *finder) accept(n name, g gap, v value, t tie) bool {
	if scheme, _, ok := strings.Cut(f.s[v.Start:v.End], " "); ok && isScheme(scheme) {
		v.Start += len(scheme) + 1
	}
	if words := f.passphrase(n, v, t); words.End > v.End {
		f.add(words)
		return true
	}
	candidate := f.s[v.Start:v.End]
	if sh := shapeOf(candidate); v.quote != 0 && sh.spaces+sh.wide > 0 {
		return t >= stated && f.addPhrase(n, g, v.Span)
	}
	if v.quote == 0 && n.kind < passwordName && !n.upperCase && g.has(hasSpace) && camelCase().MatchString(candidate) &&
		(isPronounceable(candidate) || endsExpression(f.s, v.End)) {
		return false // A key is no type or variable: "privateKey: CryptoKey".
	}
	need := f.gradeNeeded(n, g, v, t)
	if len(candidate) < minMixedBytes && need >= mixed || !suitsName(n, candidate, t) {
		return false
	}
	if v.quote == 0 && (t < field || g == hasSpace) && isAssignment(candidate) {
		return false
	}
	return f.addIf(v.Span, need)
}

// gradeNeeded adjusts minGrade. Above all, a value without quotes may be a variable or a word of the sentence.
func (f *finder) gradeNeeded(n name, g gap, v value, t tie) grade {
	need := minGrade[n.kind][t]
	if n.kind == passwordName && t == adjacent && v.End-v.Start >= minMixedBytes && isNumber(f.s[v.Start:v.End]) {
		return word // Such a long number is no amount.
	}
	if v.quote != 0 || t != stated && t != field {
		return need
	}
	endsConnectionString := g == hasEquals && byteAt(f.s, v.End) == ';'
	inCode := endsExpression(f.s, v.End) && !endsConnectionString || g == hasEquals|hasSpace && isIndentedCode(f.s, n)
	inSentence := g != hasEquals && !n.isFlag() && !endsClause(f.s, v) // "The password is bcrypt hashed."
	switch {
	case inCode, inSentence:
		return max(need, mixed)
	case n.kind == passwordName && t == field && g.has(hasColon) && strings.Contains(f.s[v.Start:v.End], "_"):
		return identifier // YAML has such values more often than code has such a line with no comma.
	}
	return need
}

// suitsName reports whether the candidate can be the sort of secret that the name stands for.
func suitsName(n name, candidate string, t tie) bool {
	const minPINDigits = 4
	switch {
	case n.digitsOnly:
		return t >= stated && len(candidate) >= minPINDigits && isNumber(candidate)
	case n.uncertain && t < field, n.kind == keyName && len(candidate) < minMixedBytes:
		return false
	case repeatsName(n, candidate):
		return false
	}
	// A commit hash or a UUID is a secret only if the text clearly says so.
	unclear := n.kind == weakName || n.kind == tokenName && len(candidate) < minRandomBytes
	return !unclear || n.upperCase || !isPublicID(candidate)
}

func isNumber(s string) bool { return skip(s, 0, len(s), isDigit) == len(s) }

// repeatsName reports a constant or a variable that is named after the field: INVALID_PASSWORD = "invalid_password".
func repeatsName(n name, candidate string) bool {
	if len(candidate) > maxNameBytes || !strings.Contains(candidate, "_") {
		return false
	}
	own, other := strings.ToLower(n.text), strings.ToLower(candidate)
	return strings.HasSuffix(own, other) || !n.upperCase && strings.HasSuffix(other, own)
}

// isAssignment reports a word such as retries=3, which has a name of its own. Padded base64 is no such word.
func isAssignment(word string) bool {
	key, _, found := strings.Cut(word, "=")
	return found && skip(key, 0, len(key), isNameByte) == len(key) && isPronounceable(key)
}

// addIf adds a value that has the grade, and reports whether it did.
func (f *finder) addIf(v Span, need grade) bool {
	if !reaches(f.s[v.Start:v.End], need) {
		return false
	}
	if v.End-v.Start >= maxValueBytes {
		v.End = skip(f.s, v.End, len(f.s), func(c byte) bool { return isBase64Byte(c) || isNameByte(c) })
	}
	f.add(v)
	return true
}

// isIndentedCode tells `    self.password = phrase` from a line of an INI file, which starts with the name.
func isIndentedCode(s string, n name) bool {
	lead := s[min(n.Start, skipLineMarks(s, skipBack(s, n.Start, maxRowBytes, isInLine))):n.Start]
	return strings.HasPrefix(lead, "  ") || strings.HasPrefix(lead, "\t") || strings.HasSuffix(lead, "self.")
}

// endsExpression reports the punctuation that follows an argument or a field in code.
func endsExpression(s string, at int) bool {
	switch byteAt(s, at) {
	case ')':
		return true
	case ';':
		return byteAt(s, at+1) < ' '
	case ',':
		next := skip(s, at+1, maxNameBytes, func(c byte) bool { return c == ' ' || isNameByte(c) })
		return next == at+1 || byteAt(s, next) == '=' || byteAt(s, next) == ')' || byteAt(s, next) == '}'
	}
	return strings.HasPrefix(s[at:], " }")
}

var clauseEnds = []string{
	"\n", "\r", ".", ",", ";", "|", "#", "(", "\"", "'", "`", "*", "\\n", "and ", "but ", "so ", "if ", "btw", "now",
	"。", "、", "，", "（", "です", "だ", "に変更", "でログイン", text.Ellipsis,
}

// endsClause reports whether the value is the last word of its clause. A value that ends in a digit always counts,
// unless it is short enough to be an amount.
func endsClause(s string, v value) bool {
	const minDigits = 6
	if v.End-v.Start >= minDigits && isDigit(s[v.End-1]) {
		return true
	}
	rest := s[skip(s, v.End, maxGapBytes, isBlank):]
	return rest == "" || hasAnyPrefix(rest, clauseEnds...)
}
