package redact

import (
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// A grade says how much a value looks like a secret.
type grade int

const (
	reference  grade = iota // $PASSWORD, <your key>, os.Getenv("X"), a path, a version
	english                 // required, expired
	identifier              // userInput, db_admin
	word                    // swordfish, 123456, prod-db-2
	mixed                   // hunter2
	strong                  // Summer2024
	varied                  // Passw0rd!, which has all four classes of character
	random                  // sixteen or more characters that nobody could pronounce
	never                   // No value has this grade.
)

const (
	minWordBytes   = 4
	minMixedBytes  = 6
	minStrongBytes = 8
	minRandomBytes = 16
)

// reaches reports whether the value has at least that grade. It runs the cheap tests first.
func reaches(value string, need grade) bool {
	tooShort := need >= random && len(value) < minRandomBytes || need >= mixed && len(value) < minMixedBytes
	if tooShort || value == "" || need == never {
		return false
	}
	if gradeByShape(value) < need || strings.Contains(value, strings.TrimSuffix(Masked, "]")) {
		return false
	}
	if isGenerated(value) {
		return true
	}
	return !isReference(value) && (need <= english || !technicalPattern().MatchString(value))
}

// isGenerated reports the output of a password generator, whose punctuation can look like code by chance.
func isGenerated(value string) bool {
	const minBytes = 12
	sh := shapeOf(value)
	if len(value) < minBytes || min(sh.lower, sh.upper) == 0 || sh.spaces+sh.wide > 0 {
		return false
	}
	hasRareSymbol := strings.ContainsAny(value, "#%@^~") && sh.symbols > 2
	if isPronounceable(value) && !hasRareSymbol {
		return false
	}
	return !containsWord(value, isProgrammersWord) && !cutOrURL().MatchString(value)
}

var cutOrURL = text.Pattern(`\.\.\.|…|\*\*\*|(?i:xxxx)|://`)

// A shape counts the classes of characters in a value.
type shape struct {
	lower, upper, digits, symbols, spaces, wide int
	numbers                                     int // runs of digits
	separators                                  int // characters that join the words of a name
}

func shapeOf(value string) (sh shape) {
	for i := range len(value) {
		switch c := value[i]; {
		case isLower(c):
			sh.lower++
		case isUpper(c):
			sh.upper++
		case isDigit(c):
			sh.digits++
			if !isDigit(byteAt(value, i-1)) {
				sh.numbers++
			}
		case c == ' ':
			sh.spaces++
		case c >= 0xE0:
			sh.wide++
		case c >= utf8.RuneSelf:
			sh.lower++
		case strings.IndexByte("-_./:,'", c) >= 0:
			sh.separators++
		default:
			sh.symbols++
		}
	}
	return sh
}

var (
	// versionOrCell matches React@19, Issue#42 and Sheet1!A1, which have the characters of a password by chance.
	versionOrCell = anyOf(`[A-Za-z][\w.-]*(?:[@#]v?[1-9]\d?|![A-Z$]{1,4}\d{1,3})`,
		`(?i:issues?|ticket|bug|pr|task|build|run|job|order|case)#\d+`)
	// exclaimed matches "Option2!", whose mark may only end the sentence.
	exclaimed = text.Pattern(`^[A-Za-z]+\d\d?!$`)
)

func gradeByShape(value string) grade {
	core := strings.TrimRight(value, "!?") // perhaps the end of the sentence
	sh := shapeOf(core)
	letters := sh.lower + sh.upper
	switch {
	case letters+sh.digits == 0:
		return reference
	case sh.spaces+sh.wide > 0:
		return word
	case isCode(core) && !isGenerated(core):
		return identifier
	case isRandom(core):
		return random
	case len(core) < minWordBytes:
		return english
	case letters == 0, sh.symbols == 0 && (sh.digits == 0 || sh.separators > 0 && isReadable(core)):
		return gradeWords(core, sh)
	case len(value) < minMixedBytes:
		return word
	}
	hasSymbol := sh.symbols > 0 || strings.HasSuffix(value, "!")
	switch {
	case len(value) < minStrongBytes || sh.digits == 0, hasSymbol && versionOrCell().MatchString(core):
		return mixed
	case hasSymbol && sh.lower > 0 && sh.upper > 0 && !exclaimed().MatchString(value):
		return varied
	case hasSymbol || sh.numbers > 1 || sh.digits > 2:
		return strong
	}
	return mixed
}

// camelCase matches a name such as Buffer, sessionJwt or Web3Auth. In a password, people put their digits last, or
// in place of a small letter.
var camelCase = text.Pattern(`^(?:[A-Za-z]*[a-z]\d*(?:[A-Z][a-z]*)+|[A-Z][a-z]+)$`)

// isCode reports a piece of a path or of an expression, such as src/app2 or round(x[0.
func isCode(value string) bool {
	return strings.Contains(value, "/") && hasFolderName(value) ||
		strings.ContainsAny(value, `()[]{}<>|\`) && isPronounceable(value)
}

func hasFolderName(path string) bool {
	for part := range strings.SplitSeq(path, "/") {
		if len(part) >= 3 && shapeOf(part[1:]).lower == len(part)-1 && isPronounceable(part) {
			return true
		}
	}
	return false
}

// gradeWords grades a value that is made of words and numbers.
func gradeWords(value string, sh shape) grade {
	const joinedWordsBytes = 16 // Few single words are this long.
	innerCapital := sh.lower > 0 && strings.ToLower(value[1:]) != value[1:]
	last := value[strings.LastIndexAny(value, "-/'")+1:]
	switch {
	case sh.digits > 1 && sh.separators == 1 && sh.lower > 0 && isUpper(value[0]) && isDigit(value[len(value)-1]):
		return mixed // Code rarely has a name such as Tiger_991.
	case sh.digits == 0 && (isEnglish(last) || strings.Contains(value, "'")):
		return english
	case strings.Contains(value, "_") && sh.digits < 2, innerCapital && containsWord(value, isProgrammersWord):
		return identifier
	case innerCapital && sh.separators == 0 && len(value) >= minStrongBytes && !isPronounceable(value):
		return mixed
	case utf8.RuneCountInString(value) >= joinedWordsBytes && sh.lower > 0 && sh.separators == 0 && !innerCapital:
		return mixed
	}
	return word
}

func isProgrammersWord(word string) bool {
	return len(word) > 2 && (isCommonWord(word) || isSecretWord(word))
}

// isReadable reports whether a value with separators is a name such as aws-sdk-v3, and not xK9-mP2-qL7.
func isReadable(value string) bool {
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return !text.IsWordByte(byte(r)) }) {
		sh := shapeOf(part)
		if sh.numbers > 1 || sh.lower > 0 && sh.upper > 0 && !isPronounceable(part) {
			return false
		}
	}
	return true
}

// isRandom reports a long string that a machine made: hexadecimal, or too hard to pronounce to be words.
func isRandom(value string) bool {
	if len(value) < minRandomBytes {
		return false
	}
	sh := shapeOf(value)
	letters := sh.lower + sh.upper
	if letters == 0 || letters+sh.digits < minRandomBytes || sh.separators*4 > len(value) {
		return false
	}
	return isHex(value) || !isPronounceable(value)
}

func isHex(value string) bool { return strings.Trim(value, "0123456789abcdefABCDEF-") == "" }

// followers lists, for each letter from a to z, the letters that often follow it. These 250 pairs make up 95% of
// the pairs in programmers' English, and 37% of random pairs.
var followers = [26]string{
	"bcdgiklmnprstuvy", "aeilorsu", "acehiklorstu", "adeilorsu", "abcdefgilmnpqrstvwx", "aefiloru", "aeghinorsu",
	"aeiortu", "abcdefglmnoprstvxz", "e", "eis", "adeilostuy", "abeimopsu", "acdefgiklnostuv", "abcdfgiklmnoprstuvw",
	"aehiloprstu", "u", "acdegiklmnorstuvy", "acehiklopstuy", "acehiloprstuy", "abcdegilmnprst", "aei", "aehinor",
	"eipt", "ps", "e",
}

// isPronounceable reports whether most pairs of neighbouring characters could be part of a word or a number.
func isPronounceable(value string) bool {
	const minPercent = 60
	pairs, usual := 0, 0
	for i := 1; i < len(value); i++ {
		a, b := value[i-1], value[i]
		if !text.IsWordByte(a) || !text.IsWordByte(b) {
			continue
		}
		pairs++
		switch {
		case isDigit(a) && isDigit(b):
			usual++
		case isDigit(a), isLower(a) && isUpper(b):
		case strings.IndexByte(followers[a|0x20-'a'], b|0x20) >= 0:
			usual++
		}
	}
	return usual*100 >= pairs*minPercent
}

// referencePattern matches what stands where a secret would be, but is none.
var referencePattern = anyOf(
	// Variables.
	`\$(?:[{(].*|[A-Z_][A-Z0-9_]*|[A-Za-z_:]+|\d)(?:[/:@].*)?|%\w+%|%[a-z(].*|[#@:][a-z_]+|\+.*\+`,
	`[A-Z]+(?:_[A-Z]+\d?)+|[&*!][a-zA-Z_]+`,
	// Templates, placeholders and flags.
	`[<{\[](?:.*[>}\]]\W*|[A-Za-z_{%=.-]*|[\w/-]+>.*)`,
	`.*(?:\$\{|\{\{|#\{|\.\.\.|\*\*\*|…).*|--?[a-zA-Z][a-z-]*(?:=.*)?`,
	`(?i:x{3,}|.*xxxx.*|(?:your[-_ ]|你的|あなたの|ここに).*|.*[-_]here|.*(?:redacted|placeholder).*)`,
	// Calls, indexes and fields.
	`[&*!(]*[A-Za-z_][\w.:?>-]*(?:!?[(\[](?:.*[)\]].*|[A-Za-z_.(&]*)|<[A-Za-z].*>.*)`,
	`[&*!(]*[A-Za-z_$]\w*(?:(?:[?!]?\.|->|::)[A-Za-z_]\w*)*(?:[?!]?\.|->|::)[A-Za-z_]+!?|[a-z_]+![(\[].*`,
	// Paths and URLs.
	`(?:[~.]*|[A-Z]:)[/\\](?:[a-z._-]+|Users)(?:[/\\][^+=]*)?|\w+://.*|arn:.*`,
)

// technicalPattern matches the terms that have digits or marks in them, but are as ordinary as an English word.
var technicalPattern = anyOf(
	// Files and addresses.
	`[\w./@()\[\]-]+\.[a-z]{1,5}(?:[:#]L?[\d:,-]+)?|[a-z]+(?:/[a-z][a-z\d_-]*)+/?|[a-z.-]+:[\d*]+`,
	// Versions, dates, tickets and colours.
	`[\w@/-]*?[v@^~]?\d+(?:\.[\dx]+)+[\w+-]*|\d{4}[-/]\d\d[-/]\d\d.*|[A-Z]{2,5}[-#]\d[\d-]*|#[\da-fA-F]+`,
	// Amounts.
	`[~<>]?\d{1,4}(?:[-~]\d+)?\+?(?:-[a-z-]+|[kKmMsdhx]|ms|min|(?:bit|byte|char|day|hour)s?)|\d+(?:[,/%~+x]\d*)+`,
	// Algorithms, formats and products.
	`(?i:(?:base|sha|aws|hmac-?sha|scram-sha|md|aes|rsa|[hre]s|argon|pbkdf|utf|ed|chacha|oauth|uuidv?|`+
		`secp|curve|prime|pkcs|iso|rfc|tls|fido|wpa|sigv|u?int|float|varchar|bytes)[-_]?\d{1,5}`+
		`(?:[a-z]{0,4}\d?|[-_./+].*|(?-i:(?:[A-Z][a-z]{2,})+))|1password|auth0)`,
)

// isAssignment reports a word such as retries=3, which has a name of its own. Padded base64 is no such word.
func isAssignment(word string) bool {
	key, _, found := strings.Cut(word, "=")
	return found && skip(key, 0, len(key), isNameByte) == len(key) && isPronounceable(key)
}

func isReference(value string) bool {
	return isKeyword(value) || isSecretWord(value) || referencePattern().MatchString(value)
}

var publicIDPattern = text.Pattern(`^(?:[0-9a-f]{7,12}|[0-9a-f]{40}|(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})|` +
	`(?:toolu|srvtoolu|msg|req|call|pk|cus|price|prod|user|org|sha\d+)[_:-].*)$`)

// isPublicID reports a commit hash, a UUID or an API object's ID. These look random, but are rarely secrets.
func isPublicID(value string) bool {
	return len(value) >= 7 && hasDigit(value) && publicIDPattern().MatchString(value)
}
