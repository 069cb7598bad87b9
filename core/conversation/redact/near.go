package redact

import (
	"iter"
	"slices"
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

// Distances from a name, in bytes.
const (
	reachBefore         = 60
	reachAfter          = 120
	reachOfIntroduction = 16
)

var (
	// introduces reports the words with which people hand over a value.
	introduces = wordSet(`with using use try tried enter type typed its`)
	// isUsualUser reports the names of many systems' first user, and "pass", which a password also follows.
	isUsualUser = wordSet(`pass admin administrator root postgres sa ubuntu pi demo guest`)
	// introducesUser reports the words after which a user's name comes.
	introducesUser = wordSet(`user username as login creds credentials`)
	// isProduct reports the names that take a version number, as in iPhone15.
	isProduct = wordSet(`windows win ios iphone ipad android pixel macos ubuntu debian centos rhel safari chrome firefox
		office microsoft python node java jdk php vue react next angular postgres mysql http error`)
	// address matches an e-mail address, or a user at an IP address.
	address = text.Pattern(`^[\w.+-]+@(?:[\w.-]+\.[A-Za-z]{2,}|\d+(?:\.\d+){3})$`)
	// typedPassword matches the characters of a password that a person chose. Flags, paths and versions do not match.
	typedPassword = text.Pattern(`^[A-Za-z\d#!][\w!#$%&*?^@-]*(?:\.[\w!#$%&*?^]+)?$`)
)

// near finds the secrets around a name, and reports whether there was one.
func (f *finder) near(name Span, k kind) (found bool) {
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
		secret, l := leadOf(s, word)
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
		found = f.addCasual(secret, l, need) || found
	}
	return found
}

// isModifier reports a name that only describes the word after it, as in "the login page".
func isModifier(s string, name Span) bool {
	rest := ahead(s, name.End+1, maxNameBytes)
	next := rest[:skip(rest, 0, len(rest), isNameByte)]
	isNoun := next != "" && !hasDigit(next) && !introduces(next) && !endsNoun(next) && !isUser(next)
	return byteAt(s, name.End) == ' ' && isNoun || hasAnyPrefix(s[name.End:], "页", "画面")
}

var joinedPair = text.Pattern(`^(?::| are| is) ["'\x60]?\w+:(\w+)|\w:(\w+)["'\x60]? (?:as|for) (?:the |my )?$`)

// pair finds the password in "credentials: bob:X" and "use bob:X as credentials".
func (f *finder) pair(n name) {
	for _, side := range [...]Span{{n.End, n.End + maxNameBytes}, {max(0, n.Start-maxNameBytes), n.Start}} {
		around := ahead(f.s, side.Start, side.End-side.Start)
		if !strings.Contains(around, ":") {
			continue
		}
		if match := joinedPair().FindStringSubmatchIndex(around); match != nil {
			v := bareValue(f.s, side.Start+max(match[2], match[4]))
			f.addIf(v.Span, word)
		}
	}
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
	if start == at || !isUser(strings.TrimRight(s[start:end], ".")) {
		return
	}
	if byteAt(s, end) == ':' && isCasualByte(byteAt(s, end+1)) {
		v := bareValue(s, end+1)
		password := s[v.Start:v.End]
		isPort := isNumber(password) && len(password) <= len("65535")
		isFolder := strings.ContainsAny(password, "/~") ||
			containsWord(s[skipBack(s, at, maxCommandBytes, isInLine):at], copiesFiles)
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
func casualWords(s string, from, to int) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for at := from; at < to; at++ {
			start := at
			at = skip(s, at, maxValueBytes, isCasualByte)
			before := byteAt(s, start-1)
			after := byteAt(s, at)
			if at-start < minMixedBytes || isCasualByte(before) || before == '\\' || after == '(' || after == '[' {
				continue
			}
			start = skip(s, start, len("**"), func(c byte) bool { return c == '*' })
			word := strings.TrimSuffix(strings.TrimRight(s[start:at], ".:?"), "**")
			if (len(word) >= minRandomBytes || hasDigit(word)) && !yield(Span{start, start + len(word)}) {
				return
			}
		}
	}
}

