package search

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"holdfast/core/claude/fake"
	"holdfast/core/conversation"
	"holdfast/core/project/state"
	"holdfast/core/session"
)

// A history is a folder of transcripts with a cache.
type history struct {
	testing.TB
	state.Store
	folder  string
	sources []session.Entry
}

func newHistory(t testing.TB) *history {
	t.Helper()
	root := t.TempDir()
	t.Setenv("TMPDIR", root)
	return &history{TB: t, Store: state.Store{Dir: filepath.Join(root, "state")}, folder: filepath.Join(root, "project")}
}

func (h *history) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// save adds a session as the oldest, or replaces it.
func (h *history) save(s *fake.Session, title string) string {
	h.Helper()
	path := filepath.Join(h.folder, s.ID+".jsonl")
	if title != "" {
		s.Name(title)
	}
	h.must(s.Save(path))
	source := session.Entry{ID: s.ID, Path: path, Size: int64(len(s.Bytes())), Modified: s.Clock}
	for i := range h.sources {
		if h.sources[i].Path == path {
			h.sources[i] = source
			return path
		}
	}
	h.sources = append(h.sources, source)
	return path
}

// said saves a session in which Claude said these things, from line 2 on.
func (h *history) said(id string, messages ...string) *fake.Session {
	h.Helper()
	s := fake.New(id, "/work")
	s.User("Hello.")
	for _, message := range messages {
		s.Say(message)
	}
	h.save(s, "")
	return s
}

func (h *history) hits(options Options) []Hit {
	h.Helper()
	hits, _, err := FindIn(h.Context(), h.Store, h.sources, options)
	h.must(err)
	return hits
}

// expect compares the hits, each written as its session, line and speaker.
func (h *history) expect(options Options, want string) {
	h.Helper()
	var got []string
	for _, hit := range h.hits(options) {
		got = append(got, fmt.Sprintf("%s:%d %s", hit.Session.ID, hit.Line, hit.From))
		if hit.Weak {
			got[len(got)-1] += " weak"
		}
	}
	if strings.Join(got, ", ") != want {
		h.Errorf("%+v finds %q, want %q", options, got, want)
	}
}

// marked returns the excerpt with its highlights in brackets.
func marked(hit Hit) string {
	s := hit.Excerpt
	for i := len(hit.Highlights) - 1; i >= 0; i-- {
		span := hit.Highlights[i]
		s = s[:span.Start] + "[" + s[span.Start:span.End] + "]" + s[span.End:]
	}
	return s
}

func TestLooseQueries(t *testing.T) {
	moments := []struct {
		said    string
		queries []string
	}{
		{"The upload broke because `maxRetries` was zero in src/net/client.go.", []string{
			"uploads breaking", "why did the upload break?", "max_retries", "MAXRETRIES",
			"retry max", "net/client", "uplaod zero",
		}},
		{"We keep one worktree for each release branch.", []string{
			"kept worktre", "relaese brnach",
		}},
		{"The mouse wheel now turns pages.", []string{"page turning"}},
		{"I removed the configuration for the nightly export.", []string{"removing nightly config", "nightly exprot"}},
		{"A permissão do serviço expirou ontem.", []string{"permissao servico"}},
		{"決済のタイムアウトは、接続プールが枯渇したのが原因でした。", []string{
			"タイムアウト 原因", "なぜ決済がタイムアウトしたの？", "ﾀｲﾑｱｳﾄ", "プールの枯渇", "タイムアウと 決済",
		}},
		{"ログの保存期間は三十日に変更しました。", []string{"保存期間を変えた", "ログ 何日 保存"}},
		{"表示名はひらがなでも登録できます。", []string{"ひらがな", "ひらがな 表示"}},
		{"订单重复扣款是因为消息队列没有做幂等处理。", []string{"为什么订单会重复扣款？", "幂等 队列", "扣款重复"}},
		{"日志文件改成每天轮转，只保留七天。", []string{"日志保留几天", "轮转"}},
		{"배포가 실패한 이유는 인증서가 만료되었기 때문입니다.", []string{"인증서 만료", "배포는 왜 실패했지?", "만료된 인증서를"}},
		{"캐시 값을 서버 시작 전에 미리 채웁니다.", []string{"캐시를 언제 채우지", "값", "서버가 시작할 때 캐시"}},
	}
	h := newHistory(t)
	for i, moment := range moments {
		h.said(fmt.Sprint("s", i), "The tests pass.", moment.said, "テストは通りました。测试通过了。테스트가 통과했습니다.")
	}
	for i, moment := range moments {
		for _, query := range moment.queries {
			h.expect(Options{Text: query, Limit: 1}, fmt.Sprintf("s%d:3 claude", i))
		}
	}
	for _, query := range []string{
		"zeppelin", "what is the zeppelin hangar lease", "purge", "ラーメンの作り方", "火车票怎么退", "김치찌개 만드는 법", "???",
	} {
		h.expect(Options{Text: query}, "")
	}
}

