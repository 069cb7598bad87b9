package redact

import (
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// A tie says how closely a value is tied to a name.
type tie int

const (
	nearby   tie = iota // the password that I sent you, X
	adjacent            // password X
	stated              // the password for staging is X
	field               // password: X
	literal             // PASSWORD=X, "password": "X"
)

// minGrade is the lowest grade of value that is masked, for each kind of name and each tie.
var minGrade = [...][literal + 1]grade{
	//            nearby, adjacent, stated, field, literal
	notAName:     {never, never, never, never, never},
	loginName:    {never, never, never, never, never},
	weakName:     {never, random, random, random, random},
	tokenName:    {random, strong, mixed, mixed, mixed},
	keyName:      {random, strong, mixed, word, identifier},
	passwordName: {strong, mixed, word, word, english},
}

// maxWords is how many words after a name are looked at.
const maxWords = 10

var (
	isCopula      = wordSet(`is was are were be é es ist est`)
	isPreposition = wordSet(`for of on in at to from da do de para für`)
	// isFiller reports the words that may stand between a name and its value without loosening the tie.
	isFiller = wordSet(`now still just currently actually simply has been will should set changed reset updated
		this here value by`)
	// isScheme reports the words before the secret in an Authorization header.
	isScheme     = wordSet(`bearer basic token apikey bot`)
	isChangeVerb = wordSet(`set change changed changing reset update updated rotate rotated switch switched`)
	// isValueKey reports the keys that hold the value when a name has a field of its own, as in Kubernetes.
	isValueKey = wordSet(`value default parametervalue`)

	typeAnnotation = text.Pattern(`^(?:\??: *[&\w\[\]']+| +string) *(=)`)
	nextElement    = text.Pattern(`^</\w+>\s*<(?:td|dd|string|value)>`)
	valueFirst     = text.Pattern("([!#-&(-_a-~]+)[\"'`]? (?:as|is) (?:(?:the|my|our|your) (?:\\w+ ){0,2})?$")
)

// afterName finds the secrets that a name introduces.
func (f *finder) afterName(n name) {
	if n.kind == notAName {
		return
	}
	if n.pair && f.loginPair(n) || n.kind == loginName || f.column(n) {
		return
	}
	if n.kind >= tokenName {
		f.beforeName(n)
	}

	g, v := nextValue(f.s, skipAnnotation(f.s, n.End))
	if g == 0 && v.End > v.Start+1 && f.s[n.Start] < utf8.RuneSelf {
		return // The name is in the middle of a path or an expression.
	}
	if key := valueKey(f.s, v); key > 0 && g != hasSpace {
		g, v = nextValue(f.s, key)
		n.Start = key // The text before the name says nothing about this value.
	}
	f.walk(n, g, v, f.firstTie(n, g, v))
}

// skipAnnotation passes over a remark, as in "Password (staging): X", the tags in "<td>Password</td><td>X", and a
// type, as in `password: str = "X"`.
func skipAnnotation(s string, at int) int {
	const reach = 48
	rest := ahead(s, at, reach)
	if trimmed := strings.TrimPrefix(rest, " "); strings.HasPrefix(trimmed, "(") || strings.HasPrefix(trimmed, "（") {
		closing := strings.IndexAny(rest, ")）\"'\n")
		if closing >= 0 {
			if g, _ := nextValue(s, at+closing); g.has(hasColon|hasParticle) && !g.has(hasQuote|hasNewline) {
				return at + closing
			}
		}
	}
	if strings.HasPrefix(rest, "</") {
		return at + max(0, len(nextElement().FindString(rest))-1)
	}
	if strings.Contains(rest, " = ") {
		if match := typeAnnotation().FindStringSubmatchIndex(rest); match != nil {
			return at + match[2] - 1
		}
	}
	return at
}

// valueKey returns the end of the key in `name: DB_PASSWORD, value: X`, or 0 if v does not start with such a key.
func valueKey(s string, v value) int {
	end := skip(s, v.Start, maxNameBytes, isLetter)
	if v.End == 0 || !isValueKey(s[v.Start:end]) {
		return 0
	}
	return end
}

// firstTie decides how the first value after a name is tied to it.
func (f *finder) firstTie(n name, g gap, v value) tie {
	inQuotes := v.quote != 0 && v.quote != '`'
	assigned := g.has(hasColon | hasEquals)
	isFlag := byteAt(f.s, n.Start) == '-'
	switch {
	case g.has(hasNewline):
		return nearby
	case assigned && g.has(hasText|endsQuote):
		return adjacent
	case g.has(hasText):
		return nearby
	case g.has(hasParticle):
		return stated
	case g == hasAngle && strings.HasPrefix(f.s[v.End:], "</"), assigned && inQuotes:
		return literal
	case g == hasEquals && (n.upperCase || isFlag):
		return literal
	case g == hasSpace && inQuotes && (isFlag || n.upperCase):
		return literal
	case assigned && !g.has(hasComma), g == hasSpace && isFlag:
		return field
	case g.has(hasPipe) && strings.HasPrefix(strings.TrimLeft(ahead(f.s, v.next, maxGapBytes), " "), "|"):
		return stated
	case g == hasSpace && inQuotes, g.has(hasComma) && inQuotes && n.upperCase && byteAt(f.s, n.Start-2) == '(':
		return stated
	case g.has(hasComma|hasParen|hasPipe) && !inQuotes:
		return nearby
	}
	return adjacent
}

// walk tests the values after a name. The tie gets looser with each word, until a word such as "is" renews it.
func (f *finder) walk(n name, g gap, v value, t tie) {
	s := f.s
	qualified := false // The words so far only say which secret is meant: "the password for the staging database".
	for i := 0; i < maxWords && v.End > 0; i++ {
		if g.has(hasNewline) {
			f.onNextLine(n, g, v, i == 0 || t >= stated)
			return
		}
		if f.accept(n, g, v, t) && t > nearby {
			return
		}

		current := s[v.Start:v.End]
		switch {
		case isCopula(current) && (t > nearby || qualified):
			t = stated
		case t > nearby && (isFiller(current) || isScheme(current)):
		case current == "to" && (t > nearby || qualified) && f.isChanged(n, v):
			t = stated
		case i == 0 && t == adjacent && isPreposition(current):
			qualified = true
			t = nearby
		case i == 0 && isAttribute(current), t == literal, strings.Contains(current, "=") && i > 0:
			return // The rest is about something else.
		default:
			qualified = qualified && t == nearby && v.next-v.End <= 1 && byteAt(s, v.End) != '.'
			t = nearby
		}

		wasQuoted := v.quote != 0
		g, v = nextValue(s, v.next)
		switch {
		case t == adjacent && g == hasSpace && v.quote == '\'':
			t = stated // This is SQL's "password BY 'X'".
		case g.has(hasComma):
			qualified = false
		case g.has(hasColon|hasEquals) && qualified:
			t = max(t, adjacent)
		case g.has(hasColon|hasEquals) && t == nearby && (wasQuoted || g.has(hasEquals) || isIDLabel(current)):
			return // Another field starts here.
		}
		if t == nearby && !qualified && n.kind == weakName {
			return
		}
	}
}

func isIDLabel(label string) bool { return containsWord(label, isAttribute) }

// isChanged reports whether "to" gives a new value: "I changed the password to X", "the password is set to X".
func (f *finder) isChanged(n name, to value) bool {
	const reach = 40
	return containsWord(f.s[max(0, n.Start-reach):to.Start], isChangeVerb)
}

// onNextLine tests a value on a later line than its name. It counts only if it is alone on that line.
func (f *finder) onNextLine(n name, g gap, v value, announced bool) {
	rest := strings.TrimLeft(ahead(f.s, v.End, maxGapBytes), " \t\r\"'`*,")
	if rest != "" && rest[0] != '\n' && !strings.HasPrefix(rest, "です") {
		return
	}
	t := nearby
	switch {
	case announced && g.has(hasColon|hasParticle) && !g.has(hasText):
		t = stated
	case announced || g.has(hasColon):
		t = adjacent
	}
	f.accept(n, g, v, t)
}

// beforeName finds the value in "use X as the password".
func (f *finder) beforeName(n name) {
	const reach = 100
	lead := behind(f.s, n.Start, 30)
	if !strings.Contains(lead, " as ") && !strings.Contains(lead, " is ") {
		return
	}
	from := max(0, n.Start-reach)
	if match := valueFirst().FindStringSubmatchIndex(f.s[from:n.Start]); match != nil {
		f.accept(n, hasSpace, bareValue(f.s, from+match[2]), nearby)
	}
}

// loginPair finds the password in "login: admin / X" and "credentials admin:X", and reports whether it did.
func (f *finder) loginPair(n name) bool {
	const reach = 60
	s := f.s
	for at := n.End; at < min(len(s), n.End+reach) && s[at] != '\n' && s[at] != '"'; at++ {
		if s[at] != '/' && s[at] != ':' {
			continue
		}
		spaced := s[at] == '/' && s[at-1] == ' ' && byteAt(s, at+1) == ' '
		userEnd, need := at, strong
		if spaced {
			userEnd, need = at-1, mixed
		}
		userStart := skipBack(s, userEnd, maxNameBytes, func(c byte) bool { return isNameByte(c) || c == '@' || c == '.' })
		g, v := nextValue(s, at+1)
		if userStart <= n.End || userStart == userEnd || s[userStart-1] == '/' || !spaced && g != 0 {
			continue
		}
		return !isPublicID(s[v.Start:v.End]) && f.addIf(v, need)
	}
	return false
}

// accept adds the value if it looks secret enough for its name and tie, and reports whether it did.
func (f *finder) accept(n name, g gap, v value, t tie) bool {
	if scheme, _, ok := strings.Cut(f.s[v.Start:v.End], " "); ok && isScheme(scheme) {
		v.Start += len(scheme) + 1
	}
	candidate := f.s[v.Start:v.End]
	need := minGrade[n.kind][t]
	switch {
	case len(candidate) < minMixedBytes && need >= mixed, t < field && isAssignment(candidate):
		return false
	case n.digitsOnly && (len(candidate) < 4 || strings.Trim(candidate, "0123456789") != "" || t < stated):
		return false
	case n.kind == keyName && len(candidate) < 6:
		return false
	case n.uncertain && t < field:
		return false
	case (t == nearby || n.kind < keyName && !n.upperCase && (n.kind == weakName || len(candidate) < minRandomBytes)) &&
		isPublicID(candidate):
		return false
	case v.quote == 0 && t < literal && endsExpression(f.s, v.End):
		need = max(need, strong) // In code, a bare word is a variable.
	case t == stated || t == field:
		if words := f.passphrase(n, v); words.End > v.End {
			f.add(words)
			return true
		}
		if v.quote == 0 && g != hasEquals && byteAt(f.s, n.Start) != '-' && !endsClause(f.s, v) {
			need = max(need, mixed) // A sentence goes on: "the password is bcrypt hashed".
		}
	}
	return f.addIf(v, need)
}

// isAssignment reports a word such as retries=3, which has a name of its own. The = that pads base64 is none.
func isAssignment(word string) bool {
	key, rest, _ := strings.Cut(word, "=")
	return strings.Trim(rest, "=") != "" && skip(key, 0, len(key), isNameByte) == len(key) && isPronounceable(key)
}

func (f *finder) addIf(v value, need grade) bool {
	if !reaches(f.s[v.Start:v.End], need) {
		return false
	}
	f.add(v.Span)
	return true
}

// passphrase returns the words of a passphrase that starts with v and has no quotes, or an empty span.
func (f *finder) passphrase(n name, v value) Span {
	const minWords = 3
	if !n.phrase || v.quote != 0 {
		return Span{}
	}
	end := skip(f.s, v.Start, maxGapBytes, func(c byte) bool { return isLower(c) || c == ' ' })
	phrase := strings.TrimRight(f.s[v.Start:end], " ")
	if strings.Count(phrase, " ")+1 < minWords || containsWord(phrase, isEnglish) {
		return Span{}
	}
	return Span{v.Start, v.Start + len(phrase)}
}

// endsExpression reports the punctuation that follows an argument or a field in code.
func endsExpression(s string, at int) bool {
	switch byteAt(s, at) {
	case ')':
		return true
	case ',':
		next := skip(s, at+1, maxNameBytes, func(c byte) bool { return c == ' ' || isNameByte(c) })
		return next == at+1 || byteAt(s, next) == '=' || byteAt(s, next) == ')' || byteAt(s, next) == '}'
	}
	return strings.HasPrefix(s[at:], " }")
}

var clauseEnds = []string{
	"\n", "\r", ".", ",", "|", "#", "(", "\"", "'", "`", "*", "\\n", "and ", "but ", "。", "、", "，", "（", "です", "だ", "に変更",
	"でログイン", text.Ellipsis,
}

// endsClause reports whether the value is the last word of its clause. A value with a number in it always counts,
// unless it is a short number that may be an amount.
func endsClause(s string, v value) bool {
	const minDigits = 6
	if v.End-v.Start >= minDigits && isDigit(s[v.End-1]) {
		return true
	}
	rest := s[skip(s, v.End, maxGapBytes, isBlank):]
	for _, end := range clauseEnds {
		if strings.HasPrefix(rest, end) {
			return true
		}
	}
	return rest == ""
}
