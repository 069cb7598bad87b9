package conversation_test

import (
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
)

func TestARewindThatIsNotRecordedYet(t *testing.T) {
	type held = []conversation.Held
	nothing := func(*fake.Session) {}
	for name, c := range map[string]struct {
		lastHeld string // the text of the last message that is held under its own id
		others   held
		later    func(*fake.Session)
		want     string
	}{
		"none":                     {"three!", nil, nothing, "one one! two two! three three!"},
		"one turn":                 {"two!", nil, nothing, "one one! two two!"},
		"two turns":                {"one!", held{{ID: "x", Text: "/model"}}, nothing, "one one!"},
		"a reply that is not held": {"three", nil, nothing, "one one! two two! three three!"},
		"unknown ids":              {"", held{{ID: "x"}}, nothing, "one one! two two! three three!"},
		"a prompt with another id": {"two!", held{{ID: "x", Text: "three\nfour"}}, nothing, "one one! two two! three three!"},
		"a late hook":              {"two!", nil, func(s *fake.Session) { s.Hook("Stop", "late") }, "one one! two two!"},
		"resumed on the old turn": {
			"two!", nil, func(s *fake.Session) { s.User("four") }, "one one! two two! three three! four",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, path := fake.New("id", "/app"), filepath.Join(t.TempDir(), "id.jsonl")
			read := func() *conversation.Conversation {
				if err := s.Save(path); err != nil {
					t.Fatal(err)
				}
				read, err := load.Read(path)
				if err != nil {
					t.Fatal(err)
				}
				return read
			}
			for _, words := range []string{"one", "two", "three"} {
				s.User(words)
				s.Say(words + "!")
			}
			before := read()
			var messages held
			for _, e := range before.Events {
				if e.Text.String() == c.lastHeld {
					messages = held{{ID: e.ID, Text: c.lastHeld}}
				}
			}
			rewind := before.FindRewind(append(messages, c.others...))
			c.later(s)
			var said []string
			for _, e := range read().Without(rewind).Events {
				if e.IsMessage() {
					said = append(said, e.Text.String())
				}
			}
			if got := strings.Join(said, " "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