func TestAQueryAboutSomethingElseFindsNoGoodMatch(t *testing.T) {
	h := newHistory(t)
	many := slices.Repeat([]string{"The tests pass."}, 2*shortHistory)
	h.said("long", append(many, "The linter found two types.", "The eviction policy needs a lease.", "シーンを変更した。")...)
	for want, queries := range map[string][]string{
		"nothing": {"cheap winter tyres", "winter", "what is the fare"},
		"weak":    {"refund policy", "hotel lease for tourists", "シートベルトの変更"},
		"good":    {"why not eviction", "lintr tpyes", "eviction polcy", "eviction policy tests", "lease policy for tenants"},
	} {
		for _, query := range queries {
			got := "nothing"
			if hits := h.hits(Options{Text: query}); len(hits) > 0 {
				got = map[bool]string{true: "weak", false: "good"}[hits[0].Weak]
			}
			if got != want {
				t.Errorf("%q finds %s, want %s", query, got, want)
			}
		}
	}
}

func TestAFewWeakMatchesFollowTheGoodOnes(t *testing.T) {
	h := newHistory(t)
	h.said("partial", "The lock is new.", "A lock is held.", "That lock is gone.")
	h.said("whole", "The grey heron lock is stale.")
	h.expect(Options{Text: "stale grey heron lock"}, "whole:2 claude, partial:4 claude weak, partial:3 claude weak")
	h.expect(Options{Text: "stale grey heron lock", Limit: 2}, "whole:2 claude, partial:4 claude weak")
}

func TestScriptedRunsRankBelowWhatAPersonTyped(t *testing.T) {
	h := newHistory(t)
	h.said("run", "The nightly export wrote 37 rows.")
	h.said("typed", "We turned the export off, since finance has a nightly copy of the warehouse now.")
	h.sources[0].Scripted = true
	h.expect(Options{Text: "nightly export"}, "typed:2 claude, run:2 claude")
	h.expect(Options{Text: "nightly export wrote rows", Limit: 1}, "run:2 claude")
}

func TestASessionIsFoundByItsIDOrBranch(t *testing.T) {
	h := newHistory(t)
	h.said("7c9a51f0", "Done.")
	h.said("other", "The main loop is in 7c9a51f0.")
	h.sources[0].Branch, h.sources[1].Branch = "main", "fix/Pelican-timeout"
	for query, want := range map[string]string{
		"7C9A51F0":            "7c9a51f0:1 title, other:2 claude",
		"fix/pelican-timeout": "other:1 title",
		"pelican-time":        "other:1 title",
		"main":                "other:2 claude, 7c9a51f0:1 title",
		"fix":                 "",
	} {
		h.expect(Options{Text: query}, want)
	}
	h.expect(Options{Text: "pelican-timeout", Since: time.Now().AddDate(10, 0, 0)}, "")
}

func TestHoldfastsOwnCallsAreNotFound(t *testing.T) {
	for command, isOwn := range map[string]bool{
		"holdfast recall otter":                       true,
		"cd app && ~/go/bin/holdfast search x | head": true,
		"TZ=UTC timeout 5 holdfast show L3":           true,
		"ls\necho $(holdfast sessions)":               true,
		`& "C:\My Tools\holdfast.exe" recall otter`:   true,
		"cd holdfast && make":                         false,
		"go build ./cmd/holdfast":                     false,
		"grep holdfast README.md":                     false,
		"DIR=/src/holdfast make":                      false,
	} {
		h := newHistory(t)
		s := fake.New("a", "/work")
		s.User("Hello.")
		s.Run(command, "walrus")
		h.save(s, "")
		for _, options := range []Options{
			{Text: "walrus", Tools: true}, {Text: "holdfast", Tools: true, Exact: true}, {Text: "holdfast", Commands: true},
		} {
			if found := len(h.hits(options)) > 0; found == isOwn {
				t.Errorf("%q: %+v finds it: %v", command, options, found)
			}
		}
	}
}

func TestAShortHistoryForgivesAWordThatItNeverUses(t *testing.T) {
	h := newHistory(t)
	h.said("a", "Kafka needs a broker.")
	h.expect(Options{Text: "kafka broker objections"}, "a:2 claude")
	h.expect(Options{Text: "kafka objections"}, "a:2 claude")
}

