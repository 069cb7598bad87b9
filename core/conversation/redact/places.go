package redact

import (
	"strings"

	"holdfast/core/text"
)

// flagged matches the rest of a command up to a flag, and what follows the flag. A backslash continues the command.
func flagged(flag string) pattern {
	return text.Pattern(`^(?:\\\r?\n|[^\n|;&\x60]|[|;&]\S)*? ` + flag)
}

// A place is where a secret stands by convention: after a program's short flag, in a URL, or in a pipe.
// Long flags such as --password are names.
type place struct {
	triggers string  // prefixes: "mysql" covers mysqldump
	hint     string  // what the text after the trigger must contain
	after    pattern // finds the value after the trigger
	need     grade
	before   pattern // if set, finds the value instead, and "after" only has to match
}

// echoed matches an echo command and its pipe.
const echoed = `(?:echo|printf)(?: -[ne]+| ['"]%s(?:\\n)?['"])? +(?:'([^'\n]+)'|"([^"\n]+)"|(\S+)) *\|[^|\n]*`

var places = []place{
	{"mysql,mariadb,7z ", " -p", flagged(`-p()\S`), english, nil},
	{"sshpass", " -p", flagged(`-p *()`), english, nil},
	{"mongo,login ", " -p", flagged(`-p[ =]*()`), identifier, nil},
	{"sqlcmd,bcp ,zip ,unzip ,mosquitto_,ipmitool", " -P", flagged(`-P *()`), english, nil}, //nolint:misspell // MQTT
	{"redis-cli,valkey-cli", " -a", flagged(`-a *()`), english, nil},
	{"ldap", " -w", flagged(`-w *()`), identifier, nil},
	{"openssl", " -k ", flagged(`-k +()`), word, nil},
	{"ssh-keygen", " -N", flagged(`-N *()`), english, nil},
	{"secret set ", "-b", flagged(`(?:--body|-b)[ =]*()`), identifier, nil},
	{"sudo -s", "<<<", flagged(`<<< *()`), english, nil},
	{"curl ", "-u", flagged(`(?:--user[ =]|-u) *(?:["'][^\s:]*:([^"'\n]+)|[^\s:]*:())`), english, nil},
	{"smbclient", " -U", flagged(`-U *[^\s%]*%()`), english, nil},
	{"sqlplus", "/", flagged(`["']?\w+/([^\s@"']+)`), identifier, nil},
	{"convertto-securestring", "", text.Pattern(`^(?: +-\w+)* +()`), mixed, nil},
	{"htpasswd", " -", text.Pattern(`^(?: -\w+(?: \d+)?)+(?: [\w./-]+){1,2} ()[^\s|>]`), mixed, nil},
	// Any other program that is given a user may take -p for a password, or for a port or a path.
	{" -u ", " -p", flagged(`-p[ =]*()`), mixed, nil},
	// A webhook's secret is the rest of its URL.
	{"hooks.slack.com/services/,hooks.slack.com/workflows/,hooks.slack.com/triggers/,/api/webhooks/," +
		"office.com/webhookb2/,api.telegram.org/bot,/bot/v2/hook/", "", text.Pattern(`^([\w/@:-]{16,})`), strong, nil},
	// postgres://app:X@db, https://X@host, app:X@tcp(db). A host with a port or a path is no user.
	{"://", "@", text.Pattern(`^[!#-&(-.0-9;-~]*:(?:\d*/|\d+` + wide + `|([^\s"'\x60]+?)@[!#-&(-+\-.0-?A-~]*` +
		`(?:[/,"'\x60]|[^!-~]|$))`), english, nil},
	{"://", "@", text.Pattern(`^([^\s/:@"']+)(?::[^\s/@]*)?@`), random, nil},
	{"@", "", text.Pattern(`^(?:(?:tcp|unix)\(|/\w|[\w.-]+:\d{2,5}\b)`), identifier,
		text.Pattern(`(?:^|[\s"'\x60])[^\s"'\x60/:]*:([^\s"'\x60/][^\s"'\x60]*)$`)},
	// host:5432:user:X, with a database before the user in .pgpass. The ports are those of databases and proxies.
	{":5432:,:5433:,:6432:,:3306:,:1433:,:1521:,:6379:,:27017:,:1080:,:3128:,:8000:,:8080:", ":",
		text.Pattern(`^(?:[A-Za-z*][\w.*-]*:){1,2}()\d*[A-Za-z!#@%]`), word, nil},
	// "credentials: bob:X", "use bob:X as credentials", "marta / X"
	{"cred", ":", text.Pattern(`^(?:s|entials?)(?::| are| is) ["'\x60]?\w+:()\w`), word, nil},
	{"cred", "", text.Pattern(`^(?:s|entials?)\b`), word,
		text.Pattern(`\w:(\w+)["'\x60]? (?:as|for) (?:the |my )?$`)},
	{" / , p: ", "", text.Pattern(`^ ["'\x60]?([\w#!][\w!#$%&*?^@-]{7,31})` +
		`(?:[^!-~]|["'\x60,;)]|\.?(?:\s|$))`), varied, nil},
	// echo X | sudo -S. Many programs have a --stdin flag that reads something other than a password.
	{"sudo -s,sudo -ks,--with-token,secret set ,secret put ", "", text.Pattern(``), english,
		text.Pattern(echoed + `$`)},
	{"-stdin", "", text.Pattern(``), english, text.Pattern(echoed + `(?:passw|login)[^|\n]*$`)},
	{"chpasswd", "", text.Pattern(``), english, text.Pattern(`\w:([^'"\n]+?)['"]? *\|[^|\n]*$`)},
}

// portMapping matches the 27017:27017 that follows -p when a database runs in Docker.
var portMapping = anyOf(`[\d.]*:[\d:.]+(?:/tcp|/udp)?`)

func (f *finder) atPlace(trigger Span, p place) {
	at := skipBack(f.s, trigger.End, 1, func(c byte) bool { return c == ' ' })
	rest := ahead(f.s, at, maxLeadBytes)
	if !isWordBoundary(f.s, trigger.Start) || !strings.Contains(rest, p.hint) {
		return
	}
	v, ok := locate(p.after, f.s, Span{at, at + maxLeadBytes})
	if p.before != nil && p.after().MatchString(rest) {
		v, ok = locate(p.before, f.s, Span{trigger.Start - maxLeadBytes, trigger.Start})
	}
	if ok && !portMapping().MatchString(f.s[v.Start:v.End]) {
		f.addIf(v.Span, p.need)
	}
}

var nextCookie = text.Pattern(`^(?:[: "']{1,4}|; ?)[\w.-]+=([^\s;"'\x60]+)`)

// cookies finds the values in a Cookie header that could be a session's key. Settings such as theme=dark stay.
func (f *finder) cookies(header Span) {
	const maxCookies = 30
	v, ok := value{Span: header}, true
	for i := 0; ok && i < maxCookies; i++ {
		v, ok = locate(nextCookie, f.s, Span{v.End, v.End + maxValueBytes + maxNameBytes})
		f.addIf(v.Span, mixed)
	}
}
