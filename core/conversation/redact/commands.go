package redact

import (
	"strings"

	"holdfast/core/text"
)

// maxCommandBytes is how far from a command's name its password is looked for.
const maxCommandBytes = 240

// A client is a program that takes a password after a short flag. Long flags such as --password are names.
type client struct {
	command string // a prefix: "mysql" covers mysqldump
	flag    string
	joined  bool   // The password follows the flag without a space.
	after   string // The argument is a user's name, then this separator, then the password.
	need    grade
}

var clients = []client{
	{command: "mysql", flag: "-p", joined: true, need: english},
	{command: "mariadb", flag: "-p", joined: true, need: english},
	{command: "7z ", flag: "-p", joined: true, need: english},
	{command: "sshpass", flag: "-p", need: english},
	{command: "mongo", flag: "-p", need: identifier},
	{command: "login ", flag: "-p", need: identifier},
	{command: "sqlcmd", flag: "-P", need: english},
	{command: "bcp ", flag: "-P", need: english},
	{command: "zip ", flag: "-P", need: english},
	{command: "mosquitto_", flag: "-P", need: english}, //nolint:misspell // the MQTT client's name
	{command: "ipmitool", flag: "-P", need: english},
	{command: "redis-cli", flag: "-a", need: english},
	{command: "valkey-cli", flag: "-a", need: english},
	{command: "ldap", flag: "-w", need: identifier},
	{command: "openssl", flag: "-k", need: word},
	{command: "ssh-keygen", flag: "-N", need: english},
	{command: "secret set ", flag: "--body", need: identifier},
	{command: "secret set ", flag: "-b", need: identifier},
	{command: "sudo -s", flag: "<<<", need: english},
	{command: "curl ", flag: "-u", after: ":", need: english},
	{command: "curl ", flag: "--user", after: ":", need: english},
	{command: "smbclient", flag: "-U", after: "%", need: english},
	{command: "sqlplus", after: "/", need: identifier},
	{command: "convertto-securestring", need: mixed},
	{command: "htpasswd", need: mixed},
	// Any other program that is given a user may take -p for a password, or for a port or a path.
	{command: " -u ", flag: "-p", need: mixed},
}

// passwordFlag finds the password among the arguments of the client whose name is at that place.
func (f *finder) passwordFlag(at int, c client) {
	s := f.s
	if c.command[0] != ' ' && !isWordBoundary(s, at) && c.command != "zip " {
		return
	}
	end := commandEnd(s, at)
	for at += len(c.command) - 1; at < end; at++ {
		if s[at] != ' ' || !strings.HasPrefix(s[at+1:], c.flag) {
			continue
		}
		start := at + 1 + len(c.flag)
		g, v := nextValue(s, start)
		if isQuote(byteAt(s, start)) {
			g = 0
			v, _ = quotedValue(s, start+1, rune(s[start]))
		}
		if v.End == 0 || g&^(hasSpace|hasEquals) != 0 || c.joined && g != 0 || v.quote == 0 && s[v.Start] == '-' {
			continue
		}
		if c.after != "" {
			user, password, _ := strings.Cut(s[v.Start:v.End], c.after)
			v.Start = min(v.End, v.Start+len(user)+1)
			if c.flag == "" {
				password, _, _ = strings.Cut(password, "@")
				v.End = v.Start + len(password)
			}
		}
		if !isPortMapping(s[v.Start:v.End]) && f.addIf(v.Span, c.need) {
			return
		}
	}
}

// commandEnd returns where the command that includes that place ends. A backslash continues it on the next line.
func commandEnd(s string, at int) int {
	limit := min(len(s), at+maxCommandBytes)
	for ; at < limit; at++ {
		endsLine := s[at] == '\n' && !strings.Contains(behind(s, at, len("\\\r")), `\`)
		if endsLine || strings.IndexByte("|;&`", s[at]) >= 0 && byteAt(s, at+1) <= ' ' {
			break
		}
	}
	return at
}

// isPortMapping reports the 27017:27017 that follows -p when a database runs in Docker.
func isPortMapping(argument string) bool {
	return strings.Contains(argument, ":") && strings.Trim(argument, "0123456789:./tcpud") == ""
}

