package redact

import (
	"strings"
	"sync"

	"holdfast/core/text"
)

// This file decides which tool calls may print a secret. It sees every call of a session.

// maxCallBytes is how much of a call is read. The rest is a script or a message.
const maxCallBytes = 600

var (
	// credentialsFile matches the last part of the path of a file that holds secrets.
	credentialsFile = anyOf(`[\w-]*\.env(?:rc|\*|\.[\w.*-]+)?|\.dev\.vars|.*\.tfvars|pgpass\.conf`,
		`[._](?:pgpass|netrc|npmrc|pypirc|my\.cnf|s3cfg)|(?:\.git-|\.)?credentials|auth\.json|hosts\.yml`,
		`\.?(?:secrets?|credentials)\.(?:json|toml|ya?ml)`)
	// settingsFile matches the files that often hold a secret under its name, among other settings.
	settingsFile = anyOf(`(?:database|(?:docker-)?compose[\w.-]*|application[\w-]*)\.(?:ya?ml|properties)`,
		`appsettings[\w.]*\.json|wp-config\.php|\.mcp\.json`)
	sampleFile = text.Pattern(`\.(?:example|sample|template|dist)$|^(?:process|meta|os)\.env`)
	// secretReader matches the commands that print a secret, whatever it is called.
	secretReader = text.Pattern(`^(?:op read|pass show|vault (?:kv get|read)|get secrets? |` +
		`secrets (?:versions access|get)|with-decryption|secrets/[\w/-]+(?:\.txt)?(?:\s|$))`)
	// environment matches the commands that print all variables, and the variables whose URL has a password.
	environment = text.Pattern(`^(?:(?:print)?env *(?:$|[|;&\n])|(?:DATABASE|DB|REDIS|MONGO)_UR[LI])`)

	// isListing reports the programs that take the name of a secret for a file, a branch or a test.
	isListing   = wordSet(`git ls find fd tree wc mkdir rm mv cp touch chmod go cargo pytest which`)
	isSearch    = wordSet(`grep rg ag`)
	isPlainFile = wordSet(`txt json yml yaml toml ini conf key sh`)
)

// callIndex finds the stems of names, and after them the hints: the starts of what the patterns above match, and
// parts of the files' names.
var callIndex = sync.OnceValue(func() *text.Phrases {
	var list []string
	for _, stem := range stems() {
		list = append(list, stem.text)
	}
	return text.NewPhrases(append(list, strings.Split("env,printenv,database_ur,db_ur,redis_ur,mongo_ur,op read,"+
		"pass show,vault ,get secret,secrets,with-decr,.dev.,tfvars,pgpass,netrc,npmrc,pypirc,my.cnf,s3cfg,credentials,"+
		"secret.,auth.json,hosts.yml,.docker/,.kube/,database.y,compose.,application,appsettings,wp-config,.mcp.", ",")...))
})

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
	callIndex().FindAnyCase(call, func(i, at int) {
		before := byteAt(call, at-1)
		switch {
		case i < len(stems()):
			if stems()[i].kind >= weakName {
				r.addName(call, readName(call, at, stems()[i]))
			}
		case secretReader().MatchString(ahead(call, at, maxNameBytes)):
			r.files = true
			r.bare = max(r.bare, tokenName)
		case (before <= ' ' || isUpper(call[at])) && environment().MatchString(ahead(call, at, maxNameBytes)):
			r.files = true
		default:
			isPathByte := func(c byte) bool { return c > ' ' && strings.IndexByte(`'"=<;|&()`, c) < 0 }
			r.addPath(call[skipBack(call, at, maxCallBytes, isPathByte):skip(call, at, maxCallBytes, isPathByte)])
		}
	})
	return r
}

func (r *request) addName(call string, n name) {
	isVariable := byteAt(call, n.Start-1) == '$' || n.upperCase && strings.HasSuffix(n.text, "_KEY")
	if n.kind == weakName && isVariable {
		n.kind = tokenName
	}
	if n.kind < tokenName || n.uncertain || strings.EqualFold(n.text, "pwd") || isSourceFile(call, n) {
		return
	}
	program := programAt(call, n.Start)
	if isListing(program) && !strings.HasSuffix(call[:n.Start], "git ") { // "git credential" lists nothing.
		return
	}
	r.named = true

	// A command that is handed a secret prints something else, and so does a search for the word.
	echoes := program == "echo" || program == "printf" || program == "printenv"
	isHanded := isAssignedAt(call, n.End) || n.isFlag() || strings.EqualFold(n.text, "bearer") ||
		strings.Contains(behind(call, n.Start, len("${")), "$") && !echoes
	if !isHanded && (n.upperCase || !isSearch(program)) {
		r.bare = max(r.bare, n.kind)
		r.echoed = echoes
	}
}

func (r *request) addPath(path string) {
	base := path[strings.LastIndexAny(path, `/\`)+1:]
	switch {
	case sampleFile().MatchString(base):
	case credentialsFile().MatchString(base), strings.HasSuffix(path, ".docker/config.json"),
		strings.HasSuffix(path, ".kube/config"):
		r.files = true
		r.logins = r.logins || strings.Contains(base, "pgpass") || strings.Contains(base, "netrc")
	case settingsFile().MatchString(base):
		r.named = true
	}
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
