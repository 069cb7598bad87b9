package redact

import "strings"

// These lists tell "the password is wrong" from "the password is swordfish".

var (
	// isKeyword reports the types and constants that code and examples have in place of a secret.
	isKeyword = wordSet(`string str text bytes buffer bool boolean int integer number any true false null nil none
		undefined required optional yes no on off include omit same-origin todo tbd n/a bearer basic
		test example dummy fake`)

	// isSecretWord reports a value that only repeats its name, as in password=password.
	isSecretWord = wordSet(`password passwords passwd passphrase pwd pw token key apikey api_key credentials`)

	isCommonWord = wordSet(`a an the this that these those it its is are was were be been not no and or but if then
		so of for to in on at by with from as via per you your we our my me i they their his her mine yours ours theirs
		can cannot must should will would may do does did has have had use enter type see ask check
		here there above below inside outside elsewhere somewhere anywhere everywhere nowhere what which where when why
		how who also too very still now never always again already only just even both either all any some each every
		nothing something anything everything whatever other another same different identical similar
		wrong right correctly incorrect valid invalid good bad fine okay ok weak strong short long empty blank null
		safe unsafe secure insecure private public plain plaintext cleartext clear random unique simple easy hard
		complex old new fresh stale current previous next last first default standard common mandatory necessary
		temporary permanent static dynamic constant fixed present absent gone lost known unknown hidden shown seen
		given taken written forgotten broken stolen chosen sent kept held left made read set unset reset done ready
		live dead open out up down over back enough important irrelevant sufficient numeric alphanumeric case
		hash salt bcrypt scrypt argon vault keychain keyring bitwarden lastpass env environment config settings
		str input output value data field flag option argument parameter param prompt form file header body name user
		username email login auth policy length strength manager change update error failure success problem issue
		return raise throw pass break continue await async self else fail skip cancel stop wait later proceed sure
		garbage junk nonsense fake dummy opaque obsolete legacy bogus corrupt untouched intact readonly
		lowercase uppercase ascii unicode json yaml
		thanks please help test tests one two none many more less true false yes nope yeah`)
)

// englishEnding matches a word that ends as English adjectives and participles do.
var englishEnding = anyOf(`(?i).{2,}(?:ed|ing|ly|ble|ive|ion|ous|less|ful|ent|ic|al)`)

func isEnglish(word string) bool {
	return isCommonWord(word) || isCommonWord(strings.TrimSuffix(word, "s")) || englishEnding().MatchString(word)
}

func isProgrammersWord(word string) bool {
	return len(word) > 2 && (isCommonWord(word) || isSecretWord(word))
}
