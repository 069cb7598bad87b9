package redact

import (
	"strings"

	"holdfast/core/text"
)

// This file finds passwords that are given together with a user's name.

var (
	// userAndSeparator matches a user's name and what follows it, up to the password's first character.
	userAndSeparator = text.Pattern(`^(?:[^/"]*?[^\w/"@.-])?[\w@.-]+(?:( / )|[:/])[\w!#$%]|` +
		`^=?\(["'][\w@.-]+["'], ?["']\w`)

	// userGiven matches a user's name or address at the end of a text.
	userGiven = text.Pattern(`(?:(?:username|账号|用户名)\W*[\w.-]+|user [\w.-]+,|\w@[\w.]+)(?:[ ,，、]+| and )$`)
)

// followsUser reports the "username admin, " before a password.
func (f *finder) followsUser(n name) bool {
	const reach = 48
	lead := text.LowerASCII(behind(f.s, n.Start, reach))
	mayMatch := strings.Contains(lead, "user") || strings.ContainsAny(lead, "@账用")
	return mayMatch && userGiven().MatchString(lead) && !strings.HasSuffix(lead, "name and ")
}

// loginPair finds the password in "login: admin / X", "credentials admin:X" and `auth=("admin", "X")`, and reports
// whether it did.
func (f *finder) loginPair(n name) bool {
	const reach = 80
	rest := ahead(f.s, n.End, reach)
	line, _, _ := strings.Cut(rest, "\n")
	if !strings.ContainsAny(line, "/:,") {
		return false
	}
	match := userAndSeparator().FindStringSubmatchIndex(line)
	if match == nil {
		return false
	}
	need := strong
	if match[2] >= 0 || strings.HasPrefix(line, "=(") {
		need = mixed // A slash with spaces, or a pair of strings, is rarely anything else.
	}
	v := bareValue(f.s, n.End+match[1]-1)
	return !isPublicID(f.s[v.Start:v.End]) && f.addIf(v, need)
}
