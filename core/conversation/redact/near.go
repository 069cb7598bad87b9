package redact

import (
	"strings"

	"holdfast/core/text"
)

// This file finds the secrets that people type casually, as in "use X to log in" or "bob@shop.test / X". No grammar
// ties these to a name, so each word around the name is judged by its own form and by the word before it.

// A lead is what stands directly before a word.
type lead int

const (
	anyLead      lead = iota
	joinedName        // name/X, name:X
	introduction      // with X, try X, X is the
	userName          // admin X, bob@shop.test and X, name / X
)

// minGradeNear is the lowest grade of word that is masked near each kind of name, for each lead.
var minGradeNear = [...][userName + 1]grade{
	//            anyLead, joinedName, introduction, userName
	notAName:     {never, never, never, never},
	hintName:     {never, varied, varied, strong},
	loginName:    {varied, strong, mixed, mixed},
	weakName:     {never, never, never, never},
	tokenName:    {random, random, random, random},
	keyName:      {random, random, random, random},
	passwordName: {strong, strong, mixed, mixed},
}

const (
	// address matches an e-mail address, or a user at an IP address.
	address = `[\w.+-]+@(?:[\w.-]+\.[A-Za-z]{2,}|\d+(?:\.\d+){3})`
	gap     = `(?:[^!-~]|["'\x60,;|()]){1,8}`
)

var (
	// afterUser matches a user and what may join it to a password. "pass" is followed by one in the same way.
	afterUser = text.Pattern(`(?i)(?:^|[^!-~]|["'\x60,;|(])` +
		`(?:pass|admin|administrator|root|postgres|sa|ubuntu|pi|demo|guest|` +
		address + `)(?:[/:]|` + gap + `(?:(?:[/:-]|and|with)` + gap + `)?)$`)
	afterAnyName = text.Pattern(`(?i)(?:\S[/:]|\b(?:user|username|as|login|creds|credentials) [\w.-]+ )$`)
	// afterIntroduction matches the words with which people hand over a value, and the first of a pair.
	afterIntroduction = text.Pattern(`(?i)(?:\b(?:with|using|use|try|tried|enter|typed?|it['’]?s|w/)|\s/)` +
		gap + `$|(?:", "|', '|用 ?)$`)
	// afterOtherName matches a label that says what else a word is.
	afterOtherName = text.Pattern(`(?:=|\s:|(?:--([\w-]+)|([\w-]+):))` + gap + `$`)
	// modified matches the noun that a name only describes, as in "the login page".
	modified   = text.Pattern(`^(?: ([A-Za-z_-]+)(?:[^\w@.]|$)|(页|画面))`)
	isLinkWord = wordSet(`with using use try tried enter type typed its admin root`)
	// isProduct reports the names that take a version number, as in iPhone15.
	isProduct = wordSet(`windows win ios iphone ipad android pixel macos ubuntu debian centos rhel safari chrome firefox
		office microsoft python node java jdk php vue react next angular postgres mysql http error`)
	// alone matches the lines up to a word that has its line to itself, apart from marks.
	alone     = text.Pattern(`\n[ \t\x60*-]*\S+[ \t\x60*]*(?:(?:\r?\n|です)[^\n]*\n?.*)?$`)
	isAddress = anyOf(address)
	// typedPassword matches the characters of a password that a person chose. Flags, paths and versions do not match.
	typedPassword = text.Pattern(`^[A-Za-z\d#!][\w!#$%&*?^@-]*(?:\.[\w!#$%&*?^]+)?$`)
)

// near finds the secrets around a name, and reports whether there was one.
func (f *finder) near(name Span, k kind) (found bool) {
	const reachBefore, reachAfter, reachOfIntroduction = 60, 120, 16
	s := f.s
	start := skipBack(s, name.Start, reachBefore, isInLine)
	around := s[start:min(len(s), name.End+reachAfter+minRandomBytes)]
	least := minGradeNear[k][userName]
	if least < random && !hasDigit(around) {
		return false // Most names are in plain prose, which this test passes over quickly.
	}
	lineEnd := skip(s, name.End, reachAfter, isInLine)
	for _, word := range casualWords(s, start, name.End+reachAfter, least) {
		// In a list of accounts, each word is near several addresses.
		if f.starts[word.Start] {
			found = true
			continue
		}
		l, known := f.leads[word.Start]
		if !known {
			l = leadOf(s, word)
			set(&f.leads, word.Start, l)
		}
		distance := max(word.Start-name.End, name.Start-word.End)
		if l == introduction && (distance > reachOfIntroduction || isModifier(s, name)) {
			l = joinedName // The introduction may belong to another part of the sentence.
		}
		need := minGradeNear[k][l]
		switch {
		case l == userName:
		case word.Start > lineEnd && !alone().MatchString(s[lineEnd:min(len(s), word.End+minStrongBytes)]),
			word.Start < name.Start && l == anyLead && need == random:
			continue
		case word.Start < name.End && l == anyLead:
			need = max(need, varied)
		}
		found = f.addCasual(word, l, need) || found
	}
	return found
}

