package terms

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

// TestMain fixes the seed, so that a run fails for a change and not by chance. -rapid.seed overrides it.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func TestWhatATextIsCutInto(t *testing.T) {
	for text, want := range map[string]string{
		"Don't retry the upload":  "Don't retry upload",
		"parseHTTPHeader userIDs": "parse HTTP Header parseHTTPHeader user IDs userIDs",
		"__max_retries__ = 3":     "max retries max_retries 3",
		"src/auth/e2e-login.ts":   "src auth e2e login ts",
		"**bold** `code`":         "bold code",
		"キャッシュの設定が消えた":            "キャ ャッ ッシ シュ 設定 消え",
		"用Redis缓存数据":              "Redis 缓存 存数 数据",
		"캐시를 지웠다":                 "캐시 지웠 웠다",
		"\xff\x00 🔴":              "",
	} {
		var got []string
		for _, token := range new(Tokenizer).Tokens(text) {
			if token.Kind < Character {
				got = append(got, text[token.Start:token.End])
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestSpellingsThatMatch(t *testing.T) {
	for _, pair := range [][2]string{
		{"Retrying uploads", "the upload retried"},
		{"maxRetries", "MAX_RETRY"},
		{"Permissão STRASSE", "permissao straße"},
		{"ＲＥＤＩＳ ﾃﾞｰﾀﾍﾞｰｽ", "redis データベース"},
		{norm.NFD.String("café 설정값 データ"), "café 설정값 データ"},
		{"don’t", "dont"},
		{"КЭШ", "кэш"},
	} {
		var tokenizer Tokenizer
		a, b := tokenizer.Set(pair[0]), tokenizer.Set(pair[1])
		if len(a) == 0 || !slices.Equal(a, b) {
			t.Errorf("%q and %q have different terms", pair[0], pair[1])
		}
	}
}

func TestTokensLieInTheTextAndFocusLosesNoMatch(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"run", "ning", "Run", "s", "N", "n't", "_", " ", "é", "\u0301", "設", "の", "ｶ", "ﾞ", "값", "\xe3", "7",
	})
	texts := rapid.Map(rapid.SliceOf(pieces), func(p []string) string { return strings.Join(p, "") })
	rapid.Check(t, func(t *rapid.T) {
		query, text := texts.Draw(t, "query"), texts.Draw(t, "text")
		wanted := new(Tokenizer).Set(query)
		focused := Focused(query).Tokens(text)
		for i, token := range new(Tokenizer).Tokens(text) {
			if token.Start >= token.End || token.End > len(text) {
				t.Fatalf("token %+v", token)
			}
			if slices.Contains(wanted, token.Term) && focused[i] != token {
				t.Fatalf("the focused tokenizer misses %q", text[token.Start:token.End])
			}
		}
	})
}

func TestBM25(t *testing.T) {
	b := BM25{Documents: 100, AverageLength: 20}
	if b.IDF(1) <= b.IDF(50) || b.IDF(100) <= 0 {
		t.Error("a rarer term must count for more, and every term for something")
	}
	if b.Weight(1, 20) != 1 || b.Weight(2, 20) <= 1 || b.Weight(1, 200) >= 1 {
		t.Error("repeats must raise the weight, and length must lower it")
	}
}

func BenchmarkTokens(b *testing.B) {
	text := strings.Repeat("The upload retries `maxRetries` times in net/client.go: キャッシュの設定 expires. ", 1000)
	b.SetBytes(int64(len(text)))
	var tokenizer Tokenizer
	for b.Loop() {
		tokenizer.Tokens(text)
	}
}
