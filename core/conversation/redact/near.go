package redact

import (
	"iter"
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
	afterUser = text.Pattern(`(?i)(?:^|[^!-~]|["'\x60,;|(])(?:pass|admin|administrator|root|postgres|sa|ubuntu|pi|demo|guest|` +
		address + `)(?:[/:]|` + gap + `(?:(?:[/:-]|and|with)` + gap + `)?)$`)
	afterAnyName = text.Pattern(`(?i)(?:\S[/:]|\b(?:user|username|as|login|creds|credentials) [\w.-]+ )$`)
	// afterIntroduction matches the words with which people hand over a value, and the first of a pair.
	afterIntroduction = text.Pattern(`(?i)(?:\b(?:with|using|use|try|tried|enter|typed?|it['’]?s|w/)|\s/)` + gap + `$|` +
		`(?:", "|', '|用 ?)$`)
	// afterOtherName matches a label that says what else a word is.
	afterOtherName = text.Pattern(`(?:=|\s:|(?:--([\w-]+)|([\w-]+):))` + gap + `$`)
	// modified matches the noun that a name only describes, as in "the login page".
	modified   = text.Pattern(`^(?: ([A-Za-z_-]+)(?:[^\w@.]|$)|(页|画面))`)
	isLinkWord = wordSet(`with using use try tried enter type typed its admin root`)
	// isProduct reports the names that take a version number, as in iPhone15.
	isProduct = wordSet(`windows win ios iphone ipad android pixel macos ubuntu debian centos rhel safari chrome firefox
		office microsoft python node java jdk php vue react next angular postgres mysql http error`)
	isAddress = anyOf(address)
	// typedPassword matches the characters of a password that a person chose. Flags, paths and versions do not match.
	typedPassword = text.Pattern(`^[A-Za-z\d#!][\w!#$%&*?^@-]*(?:\.[\w!#$%&*?^]+)?$`)
)

