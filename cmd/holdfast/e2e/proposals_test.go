//go:build linux

package e2e

import "testing"

func TestFindLessonsProposesWithoutAsking(t *testing.T) {
	const lesson = "Never touch `billing/`; it isn't ours."
	r := installed(t)
	r.say(rule)
	propose := "holdfast lessons propose --from " + r.session + ":" + r.lineOf(rule) + " - <<'EOF'\n" + lesson + "\nEOF"
	seen := r.say("/find-lessons remember the last thing",
		bash("holdfast lessons evidence"), bash("holdfast recall"), bash(propose))
	r.expect("as the commands' results", seen, 1, "1 session", "> /find-lessons remember", "It waits for the user")
	r.expect("among the proposals", r.run("holdfast", "lessons", "proposed"), 1, lesson, rule)
	r.expectNoPrompt()
}
