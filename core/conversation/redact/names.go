package redact

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"holdfast/core/text"
)

// A kind says how sure a name is to stand for a secret.
type kind int

const (
	notAName  kind = iota
	hintName       // "root" and "ssh" only suggest that a password may be near.
	loginName      // "login" and "account" introduce a user and a password together.
	weakName       // "key" and "auth" mostly mean something else.
	tokenName      // "token" and "secret" often mean something else.
	keyName        // API_KEY and client_secret mean a secret that a machine made.
	passwordName
)

// A stem is a word for a secret, in lower case.
type stem struct {
	text string
	kind kind
}

var stems = sync.OnceValue(func() []stem {
	var all []stem
	for k, list := range [...]string{
		hintName: "user,root,admin,ssh,wifi,connect,encrypted,decrypt,ユーザー,用户",
		loginName: "login,log in,log into,logging in,logged in,sign in,signin,signing in,authenticate,sudo,account," +
			"unlock,unlocks,username,ログイン,アカウント,账号,帐号,账户,帳號,登录,登陆,登入,用户名",
		weakName: "key,auth,pat,sig,signature,pin,salt,seed,キー,鍵,パス",
		tokenName: "token,secret,credential,creds,bearer,pass,pwd," +
			"トークン,シークレット,認証情報,令牌,凭证",
		keyName: "authorization,psk,密钥,秘钥,密鑰,金鑰,授权码",
		passwordName: "password,passwd,passphrase,passcode,pw,p/w,pasword,passwrd,passowrd,identified by," +
			"mnemonic,seed phrase,seed_phrase,recovery phrase,recovery_phrase," +
			"backup code,recovery code,totp seed,otp seed," +
			"passwort,senha,contraseña,mot de passe,пароль,Пароль," +
			"パスワード,パスフレーズ,パスコード,暗証番号,密码,密碼,口令,비밀번호",
	} {
		for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
			all = append(all, stem{word, kind(k)})
		}
	}
	return all
})

var stemIndex = sync.OnceValue(func() *text.Phrases {
	var list []string
	for _, stem := range stems() {
		list = append(list, stem.text)
	}
	return text.NewPhrases(list)
})

func eachStem(s string, found func(stem stem, at int)) {
	stemIndex().FindAnyCase(s, func(i, at int) { found(stems()[i], at) })
}

// A name is a whole identifier or word that has a stem in it.
type name struct {
	Span
	text       string
	kind       kind
	upperCase  bool // The name is written like an environment variable.
	digitsOnly bool // The name is a PIN's.
	pair       bool // A user's name may come before the password.
	uncertain  bool // The name goes on after the stem, as passwordStrength does, and may be about something else.
	phrase     bool // The value may be several words.
}

func (n name) isFlag() bool { return strings.HasPrefix(n.text, "-") }

var (
	// isQualifier reports the words that make "key", "token" or "secret" a credential.
	isQualifier = wordSet(`api access secret private encryption signing master license licence client app account auth
		admin service subscription deploy ssh refresh bearer bot jwt oauth webhook shared consumer session personal`)
	// isLoginWord reports the words that make "pass" or "pw" a password.
	isLoginWord = wordSet(`db database user username admin root login id smtp mail email ftp ssh sudo wifi vpn proxy
		mysql pg postgres redis mongo ldap rabbitmq auth basic store key keystore require ssl host my`)
	// isPublicWord reports the words that mark a key as no secret.
	isPublicWord = wordSet(`public pub publishable cache primary foreign sort partition idempotency row dedup lookup
		object s3 host page next continuation cancellation design`)
	// isAttribute reports the words that make a name stand for a fact about a secret, as in PASSWORD_FILE.
	isAttribute = wordSet(`file path dir url uri endpoint name id ids arn ref type kind length len size count limit
		min max policy field label header prefix env var ttl expiry expires expiration timeout usage budget address
		regex pattern algorithm method mode version enabled required placeholder hint prompt message error stdin
		command cmd format provider encoder hasher rounds fingerprint chars source expression`)
	// isNeutralSuffix reports the words that leave a name's meaning as it is, as in db_password_prod.
	isNeutralSuffix = wordSet(`prod production stage staging stg dev test qa live local admin root new old value db
		key base plain text confirmation`)
)