// near finds the secrets around a name, and reports whether there was one.
func (f *finder) near(name Span, k kind) (found bool) {
	const reachBefore, reachAfter, reachOfIntroduction = 60, 120, 16
	if k == notAName {
		return false
	}
	s := f.s
	start := skipBack(s, name.Start, reachBefore, isInLine)
	end := min(len(s), name.End+reachAfter)
	lineEnd := skip(s, name.End, reachAfter, isInLine)
	// Names often come close together. What followed an earlier one is not read again.
	if read := f.read[k]; name.Start > read.Start && name.Start < read.End {
		start = min(read.End, lineEnd)
	}
	f.read[k] = Span{name.Start, lineEnd}

	for word := range casualWords(s, start, end) {
		l := leadOf(s, word)
		distance := max(word.Start-name.End, name.Start-word.End)
		if l == introduction && (distance > reachOfIntroduction || isModifier(s, name)) {
			l = joinedName // The introduction may belong to another part of the sentence.
		}
		need := minGradeNear[k][l]
		switch {
		case l == userName:
		case word.Start > lineEnd && !isAlone(s, word), word.Start < name.Start && l == anyLead && need == random:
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
	pairAfter  = text.Pattern(`^(?::| are| is) ["'\x60]?\w+:()\w`)
	pairBefore = text.Pattern(`\w:(\w+)["'\x60]? (?:as|for) (?:the |my )?$`)
)

// pair finds the password in "credentials: bob:X", "use bob:X as credentials" and "creds are bob / X".
func (f *finder) pair(n name) bool {
	v, ok := locate(pairAfter, f.s, Span{n.End, n.End + maxNameBytes})
	if !ok && strings.Contains(behind(f.s, n.Start, maxNameBytes), ":") {
		v, ok = locate(pairBefore, f.s, Span{n.Start - maxNameBytes, n.Start})
	}
	return ok && n.kind == tokenName && f.addIf(v.Span, word) || f.near(n.Span, loginName)
}

// afterSlash finds the password in "marta / X".
func (f *finder) afterSlash(at int) {
	for word := range casualWords(f.s, at, min(len(f.s), at+len(` / "x`))) {
		f.addCasual(word, introduction, varied)
	}
}

// copiesFiles reports the programs for which user@host:word is a folder.
var copiesFiles = wordSet(`scp rsync sftp sshfs git docker mailto`)

// nearAddress finds the password beside an e-mail address, or a user and a host, whose @ is at that place.
func (f *finder) nearAddress(at int) {
	s := f.s
	start := skipBack(s, at, maxNameBytes, isNameByte)
	end := skip(s, at+1, maxNameBytes, func(c byte) bool { return isNameByte(c) || c == '.' })
	if start == at || !isAddress().MatchString(strings.TrimRight(s[start:end], ".")) {
		return
	}
	if byteAt(s, end) == ':' && isCasualByte(byteAt(s, end+1)) {
		v := readValue(s, end+1)
		password := s[v.Start:v.End]
		isPort := isNumber(password) && len(password) <= len("65535")
		isFolder := strings.ContainsAny(password, "/~") ||
			containsWord(s[skipBack(s, at, maxLeadBytes, isInLine):at], copiesFiles)
		need := word
		if skip(password, 0, len(password), isLetter) == len(password) {
			need = english
		}
		if !isPort && !isFolder && f.addIf(v.Span, need) {
			return
		}
	}
	f.near(Span{start, end}, hintName)
}

// isCasualByte reports the bytes that a word can have. People rarely choose a password with a quote or a bracket.
func isCasualByte(c byte) bool {
	switch c {
	case '"', '\'', '`', ',', ';', '|', '(', ')', '<', '>', '[', ']', '{', '}', '\\':
		return false
	}
	return c > ' ' && c < 0x7F
}

// casualWords yields the words that start between two places and could be secrets: they have a digit, or are long.
// It leaves out a user's name that is joined to the word: bob/X.
func casualWords(s string, from, to int) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for at := from; at < to; at++ {
			start := at
			at = skip(s, at, maxValueBytes, isCasualByte)
			before, after := byteAt(s, start-1), byteAt(s, at)
			if at-start < minMixedBytes || isCasualByte(before) || before == '\\' || after == '(' || after == '[' {
				continue
			}
			start = skip(s, start, len("**"), func(c byte) bool { return c == '*' })
			word := strings.TrimSuffix(strings.TrimRight(s[start:at], ".:?"), "**")
			if len(word) < minRandomBytes && !hasDigit(word) {
				continue
			}
			secret := Span{start, start + len(word)}
			if cut := strings.IndexAny(word, "/:"); cut > 0 && (!isRandom(word) || afterUser().MatchString(word[:cut+1])) {
				secret.Start += cut + 1
			}
			if gradeByShape(s[secret.Start:secret.End]) >= mixed && !yield(secret) {
				return
			}
		}
	}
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

// isAlone reports whether a word has its line to itself, apart from marks.
func isAlone(s string, word Span) bool {
	isMark := func(c byte) bool { return strings.IndexByte(" \t\r`*-", c) >= 0 }
	start := skipBack(s, word.Start, maxNameBytes, isMark)
	end := skip(s, word.End, maxNameBytes, isMark)
	return byteAt(s, start-1) == '\n' && (byteAt(s, end) == '\n' || strings.HasPrefix(s[end:], "です"))
}

// addCasual adds a word that has the grade, unless the text shows it to be something else.
func (f *finder) addCasual(word Span, l lead, need grade) bool {
	candidate := f.s[word.Start:word.End]
	if !reaches(candidate, need) || isPublicID(candidate) || isAssignment(candidate) {
		return false
	}
	match := afterOtherName().FindStringSubmatch(behind(f.s, word.Start, maxNameBytes))
	if match != nil && l != userName && (match[1]+match[2] == "" || containsWord(match[0], isAttribute)) {
		return false
	}
	if need < random {
		return isTypedPassword(candidate, l) && f.addIf(word, need)
	}
	isID := match != nil && match[2] != "" && !isEnglish(match[2])
	return !isID && !strings.ContainsAny(candidate, "@:") && !hasFolderName(candidate) && f.addIf(word, need)
}

// isTypedPassword tells a password from the names that also mix letters and digits, such as LoginFormV2 and iPhone15.
func isTypedPassword(word string, l lead) bool {
	const maxBytes = 32
	if len(word) > maxBytes || !hasDigit(word) || !typedPassword().MatchString(word) || isAddress().MatchString(word) {
		return false
	}
	sh := shapeOf(word[1:])
	isCamelCase := sh.upper > 1 && isPronounceable(word) || camelCase().MatchString(word)
	isIdentifier := sh.symbols == 0 && (isCamelCase || isRandom(word))
	return l == userName || !isIdentifier && !isProduct(strings.TrimRight(word, "0123456789!@"))
}
