package redact

import (
	"strings"

	"holdfast/core/text"
)

// A tie says how closely a value is tied to a name.
type tie int

const (
	adjacent tie = iota // password X
	stated              // the password for staging is X
	field               // password: X
	literal             // PASSWORD=X, "password": "X"
)

// Parts of the patterns in tieRules.
const (
	// nameEnd closes a name, and may have a remark: "**Password** (staging)".
	nameEnd = `(?i)^(?:\\?["'\x60]|[*\]」”])*(?: ?[(（][^()（）"'\n]*[)）]\**)?`
	blank   = `[ \t　\x{a0}]*(?:\*\* *)?`
	wide    = `[^\x00-\x{7ff}]`
	newline = `(?:[ \t]*(?:\x60{3}\w*)?(?:\r?\n|\\n))+` + lineMarks + `[ \t]*(?:- )?`
	lineEnd = `[ \t,]*(?:\r?\n|\\n|です|$)`
	// qualifier says which secret is meant: "for the staging database".
	preposition = `(?:for|of|on|in|at|to|from|that|which|i|you|we|d[aoe]|para|für)`
	qualifier   = `(?: ` + preposition + `(?: +\S*[^\s,.;])*?)`
	filler      = `(?:now|still|just|currently|actually|simply|has|been|will|should|this|here|value|by)`
	fillers     = `(?: ` + filler + `)*`
	copula      = `(?:is|was|are|were|be|é|es|ist|lautet|est|(?:set|changed|reset|updated) to)`
	valueKey    = `[ \t"]*(?:value|default|ParameterValue)"? *[:=] *`
)

var (
	// otherWord has a group if a name is followed by a plain word that cannot lead to its value: "token expires in".
	otherWord = text.Pattern(`^ (?:(?:` + preposition + `|` + copula + `|` + filler + `|string|bearer|basic|token) |` +
		`([a-z]{1,15})[ .,])`)
	changeVerb = text.Pattern(`(?i)\b(?:(?:re)?set|chang(?:ed?|ing)|updated?|rotated?|switch(?:ed)?)\b`)
	// userGiven matches the "user: admin, " before a password.
	userGiven = text.Pattern(`(?i)(?:(?:username|[账帐]号|用户名|\b(?:user|login|id|email) ?(?:[:=：]|is ))` +
		`[\s:=："']*[\w.-]+|user [\w.-]+,|\w@[\w.]+)(?:[\s,;&，、　]+| and )$`)
)

// tieRules are the ways in which a text gives a name its value. A rule is tried if the text after the name has one of
// the hint's characters. "after" finds the value there, and "before", if set, must match the text before the name.
var tieRules = []struct {
	tie           tie
	hint          string
	after, before pattern
}{
	// password: X, password: str = "X", ${PASSWORD:-X}, Password - X
	{field, "=", text.Pattern(`^(?:\??: *[&\w\[\]']+| +string) += *()`), nil},
	{field, "", text.Pattern(nameEnd + blank + `(?::=|=>|=+|:-|->|- |[:：＝→】])` + blank + `()`), nil},
	// A name has a field of its own, as in Kubernetes. A diff has the old value, and then the new one.
	{field, ":=", text.Pattern(nameEnd + `(?:[ ,{]*` + newline + `|[ ,]+)` + valueKey + `()`), nil},
	{field, "+", text.Pattern(nameEnd + newline + valueKey + `.*` + newline + valueKey + `()`), nil},
	// <password>X</password>, <td>Password</td><td>X, | Password | X |
	{literal, ">", text.Pattern(`^>(?:<!\[CDATA\[(.+?)\]\]>|([^<>\s][^<>\n]*)</)`), nil},
	{literal, ">", text.Pattern(`^</\w+>[\s\d→:+-]*<(?:td|dd|string|value)>([^<>\n]+)</`), nil},
	{stated, "", text.Pattern(nameEnd + ` *[|│] *[\x60*]*([!-&(-{}~]+?)[\x60*]* *[|│]`), nil},
	// the password for staging is X, I changed the password to X, パスワードは X
	{stated, " ", text.Pattern(nameEnd + `(?:['’]s|` + qualifier + `?` + fillers + `(?: ` + copula + `)+)` + fillers +
		`(?::?` + newline + `|[ :]` + blank + `\(?)()`), nil},
	{stated, " ", text.Pattern(nameEnd + qualifier + `?? to:? +()`), changeVerb},
	{adjacent, " ", text.Pattern(`^ from ()`), changeVerb},
	{stated, "", text.Pattern(nameEnd + ` ?[はをがも是为為改成设設置定换換修重就了都还는은]+[、，：:]?` + blank + `()`), nil},
	// The value is on the next line.
	{stated, "\n\\", text.Pattern(nameEnd + ` ?[:：は][ |>-]*` + newline + `()\S+` + lineEnd), nil},
	{adjacent, "\n\\", text.Pattern(nameEnd + `(?:` + wide + `*[:：]` + newline + `()[^\s:=]+\s|` +
		wide + `*` + newline + `()\S+` + lineEnd + `)`), nil},
	// password X, user bob password X, getenv("DB_PASSWORD", "X"), password for staging: X
	{stated, " ", text.Pattern(`^ ()[^\s,]+(?:[\r\n]|$)`), userGiven},
	{adjacent, "", text.Pattern(nameEnd + `(?:` + fillers + `[ \t　]` + blank + `()|()\w)`), nil},
	{adjacent, `"'`, text.Pattern(nameEnd + `(?:\(|, *| \|\| | \?\? )()["']`), nil},
	{adjacent, "", text.Pattern(nameEnd + `(?:` + qualifier + `|` + wide + `+) ?[:=：]>?` + blank + `()`), nil},
}