func isModifier(s string, name Span) bool {
	next, ok := locate(modified, s, Span{name.End, name.End + maxNameBytes})
	return ok && !isLinkWord(s[next.Start:next.End]) && !endsNoun(s[next.Start:next.End])
}

var (
	// afterAddress matches what is joined to an address by a colon, unless it is a port or a path.
	afterAddress = text.Pattern(`^` + address + `:(?:\d{1,5}(?:[^\w!#$%&*@^]|$)|\S*[/~]|()[\w!#$%&*@^])`)
	// copiesFiles reports the programs for which user@host:word is a folder.
	copiesFiles = wordSet(`scp rsync sftp sshfs git docker mailto`)
)

// nearAddress finds the password beside an e-mail address, or a user and a host.
func (f *finder) nearAddress(sign Span) {
	s, start := f.s, skipBack(f.s, sign.Start, maxNameBytes, isNameByte)
	end := skip(s, sign.End, maxNameBytes, func(c byte) bool { return isNameByte(c) || c == '.' })
	if start == sign.Start || !isAddress().MatchString(strings.TrimRight(s[start:end], ".")) {
		return
	}
	v, ok := locate(afterAddress, s, Span{start, end + maxNameBytes})
	need := word
	if count(s[v.Start:v.End], isLetter) == v.End-v.Start {
		need = english
	}
	line := s[skipBack(s, start, maxLeadBytes, isInLine):sign.Start]
	if !ok || containsWord(line, copiesFiles) || !f.addIf(v.Span, need) {
		f.near(Span{start, end}, hintName)
	}
}

// isCasualByte reports the bytes that a word can have. People rarely choose a password with a quote or a bracket.
func isCasualByte(c byte) bool {
	switch c {
	case '"', '\'', '`', ',', ';', '|', '(', ')', '<', '>', '[', ']', '{', '}', '\\':
		return false
	}
	return c > ' ' && c < 0x7F
}

// casualWords returns the words that start between two places and could be secrets: they have a digit, or are long.
// It leaves out a user's name that is joined to the word: bob/X.
func casualWords(s string, from, to int, least grade) (words []Span) {
	for at := from; at < min(to, len(s)); at++ {
		start := at
		for at < min(len(s), start+maxValueBytes) && isCasualByte(s[at]) {
			at++
		}
		before, after := byteAt(s, start-1), byteAt(s, at)
		isPlain := at-start < minRandomBytes && (at-start < minMixedBytes || least == random || !hasDigit(s[start:at]))
		if isPlain || isCasualByte(before) || before == '\\' || after == '(' || after == '[' {
			continue
		}
		word := strings.TrimPrefix(strings.TrimSuffix(strings.TrimRight(s[start:at], ".:?"), "**"), "**")
		start += strings.Index(s[start:at], word)
		cut := strings.IndexAny(word, "/:") + 1
		if cut > 1 && (!isRandom(word) || afterUser().MatchString(word[:cut])) {
			start, word = start+cut, word[cut:]
		}
		isTyped := least < random && hasDigit(word) && typedPassword().MatchString(word) && gradeByShape(word) >= least
		if (isTyped || isRandom(word)) && !isPublicID(word) && !isAssignment(word) && !isAddress().MatchString(word) {
			words = append(words, Span{start, start + len(word)})
		}
	}
	return words
}

// leadOf says what stands before a word.
func leadOf(s string, word Span) lead {
	before := behind(s, word.Start, maxNameBytes)
	following := strings.TrimLeft(ahead(s, word.End, maxNameBytes), " \"'`")
	switch {
	case afterUser().MatchString(before):
		return userName
	case afterIntroduction().MatchString(behind(s, word.Start, minRandomBytes)):
		return introduction
	case afterAnyName().MatchString(before):
		return joinedName
	case hasAnyPrefix(following, "is the ", "is my ", "as ", "が", "でログイン"):
		return introduction
	}
	return anyLead
}

// addCasual adds a word that has the grade, unless the text shows it to be something else.
func (f *finder) addCasual(word Span, l lead, need grade) bool {
	const maxTypedBytes = 32
	candidate := f.s[word.Start:word.End]
	if !reaches(candidate, need) {
		return false
	}
	match := afterOtherName().FindStringSubmatch(behind(f.s, word.Start, maxNameBytes))
	if match != nil && l != userName && (match[1]+match[2] == "" || containsWord(match[0], isAttribute)) {
		return false
	}
	if need >= random {
		isID := match != nil && match[2] != "" && !isEnglish(match[2])
		return !isID && !strings.ContainsAny(candidate, "@:") && !isCode(candidate) && f.addIf(word, need)
	}
	// Names also mix letters and digits, as LoginFormV2 and iPhone15 do.
	isCamelCase := count(candidate[1:], isUpper) > 1 && isPronounceable(candidate) || camelCase().MatchString(candidate)
	isName := count(candidate, isSymbol) == 0 && (isCamelCase || isRandom(candidate)) ||
		isProduct(strings.TrimRight(candidate, "0123456789!@"))
	isTyped := len(candidate) <= maxTypedBytes && hasDigit(candidate) && typedPassword().MatchString(candidate)
	return isTyped && (l == userName || !isName) && f.addIf(word, need)
}