func TestTheExactPhraseComesFirst(t *testing.T) {
	padding := strings.Repeat("Other things were checked too. ", 60)
	for _, phrase := range []string{
		"rotate the signing key", "Rotate the **signing** `key`", "rotate the\n> [signing](https://example.com/a) key",
	} {
		h := newHistory(t)
		h.said("near", "Key signing: rotate keys, rotate signing.", "rotated the signing keys")
		h.said("exact", padding+phrase+". "+padding)
		h.expect(Options{Text: "rotate the signing key", Limit: 1}, "exact:2 claude")
	}
}

func TestAVersionIsFoundWithoutItsV(t *testing.T) {
	h := newHistory(t)
	h.said("a", "The release that we tagged on Monday is v1.3.2.", "Try v1.2.3.")
	h.expect(Options{Text: "1.3.2", Limit: 1}, "a:2 claude")
}

func TestAPhraseOfCommonWordsIsFoundAmongManyBetterScores(t *testing.T) {
	h := newHistory(t)
	var many []string
	for i := range 4 * phraseChecks {
		many = append(many, fmt.Sprint("Done ", i))
	}
	h.said("many", many...)
	h.said("phrase", strings.Repeat("word ", 200)+"and so it is done for them")
	h.expect(Options{Text: "it is done for them", Limit: 1}, "phrase:2 claude")
}

func TestTheLastWordIsAPrefixWhileTyping(t *testing.T) {
	h := newHistory(t)
	h.said("a", "The migration is reversible.")
	h.expect(Options{Text: "mi", Typing: true}, "a:2 claude")
	h.expect(Options{Text: "mi"}, "")
}

func TestTitles(t *testing.T) {
	h := newHistory(t)
	for _, named := range [][2]string{{"named", "Invoice rounding"}, {"topic", "Signup page"}} {
		s := h.said(named[0], "The form is done.")
		s.Name(named[1])
		h.save(s, named[1])
	}
	h.expect(Options{Text: "rounded invoices"}, "named:1 title")
	h.expect(Options{Text: "signup form done", Limit: 1}, "topic:2 claude")
	h.expect(Options{Text: "hello"}, "named:1 user, topic:1 user")
	h.expect(Options{Text: "invoice", Exact: true}, "")
}

func TestFilters(t *testing.T) {
	h := newHistory(t)
	s := fake.New("a", "/work")
	s.User("The ledger must balance.")
	s.Clock = s.Clock.Add(48 * time.Hour)
	s.Say("The ledger balances.")
	h.save(s, "")
	for _, exact := range []bool{false, true} {
		h.expect(Options{Text: "ledger", Exact: exact, From: conversation.User}, "a:1 user")
		h.expect(Options{Text: "ledger", Exact: exact, Since: s.Clock.Add(-time.Hour)}, "a:2 claude")
		h.expect(Options{Text: "ledger", Exact: exact, Since: s.Clock.Add(time.Hour)}, "")
	}
}

func TestAReplayedRecordIsOneHit(t *testing.T) {
	h := newHistory(t)
	s := h.said("a", "The heron lock is stale.")
	h.must(os.WriteFile(h.sources[0].Path, append(s.Bytes(), s.Bytes()...), 0o600))
	s.ID = "fork"
	h.save(s, "")
	h.expect(Options{Text: "heron"}, "a:2 claude")
	h.expect(Options{Text: "heron", Exact: true}, "a:2 claude")
	h.expect(Options{Text: "heron", Current: h.sources[1].Path}, "fork:2 claude")
}

func TestExcerpts(t *testing.T) {
	h := newHistory(t)
	h.said("a",
		"A lease is mentioned early. "+strings.Repeat("filler ", 50)+"Renewing\n\nthe \x1b[31mleases failed.",
		"接続プールの設定を変えました。",
		"a => b",
		"Why does the connection pool of the client leak?")
	for query, want := range map[string]string{
		"renew lease": "…filler filler filler filler [Renewing] the [leases] failed.",
		"プール 設定":      "接続[プール]の[設定]を変えました。",
		"leak":        "Why does the connection pool of the client [leak]?",
		"=>":          "a [=>] b",
	} {
		if got := marked(h.hits(Options{Text: query})[0]); got != want {
			t.Errorf("%q shows %q, want %q", query, got, want)
		}
	}
}

func TestExactIsLiteralAndNewestFirst(t *testing.T) {
	h := newHistory(t)
	h.said("new", `one "Cache\Key"`, "caching keys", `two "cache\key"`)
	h.said("old", `"CACHE\KEY"`)
	h.expect(Options{Text: `che\key"`, Exact: true}, "new:4 claude, new:2 claude, old:2 claude")
	for limit, wantMore := range map[int]bool{2: true, 3: false} {
		hits, more, err := FindIn(t.Context(), h.Store, h.sources, Options{Text: `\key`, Exact: true, Limit: limit})
		if len(hits) != limit || more != wantMore || err != nil {
			t.Errorf("limit %d: %d hits, more %v, %v", limit, len(hits), more, err)
		}
	}
}