// afterName finds the secrets that a name introduces.
func (f *finder) afterName(n name) {
	switch {
	case n.kind == notAName:
	case n.kind <= loginName:
		f.near(n.Span, n.kind)
	case f.column(n), f.valueFirst(n), n.pair && !n.uncertain && f.near(n.Span, loginName), f.wideValue(n), f.tied(n):
	case !n.uncertain && !n.digitsOnly && n.kind != weakName:
		f.near(n.Span, n.kind)
	}
}

var (
	// nameKey matches the key of a field that holds a name.
	nameKey = text.Pattern(`(?i)(?:name|key)"?: *["']?$`)
	// leadingValue matches an item of a list or an object that opens with its value, up to the key of its name.
	leadingValue = text.Pattern(`(?i)(?:- |\{\s*` + lineMarks + `)` + valueKey + `()[^\n]+?(?:, *|,?\r?\n` + lineMarks +
		`[ \t]+)"?\w+"?: *["']?$`)
)

// valueFirst finds a secret whose field stands before the field with its name, and reports whether one stands there.
func (f *finder) valueFirst(n name) bool {
	const keyBytes = len(`name": "`)
	before := behind(f.s, n.Start, keyBytes)
	if !strings.Contains(before, ":") || !nameKey().MatchString(before) {
		return false
	}
	// An object may open with a brace before this one does.
	start := skipBack(f.s, n.Start, maxLeadBytes, func(c byte) bool { return c != '{' }) - 1
	v, ok := locate(leadingValue, f.s, Span{start, n.Start})
	if ok && v.quoted {
		f.accept(n, v, literal)
	} else if ok {
		f.accept(n, v, field)
	}
	return ok
}

// tied tries each rule on a name. It reports whether the name is settled: it has a value, secret or not.
func (f *finder) tied(n name) (settled bool) {
	const reach, reachBack = 160, 48
	window := ahead(f.s, n.End, reach)
	if _, isProse := locate(otherWord, window, Span{0, maxNameBytes}); isProse && !n.isFlag() {
		return false
	}
	// Most names stand in prose or code that has nothing to mask, which is cheaper to see than to try each rule.
	isSetApart := n.upperCase || n.phrase || strings.ContainsAny(ahead(window, 0, minMixedBytes), `:='">`)
	if n.kind < keyName && !isSetApart && !hasLongOrMixedWord(window) {
		return false
	}
	for _, rule := range tieRules {
		if rule.hint != "" && !strings.ContainsAny(window, rule.hint) {
			continue
		}
		v, ok := locate(rule.after, f.s, Span{n.End, n.End + reach})
		if !ok || rule.before != nil && !rule.before().MatchString(behind(f.s, n.Start, reachBack)) {
			continue
		}
		t := f.tighten(n, v, rule.tie)
		settled = f.accept(n, v, t) || t == literal || hasAnyPrefix(f.s[v.Start:], Masked, "--") || settled
	}
	return settled
}

// hasLongOrMixedWord reports a word that has a digit, a password's symbol or inner capitals, or is very long.
func hasLongOrMixedWord(s string) bool {
	for word := range strings.FieldsSeq(s) {
		if len(word) >= minMixedBytes && (hasDigit(word) || strings.ContainsAny(word, `!#$%&@^"'`)) ||
			count(word[1:], isUpper) > 1 && hasBothCases(word) || count(word, isLetter) >= minRandomBytes {
			return true
		}
	}
	return false
}

// tighten gives a closer tie to a value in quotes, and to that of a variable or a flag.
func (f *finder) tighten(n name, v value, t tie) tie {
	sign := strings.TrimRight(f.s[n.End:v.Start], `\"'“‘「『`)
	inQuotes := v.quoted && f.s[v.Start-1] != '`'
	isSetting := n.upperCase || n.isFlag()
	switch {
	case t == field && inQuotes, isSetting && (sign == "=" || sign == " " && inQuotes):
		return literal
	case sign == " " && n.isFlag():
		return field
	case t == adjacent && inQuotes && (sign == " " || strings.EqualFold(sign, " by ")),
		t == adjacent && inQuotes && n.upperCase && byteAt(f.s, n.Start-2) == '(':
		return stated
	}
	return t
}

var (
	// wideAssignment matches what follows a name, up to the end of a value in any script that has no quotes.
	wideAssignment = text.Pattern(`^(["'*]*(?: ?[:=：＝]|(?: for [\w ]+)? is:?)[ 　]*|[は是为為는은]：?[ 　]?| )` +
		`([\pL\pN\pM\p{So}!@#$%_-]+?)(?:です|입니다|[\r\n。，、,.;&]| [ -~]| です|$)`)
	endsInNumber = text.Pattern(`^[^\dはをがにで]+\d{3,}\W?$|^[！-～]+$`)
)

// wideValue finds a value in Japanese, Chinese or a like script that follows a name and has no quotes.
func (f *finder) wideValue(n name) bool {
	rest := ahead(f.s, n.End, 90)
	if n.kind < tokenName || !isWide(rest) {
		return false
	}
	match := wideAssignment().FindStringSubmatch(rest)
	if match == nil {
		return false
	}
	// With no number in it, the text may be the rest of a sentence, or say where a key comes from.
	sign, candidate := match[1], match[2]
	isSetApart := n.kind == passwordName && sign != " " && strings.ContainsAny(sign, ":=：＝ 　")
	isValue := sign == "=" || isSetApart || endsInNumber().MatchString(candidate)
	return isWide(candidate) && isValue && f.addPhrase(n, Span{n.End + len(sign), n.End + len(match[1]+candidate)})
}
