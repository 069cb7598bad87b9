package redact

import (
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// minGrade is the lowest grade of value that is masked, for each kind of name and each tie.
var minGrade = [...][literal + 1]grade{
	//            adjacent, stated, field, literal
	weakName:     {random, random, random, random},
	tokenName:    {strong, mixed, mixed, mixed},
	keyName:      {strong, mixed, word, identifier},
	passwordName: {mixed, word, word, english},
}

var (
	// authScheme matches the word before the secret in an Authorization header.
	authScheme = text.Pattern(`^(?i:bearer|basic|token|apikey|bot) +`)
	// expressionEnd matches the punctuation that follows an argument or a field in code.
	expressionEnd = text.Pattern(`^(?:\)| \}|;(?:[\r\n]|$)|,(?:[^\w -]|$|[\w -]+[=)}]))`)
	// indentedCode tells `    self.password = phrase` from a line of an INI file, which starts with the name.
	indentedCode = text.Pattern(`^(?:  |\t)|self\.$`)
	clauseEnd    = text.Pattern(`^[ \t]*(?:$|[\r\n.,;|#("'\x60*。、，（だ…]|\\n|(?:and|but|so|if) |btw|now|です|に変更|でログイン)`)
)

// accept adds the value if it looks secret enough for its name and tie, and reports whether it did.
func (f *finder) accept(n name, v value, t tie) bool {
	if scheme := authScheme().FindString(ahead(f.s, v.Start, minRandomBytes)); scheme != "" && n.kind != passwordName {
		v = readValue(f.s, v.Start+len(scheme))
		n.kind = min(n.kind, tokenName) // A plain word after "Bearer" belongs to the sentence.
	}
	if words := f.passphrase(n, v, t); words.End > v.End {
		f.add(words)
		return true
	}
	candidate := f.s[v.Start:v.End]
	if v.quoted && isPhrase(candidate) {
		return t >= stated && f.addPhrase(n, v.Span)
	}
	if !v.quoted && len(candidate) > maxLeadBytes && !isRandom(candidate) {
		return false // Nobody types so long a word.
	}
	need := minGrade[n.kind][t]
	if n.kind == passwordName && t == adjacent && len(candidate) >= minMixedBytes && isNumber(candidate) {
		need = word // Such a long number is no amount.
	}
	if !v.quoted && gradeByShape(candidate) >= min(need, identifier) {
		need = f.gradeWithoutQuotes(n, v, t, need)
	}
	return reaches(candidate, need) && suitsName(n, candidate, t) && f.addIf(v.Span, need)
}

// gradeWithoutQuotes adjusts the grade for a value that may be a variable or a word of the sentence.
func (f *finder) gradeWithoutQuotes(n name, v value, t tie, need grade) grade {
	sign := f.s[min(n.End, v.Start):v.Start]
	candidate := f.s[v.Start:v.End]
	rest := ahead(f.s, v.End, maxNameBytes)
	inCode := expressionEnd().MatchString(rest) && (sign != "=" || rest[0] != ';') // not a connection string
	if sign == " = " {
		lineStart := skipLineMarks(f.s, skipBack(f.s, n.Start, maxRowBytes, isInLine))
		inCode = inCode || indentedCode().MatchString(f.s[min(lineStart, n.Start):n.Start])
	}
	endsInDigit := len(candidate) >= minMixedBytes && isDigit(f.s[v.End-1])
	inSentence := sign != "=" && !n.isFlag() && !endsInDigit && !clauseEnd().MatchString(rest)
	switch {
	case n.kind < passwordName && !n.upperCase && strings.Contains(sign, " ") && camelCase().MatchString(candidate) &&
		(inCode || isPronounceable(candidate)):
		return never // a type or a variable: "privateKey: CryptoKey"
	case (t < field || sign == " ") && isAssignment(candidate):
		return never
	case t != literal && (inCode || inSentence):
		return max(need, mixed) // "The password is bcrypt hashed."
	case n.kind == passwordName && t == field && strings.Contains(sign, ":") && strings.Contains(candidate, "_"):
		return identifier // YAML has such values more often than code has such a line with no comma.
	}
	return need
}

// suitsName reports whether the candidate can be the sort of secret that the name stands for.
func suitsName(n name, candidate string, t tie) bool {
	own, other := strings.ToLower(n.text), strings.ToLower(candidate)
	isNamedAfter := strings.HasSuffix(own, other) || !n.upperCase && strings.HasSuffix(other, own)
	switch {
	case n.digitsOnly:
		return t >= stated && len(candidate) >= minWordBytes && isNumber(candidate)
	case n.uncertain && t < field, n.kind == keyName && len(candidate) < minMixedBytes:
		return false
	case strings.Contains(other, "_") && isNamedAfter:
		return false // named after the field: INVALID_PASSWORD = "invalid_password"
	}
	// A commit hash or a UUID is a secret only if the text clearly says so.
	unclear := n.kind == weakName || n.kind == tokenName && len(candidate) < minRandomBytes
	return !unclear || n.upperCase || !isPublicID(candidate)
}

// addPhrase adds a value whose form says nothing: several words, or a script with no spaces or capitals. What else
// stands in such a place is mostly a label or a message of a form.
func (f *finder) addPhrase(n name, v Span) bool {
	phrase := f.s[v.Start:v.End]
	isVariable := n.upperCase && byteAt(f.s, n.End) == '='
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

var (
	message = text.Pattern(`(?i)\b(?:must|should|cannot|match|too|required|invalid|incorrect|wrong|missing|expired|` +
		`enter|please|your|least|characters)\b|^not |[(){}<>=+|]|[.: ]$`)
	// wideMessage matches "must", "not", "please", "enter" and the like in Japanese, Chinese and Korean.
	wideMessage = text.Pattern(`[。、，：必未不無无请請済]|ください|ます|ません|ない|なし|して|する|から|同じ|入力|設定|以上|` +
		`输入|至少|设置|使用|错误|입력|니다|세요`)
)

// isMessage tells "Must not be empty" and "Confirm password" from "my dog has fleas".
func isMessage(phrase string) bool {
	const maxWideRunes = 16
	isLabel := false
	if !hasDigit(phrase) && !isLower(phrase[0]) {
		eachStem(phrase, func(k kind, _ Span) { isLabel = isLabel || k >= weakName })
	}
	if isWide(phrase) {
		return isLabel || wideMessage().MatchString(phrase) || utf8.RuneCountInString(phrase) > maxWideRunes
	}
	return isLabel || message().MatchString(phrase)
}

// passphrase returns a password of several words that starts with v and has no quotes, or an empty span.
// Unless the name says that it is a phrase, the words must be all that a field holds.
func (f *finder) passphrase(n name, v value, t tie) Span {
	end := skip(f.s, v.Start, maxLeadBytes, func(c byte) bool { return isLower(c) || isDigit(c) || c == ' ' })
	fillsField := n.kind == passwordName && t == field && byteAt(f.s, n.End) == ':' && byteAt(f.s, end) < ' '
	isOneValue := n.digitsOnly || n.isFlag() || v.quoted || hasDigit(f.s[v.Start:v.End])
	if !n.phrase && !fillsField || t < stated || isOneValue {
		return Span{}
	}
	// A wallet's twelve words come from a list that has common words, but not the small ones of a sentence.
	const walletWords = 12
	phrase := strings.TrimRight(f.s[v.Start:end], " ")
	isSmall := func(w string) bool { return len(w) < 3 || w == "the" }
	isWallet := len(strings.Fields(phrase)) >= walletWords && !containsWord(phrase, isSmall)
	isOrdinary := func(w string) bool { return isEnglish(w) || isAttribute(w) || isKeyword(w) }
	if !isWallet && containsWord(phrase, isOrdinary) {
		return Span{}
	}
	return Span{v.Start, v.Start + len(phrase)}
}
