package decode

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"holdfast/core/claude/fake"
)

// linked gives a record a uuid and a parent. An empty parent stays null.
func linked(parent, id, record string) string {
	link := "null"
	if parent != "" {
		link = quote(parent)
	}
	return strings.Replace(record, "null", link+`,"isSidechain":false,"uuid":"`+id+`"`, 1)
}

func reply(parent, id string) string { return linked(parent, id, assistant(`"r"`)) }

func compacted(parent, id, record string) string {
	return strings.Replace(linked("", id, record), `"type"`, `"logicalParentUuid":"`+parent+`","type"`, 1)
}

func progress(parent, id string) string {
	return `{"parentUuid":"` + parent + `","isSidechain":false,"type":"progress","data":{"uuid":"x"},"uuid":"` + id +
		`"}`
}

func TestBranches(t *testing.T) {
	// Each example follows these lines. The first turn stands, and the second may be rewound.
	start := lines{
		linked("", "a", user("a", `"cwd":"/p",`)), reply("a", "ra"), progress("ra", "fork"),
		linked("fork", "b", user("b")), progress("b", "pb"), reply("pb", "rb"),
	}
	partial := strings.Replace(boundary, `"trigger"`, `"messagesSummarized":2,"trigger"`, 1)
	for name, c := range map[string]struct {
		lines lines
		want  string // These lines are abandoned.
	}{
		"no fork":           {lines{linked("rb", "c", user("c"))}, ""},
		"a rewind":          {lines{linked("fork", "c", user("c"))}, "4 6"},
		"then a compaction": {lines{compacted("fork", "c", boundary)}, "4 6"},
		"then /compact":     {lines{linked("fork", "c", user("/compact keep it short"))}, "4 6"},
		"then a command":    {lines{linked("fork", "c", slash("/model", "opus"))}, "4 6"},
		"then a hook and a prompt": {lines{linked("fork", "h", attachment(`"type":"date"`)),
			linked("h", "c", user("c"))}, "4 6"},
		"then nothing":        {lines{`{"type":"last-prompt","leafUuid":"fork","rewound":true}`}, "4 6"},
		"of the first prompt": {lines{linked("", "c", user("c"))}, "1 2 4 6"},
		"of a command": {
			lines{linked("rb", "c", slash("/ship", "")), reply("c", "rc"), linked("rb", "d", user("d"))}, "7 8",
		},
		"the first terminal goes on": {lines{linked("fork", "c", user("c")), reply("c", "rc"), reply("rb", "d")},
			"7 8"},
		"the second terminal closes": {lines{linked("fork", "c", slash("/exit", ""))}, ""},
		"a late record":              {lines{progress("ra", "late"), linked("ra", "n", user(finished))}, ""},
		"a missing parent":           {lines{progress("ra", "late"), linked("lost", "c", user("c"))}, ""},
		"a parent that comes later":  {lines{reply("c", "rc"), linked("rb", "c", user("c")), reply("rc", "d")}, ""},
		"a compaction's parent is new": {lines{compacted("d", "c", boundary), linked("c", "d", user("d")),
			reply("d", "e")}, ""},
		"a partial summary":           {lines{compacted("fork", "c", partial), linked("c", "d", user("d"))}, ""},
		"a new root after compacting": {lines{compacted("rb", "c", boundary), linked("", "d", user("d"))}, ""},
		"replies without links":       {lines{reply("", "rc"), linked("", "d", user("d")), reply("", "rd")}, ""},
		"old records again":           {lines{start[0], start[1], linked("ra", "c", user("c"))}, ""},
		"past one compaction": {lines{compacted("rb", "c", boundary), linked("c", "d", user("d")),
			linked("rb", "e", user("e"))}, "8"},
		"a parent from before two compactions": {lines{compacted("rb", "c", boundary), linked("c", "d", user("d")),
			compacted("d", "e", boundary), linked("ra", "f", user("f"))}, ""},
		"a compaction's parent from before the last": {lines{compacted("rb", "c", boundary), linked("c", "d", user("d")),
			compacted("ra", "e", boundary), linked("e", "f", user("f"))}, ""},
		"parallel calls": {lines{
			linked("rb", "1", bash("1")), linked("1", "2", bash("2")), linked("2", "r2", failure("2", refused+"no")),
			linked("1", "r1", result("1", "", "{}")), reply("r1", "c"),
		}, ""},
	} {
		var abandoned []string
		for _, e := range understood(read(t, append(start[:len(start):len(start)], c.lines...)...)).Everything {
			if e.Rewound {
				abandoned = append(abandoned, fmt.Sprint(e.Line))
			}
		}
		if got := strings.Join(abandoned, " "); got != c.want {
			t.Errorf("%s: lines %q are abandoned, want %q", name, got, c.want)
		}
	}
}

func TestWhatStandsIsWhatTheModelHas(t *testing.T) {
	path := save(t, "")
	rapid.Check(t, func(t *rapid.T) {
		s := fake.New("s", "/p")
		type state struct{ leaf, context string }
		states := []state{{}}
		for turn := range rapid.IntRange(1, 12).Draw(t, "turns") {
			from := rapid.SampledFrom(states).Draw(t, "from")
			s.Leaf = from.leaf
			said := fmt.Sprintf("<%d>", turn)
			s.User(said)
			s.Run("make", "")
			s.Say(said)
			states = append(states, state{s.Leaf, from.context + said + said})
		}
		if err := s.Save(path); err != nil {
			t.Fatal(err)
		}
		session, err := Read(path)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, e := range understood(session).Events {
			if e.IsMessage() {
				got += e.Text.String()
			}
		}
		if want := states[len(states)-1].context; got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

func TestARewoundRequestIsNoTitle(t *testing.T) {
	got := read(t, child("", "a", "hello"), reply("a", "b"), child("b", "c", "drop the old indexes"), reply("c", "d"),
		child("b", "e", "list the old indexes"), reply("e", "f"), child("f", "g", "sort them by size"))
	if title := understood(got).Title.String(); title != "list the old indexes" {
		t.Errorf("got %q", title)
	}
}
