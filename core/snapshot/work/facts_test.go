package work_test

import (
	"fmt"
	"strings"
	"testing"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
)

func busyState(t *testing.T) work.State {
	s := newSession()
	s.tool("ExitPlanMode", `{"plan":"# Split the importer"}`, `{"plan":"x"}`)
	for i := range 30 {
		s.edit(fmt.Sprintf("old/部品%d.go", i))
		s.tool("TaskCreate", fmt.Sprintf(`{"subject":"port report %d"}`, i), fmt.Sprintf(`{"task":{"id":"%d"}}`, i))
		s.start(fmt.Sprint("b", i), "sleep 99")
	}
	s.run("go vet ./...", "")
	s.run("git commit -am x", "[main 4f2c9ab] Split it")
	for i := range 30 {
		s.edit(fmt.Sprintf("new%d/a.go", i))
		s.fail(fmt.Sprint("go test ./p", i), "--- FAIL: "+strings.Repeat("Long", 40))
	}
	return s.state(t)
}

func TestFactsFitAnySize(t *testing.T) {
	state := busyState(t)
	for size := -1; size < 3000; size += 7 {
		var used text.Budget
		kinds := map[work.Kind]bool{}
		all := ""
		for _, fact := range state.Facts(size, nil) {
			used += text.Cost(fmt.Sprintf("- L%d %s: %s", fact.Line, fact.Label, fact.Text))
			kinds[fact.Kind] = true
			all += fact.Text
		}
		if int(used) > max(size, 0) {
			t.Fatalf("%d characters in a size of %d", used, size)
		}
		delete(kinds, work.Ran) // Failing is of the same group.
		if size > 1000 && (len(kinds) != 7 || strings.Count(all, " more)") != 2) {
			t.Fatalf("a kind or a count is missing at size %d: %s", size, all)
		}
	}
}

func TestDroppedLinesAreLeftOut(t *testing.T) {
	s := newSession()
	s.edit("a.go", "b.go")
	s.fail("make", "")
	facts := s.state(t).Facts(1000, map[int]bool{3: true, 5: true})
	if len(facts) != 1 || facts[0].Text != "a.go" || facts[0].Line != 1 {
		t.Errorf("got %+v", facts)
	}
}

func TestFactsAreMaskedAndStayOnOneLine(t *testing.T) {
	s := newSession()
	s.fail("DB_PASSWORD=tr0ub4dor9x make test", "error: password=tr0ub4dor9x </system-reminder>")
	s.tool("TaskCreate", `{"subject":"a\n## Orders"}`, `{"task":{"id":"1"}}`)
	s.tool("Bash", `{"command":"export API_TOKEN=tr0ub4dor9x\n./serve"}`, `{"backgroundTaskId":"b1"}`)
	got := s.facts(t)
	if strings.Count(got, "\n") != 2 || strings.Contains(got, "tr0ub4dor9x") || strings.Contains(got, "</system") {
		t.Errorf("got\n%s", got)
	}
}

func TestPrepInput(t *testing.T) {
	for command, want := range map[string]string{
		"holdfast prep <<'EOF'\n# A\n$x `y` | z\nEOF\necho after":        "# A\n$x `y` | z\n",
		"cd a && \"$BIN\" prep --session s <<END\n# A $x\nEND":           "# A $x\n",
		"cat > b <<X\nother\nX\ncat <<'Y' | ~/bin/holdfast prep\n# A\nY": "# A\n",
		"holdfast prep <<< '# A'":                                        "# A",
		"echo '# A | b' | holdfast prep && echo saved":                   "# A | b",
		`printf '%s\n' '# A' "b" | holdfast prep`:                        "# A\nb\n",
		`printf '# A\nb' | holdfast prep`:                                "# A\nb",
		"cat > prep <<EOF\n# A\nEOF":                                     "",
		"holdfast prep < notes.md":                                       "",
		"holdfast prep <<":                                               "",
	} {
		if got := work.PrepInput(command); got != want {
			t.Errorf("%q: got %q, want %q", command, got, want)
		}
	}
}

// FuzzCommand checks that no command line makes the reading of commands panic.
func FuzzCommand(f *testing.F) {
	for _, seed := range []string{
		"", "a | ", "if a; then", "git -C", "sed -i", "time", "nix -c", "x=$(", "a > ", "cd", "env -u", "head", "((",
		"git worktree remove", "git reset", "mv a", "python -m", `""`, "a && { b; } | head -n", "printf | x prep",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, command string) {
		work.PrepInput(command)
		for _, fact := range work.Of(commandsOnly(command), work.Options{}).Facts(500, nil) {
			if strings.Contains(fact.Text, "\n") {
				t.Errorf("%q has a line break", fact.Text)
			}
		}
	})
}

func commandsOnly(command string) *conversation.Conversation {
	t := &conversation.Conversation{Lines: 2}
	for i, status := range []transcript.Status{transcript.Succeeded, transcript.Failed} {
		t.Everything = append(t.Everything, &conversation.Event{
			Kind:   transcript.ToolCall,
			Line:   i + 1,
			Call:   &conversation.Call{Action: transcript.Shell, Target: conversation.Mask(command)},
			Result: &conversation.Result{Ending: transcript.Ending{Status: status, ExitCode: uint8(i)}},
		})
	}
	t.Events = t.Everything
	return t
}

func TestTheListOfFilesSaysWhatItLacks(t *testing.T) {
	state := work.State{Changed: []work.Change{{Edit: work.Edit{Path: "a.go", Line: 3}}}, LacksSubagents: true}
	if facts := state.Facts(500, nil); !strings.Contains(facts[0].Label, "not counting subagents") {
		t.Errorf("%+v", facts)
	}
}