// readName returns the name around the stem that was found at that place.
func readName(s string, at int, stem stem) name {
	end := at + len(stem.text)
	if s[at] >= utf8.RuneSelf {
		return readCJKName(s, Span{at, end}, stem)
	}
	n := name{kind: stem.kind}
	n.pair = strings.HasPrefix(stem.text, "cred") || stem.text == "auth" ||
		byteAt(s, at-1) == '/' // "user/password"
	if !isWordBoundary(s, end) {
		if s[end]|0x20 != 's' || !isWordBoundary(s, end+1) {
			return name{}
		}
		end++
		// Plurals, such as max_tokens, rarely have one value.
		if stem.text != "credential" && stem.kind != passwordName && s[end-1] != 'S' {
			return name{}
		}
	}
	n.Start = skipBack(s, at, maxNameBytes, isNameByte)
	if number := skip(s, n.Start, maxNameBytes, isDigit); number > n.Start && number < at && s[number] == '-' {
		n.Start = number + 1 // grep's line number
	}
	n.End = skip(s, end, maxNameBytes, isNameByte)
	n.text = s[n.Start:n.End]
	n.upperCase = !strings.ContainsFunc(n.text, unicode.IsLower)
	compound := strings.Trim(n.text, "-_") != s[at:end]
	if stem.kind <= loginName && compound {
		return name{}
	}
	if byteAt(s, n.Start-1) == ':' && byteAt(s, n.End) == ':' && strings.Contains(behind(s, at, maxNameBytes), "arn:") {
		return name{} // a part of arn:aws:...:secret:its-name.
	}

	before := wordBefore(s, at)
	n.phrase = strings.HasSuffix(stem.text, "phrase") || stem.text == "mnemonic" ||
		before == "app" && byteAt(s, end) != '='
	qualified := isQualifier(before)
	joined := !isWordBoundary(s, at) // The stem ends a longer word: "apikey", or "monkey".
	if joined && stem.kind != passwordName && !qualified && !isLoginWord(before) {
		return name{}
	}

	switch stem.text {
	case "key", "token", "secret":
		if isPublicWord(before) {
			return name{}
		}
		if n.kind == stem.kind && (qualified || n.upperCase && stem.kind == tokenName && end == n.End) {
			n.kind = keyName
		}
	case "pw":
		if joined {
			return name{}
		}
	case "pass", "pwd":
		isField := strings.HasPrefix(s[end:], `":`) && !compound || n.upperCase && (compound || byteAt(s, end) == '=')
		hasValue := introducesValue(s, n.End)
		switch {
		case isField, isLoginWord(before) && (compound || hasValue), hasValue && userGiven().MatchString(behind(s, n.Start, maxNameBytes)):
			n.kind = passwordName
		case stem.text == "pass" && n.upperCase:
			return name{} // a test's result
		case stem.text == "pass" && !hasValue:
			n.kind = hintName // most often the verb
		}
	case "pin":
		if !compound || s[n.Start:at] == "" && strings.EqualFold(strings.Trim(s[end:n.End], "-_"), "code") {
			return name{Span: n.Span, text: n.text, kind: passwordName, digitsOnly: true}
		}
	case "mnemonic":
		if !n.upperCase {
			n.kind = tokenName // also an assembler's instruction
		}
	case "identified by":
		if !isQuote(byteAt(s, end+1)) {
			return name{}
		}
	case "pat", "auth":
		if n.upperCase {
			n.kind = tokenName
		}
	}

	for suffix := range words(s[end:n.End]) {
		if isAttribute(suffix) {
			return name{}
		}
		if !n.upperCase && !isNeutralSuffix(suffix) && !isDigit(suffix[0]) {
			n.kind = min(n.kind, tokenName)
			n.uncertain = true
		}
	}
	return n
}

// readCJKName reads a name in a script that has no spaces. A katakana stem must not start a longer word.
func readCJKName(s string, span Span, stem stem) name {
	next, _ := utf8.DecodeRuneInString(s[span.End:])
	if unicode.Is(unicode.Katakana, next) || next == 'ー' {
		return name{}
	}
	n := name{Span: span, text: stem.text, kind: stem.kind}
	before := wordBefore(s, span.Start)
	switch {
	case stem.text == "パス" && introducesValue(s, span.End):
		n.kind = tokenName // The word also means "path" and "to pass".
	case stem.text == "パス":
		n.kind = hintName
	case isQualifier(before):
		n.kind = max(n.kind, keyName)
	}
	return n
}

// introducesValue reports whether the text after a word treats it as a noun with a value.
func introducesValue(s string, at int) bool {
	return isAssignedAt(s, at) || hasAnyPrefix(s[at:], " is ", " - ", " |", "は", "】")
}

func isAssignedAt(s string, at int) bool {
	return byteAt(s, at) == ':' || byteAt(s, at) == '=' || strings.HasPrefix(s[at:], "：")
}

// wordBefore returns the word that ends at that place, or one separator before it.
func wordBefore(s string, at int) string {
	if strings.IndexByte(" _-.", byteAt(s, at-1)) >= 0 {
		at--
	}
	start := at
	for start > max(0, at-maxNameBytes) && text.IsWordByte(s[start-1]) {
		start--
		if isUpper(s[start]) && isWordBoundary(s, start) {
			break
		}
	}
	return s[start:at]
}
