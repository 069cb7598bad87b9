package redact

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"holdfast/core/text"
)

// This file has what a reader of a whole session needs: which calls print secrets, what they printed, and which
// secrets may be masked wherever they are repeated.

// Repeatable reports whether a secret is too unusual to be anything else, so that it can be masked wherever it is
// repeated. A word, a name from code or a short number is masked only where it was given.
func Repeatable(secret string) bool {
	const minWideRunes, minJoinedWords = 3, 3
	sh := shapeOf(secret)
	switch {
	case len(secret) < minWordBytes, !reaches(secret, english), technicalPattern().MatchString(secret) && sh.spaces == 0:
		return false
	case sh.wide > 0:
		return utf8.RuneCountInString(secret) >= minWideRunes
	case sh.spaces > 0:
		return sh.spaces > 1 || !containsWord(secret, isProgrammersWord)
	case isNumber(secret):
		return len(strings.TrimRight(secret, "0")) >= minWordBytes && len(secret) >= minMixedBytes
	case len(secret) < minMixedBytes:
		// "k9x!" is no name, but "user1" may be.
		return sh.lower+sh.upper > 0 && (sh.symbols > 0 || hasDigit(strings.TrimRight(secret, "0123456789")))
	case reaches(secret, mixed):
		return true
	}
	isShort := func(word string) bool { return len(word) < minWordBytes }
	joined := len(slices.DeleteFunc(slices.Collect(words(secret)), isShort)) >= minJoinedWords
	return sh.digits > 1 || sh.digits > 0 && sh.upper > 0 || joined && !containsWord(secret, isProgrammersWord) && !isCode(secret)
}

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

// maxCallBytes is how much of a call is read. The rest is a script or a message.
const maxCallBytes = 600

var (
	// credentialsFile matches the last part of the path of a file that holds secrets.
	credentialsFile = anyOf(`[\w-]*\.env(?:rc|\*|\.[\w.*-]+)?|\.dev\.vars|.*\.tfvars|pgpass\.conf`,
		`[._](?:pgpass|netrc|npmrc|pypirc|my\.cnf|s3cfg)|(?:\.git-|\.)?credentials|auth\.json|hosts\.yml`,
		`\.?(?:secrets?|credentials)\.(?:json|toml|ya?ml)|.*\.(?:docker/config\.json|kube/config)`)
	// settingsFile matches the files that often hold a secret under its name, among other settings.
	settingsFile = anyOf(`(?:database|(?:docker-)?compose[\w.-]*|application[\w-]*)\.(?:ya?ml|properties)`,
		`appsettings[\w.]*\.json|wp-config\.php|\.mcp\.json`)
	sampleFile = text.Pattern(`\.(?:example|sample|template|dist)$|^(?:process|meta|os)\.env`)
	// environment matches the commands that print all variables, and the variables whose URL has a password.
	environment = text.Pattern(`(?:^|\s)(?:print)?env *(?:$|[|;&\n])|(?:DATABASE|DB|REDIS|MONGO)_UR[LI]`)
	// secretReader matches the commands that print a secret, whatever it is called.
	secretReader = text.Pattern(`\b(?:op read|(?:go)?pass show|vault (?:kv get|read)|get secrets? |` +
		`secrets (?:versions access|get)|with-decryption)|/\.?secrets/[\w/-]+(?:\.txt)?(?:\s|$)`)
	// callHints are parts of what the patterns above match. Few calls have one, and the others need no pattern.
	callHints = sync.OnceValue(func() *text.Phrases {
		return text.NewPhrases(strings.Split("env,.dev.,tfvars,pass,netrc,npmrc,pypirc,my.cnf,s3cfg,credentials,secret,"+
			"auth.json,hosts.yml,.docker/,.kube/,op read,vault ,with-decr,"+
			"database.y,compose.,application,appsettings,wp-config,.mcp.,_ur", ","))
	})

	// isListing reports the programs that take the name of a secret for a file, a branch or a test.
	isListing   = wordSet(`git ls find fd tree wc mkdir rm mv cp touch chmod go cargo pytest which`)
	isSearch    = wordSet(`grep rg ag`)
	isPlainFile = wordSet(`txt json yml yaml toml ini conf key sh`)

	// loginLine matches a line of .pgpass or .netrc.
	loginLine = text.Pattern(`^[^\s:#]+:(?:\d+|\*):[^\s:]+:[^\s:]+:(.+)$|^(?:(?:machine|default|login) .*)?password\s+(\S+)`)
)