// leadOf says what stands before a word. It returns the word without a user's name that is joined to it.
func leadOf(s string, word Span) (Span, lead) {
	whole := s[word.Start:word.End]
	cut := strings.IndexAny(whole, "/:")
	switch {
	case cut > 0 && isUser(whole[:cut]) && !strings.HasPrefix(whole[cut:], "://"):
		return Span{word.Start + cut + 1, word.End}, userName
	case cut > 0 && !isRandom(whole):
		return Span{word.Start + cut + 1, word.End}, joinedName
	}

	previous, gap := previousWord(s, word.Start)
	earlier, _ := previousWord(s, word.Start-len(gap)-len(previous))
	following := strings.TrimLeft(ahead(s, word.End, maxNameBytes), " \"'`")
	joins := slices.Contains([]string{"/", "-", ":", "and", "with"}, previous)
	switch {
	case isUser(previous) && !strings.Contains(gap, ">"), joins && isUser(earlier):
		return word, userName
	case introducesUser(earlier) && gap == " " && !isEnglish(previous):
		return word, joinedName
	case previous == "/", gap == `", "`, gap == `', '`:
		return word, introduction // the second of a pair
	case introduces(previous), previous == "s" && earlier == "it", previous == "w/",
		strings.HasSuffix(strings.TrimSpace(gap), "用"):
		return word, introduction // An "s" is the end of "it's".
	case hasAnyPrefix(following, "is the ", "is my ", "as ", "が", "でログイン"):
		return word, introduction
	}
	return word, anyLead
}

func isUser(word string) bool {
	return isUsualUser(word) || strings.Contains(word, "@") && address().MatchString(word)
}

// previousWord returns the word before that place, and the text between the two.
func previousWord(s string, at int) (word, gap string) {
	const maxGap = 12
	end := skipBack(s, at, maxGap, func(c byte) bool { return !isCasualByte(c) })
	return s[skipBack(s, end, maxNameBytes, isCasualByte):end], s[end:at]
}

// isAlone reports whether a word has its line to itself, apart from marks.
func isAlone(s string, word Span) bool {
	isMark := func(c byte) bool { return strings.IndexByte(" \t\r`*-", c) >= 0 }
	start := skipBack(s, word.Start, maxGapBytes, isMark)
	end := skip(s, word.End, maxGapBytes, isMark)
	return byteAt(s, start-1) == '\n' && (byteAt(s, end) == '\n' || strings.HasPrefix(s[end:], "です"))
}

// addCasual adds a word that has the grade, unless the text shows it to be something else.
func (f *finder) addCasual(word Span, l lead, need grade) bool {
	candidate := f.s[word.Start:word.End]
	if !reaches(candidate, need) || isPublicID(candidate) || isAssignment(candidate) {
		return false
	}
	previous, _ := previousWord(f.s, word.Start)
	label, isField := strings.CutSuffix(previous, ":")
	isLabelled := isField || hasAnyPrefix(label, "--")
	isOtherField := l != userName && isLabelled && (label == "" || containsWord(label, isAttribute))
	if isOtherField || strings.HasSuffix(previous, "=") {
		return false
	}
	if need < random {
		return isTypedPassword(candidate, l) && f.addIf(word, need)
	}
	isID := isField && !isEnglish(label) || strings.ContainsAny(candidate, "@:") || hasFolderName(candidate)
	return !isID && f.addIf(word, need)
}

// isTypedPassword tells a password from the names that also mix letters and digits, such as LoginFormV2 and iPhone15.
func isTypedPassword(word string, l lead) bool {
	const maxBytes = 32
	if len(word) > maxBytes || !hasDigit(word) || !typedPassword().MatchString(word) {
		return false
	}
	sh := shapeOf(word[1:])
	isCamelCase := sh.upper > 1 && isPronounceable(word) || camelCase().MatchString(word)
	isIdentifier := sh.symbols == 0 && (isCamelCase || isRandom(word))
	if isUser(word) {
		return false
	}
	return l == userName || !isIdentifier && !isProduct(strings.TrimRight(word, "0123456789!@"))
}
