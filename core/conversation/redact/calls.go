package redact

import (
	"strings"

	"holdfast/core/text"
)

var (
	// credentialsFile matches the path of a file that holds secrets.
	credentialsFile = text.Pattern(`(?:^|[/\\])(?:[\w-]*\.env(?:rc|\*|\.[\w.*-]+)?|\.dev\.vars|.*\.tfvars|` +
		`pgpass\.conf|[._](?:pgpass|netrc|npmrc|pypirc|my\.cnf|s3cfg)|(?:\.git-|\.)?credentials|auth\.json|` +
		`hosts\.yml|\.?(?:secrets?|credentials)\.(?:json|toml|ya?ml)|\.docker/config\.json|\.kube/config)$`)
	// settingsFile matches the files that often hold a secret under its name, among other settings.
	settingsFile = anyOf(`(?:database|(?:docker-)?compose[\w.-]*|application[\w-]*)\.(?:ya?ml|properties)`,
		`appsettings[\w.]*\.json|wp-config\.php|\.mcp\.json`)
	// settingsReader matches the commands that print such settings.
	settingsReader = text.Pattern(`^(?:docker inspect|compose config|git remote|git config|heroku config)\b`)
	sampleFile     = anyOf(`.*\.(?:example|sample|template|dist)|(?:process|meta|os)\.env.*`)
	// secretReader matches the commands that print a secret, whatever it is called.
	secretReader = text.Pattern(`^(?:op read|pass show|vault (?:kv get|read)|get secrets? |` +
		`secrets (?:versions access|get)|with-decryption|/\.?secrets/[\w/-]+(?:\.txt)?(?:\s|$))`)
	// environment matches the commands that print all variables, and the variables whose URL has a password.
	environment = text.Pattern(`^(?:(?:print)?env *(?:$|[|;&\n])|(?:DATABASE|DB|REDIS|MONGO)_UR[LI])`)
	// sourceFile matches the rest of a folder, or of a file of code such as token.go, in which case it has no group.
	sourceFile = text.Pattern(`^(?:\.(txt|json|ya?ml|toml|ini|conf|key|sh)\b|/|\.[A-Za-z])`)
	// isListing reports the programs that take the name of a secret for a file, a branch or a test.
	isListing = wordSet(`git ls find fd tree wc mkdir rm mv cp touch chmod go cargo pytest which`)

	// eachHint finds the stems of names for a secret and, as notAName, the starts of the commands above and parts of
	// the files' names. Every call of a session is searched, but few have a hint, and the others need no pattern.
	eachHint = indexOf("env,printenv,database_ur,db_ur,redis_ur,mongo_ur,op read,pass show,vault ,get secret,secrets,"+
		"/secrets/,/.secrets/,with-decr,.dev.,tfvars,pgpass,netrc,npmrc,pypirc,my.cnf,s3cfg,credentials,secret.,"+
		"auth.json,hosts.yml,.docker/,.kube/,database.y,compose.,application,appsettings,wp-config,.mcp.,"+
		"docker inspect,compose config,git remote,git config,heroku config",
		"", "", stems[weakName], stems[tokenName], stems[keyName], stems[passwordName])
)

// A request is what a call asks for.
type request struct {
	files  bool // a credentials file, or the environment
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
	const maxBytes = 600 // The rest is a script or a message.
	call, _, _ = strings.Cut(ahead(call, 0, maxBytes), "<<")
	isPathByte := func(c byte) bool { return c > ' ' && strings.IndexByte(`'"=<;|&()`, c) < 0 }
	eachHint(call, func(k kind, hint Span) {
		if k != notAName {
			r.addName(call, readName(call, hint, k))
			return
		}
		rest := ahead(call, hint.Start, maxNameBytes)
		path := call[skipBack(call, hint.Start, maxBytes, isPathByte):skip(call, hint.Start, maxBytes, isPathByte)]
		base := path[strings.LastIndexAny(path, `/\`)+1:]
		tail := behind(path, len(path), len(base)+len("/.docker/"))
		switch {
		case secretReader().MatchString(rest):
			r.files, r.bare = true, max(r.bare, tokenName)
		case (byteAt(call, hint.Start-1) <= ' ' || isUpper(rest[0])) && environment().MatchString(rest),
			credentialsFile().MatchString(tail) && !sampleFile().MatchString(base):
			r.files = true
		case settingsFile().MatchString(base), settingsReader().MatchString(rest):
			r.named = true
		}
	})
	return r
}

func (r *request) addName(call string, n name) {
	if n.kind == weakName && (byteAt(call, n.Start-1) == '$' || n.upperCase && strings.HasSuffix(n.text, "_KEY")) {
		n.kind = tokenName
	}
	if n.kind < tokenName || n.uncertain || strings.EqualFold(n.text, "pwd") {
		return
	}
	command := strings.TrimLeft(call[strings.LastIndexAny(call[:n.Start], ";&\n")+1:], " (")
	program, _, _ := strings.Cut(command, " ")
	file := sourceFile().FindStringSubmatch(ahead(call, n.End, minStrongBytes))
	// "git credential" lists nothing.
	if file != nil && file[1] == "" || isListing(program) && !strings.HasSuffix(call[:n.Start], "git ") {
		return
	}
	r.named = true

	// A command that is handed a secret prints something else, and so does a search for the word.
	echoes := program == "echo" || program == "printf" || program == "printenv"
	searches := program == "grep" || program == "rg" || program == "ag"
	isHanded := hasAnyPrefix(call[n.End:], "=", ":") || n.isFlag() || strings.EqualFold(n.text, "bearer") ||
		strings.Contains(behind(call, n.Start, len("${")), "$") && !echoes
	if !isHanded && (n.upperCase || !searches) {
		r.bare, r.echoed = max(r.bare, n.kind), echoes
	}
}
