package work_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"holdfast/core/conversation/load"
	"holdfast/core/snapshot/work"
)

const root = "/home/ana/shop"

// A session writes records as Claude Code does. It takes JSON, since these tests are about many shapes of result.
type session struct {
	lines   []string
	dir     string
	clock   time.Time
	options work.Options
}

func newSession() *session {
	return &session{dir: root, clock: time.Date(2026, 5, 4, 9, 0, 0, 0, time.UTC)}
}

func quote(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

func (s *session) record(kind, members string) {
	n := len(s.lines)
	s.clock = s.clock.Add(time.Second)
	s.lines = append(s.lines, fmt.Sprintf(
		`{"parentUuid":"u%d","type":%q,%s,"uuid":"u%d","timestamp":%q,"cwd":%s,"slug":"calm-rowing-otter"}`,
		n, kind, members, n+1, s.clock.Format(time.RFC3339), quote(s.dir)))
}

func (s *session) user(said string) { s.record("user", `"message":{"content":`+quote(said)+`}`) }

func (s *session) say(said string) {
	s.record("assistant", `"message":{"content":[{"type":"text","text":`+quote(said)+`}]}`)
}

func (s *session) call(tool, input string) (id string) {
	id = fmt.Sprint("call", len(s.lines))
	s.record("assistant", fmt.Sprintf(
		`"message":{"content":[{"type":"tool_use","id":%q,"name":%q,"input":%s}]}`, id, tool, input))
	return id
}

func (s *session) result(id, output string, failed bool, outcome string) {
	s.record("user", fmt.Sprintf(
		`"message":{"content":[{"type":"tool_result","tool_use_id":%q,"content":%s,"is_error":%v}]},"toolUseResult":%s`,
		id, quote(output), failed, outcome))
}

func (s *session) tool(name, input, outcome string) {
	s.result(s.call(name, input), "done", false, outcome)
}

func (s *session) run(command, output string) {
	s.result(s.call("Bash", `{"command":`+quote(command)+`}`), output, false, "{}")
}

func (s *session) exit(code int, command, output string) {
	output = fmt.Sprintf("Exit code %d\n%s", code, output)
	s.result(s.call("Bash", `{"command":`+quote(command)+`}`), output, true, `"x"`)
}

func (s *session) fail(command, output string) { s.exit(1, command, output) }

func (s *session) start(id, command string) {
	s.tool("Bash", `{"command":`+quote(command)+`,"run_in_background":true,"description":"Fill the cache"}`,
		`{"backgroundTaskId":"`+id+`"}`)
}

func (s *session) notice(fields string) {
	s.user("<task-notification>\n" + fields + "\n</task-notification>")
}

// edit changes files. A relative path is below the project's root.
func (s *session) edit(files ...string) {
	for _, file := range files {
		if !strings.HasPrefix(file, "/") && !strings.Contains(file, `:\`) {
			file = root + "/" + file
		}
		s.tool("Edit", `{"file_path":`+quote(file)+`}`, "{}")
	}
}

func (s *session) state(t testing.TB) work.State {
	path := filepath.Join(t.TempDir(), "session.jsonl")
	if err := os.WriteFile(path, []byte(strings.Join(s.lines, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	read, err := load.Read(path)
	if err != nil || read.Damaged > 0 {
		t.Fatalf("the session is not readable: %v", err)
	}
	details := load.DetailsOf(path, read)
	defer details.Close()
	s.options.Printed = details.Printed
	state := work.Of(read, s.options)
	if work.Outline(read, s.options).CheckFailed != state.CheckFailed {
		t.Error("Outline and Of disagree on the last check")
	}
	return state
}

// facts returns a line for each fact, without its line number or the note that opens the record.
func (s *session) facts(t *testing.T) string {
	var lines []string
	for _, fact := range s.state(t).Facts(4500, nil) {
		if fact.Kind != work.Note {
			lines = append(lines, fact.Label+": "+fact.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// A story is a session, and all the facts that it must give.
type story struct {
	name string
	tell func(s *session)
	want []string
}

func check(t *testing.T, stories []story) {
	for _, story := range stories {
		t.Run(story.name, func(t *testing.T) {
			s := newSession()
			story.tell(s)
			if got, want := s.facts(t), strings.Join(story.want, "\n"); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}
