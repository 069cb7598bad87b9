package redact

import (
	"strings"

	"holdfast/core/text"
)

// flagged matches the rest of a command up to a flag, and what follows the flag. A backslash continues the command.
func flagged(flag string) pattern {
	return text.Pattern(`^(?:\\\r?\n|[^\n|;&\x60]|[|;&]\S)*? ` + flag)
}

// A client is a program that takes a password after a short flag. Long flags such as --password are names.
type client struct {
	triggers string // prefixes: "mysql" covers mysqldump
	hint     string // what the arguments must contain
	after    pattern
	need     grade
}

var clients = []client{
	{"mysql,mariadb,7z ", " -p", flagged(`-p()\S`), english},
	{"sshpass", " -p", flagged(`-p *()`), english},
	{"mongo,login ", " -p", flagged(`-p[ =]*()`), identifier},
	{"sqlcmd,bcp ,zip ,unzip ,mosquitto_,ipmitool", " -P", flagged(`-P *()`), english}, //nolint:misspell // MQTT
	{"redis-cli,valkey-cli", " -a", flagged(`-a *()`), english},
	{"ldap", " -w", flagged(`-w *()`), identifier},
	{"openssl", " -k ", flagged(`-k +()`), word},
	{"ssh-keygen", " -N", flagged(`-N *()`), english},
	{"secret set ", "-b", flagged(`(?:--body|-b)[ =]*()`), identifier},
	{"sudo -s", "<<<", flagged(`<<< *()`), english},
	{"curl ", "-u", flagged(`(?:--user[ =]|-u) *(?:["'][^\s:]*:([^"'\n]+)|[^\s:]*:())`), english},
	{"smbclient", " -U", flagged(`-U *[^\s%]*%()`), english},
	{"sqlplus", "/", flagged(`["']?\w+/([^\s@"']+)`), identifier},
	{"convertto-securestring", "", text.Pattern(`^ +(?i:-String +)?()`), mixed},
	{"htpasswd", " -", text.Pattern(`^(?: -\w+(?: \d+)?)+(?: [\w./-]+){1,2} ()[^\s|>]`), mixed},
	// Any other program that is given a user may take -p for a password, or for a port or a path.
	{" -u ", " -p", flagged(`-p[ =]*()`), mixed},
	// A webhook's secret is the rest of its URL.
	{"hooks.slack.com/services/,hooks.slack.com/workflows/,hooks.slack.com/triggers/,/api/webhooks/," +
		"office.com/webhookb2/,api.telegram.org/bot,/bot/v2/hook/", "", text.Pattern(`^([\w/@:-]{16,})`), strong},
}

// portMapping matches the 27017:27017 that follows -p when a database runs in Docker.
var portMapping = anyOf(`[\d.]*:[\d:.]+(?:/tcp|/udp)?`)

// argument finds the password among the arguments of a client.
func (f *finder) argument(command Span, c client) {
	at := skipBack(f.s, command.End, 1, func(c byte) bool { return c == ' ' })
	if !isWordBoundary(f.s, command.Start) || !strings.Contains(ahead(f.s, at, maxLeadBytes), c.hint) {
		return
	}
	if v, ok := locate(c.after, f.s, Span{at, at + maxLeadBytes}); ok && !portMapping().MatchString(f.s[v.Start:v.End]) {
		f.addIf(v.Span, c.need)
	}
}

// stdinReaders are the commands and flags that read a password from a pipe.
const stdinReaders = "sudo -s,sudo -ks,-stdin,chpasswd,--with-token,secret set ,secret put "

// echoed matches an echo command and the start of the command that it is piped to.
var echoed = text.Pattern(`(?:echo|printf)(?: -[ne]+| ['"]%s(?:\\n)?['"])? +` +
	`(?:'([^'\n]+)'|"([^"\n]+)"|(\S+)) *\|[^|\n]*$`)

// pipedPassword finds the password in `echo X | sudo -S`.
func (f *finder) pipedPassword(trigger Span) {
	at := trigger.Start
	_, reader, piped := strings.Cut(behind(f.s, at, maxLeadBytes), "|")
	// Many programs have a --stdin flag that reads something other than a password.
	if !piped || f.s[at] == '-' && !strings.Contains(reader, "passw") && !strings.Contains(reader, "login") {
		return
	}
	if v, ok := locate(echoed, f.s, Span{at - maxLeadBytes, at}); ok {
		if strings.HasPrefix(f.s[at:], "chpasswd") {
			v.Start += strings.IndexByte(f.s[v.Start:v.End], ':') + 1
		}
		f.addIf(v.Span, english)
	}
}

var (
	hostAndPort = text.Pattern(`^@(?:(?:tcp|unix)\(|/\w|[\w.-]+:\d{2,5}\b)`)
	// laterAt matches the rest of a password that has an @ in it.
	laterAt = text.Pattern(`^@[!#-&(-+\-.0-~]*@`)
	// afterHost matches a user and a password that are really a host, and then its port or path.
	afterHost = text.Pattern(`^(?:[^:]*(?:/|` + wide + `)|[^:]*:(?:\d*/|\d+` + wide + `))`)
)

// userInfo finds the secret before the @ in a URL or a connection string.
func (f *finder) userInfo(sign Span) {
	at := sign.Start
	start := skipBack(f.s, at, maxLeadBytes, func(c byte) bool { return c > ' ' && !isQuote(c) })
	rest := ahead(f.s, at, maxNameBytes)
	if !strings.Contains(f.s[start:at], ":") || laterAt().MatchString(rest) {
		return
	}
	scheme := strings.LastIndex(f.s[start:at], "://")
	if scheme >= 0 {
		start += scheme + len("://")
	}
	user, password, _ := strings.Cut(f.s[start:at], ":")
	switch secret := (Span{at - len(password), at}); {
	case scheme < 0 && !strings.Contains(user, "/") && hostAndPort().MatchString(rest):
		f.addIf(secret, identifier)
	case scheme >= 0 && !afterHost().MatchString(f.s[start:at]):
		f.addIf(secret, english)
		if !strings.Contains(user, "@") {
			f.addIf(Span{start, start + len(user)}, random)
		}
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
