package snapshot

import (
	"strings"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/conversation"
)

func TestAnswers(t *testing.T) {
	// Later turns fill the room, which leaves only what the answer itself brings along.
	long := func(turns ...string) func(*fake.Session) { return crowded(talk(turns...)) }
	const numbered = "Three ways:\n\n1. Poll the queue table\n2. Subscribe to the change feed\n3. Call a webhook\n\nWhich one?"
	chose := func(answer string) story {
		return story{tell: long("sync it", numbered, answer), has: []string{"Subscribe to the change feed", "user: " + answer}, lacks: []string{"Poll the", "Call a webhook"}}
	}
	unsure := func(answer string) story {
		return story{tell: long("sync it", numbered, answer), has: []string{"Poll the", "Subscribe", "Call a webhook", "user: " + answer}}
	}
	check(t, map[string]story{
		"a number": chose("2"), "full width": chose("２で"), "named": chose("let's go with option 2, it is cheaper"), "an ordinal": chose("the second one"),
		"a bare ordinal": chose("Second"), "circled": chose("②で"), "in a Chinese sentence": chose("就2吧"), "by name": chose("the change feed one"),
		"refused": unsure("anything but 2"), "negated": unsure("Don't use 2"), "a range": unsure("1-3"), "the last": unsure("The last one"),
		"a quantity is no choice": {tell: talk("sync it", numbered, "I have 2 questions first"), has: []string{"Poll the", "Subscribe", "Call a webhook"}},
		"not A but B":             {tell: long("直して", "- 案A: Cookie のまま\n- 案B: ヘッダーに統一\n\nどちらに？", "AではなくBで"), has: []string{"ヘッダーに統一"}},
		"two lists with one label": {
			tell: long("slow", "Which fix?\n1. Add an index\n2. Rewrite the query\n\nAfter that I will:\n1. Run the migration\n2. Drop the old table", "2"),
			has:  []string{"Rewrite the query", "After that I will:"},
		},
		"yes to what is not recommended": {
			tell: long("pick", "- Option A: Redis\n- Option B: Postgres\n\nI don't recommend option A. I recommend Postgres, since it saves 1 service. OK?", "yes"),
			has:  []string{"I recommend Postgres", "user: yes"}, lacks: []string{"Redis"},
		},
		"one of two": {tell: long("api", "Should I keep the v1 endpoints for older clients, or remove them now?", "remove"), has: []string{"or remove them now?"}},
		"no, twice": {
			tell: talk("go", "Shall I drop the legacy table as well?", "no", "Shall I force-push the branch to main?", "no"),
			has:  []string{"L3 user: no", "L5 user: no"},
		},
		"a pinned answer": {
			tell: long("sync it", numbered, "2"), has: []string{"Subscribe to the change feed"},
			adjust: func(in *Input) { in.Marks.Pins = []conversation.Mark{pinOf(in.Conversation.Everything[2], "")} },
		},
		"two of them": {tell: long("sync it", numbered, "do 1 and 3"), has: []string{"Poll the", "Call a webhook"}, lacks: []string{"Subscribe"}},
		"Japanese": {
			tell: long("直して", "- 案A: Cookie のままにする\n- 案B: ヘッダーに統一する\n\nどちらにしますか？", "Bで"),
			has:  []string{"案B: ヘッダーに統一する"}, lacks: []string{"案A"},
		},
		"Chinese": {
			tell: long("修一下", "1. 方案A：继续使用轮询\n2. 方案B：改用消息队列\n\n你选哪个？", "用方案B"),
			has:  []string{"改用消息队列"}, lacks: []string{"继续使用轮询"},
		},
		"headings": {
			tell: long("pick", "## Option A: Redis\nIt is fast because the data stays in memory.\n\n## Option B: Postgres\nIt needs no further service to be run.", "B"),
			has:  []string{"Option B: Postgres", "no further service"}, lacks: []string{"Redis", "in memory"},
		},
		"yes to a recommendation": {
			tell: long("sync it", strings.Replace(numbered, "Which one?", "I recommend option 2. Shall I?", 1), "yes"),
			has:  []string{"Subscribe to the change feed"}, lacks: []string{"Poll the"},
		},
		"yes to a proposal": {
			tell: long("hm", "The logs are noisy in places. Want me to remove the debug logging from the importer?", "yes"),
			has:  []string{"remove the debug logging from the importer?", "user: yes"},
		},
		"a question that says nothing alone": {
			tell: talk("hm", "We could drop the legacy column. Shall I?", "ok"),
			has:  []string{"drop the legacy column. Shall I?", "user: ok"},
		},
		"yes to a whole list": {
			tell: long("review it", strings.Repeat("I read the importer once more. ", 15)+"\n- Close the pool\n- Retry the upload\n- Log the tenant\n\nWant me to fix these?", "yes, and never squash them"),
			has:  []string{"Close the pool", "Retry the upload", "Log the tenant", "fix these?"},
		},
		"the text that is pointed to": {
			tell: long("go", "Done.", "Always keep this part:\n```\nretries=3;\nbackoff=x*2;\n```\n"+strings.Repeat("The rest of the file may change as you like. ", 12)),
			has:  []string{"keep this part", "backoff=x*2"},
		},
	})
}

func TestWhatStartsLikeAssentIsKept(t *testing.T) {
	stories := map[string]story{}
	for _, said := range []string{"ok, never push", "Go with Postgres", "Go 1.22 only", "Right, no mocks", "はい、ただし本番は触らないで", "いいえ", "好的，但是不要改数据库", "对齐用空格"} {
		stories[said] = story{tell: func(s *fake.Session) { talk("go", "It works.", said)(s); routine(s, 5) }, has: []string{said}}
	}
	check(t, stories)
}