// A request is what a call asks for.
type request struct {
	files  bool // a credentials file, or the environment
	logins bool // .pgpass or .netrc
	echoed bool // only the value of a variable
	named  bool // a secret, by its name
	bare   kind // the kind of secret that may be printed with no name
}

// Reveals reports whether a command or a path names a secret or a credentials file.
func Reveals(call string) bool {
	r := readCall(call)
	return r.files || r.named
}

func readCall(call string) (r request) {
	call, _, _ = strings.Cut(ahead(call, 0, maxCallBytes), "<<")
	lower := text.LowerASCII(call)
	stemIndex().Find(lower, func(i, at int) {
		if stems()[i].kind < weakName {
			return
		}
		n := readName(call, at, stems()[i])
		if n.kind == weakName && (n.upperCase && strings.HasSuffix(n.text, "_KEY") || byteAt(call, n.Start-1) == '$') {
			n.kind = tokenName
		}
		program := programAt(call, at)
		if n.kind < tokenName || n.uncertain || strings.EqualFold(n.text, "pwd") || isSourceFile(call, n) ||
			isListing(program) && !strings.HasSuffix(call[:at], "git ") {
			return
		}
		r.named = true
		// A command that is handed a secret prints something else, and so does a search for the word.
		isHanded := isAssignedAt(call, n.End) || n.isFlag() || strings.EqualFold(n.text, "bearer") ||
			strings.Contains(behind(call, n.Start, len("${")), "$") && program != "echo" && program != "printf"
		if !isHanded && (n.upperCase || !isSearch(program)) {
			r.bare = max(r.bare, n.kind)
			r.echoed = program == "echo" || program == "printenv"
		}
	})

	hinted := false
	callHints().Find(lower, func(int, int) { hinted = true })
	if !hinted {
		return r
	}
	r.logins = strings.Contains(call, "pgpass") || strings.Contains(call, "netrc")
	r.files = environment().MatchString(call)
	if secretReader().MatchString(call) {
		r.files = true
		r.bare = max(r.bare, tokenName)
	}
	for field := range strings.FieldsFuncSeq(call, func(r rune) bool { return strings.ContainsRune(" \t\n'\"=<;|&()", r) }) {
		base := field[strings.LastIndexAny(field, `/\`)+1:]
		isFile := (credentialsFile().MatchString(base) || credentialsFile().MatchString(field)) && !sampleFile().MatchString(base)
		r.files = r.files || isFile
		r.named = r.named || settingsFile().MatchString(base)
	}
	return r
}

// programAt returns the first word of the command that includes that place.
func programAt(call string, at int) string {
	command := strings.TrimLeft(call[strings.LastIndexAny(call[:at], ";&\n")+1:], " (")
	program, _, _ := strings.Cut(command, " ")
	return program
}

// isSourceFile reports a name that is a folder, or a file of code such as token.go.
func isSourceFile(call string, n name) bool {
	rest := ahead(call, n.End+1, maxNameBytes)
	extension := rest[:skip(rest, 0, len(rest), isLetter)]
	return byteAt(call, n.End) == '/' || byteAt(call, n.End) == '.' && extension != "" && !isPlainFile(extension)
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
		if secret := r.secretIn(call, line, lines == 1); secret != "" && !slices.Contains(secrets, secret) {
			secrets = append(secrets, secret)
		}
	}
	return secrets
}

// secretIn returns the secret that a line of output holds with no name for a secret, or "".
func (r request) secretIn(call, line string, alone bool) string {
	if match := loginLine().FindStringSubmatch(line); match != nil && r.logins {
		return match[1] + match[2]
	}

	// A setting may have any name, so its value must be random: SENTRY=X, "Value": "X".
	key := strings.TrimLeft(strings.TrimPrefix(line, "export "), `"`)
	end := skip(key, 0, maxNameBytes, func(c byte) bool { return isNameByte(c) || c == '.' })
	g, v := nextValue(key, end)
	isSetting := g.has(hasColon) && g.has(hasSpace|hasQuote) || g.has(hasEquals) && (!alone || r.bare == notAName || end > 1 && isAssignment(key))
	if isSetting && v.End > 0 {
		value := key[v.Start:v.End]
		isPublic := containsWord(key[:end], isPublicWord) || containsWord(key[:end], isAttribute) || isPublicID(value)
		if reaches(value, random) && !isPublic && !hasFolderName(value) {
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
