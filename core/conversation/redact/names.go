package redact

import (
	"slices"
	"strings"
	"sync"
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

// stems lists the words for a secret, in lower case, for each kind of name.
var stems = [...]string{
	hintName: "user,root,admin,ssh,wifi,connect,encrypted,decrypt,ユーザー,用户",
	loginName: "login,log in,log into,logging in,logged in,sign in,signin,signing in,authenticate,sudo,account," +
		"unlock,unlocks,username,ログイン,アカウント,账号,帐号,账户,帳號,登录,登陆,登入,用户名",
	weakName:  "key,auth,pat,sig,signature,pin,salt,seed,キー,鍵,パス",
	tokenName: "token,secret,credential,creds,bearer,pass,pwd,トークン,シークレット,認証情報,令牌,凭证",
	keyName:   "authorization,psk,密钥,秘钥,密鑰,金鑰,授权码",
	passwordName: "password,passwd,passphrase,passcode,p/w,pasword,passwrd,passowrd,identified by," +
		"mnemonic,seed phrase,seed_phrase,recovery phrase,recovery_phrase,backup code,recovery code,totp seed," +
		"otp seed,passwort,senha,contraseña,mot de passe,пароль,Пароль," +
		// A phrase of two bytes would cost a pass of its own, so "pw" comes with a neighbour.
		" pw,_pw,pw→,pw ,pw-,pw),pw>,pw<,pwを,pw:,pw=,pw',pw\",pw`,pw_," +
		"pw*,pw\t,pw\r,pw\n,pw：,pw】,pwは,pw　," +
		"パスワード,パスフレーズ,パスコード,暗証番号,密码,密碼,口令,비밀번호",
}

// indexOf returns a function that finds the phrases of some lists in one pass, and says which list each is from.
func indexOf(lists ...string) func(s string, found func(list kind, at Span)) {
	var phrases []string
	var kinds []kind
	index := sync.OnceValue(func() *text.Phrases {
		for k, list := range lists {
			phrases = append(phrases, strings.Split(list, ",")...)
			kinds = append(kinds, slices.Repeat([]kind{kind(k)}, len(phrases)-len(kinds))...)
		}
		return text.NewPhrases(phrases)
	})
	return func(s string, found func(kind, Span)) {
		index().FindAnyCase(s, func(i, at int) { found(kinds[i], Span{at, at + len(phrases[i])}) })
	}
}

var eachStem = indexOf(stems[:]...)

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
		admin service subscription deploy ssh wifi vpn
		refresh bearer bot jwt oauth webhook shared consumer session personal`)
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
	// valueFollows matches the text after a word that treats it as a noun with a value.
	valueFollows = text.Pattern(`^(?:[:=：は】]| is | - | \|)`)
	// katakana matches the rest of a longer Japanese word.
	katakana = text.Pattern(`^[ァ-ー]`)
)

// readName returns the name around a stem of that kind.
func readName(s string, stem Span, k kind) name {
	stem.Start = skip(s, stem.Start, 1, func(c byte) bool { return c == ' ' || c == '_' })
	if k == passwordName && s[stem.Start+1]|0x20 == 'w' {
		stem.End = stem.Start + len("pw")
	}
	at, end := stem.Start, stem.End
	if byteAt(s, end)|0x20 == 's' && (k == passwordName || s[end] == 'S' || s[end-1] == 'l') {
		end++ // Other plurals, such as max_tokens, rarely have one value.
	}
	n := name{Span: stem, kind: k}
	if s[at] < utf8.RuneSelf {
		n.Span = Span{skipBack(s, at, maxNameBytes, isNameByte), skip(s, end, maxNameBytes, isNameByte)}
	}
	if number := skip(s, n.Start, maxNameBytes, isDigit); number > n.Start && number < at && s[number] == '-' {
		n.Start = number + 1 // grep's line number
	}
	n.text = s[n.Start:n.End]
	compound := strings.Trim(n.text, "-_") != s[at:end]
	inARN := byteAt(s, n.End) == ':' && strings.Contains(behind(s, at, maxNameBytes), "arn:aws")
	if !isWordBoundary(s, end) || k <= loginName && compound || inARN ||
		s[at] >= utf8.RuneSelf && katakana().MatchString(s[end:]) || containsWord(s[end:n.End], isAttribute) {
		return name{}
	}

	word, before := strings.ToLower(s[at:stem.End]), wordBefore(s, at)
	n.upperCase = count(n.text, isUpper) > 0 && count(n.text, isLower) == 0
	n.digitsOnly = word == "pin" && (!compound || strings.HasSuffix(strings.ToLower(n.text), "code"))
	n.pair = strings.HasPrefix(word, "cred") || word == "auth" || byteAt(s, at-1) == '/' // "user/password"
	n.phrase = strings.HasSuffix(word, "phrase") || word == "mnemonic" || before == "app" && byteAt(s, end) != '='
	changesMeaning := func(suffix string) bool { return !isNeutralSuffix(suffix) }
	n.uncertain = !n.upperCase && !n.digitsOnly && containsWord(s[end:n.End], changesMeaning)
	n.kind = n.kindInContext(s, word, before, compound)
	// A stem that ends a longer word is a name in "apikey", but not in "monkey".
	if !isWordBoundary(s, at) && (word == "pw" || k != passwordName && !isQualifier(before) && !isLoginWord(before)) {
		return name{}
	}
	if n.uncertain {
		n.kind = min(n.kind, tokenName)
	}
	return n
}

// kindInContext settles the kind of the stems that have several meanings.
func (n name) kindInContext(s, stem, before string, compound bool) kind {
	isPass := stem == "pass" || stem == "pwd"
	isKey := stem == "key" || stem == "token" || stem == "secret" || n.kind >= weakName && isWide(stem)
	hasValue := (isPass || stem == "パス") && valueFollows().MatchString(ahead(s, n.End, minStrongBytes))
	isField := strings.HasPrefix(s[n.End:], `":`) && !compound || n.upperCase && (compound || byteAt(s, n.End) == '=')
	switch {
	case n.digitsOnly, isPass && (isField || isLoginWord(before) && (compound || hasValue)),
		isPass && hasValue && userGiven().MatchString(behind(s, n.Start, maxNameBytes)):
		return passwordName
	case stem == "pass" && n.upperCase, // a test's result
		isKey && n.kind < keyName && isPublicWord(before), stem == "identified by" && !isQuote(byteAt(s, n.End+1)):
		return notAName
	case (stem == "pass" || stem == "パス") && !hasValue:
		return hintName // most often the verb, or a path
	case stem == "パス", n.upperCase && (stem == "pat" || stem == "auth"), stem == "mnemonic" && !n.upperCase:
		return tokenName
	case isKey && isQualifier(before),
		n.upperCase && n.kind == tokenName && isKey && strings.HasSuffix(n.text, strings.ToUpper(stem)):
		return max(n.kind, keyName)
	}
	return n.kind
}

// wordBefore returns the word that ends at that place, or one separator before it.
func wordBefore(s string, at int) string {
	if strings.IndexByte(" _-.", byteAt(s, at-1)) >= 0 {
		at--
	}
	start := max(0, at-1)
	for start > max(0, at-maxNameBytes) && !isWordBoundary(s, start) {
		start--
	}
	return s[start:max(0, at)]
}
