package redact

import (
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// This file covers the values whose form says nothing: several words, or a script with no spaces or capitals.
// What else stands in such a place is mostly a label or a message of a form.

var (
	isMessageWord = wordSet(`must should cannot match too required invalid incorrect wrong missing expired enter
		please your least characters`)
	// wideMessage matches "must", "not", "please", "enter" and the like in Japanese, Chinese and Korean.
	wideMessage = text.Pattern(`[。、，：必未不無无请請済]|ください|ます|ません|ない|なし|して|する|から|同じ|入力|設定|以上|` +
		`输入|至少|设置|使用|错误|입력|니다|세요`)
	// wideAssignment matches what follows a name, up to the end of a value that has no quotes.
	wideAssignment = text.Pattern(`^(["'*]*(?: ?[:=：＝]|(?: for [\w ]+)? is:?)[ 　]*|[は是为為는은]：?[ 　]?| )` +
		`([\pL\pN\pM\p{So}!@#$%_-]+?)(?:です|입니다|[\r\n。，、,.;&]| [ -~]| です|$)`)
	endsInNumber = text.Pattern(`^[^\dはをがにで]+\d{3,}\W?$|^[！-～]+$`)
)

// addPhrase adds a value of several words or of wide characters that is tied to a name, and reports whether it did.
func (f *finder) addPhrase(n name, g gap, v Span) bool {
	phrase := f.s[v.Start:v.End]
	isVariable := g == hasEquals && n.upperCase
	switch {
	case n.digitsOnly, n.uncertain, strings.Contains(phrase, Masked), isReference(phrase):
		return false
	case n.kind > tokenName && (isVariable || n.isFlag()):
		// A variable or a flag holds no message.
	case isMessage(phrase), n.kind == weakName && !isVariable:
		return false
	case n.kind <= tokenName && !n.phrase && !strings.HasSuffix(strings.ToLower(n.text), "secret") &&
		(strings.Count(phrase, " ") < 2 || !isVariable && containsWord(phrase, isCommonWord)):
		return false // A parser has tokens too.
	}
	f.add(v)
	return true
}

// isMessage tells "Must not be empty" and "Confirm password" from "my dog has fleas".
func isMessage(phrase string) bool {
	const maxWideRunes = 16
	if isWide(phrase) {
		return wideMessage().MatchString(phrase) || utf8.RuneCountInString(phrase) > maxWideRunes ||
			!hasDigit(phrase) && hasStem(phrase)
	}
	return containsWord(phrase, isMessageWord) || hasAnyPrefix(phrase, "not ", "Not ") ||
		!isLower(phrase[0]) && hasStem(phrase) && !hasDigit(phrase) ||
		strings.ContainsAny(phrase, "(){}<>=+|") || strings.IndexByte(".: ", phrase[len(phrase)-1]) >= 0
}

// isWide reports whether s has a character of three bytes or more, as those of most Asian scripts are.
func isWide(s string) bool { return skip(s, 0, len(s), func(c byte) bool { return c < 0xE0 }) < len(s) }

func hasStem(s string) (found bool) {
	stemIndex().FindAnyCase(s, func(i, _ int) { found = found || stems()[i].kind >= weakName })
	return found
}

// wideValue finds a value in Japanese, Chinese or a like script that follows a name and has no quotes.
func (f *finder) wideValue(n name) bool {
	rest := ahead(f.s, n.End, maxGapBytes)
	if n.kind < tokenName || !isWide(rest) {
		return false
	}
	match := wideAssignment().FindStringSubmatchIndex(rest)
	if match == nil {
		return false
	}
	// With no number in it, the text may be the rest of a sentence, or say where a key comes from.
	lead, value := rest[:match[3]], rest[match[4]:match[5]]
	isSetApart := lead != " " && strings.ContainsAny(lead, ":=：＝ 　")
	if !isWide(value) || lead != "=" && !endsInNumber().MatchString(value) && (n.kind != passwordName || !isSetApart) {
		return false
	}
	g := hasColon
	if lead == "=" {
		g = hasEquals
	}
	return f.addPhrase(n, g, Span{n.End + match[4], n.End + match[5]})
}

// passphrase returns a password of several words that starts with v and has no quotes, or an empty span.
// Unless the name says that it is a phrase, the words must be all that a field holds.
func (f *finder) passphrase(n name, v value, t tie) Span {
	if n.kind != passwordName && !n.phrase || n.digitsOnly || t < stated || v.quote != 0 || n.isFlag() {
		return Span{}
	}
	end := skip(f.s, v.Start, maxCommandBytes, func(c byte) bool { return isLower(c) || isDigit(c) || c == ' ' })
	phrase := strings.TrimRight(f.s[v.Start:end], " ")
	fillsField := t == field && byteAt(f.s, n.End) == ':' && byteAt(f.s, end) < ' '
	if !n.phrase && !fillsField || hasDigit(f.s[v.Start:v.End]) {
		return Span{}
	}

	// A wallet's twelve words come from a list that has common words, but not the small ones of a sentence.
	const walletWords = 12
	isSmall := func(w string) bool { return len(w) < 3 || w == "the" }
	isWallet := len(strings.Fields(phrase)) >= walletWords && !containsWord(phrase, isSmall)
	isOrdinary := func(w string) bool { return isEnglish(w) || isAttribute(w) || isKeyword(w) }
	if !isWallet && containsWord(phrase, isOrdinary) {
		return Span{}
	}
	return Span{v.Start, v.Start + len(phrase)}
}
