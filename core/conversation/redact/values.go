package redact

import (
	"strings"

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
	if tooShort || gradeByShape(value) < need || strings.Contains(value, strings.TrimSuffix(Masked, "]")) {
		return false
	}
	return isGenerated(value) || !isReference(value) && (need <= english || !technicalPattern().MatchString(value))
}

var (
	cutOrURL = text.Pattern(`\.\.\.|\*\*\*|(?i:xxxx)|://`)
	// versionOrCell matches React@19, Issue#42 and Sheet1!A1, which have the characters of a password by chance.
	versionOrCell = anyOf(`[A-Za-z][\w.-]*(?:[@#]v?[1-9]\d?|![A-Z$]{1,4}\d{1,3})!?`,
		`(?i:issues?|ticket|bug|pr|task|build|run|job|order|case)#\d+!?`)
	// exclaimed matches "Option2!", whose mark may only end the sentence.
	exclaimed = anyOf(`[A-Za-z]+\d\d?!`)
	// camelCase matches a name such as Buffer, sessionJwt or Web3Auth. In a password, people put their digits last, or
	// in place of a small letter.
	camelCase = anyOf(`[A-Za-z]*[a-z]\d*(?:[A-Z][a-z]*)+|[A-Z][a-z]+`)
	// scrambled tells xK9-mP2-qL7, Tiger_991 and Red-Fox-42 from a name such as aws-sdk-v3.
	scrambled  = text.Pattern(`\d[A-Za-z]+\d|(?:[a-z][A-Z]|[A-Z][a-z])\d|^[A-Z][\w-]*[a-z][-_.]\d\d+$`)
	folderName = text.Pattern(`(?:^|/)[A-Za-z][a-z]{2,}/|/[A-Za-z][a-z]{2,}$`)
	manyDigits = text.Pattern(`\d\D+\d|\d{3}`)
)

// isGenerated reports the output of a password generator, whose punctuation can look like code by chance.
func isGenerated(value string) bool {
	const minBytes = 12
	hasRareSymbol := strings.ContainsAny(value, "#%@^~") && count(value, isSymbol) > 2
	return len(value) >= minBytes && hasBothCases(value) && !isPhrase(value) &&
		(hasRareSymbol || !isPronounceable(value)) && !containsWord(value, isProgrammersWord) &&
		!cutOrURL().MatchString(value)
}

func gradeByShape(value string) grade {
	core := strings.TrimRight(value, "!?") // perhaps the end of the sentence
	hasSymbol := count(strings.TrimRight(value, "?"), isSymbol) > 0
	isWords := count(core, isSymbol) == 0 &&
		(!hasDigit(core) || count(core, isSeparator) > 0 && !scrambled().MatchString(core))
	switch {
	case count(core, isSymbol)+count(core, isSeparator) == len(core):
		return reference
	case isPhrase(core):
		return word
	case isCode(core) && !isGenerated(core):
		return identifier
	case isRandom(core):
		return random
	case len(core) < minWordBytes:
		return english
	case isWords, strings.Trim(core, "0123456789-_./:,'+#%*~") == "":
		return gradeWords(core)
	case len(value) < minMixedBytes:
		return word
	case len(value) < minStrongBytes, !hasDigit(core), hasSymbol && versionOrCell().MatchString(value):
		return mixed
	case hasSymbol && hasBothCases(core) && !exclaimed().MatchString(value):
		return varied
	case hasSymbol, manyDigits().MatchString(core):
		return strong
	}
	return mixed
}

// isCode reports a piece of a path or of an expression, such as src/app2 or round(x[0.
func isCode(value string) bool {
	return strings.Contains(value, "/") && folderName().MatchString(value) ||
		strings.ContainsAny(value, `()[]{}<>|\`) && isPronounceable(value)
}

// gradeWords grades a value that is made of words and numbers.
func gradeWords(value string) grade {
	const joinedWordsBytes = 16 // Few single words are this long.
	innerCapital := count(value, isLower) > 0 && count(value[1:], isUpper) > 0
	isJoined := count(value, isSeparator) == 0
	switch {
	case !hasDigit(value) && (isEnglish(value[strings.LastIndexAny(value, "-/")+1:]) || strings.Contains(value, "'")):
		return english
	case strings.Contains(value, "_") && count(value, isDigit) < 2,
		innerCapital && containsWord(value, isProgrammersWord):
		return identifier
	case isJoined && innerCapital && len(value) >= minStrongBytes && !isPronounceable(value),
		isJoined && !innerCapital && count(value, isLower) >= joinedWordsBytes:
		return mixed
	}
	return word
}

// isRandom reports a long string that a machine made: hexadecimal, or too hard to pronounce to be words.
func isRandom(value string) bool {
	isHex := strings.Trim(value, "0123456789abcdefABCDEF-") == ""
	return len(value) >= minRandomBytes && count(value, text.IsWordByte) >= minRandomBytes &&
		count(value, isLetter) > 0 && count(value, isSeparator)*4 <= len(value) && (isHex || !isPronounceable(value))
}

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
		isUsual := isLetter(a) && (isUpper(a) || isLower(b)) && strings.IndexByte(followers[a|0x20-'a'], b|0x20) >= 0
		if isUsual || isDigit(a) && isDigit(b) {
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

var publicIDPattern = anyOf(`[0-9a-f]{7,12}|[0-9a-f]{40}|(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})`,
	`(?:toolu|srvtoolu|msg|req|call|pk|cus|price|prod|user|org|sha\d+)[_:-].*`)

// isPublicID reports a commit hash, a UUID or an API object's ID. These look random, but are rarely secrets.
func isPublicID(value string) bool { return hasDigit(value) && publicIDPattern().MatchString(value) }