func TestTools(t *testing.T) {
	h := newHistory(t)
	s := fake.New("a", "/work")
	s.User("Find the culprit.")
	s.Run("grep otter", "walrus.log")
	s.Tool("Agent", fake.Input{Description: "read the logs"}, fake.Outcome{Output: "Done.", AgentID: "a5"})
	s.Tool("Bash", fake.Input{Command: "make"}, fake.Outcome{Output: "Started.", JobID: "b7"})
	s.Say("Finished.")
	own := strings.TrimSuffix(h.save(s, ""), ".jsonl")
	agent := fake.New("a", "/work")
	agent.Sidechain = true
	agent.Say("It is a stale heron lock.")
	h.must(agent.Save(filepath.Join(own, "subagents", "agent-a5.jsonl")))
	h.expect(Options{Text: "puffin", Tools: true}, "")

	tasks := filepath.Join(os.TempDir(), fmt.Sprint("claude-", os.Getuid()), "project", "a", "tasks")
	for path, content := range map[string]string{
		filepath.Join(own, "tool-results", "r1.txt"): "a puffin appeared",
		filepath.Join(tasks, "b7.output"):            "linking badger",
	} {
		h.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)))
	}
	for query, want := range map[string]string{
		"otter": "a:2 tool", "walrus": "a:3 tool", "heron lock": "a:4 claude",
		"badger": "a:6 tool", "puffin": "a:8 tool",
	} {
		h.expect(Options{Text: query}, "")
		h.expect(Options{Text: query, Tools: true}, want)
		h.expect(Options{Text: query, Tools: true, Exact: true}, want)
	}
}

func TestAnUnreadableSessionHidesNoOtherHit(t *testing.T) {
	h := newHistory(t)
	h.said("broken", "heron")
	h.said("gone", "heron")
	h.said("good", "heron")
	h.must(errors.Join(os.WriteFile(h.sources[0].Path, []byte("\x1f\x8bgzip\n"), 0o600), os.Remove(h.sources[1].Path)))
	hits, _, err := FindIn(t.Context(), h.Store, h.sources, Options{Text: "heron"})
	if len(hits) != 1 || !strings.Contains(fmt.Sprint(err), "broken.jsonl") || errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v, %v", hits, err)
	}
}

func TestCancel(t *testing.T) {
	h := newHistory(t)
	h.said("a", "here")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	hits, _, err := FindIn(ctx, h.Store, h.sources, Options{Text: "here"})
	if hits != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", hits, err)
	}
}

func TestAnyTextFindsItselfWithValidHighlights(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"the", "Cache", "caching", "_", " ", "\n", "**", "é", "e\u0301", "設定", "の", "ｶﾞ", "값을", "🔴", "42", "don't", "ß",
	})
	h := newHistory(t)
	h.Dir = ""
	rapid.Check(t, func(t *rapid.T) {
		said := strings.TrimSpace(strings.Join(rapid.SliceOfN(pieces, 1, 300).Draw(t, "said"), ""))
		if said == "" {
			return
		}
		h.said("a", said)
		hits := h.hits(Options{Text: said, Typing: rapid.Bool().Draw(t, "typing"), From: conversation.Claude})
		if len(hits) != 1 || !utf8.ValidString(marked(hits[0])) || strings.Contains(hits[0].Excerpt, "\n") {
			t.Fatalf("%q finds %+v", said, hits)
		}
	})
}

func BenchmarkSearch(b *testing.B) {
	h := newHistory(b)
	for i := range 200 {
		var messages []string
		for j := range 50 {
			messages = append(messages, strings.Repeat(fmt.Sprintf("Step%d of import %d wrote the index. ", j, i), 10))
		}
		h.said(fmt.Sprint(i), messages...)
	}
	options := Options{Text: "why did the imprt write step7", Limit: 20}
	h.hits(options)
	for b.Loop() {
		h.hits(options)
	}
}

func TestTheBestPassageOfAHugeMessageIsShown(t *testing.T) {
	h := newHistory(t)
	filler := strings.Repeat("another row was copied\n", 5000)
	h.said("s1", filler+"the ledger is open\n"+filler+"the ledger overflowed at night\n"+filler)
	hits := h.hits(Options{Text: "overflowed ledger"})
	if len(hits) != 1 || len(hits[0].Highlights) == 0 {
		t.Fatalf("hits = %+v", hits)
	}
	last := hits[0].Highlights[len(hits[0].Highlights)-1]
	if got := hits[0].Excerpt[last.Start:last.End]; got != "overflowed" {
		t.Errorf("the last highlight is %q in %q", got, hits[0].Excerpt)
	}
}
