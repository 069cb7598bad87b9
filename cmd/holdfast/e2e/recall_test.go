//go:build linux

package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestRecallRunsWithoutAPromptAfterACompaction(t *testing.T) {
	for name, install := range map[string]func(*rig){
		"on PATH":    func(r *rig) { r.run("holdfast", "install") },
		"short PATH": func(r *rig) { r.installFromShell(r.takeOffPath("my tools")) },
	} {
		t.Run(name, func(t *testing.T) {
			const detail = "The pelican job wakes at 04:10."
			r := newRig(t)
			install(r)
			r.say(choice, reply{text: detail})
			line := r.lineOf("pelican")
			seen := r.compact("")
			if !strings.Contains(seen, "holdfast recall") {
				t.Errorf("nothing names recall after /compact:\n%s", seen)
			}

			seen = r.say("When does it wake?", reply{tool: "Skill", input: toolInput{Skill: "recall"}})
			r.expect("in the skill", seen, 1, "rather than guessing")
			commands := map[string]string{
				"holdfast recall pelican job":                detail,
				"holdfast recall " + line:                    detail,
				"holdfast recall 認証 ヘッダー":                    choice,
				"holdfast recall --session " + r.session[:8]: choice,
			}
			if !r.isOld() { // The old client's rules do not match a command without arguments.
				commands["holdfast recall"] = choice
			}
			for command, want := range commands {
				r.say("Look it up.", bash(command))
				if result := r.api.lastResult(); !strings.Contains(result, want) {
					t.Errorf("%s gave %s", command, result)
				}
			}
			r.expectNoPrompt()

			r.say("And the rest?", bash("holdfast search pelican"))
			if len(r.asked) != 1 {
				t.Errorf("the rule must allow nothing but recall, and the client asked for %q", r.asked)
			}
		})
	}
}

func TestBothPartsOfALongSnapshotArriveWhole(t *testing.T) {
	r := installed(t)
	// Together these rules are too long for one hook command. Random names keep them from counting as repeats.
	names := rand.New(rand.NewPCG(1, 2))
	var rules []string
	for range 30 {
		var tables []string
		for range 40 {
			tables = append(tables, fmt.Sprint("tab_", 1000+names.IntN(9000)))
		}
		rules = append(rules, fmt.Sprintf("Never write to these tables: %s.", strings.Join(tables, ", ")))
		r.say(rules[len(rules)-1])
	}
	seen := r.compact("")
	r.expect("after /compact", seen, 1, "part 1 of 2", "part 2 of 2", redLesson)
	r.expect("after /compact", seen, 1, rules...)
	r.expect("after /compact", seen, 0, "<persisted-output>")
}
