package redact

import (
	"regexp"
	"slices"
	"strings"

	"holdfast/core/text"
)

// A rule finds a secret by what stands before it. Its pattern is tried only where a cue starts,
// since searching with a regular expression is a hundred times slower than finding the cue.
type rule struct {
	cues    []string
	pattern func() *regexp.Regexp // the group that matched is the secret
	accept  func(secret string) bool
}

// Pieces of the patterns.
const (
	secretName = `(?i)^(?:_?pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|auth|[a-z]{0,7}[_ -]?key)(?:[_-]?(?:key|base|id|\d)|[_-](?:prod(?:uction)?|stag(?:e|ing)|stg|dev|test|qa|live|local|admin|root|new|old|v\d|value|hash)){0,3}`
	bare       = "([!#-&(-_a-~]+)" // printable ASCII but quotes
	// quoted also ends where Head cut it, and may be escaped once more, as JSON is in a shell command.
	quoted   = `\\"([^"\\\n]+)(?:\\"|…)|"((?:[^"\\\n]|\\.)+)(?:"|…)|'([^'\n]+)(?:'|…)`
	assigned = `(?:\\?["']? *(?::=|=>|[:=]) *(?:` + quoted + `)|=` + bare + `)`
	inProse  = "[*`]*(?: *[:=：]\\s{0,3}|(?: (?:for|of) [\\w.@-]+)? is | |は)[*`\"' ]*"
	inCJK    = `^(?:パスワード|トークン|キー|シークレット|密码|密碼|口令|密钥|令牌)(?:改成|改为|设为|设置为|换成)?[ 　:=：はを是为為]*`
)

var (
	passwordCues = []string{"password", "passwd", "passphrase", "pass=", "_pass:", `pass":`, "pwd="}
	keyCues      = []string{"secret", "token", "credential", "auth=", "apikey", "api_key", "api-key", "api key", "accesskey", "access_key", "accountkey", "privatekey", "private_key"}
	// vagueCues are also in sort_key and data-key, so only a random value counts.
	vagueCues       = []string{"_key", "-key"}
	cjkPasswordCues = []string{"パスワード", "密码", "密碼", "口令"}
	cjkKeyCues      = []string{"トークン", "キー", "シークレット", "密钥", "令牌"}

	rules = [...]rule{
		{[]string{"-----begin"}, text.Pattern(`^(-----BEGIN[A-Z0-9 ]* PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END[A-Z0-9 ]*-----|$))`), always},
		{[]string{"://"}, text.Pattern(`^://[^\s:/]{0,200}:([^\s/"]{1,200}|[^\s/"\d][^\s"@]{0,60})@`), isLiteral},
		{[]string{"hooks.slack.com/", "/api/webhooks/"}, text.Pattern(`^(?:hooks.slack.com/\w+|/api/webhooks)/([\w/-]{20,})`), always},
		{[]string{"authorization"}, text.Pattern(`(?i)^authorization\\?["']?\s*[:=]\s*\\?["']?(?:(?:bearer|basic|token|digest|apikey) +)?([\w.~+/=-]{8,})`), isNoWord},
		{[]string{"bearer "}, text.Pattern(`(?i)^bearer +([\w.~+/=-]{12,})`), isNoWord},
		{[]string{"cookie:"}, text.Pattern(`(?i)^cookie: *([\w.-]+=[^\n"']+)`), isLiteral},
		{[]string{" -u ", " --user "}, text.Pattern(`^ -\S+ ["']?[^\s:\d][^\s:]{0,100}:([^\s"'/][^\s"']*)`), isPassword}, // 1000:1000 is a user and group
		{[]string{"mysql", "sshpass"}, text.Pattern(`^(?:mysql[^\n|;]{0,200}? -p|sshpass -p ?)(?:` + quoted + `|` + bare + `)`), isLiteral},
		{[]string{"login ", "redis-cli "}, text.Pattern(`^(?:login(?: [^\s|;&]+){0,6}? -p|redis-cli(?: [^\s|;&]+){0,6}? -a) (?:` + quoted + `|` + bare + `)`), isPassword},
		{[]string{"--password ", "--passphrase "}, text.Pattern(`^--\w+ (?:` + quoted + `|-|` + bare + `)`), isPassword},
		{[]string{"sig=", "signature="}, text.Pattern(`(?i)^sig(?:nature)?=([\w%+/=-]{20,})`), always},
		{passwordCues, text.Pattern(secretName + `(?:` + assigned + `|(?::[ \t]+| = )` + bare + `(?m:$|…| +#)|>([^<\s]+)</)`), isPassword},
		{keyCues, text.Pattern(secretName + assigned), isKey},
		{vagueCues, text.Pattern(secretName + assigned), isRandom},
		{slices.Concat(passwordCues, keyCues, vagueCues), text.Pattern(secretName + inProse + bare), isRandom},
		{cjkPasswordCues, text.Pattern(inCJK + `(?:[「“"]` + bare + `|(\d{6,}))`), isPassword},
		{slices.Concat(cjkPasswordCues, cjkKeyCues), text.Pattern(inCJK + "[`「“\"']?" + bare), isRandom},
	}

	// ordinary is what code has where a secret would be.
	ordinary = text.Pattern(`^(?:` + strings.Join([]string{
		`(?i:string|str|text|bool(?:ean)?|true|false|null|nil|none|undefined|required|optional)[,;)]*$`,
		`[a-z_][A-Za-z_.]*[(\[]`,          // a call or an index
		`[a-z_]+(?:\.[A-Za-z_]+)+[,;)]*$`, // a field
		`(?:base(?:32|58|64)|sha|md5|argon2|pbkdf2|utf|ed25519)[\w-]{0,3}$|[a-z]+(?:_[a-z]+)+\d$`, // an algorithm, or a column
		`[A-Za-z_]+[,)]+;?$`,                     // an argument
		`[~.]*/(?:[a-z._-]+|Users)(?:/[^+=]*)?$`, // a path
	}, "|") + `)`)
	// location is a file's name or a URL, and version a release.
	location = text.Pattern(`^[\w./-]+\.[a-z]{1,4}(?::\d+)?[.,)]?$|://`)
	version  = text.Pattern(`^v?\d+\.\d+\.\d+`)
)

func always(string) bool { return true }

// isLiteral rejects variables, placeholders and what is already masked.
func isLiteral(value string) bool {
	return !strings.HasPrefix(value, Masked) && !strings.ContainsAny(value[:1], "$<{%=") && strings.Trim(value, `*.xX\|>…`) != ""
}

func isPassword(value string) bool { return isLiteral(value) && !ordinary().MatchString(value) }

// isKey leaves a limit such as max_token=100000 alone.
func isKey(value string) bool {
	return len(value) >= 6 && isPassword(value) && (len(value) > 9 || strings.Trim(value, "0123456789,") != "")
}

func isNoWord(value string) bool {
	return strings.ContainsAny(value, "0123456789=") || len(value) >= 16 || value[1:] != strings.ToLower(value[1:])
}

// isRandom judges a value in prose or YAML, where most words after "token" are just words.
func isRandom(value string) bool {
	mixed := strings.ContainsAny(value, "0123456789") && strings.ToLower(value) != strings.ToUpper(value)
	return len(value) >= 7 && (mixed || len(value) >= 32) && isPassword(value) &&
		!strings.ContainsAny(value, "([") && !location().MatchString(value) && !version().MatchString(value)
}
