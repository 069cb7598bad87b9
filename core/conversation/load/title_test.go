package load_test

import (
	"path/filepath"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
)

func told(t *testing.T, story func(*fake.Session)) *conversation.Conversation {
	t.Helper()
	s, path := fake.New("s", "/app"), filepath.Join(t.TempDir(), "s.jsonl")
	story(s)
	if err := s.Save(path); err != nil {
		t.Fatal(err)
	}
	c, err := load.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestATitleIsTheUsersOwnWords(t *testing.T) {
	const (
		next = "now speed up the export"
		log  = "Error: cannot find the module\n  at load (/srv/a.js:1:22)\n  at run (/srv/b.js:31:4)"
	)
	for prompt, want := range map[string]string{
		log + "\n\nwhy does the build stop here?":                      "why does the build stop here?",
		"```\npanic: it is all over\n```\nexplain this crash":          "explain this crash",
		"<rules>\nAnswer in short lines.\n</rules>\nrename the tables": "rename the tables",
		"> it said the cache is cold\nwarm it at the start":            "warm it at the start",
		"# Task\n\nadd a health check":                                 "add a health check",
		"sort these:\nsrc/a_1.go:1\nsrc/b_2.go:2\n\nand tell me after": "sort these: src/a_1.go:1 src/b_2.go:2 and tell me after",
		"fix src/pay/total_v2.go:112":                                  "fix src/pay/total_v2.go:112",
		"read https://example.com/team/shop/issues/12 first":           "read …/issues/12 first",
		"2026-03-01 10:22:01 [db] ERR pool=0 wait=30s":                 next,
		"https://example.com/team/shop/pull/3":                         next,
		`<pasted_content id="1">The job has failed.</pasted_content>`:  next,
	} {
		c := told(t, func(s *fake.Session) {
			s.User(prompt)
			s.Say("Done.")
			s.User(next)
		})
		if got := c.Title.Quote(); got != want {
			t.Errorf("%q: got %q, want %q", prompt, got, want)
		}
	}
}

func TestAChoreIsATitleOnlyIfNothingFollows(t *testing.T) {
	for _, c := range []struct{ command, next, want string }{
		{"cd /app && git checkout main", "add the refunds page", "add the refunds page"},
		{"git checkout main", "thanks", "back to the main branch"},
		{"make main", "add the refunds page", "back to the main branch"},
	} {
		got := told(t, func(s *fake.Session) {
			s.User("back to the main branch")
			s.Run(c.command, "")
			s.User(c.next)
		}).Title.String()
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAShortRequestComesWithWhatItAnswered(t *testing.T) {
	const options = "Which store?\n\n1. A flat file\n2. SQLite with one table"
	for _, c := range []struct{ reply, request, want string }{
		{"The tests pass. Shall I write the script? It takes a minute.", "Y", "Shall I write the script?"},
		{"テストは通りました。スクリプトを書きますか。", "はい", "スクリプトを書きますか。"},
		{"The tests pass now. Next is the release script.", "go on", "Next is the release script."},
		{options, "2", "2. SQLite with one table"},
		{options, "the flat one", "Which store?"},
		{"| # | Job |\n|---|---|\n| 1 | Fix login | \n| 2 | Add search |", "1 looks right to me, start with it", "1. Fix login"},
		{options, "1. keep the names short\n2. add an index to the table", ""},
		{"The tests pass now.", "add dark mode", ""},
	} {
		got := told(t, func(s *fake.Session) {
			s.User("hi")
			s.Say(c.reply)
			s.User(c.request)
		}).Events.LastExchange().Answered()
		if got.String() != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
