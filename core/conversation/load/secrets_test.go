package load_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/conversation/redact"
)

// everything returns all the text that a session hands out, read in one way.
func everything(t *testing.T, s *fake.Session, read func(string) (*conversation.Conversation, error)) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := s.Save(path); err != nil {
		t.Fatal(err)
	}
	c, err := read(path)
	if err != nil {
		t.Fatal(err)
	}
	details := load.DetailsOf(path, c)
	defer details.Close()
	all := fmt.Sprintln("title:", c.Title)
	for _, e := range c.Everything {
		all += fmt.Sprintln(e.Text, e.About, e.Output, e.Call, e.Result, e.Failure())
		for _, span := range e.Pasted {
			all += "pasted " + e.Text.String()[span.Start:span.End] + "."
		}
		if e.Kind == transcript.ToolCall {
			all += fmt.Sprintln(details.Of(e))
		}
	}
	return all
}

func TestASecretIsMaskedWhereverItIsRepeated(t *testing.T) {
	const secret = "maple" + "442"
	for name, give := range map[string]func(*fake.Session){
		"with its name": func(s *fake.Session) { s.User("the sudo password is " + secret) },
		"as an answer": func(s *fake.Session) {
			s.Say("What is the password for the shop's database?")
			s.User(`<pasted_content id="1">` + secret + `</pasted_content>`)
		},
		"as an answer to an earlier message": func(s *fake.Session) {
			s.User("I will send the password next")
			s.Say("I will wait.")
			s.User(secret)
		},
		"in a form": func(s *fake.Session) {
			s.Tool("AskUserQuestion", fake.Input{}, fake.Outcome{
				Output:  `"What is the API key?"="` + secret + `"`,
				Answers: map[string]string{"What is the API key?": secret},
			})
		},
		"by Claude":        func(s *fake.Session) { s.Say("I set the admin password to " + secret + ".") },
		"in a command":     func(s *fake.Session) { s.Run("PGPASSWORD="+secret+" psql shop", "") },
		"in a file's text": func(s *fake.Session) { s.Run("cat .env", "DB_PASSWORD="+secret) },
		"printed alone":    func(s *fake.Session) { s.Run("echo $DB_PASSWORD", secret+"\n") },
		"written to a file": func(s *fake.Session) {
			s.Tool("Write", fake.Input{Path: "/p/db_password.txt", Content: secret}, fake.Outcome{})
		},
		"from an MCP tool": func(s *fake.Session) {
			s.Tool("mcp__vault__get_secret", fake.Input{}, fake.Outcome{Output: secret})
		},
		"to an MCP tool": func(s *fake.Session) {
			s.Tool("mcp__files__put", fake.Input{Content: "password: " + secret}, fake.Outcome{Output: "ok"})
		},
		"attached with @":   func(s *fake.Session) { s.Attach("/p/.env", "PORT=80\r\nDB_PASS="+secret+"\r\n") },
		"to /compact":       func(s *fake.Session) { s.User("/compact the password is " + secret) },
		"among settings":    func(s *fake.Session) { s.Run("docker compose config", "  POSTGRES_PASSWORD: "+secret) },
		"in a remote's URL": func(s *fake.Session) { s.Run("git remote -v", "origin https://ana:"+secret+"@git.test/a") },
		"to an agent": func(s *fake.Session) {
			s.Tool("Agent", fake.Input{Content: "the password is " + secret}, fake.Outcome{Output: "ok"})
		},
		"after !": func(s *fake.Session) {
			s.User("<bash-input>cat .env</bash-input>")
			s.User("<bash-stdout>DB_PASSWORD=" + secret + "</bash-stdout><bash-stderr></bash-stderr>")
		},
	} {
		s := fake.New("s", "/p")
		s.Say("Earlier I saw " + secret + " somewhere.")
		give(s)
		s.Fail("./connect "+secret, "error: "+secret+" was refused")
		s.Name("Try " + secret)
		for _, options := range []load.Options{{}, {ToolText: true}} {
			got := everything(t, s, options.Read)
			if strings.Contains(got, secret) || !strings.Contains(got, "./connect "+redact.Masked) {
				t.Errorf("%s:\n%s", name, got)
			}
		}
		if got := everything(t, s, load.Unmasked); strings.Contains(got, redact.Masked) {
			t.Errorf("%s, unmasked:\n%s", name, got)
		}
	}
}

func TestAPlainWordIsMaskedOnlyWhereItWasGiven(t *testing.T) {
	s := fake.New("s", "/p")
	s.User("Never touch the postgres replica.")
	s.Tool("AskUserQuestion", fake.Input{}, fake.Outcome{
		Output:  `"What is the password?"="postgres"`,
		Answers: map[string]string{"What is the password?": "postgres"},
	})
	got := strings.ReplaceAll(everything(t, s, load.Read), "the postgres replica", "it")
	if strings.Contains(got, "postgres") || !strings.Contains(got, "Never touch it.") {
		t.Error(got)
	}
}

func TestAPasteKeepsItsPlaceInMaskedText(t *testing.T) {
	s := fake.New("s", "/p")
	s.User(`the password is maple` + `442xy9, and it prints <pasted_content id="1">no such table</pasted_content> now`)
	if got := everything(t, s, load.Read); !strings.Contains(got, "pasted no such table.") {
		t.Error(got)
	}
}

func TestAnAnsweredSecretIsNoTitle(t *testing.T) {
	s := fake.New("s", "/p")
	s.User("<command-name>/deploy</command-name>")
	s.Say("What is the password?")
	s.User("Kp4" + "-wz81-Lm2q7")
	if got := everything(t, s, load.Read); !strings.HasPrefix(got, "title: /deploy\n") {
		t.Error(got)
	}
}
