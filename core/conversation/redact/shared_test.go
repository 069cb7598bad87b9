package redact

import "testing"

func TestShared(t *testing.T) {
	for _, marked := range []string{
		"try ⟦KEY⟧ there",
		"これ⟦HEX⟧を使う",
		"⟦HEXHEX⟧",
		"⟦KEY/x+KEY==⟧",
		"⟦q7Zr-2Lx9_Vb4Nc8-Km3Td6Wf⟧",
		"https://files.test/share/⟦KEY⟧/view?x=1",
		"password: ⟦maple442⟧",
		"commit 9fceb02d0ae598e95dc970b74767f19372d61af8 and 9fceb02d0ae5",
		"https://git.test/team/app/commit/9fceb02d0ae598e95dc970b74767f19372d61af8",
		"2031-01-05-550e8400-e29b-41d4-a716-446655440000.jsonl",
		"image@sha256:" + fakeHex + fakeHex,
		"TestE2EAutoCommitStrategyWithHTTP2 in src/components/LoginFormV2/index.tsx",
		"20310105123000_add_users_table and claude-sonnet-4-5-20250929",
	} {
		newExample(marked).check(t, Shared)
	}
}
