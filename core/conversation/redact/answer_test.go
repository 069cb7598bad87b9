package redact

import (
	"strings"
	"testing"
)

func TestGiven(t *testing.T) {
	const askPassword = "The migration is ready.\n\nWhat is the database password?"
	for _, c := range []struct{ question, marked string }{
		{askPassword, "⟦maple442⟧"},
		{askPassword, "⟦marmot⟧\n"},
		{askPassword, "⟦482199⟧"},
		{askPassword, `"⟦blue marlin⟧"`},
		{askPassword, "it's ⟦maple442⟧, and never log it"},
		{askPassword, "I had to look it up in my old notes, but I think ⟦Maple#442⟧ should still work"},
		{askPassword, "skip"},
		{askPassword, "no"},
		{askPassword, "it is in .env.local"},
		{askPassword, "$DB_PASSWORD"},
		{askPassword, "same as in 9fceb02"},
		{"Admin password", "⟦marmot⟧"},
		{"I need the sudo password to go on.", "⟦marmot⟧"},
		{"Could you give me the following?\n1. The host\n2. The password", "db.test\n⟦Maple#442⟧"},
		{"Do you have the password?", "⟦maple442⟧"},
		{"Please paste your Stripe key.", "⟦KEY⟧"},
		{"Do you have an API key for it?", "yes: ⟦HEX⟧"},
		{"What should DEPLOY_TOKEN be?", "⟦KEY⟧"},
		{"DBのパスワードを教えてください。", "⟦marmot⟧です"},
		{"APIキーは何ですか？", "これです ⟦KEY⟧"},
		{"请提供数据库密码。", "⟦123456⟧"},
		{"Which credentials should I log in with?", "admin ⟦maple442⟧"},
		{"How do I log in?", "bob / ⟦maple442⟧"},
		{"Do you have the password?", "⟦hunter2⟧"},
		{"Done.", "try it with jdoe:⟦Winter2031!⟧"},
		{"Done.", "upgrade to Svelte@5"},
		{"Done.", "try it with React@19"},
		{"Done.", "now fix Issue#4211"},
		{"Done.", "use Sheet2!B14"},
		{"Done.", "go with Option2!"},
		{"Should I also fix the login?", "yes, and Issue#42"},
		{"パスワードを教えてください。", "⟦さくら2031⟧"},
		{"パスワードを教えてください。", "「⟦ひまわり⟧」です"},
		{"パスワードを教えてください。", "わかりません"},
		{"Done.", "it works on iPhone15!"},
		{"Should I reset the password?", "sim"},
		{"Which password hashing library do you want?", "passlib"},
		{"What is the password policy?", "strict"},
		{"Where should I store the API key?", "Doppler"},
		{"Which commit broke the token refresh?", "9fceb02d0ae598e95dc970b74767f19372d61af8"},
		{"All tests pass. What is the next step?", "maple442"},
		{"I added the password form.", "maple442"},
		{"What is the branch called?", "maple442"},
	} {
		newExample(c.marked).check(t, func(message string) string {
			for _, secret := range Given(message, c.question, "") {
				message = strings.ReplaceAll(message, secret, Masked)
			}
			return message
		})
	}
}
