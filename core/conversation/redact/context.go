package redact

import (
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// A tie says how closely a value is tied to a name.
type tie int

const (
	loose    tie = iota // the password that I sent you, X
	adjacent            // password X
	stated              // the password for staging is X
	field               // password: X
	literal             // PASSWORD=X, "password": "X"
)

// maxWords is how many words after a name are looked at.
const maxWords = 20

var (
	// isCopula reports the forms of "to be". An "s" is the end of "password's".
	isCopula = wordSet(`is s was are were be é es ist est`)
	// opensQualifier reports the words with which a sentence says which secret it means.
	opensQualifier = wordSet(`for of on in at to from that which i you we da do de para für`)
	// isFiller reports the words that may stand between a name and its value without loosening the tie.
	isFiller = wordSet(`now still just currently actually simply has been will should set changed reset updated
		this here value by`)
	// isScheme reports the words before the secret in an Authorization header.
	isScheme     = wordSet(`bearer basic token apikey bot`)
	isChangeVerb = wordSet(`set change changed changing reset update updated rotate rotated switch switched`)
	// isValueKey reports the keys that hold the value when a name has a field of its own, as in Kubernetes.
	isValueKey = wordSet(`value default parametervalue`)

	typeAnnotation = text.Pattern(`^(?:\??: *[&\w\[\]']+| +string) *(=)`)
	nextElement    = text.Pattern(`^</\w+>[\s\d→:+-]*<(?:td|dd|string|value)>`)
)

// afterName finds the secrets that a name introduces.
func (f *finder) afterName(n name) {
	if n.kind == notAName {
		return
	}
	if n.kind <= loginName {
		f.near(n.Span, n.kind)
		return
	}
	if n.pair && n.kind == tokenName && !n.uncertain {
		f.pair(n)
	}
	if f.column(n) || n.pair && !n.uncertain && f.near(n.Span, loginName) {
		return
	}

	if f.wideValue(n) {
		return
	}
	g, v := nextValue(f.s, skipAnnotation(f.s, n.End))
	if g == 0 && v.End > v.Start+1 && f.s[n.Start] < utf8.RuneSelf {
		return // The name is in the middle of a path or an expression.
	}
	if g == hasAngle {
		content, _, closed := strings.Cut(ahead(f.s, v.Start, maxGapBytes), "</"+n.text+">")
		if end := v.Start + len(content); closed && !strings.ContainsAny(content, "\n>") {
			v = value{Span{v.Start, end}, '<', end} // The tags are the value's quotes.
		} else if !hasAnyPrefix(f.s[v.End:], "</", "]]>") {
			return // The name is a placeholder.
		}
	}
	key := valueKey(f.s, v)
	if key > 0 && g.has(hasNewline|hasComma|hasQuote) {
		g, v = nextValue(f.s, key)
		// A diff has the old value, and then the new one.
		if _, next := nextValue(f.s, v.next); valueKey(f.s, next) > 0 {
			g, v := nextValue(f.s, valueKey(f.s, next))
			f.accept(n, g, v, f.firstTie(n, g, v))
		}
	}
	if !f.walk(n, g, v, f.firstTie(n, g, v)) && !n.uncertain && !n.digitsOnly {
		f.near(n.Span, n.kind)
	}
}

// skipAnnotation passes over a remark, as in "Password (staging): X", the tags in "<td>Password</td><td>X", and a
// type, as in `password: str = "X"`.
func skipAnnotation(s string, at int) int {
	const reach = 48
	rest := ahead(s, at, reach)
	if hasAnyPrefix(rest, "(", " (", "（", " （") {
		closing := max(0, strings.IndexAny(rest, ")）\"'\n"))
		g, _ := nextValue(s, at+closing)
		if g.has(hasColon|hasParticle) && !g.has(hasQuote|hasNewline) {
			return at + closing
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
	switch {
	case g.has(hasNewline):
		return loose
	case assigned && g.has(hasText|endsQuote):
		return adjacent
	case g.has(hasText):
		return loose
	case g.has(hasParticle):
		return stated
	case g == hasAngle, assigned && inQuotes:
		return literal
	case g == hasEquals && (n.upperCase || n.isFlag()):
		return literal
	case g == hasSpace && inQuotes && (n.upperCase || n.isFlag()):
		return literal
	case assigned && !g.has(hasComma), g == hasSpace && n.isFlag():
		return field
	case g.has(hasPipe) && strings.HasPrefix(strings.TrimLeft(ahead(f.s, v.next, maxGapBytes), " "), "|"):
		return stated
	case g == hasSpace && inQuotes, g.has(hasComma) && inQuotes && n.upperCase && byteAt(f.s, n.Start-2) == '(':
		return stated
	case g.has(hasComma|hasParen|hasPipe) && !inQuotes:
		return loose
	case n.kind == passwordName && !hasAnyPrefix(f.s[v.End:], " ", ",") && followsUser(f.s, n.Start):
		return stated
	}
	return adjacent
}

// walk tests the values after a name for as long as the words between keep them tied to it.
// It reports whether the name is settled: it has its value, or it is about something else.
func (f *finder) walk(n name, g gap, v value, t tie) (settled bool) {
	s := f.s
	qualified := false // The words so far only say which secret is meant: "the password for the staging database".
	for i := 0; i < maxWords && v.End > 0; i++ {
		if g.has(hasNewline) {
			return f.onNextLine(n, g, v, i == 0 && !g.has(hasComma) || t >= stated)
		}
		current := s[v.Start:v.End]
		if t > loose && (current == Masked || f.accept(n, g, v, t)) {
			return !qualified // "The password from X to Y" has two values.
		}

		switch {
		case t == loose && !qualified:
			return false
		case isCopula(current), current == "to" && f.isChanged(n, v):
			t = stated
		case t > loose && isScheme(current):
			n.kind = tokenName // A plain word after "Bearer" belongs to the sentence.
		case t > loose && isFiller(current):
		case i == 0 && t == adjacent && opensQualifier(current):
			qualified = true
			t = loose
		case i == 0 && isAttribute(current) && n.kind != passwordName, t == literal, hasAnyPrefix(current, "--"):
			return true
		case t > loose, v.next-v.End > 1, byteAt(s, v.End) == '.':
			return false
		}

		g, v = nextValue(s, v.next)
		switch {
		case t == adjacent && g == hasSpace && v.quote == '\'':
			t = stated // SQL's "password BY 'X'".
		case g.has(hasComma):
			qualified = false
		case g.has(hasColon | hasEquals):
			t = max(t, adjacent)
		}
	}
	return false
}

// isChanged reports whether "to" gives a new value: "I changed the password to X", "the password is set to X".
func (f *finder) isChanged(n name, to value) bool {
	const reach = 40
	return containsWord(f.s[max(0, n.Start-reach):to.Start], isChangeVerb)
}

// onNextLine tests a value on a later line than its name. It must be alone on that line, unless the name's
// line announced it.
func (f *finder) onNextLine(n name, g gap, v value, announced bool) bool {
	rest := strings.TrimLeft(ahead(f.s, v.End, maxGapBytes), " \t\r\"'`*,")
	alone := rest == "" || hasAnyPrefix(rest, "\n", "です")
	announced = announced && g.has(hasColon|hasParticle)
	switch {
	case alone && announced && !g.has(hasText):
		return f.accept(n, g, v, stated)
	case alone && (!g.has(hasComma) || announced), announced && !isAssignedAt(f.s, v.End):
		return f.accept(n, g, v, adjacent)
	}
	return false
}