// stdinReaders are the commands and flags that read a password from a pipe.
var stdinReaders = []string{
	"sudo -s", "sudo -ks", "-stdin", "--stdin", "chpasswd", "--with-token", "secret set ", "secret put ",
}

// echoed matches an echo command and the start of the command that it is piped to.
var echoed = text.Pattern(`(?:echo|printf)(?: -[ne]+| ['"]%s(?:\\n)?['"])? +` +
	`(?:'([^'\n]+)'|"([^"\n]+)"|(\S+)) *\|([^|\n]*)$`)

// pipedPassword finds the password in `echo X | sudo -S`.
func (f *finder) pipedPassword(at int) {
	lead := behind(f.s, at, maxCommandBytes)
	if !strings.Contains(lead, "|") {
		return
	}
	match := echoed().FindStringSubmatchIndex(lead)
	if match == nil {
		return
	}
	// Many programs have a --stdin flag that reads something other than a password.
	reader := lead[match[8]:]
	if f.s[at] == '-' && !strings.Contains(reader, "passw") && !strings.Contains(reader, "login") {
		return
	}
	start := at - len(lead) + max(match[2], match[4], match[6])
	end := at - len(lead) + max(match[3], match[5], match[7])
	if strings.HasPrefix(f.s[at:], "chpasswd") {
		start += strings.IndexByte(f.s[start:end], ':') + 1
	}
	f.addIf(Span{start, end}, english)
}

var (
	hostAndPort  = text.Pattern(`^@(?:(?:tcp|unix)\(|/\w|[\w.-]+:\d{2,5}\b)`)
	wideUserInfo = text.Pattern(`://\w+:[\pL\pN]+$`)
)

// userInfo finds the secret before the @ at that place, in a URL or a connection string.
func (f *finder) userInfo(at int) {
	const maxBytes = 200
	s := f.s
	isURLByte := func(c byte) bool { return isValueByte(c) && !isQuote(c) }
	host := s[at+1 : skip(s, at+1, maxNameBytes, func(c byte) bool { return isURLByte(c) && c != '/' && c != ',' })]
	if strings.Contains(host, "@") {
		return // an @ in the password
	}
	start := skipBack(s, at, maxBytes, isURLByte)
	if all := skipBack(s, at, maxBytes, func(c byte) bool { return c > ' ' && !isQuote(c) }); start > all &&
		wideUserInfo().MatchString(s[all:at]) {
		f.add(Span{all + strings.LastIndexByte(s[all:at], ':') + 1, at})
		return
	}
	scheme := strings.LastIndex(s[start:at], "://")
	if scheme >= 0 {
		start += scheme + len("://")
	}
	user, password, hasPassword := strings.Cut(s[start:at], ":")
	secret := Span{at - len(password), at}
	port, _, hasPath := strings.Cut(password, "/")
	switch {
	case strings.Contains(user, "/"), hasPath && strings.Trim(port, "0123456789") == "":
		// The @ is in the URL's path.
	case scheme >= 0:
		f.addIf(secret, english)
		if !strings.Contains(user, "@") {
			f.addIf(Span{start, start + len(user)}, random)
		}
	case hasPassword && hostAndPort().MatchString(ahead(s, at, maxNameBytes)):
		f.addIf(secret, identifier)
	}
}

// cookies finds the values in a Cookie header that could be a session's key. Settings such as theme=dark stay.
func (f *finder) cookies(at int) {
	const maxCookies = 30
	s := f.s
	at += len("cookie")
	start := skip(s, at, 4, func(c byte) bool { return c == ':' || c == ' ' || isQuote(c) })
	for range maxCookies {
		equals := skip(s, start, maxNameBytes, func(c byte) bool { return isNameByte(c) || c == '.' })
		if start == at || equals == start || byteAt(s, equals) != '=' {
			return
		}
		end := skip(s, equals+1, maxValueBytes, func(c byte) bool { return isValueByte(c) && c != ';' && !isQuote(c) })
		f.addIf(Span{equals + 1, end}, mixed)
		if byteAt(s, end) != ';' {
			return
		}
		start = skip(s, end+1, 1, isBlank)
	}
}
