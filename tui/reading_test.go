package tui

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
)

func roughDay(s *fake.Session) {
	s.User("Make the export work")
	s.Edit("export/csv.go", "comma := 1", "comma := 2")
	s.Run("cat notes.txt | head", "error: this is only quoted")
	s.Fail("make lint", "revive: command not found")
	s.Run("go test ./... 2>&1 | tail", "error: logged on purpose\n12 passed")
	chatter(100)(s)
	s.User("Now the header row")
	s.Edit("export/header.go", "bold", "plain")
	s.Run("go test ./export 2>&1 | tail -99", strings.Repeat("=== RUN TestRow\n", 90)+"--- FAIL: TestHeader\nFAIL")
	s.Edit("export/csv.go", "quote := 3", "quote := 4")
	s.Run("printf done > export/state.txt", "")
	s.Say("That is all.")
}

// reads checks what the transcript shows.
func (u *user) reads(wanted ...string) *user {
	u.Helper()
	return u.finds(u.pane(0), wanted...)
}

func TestGoThroughTheErrors(t *testing.T) {
	u := newUser(t, roughDay).open(80, 24)
	u.press("ge").reads("make lint", "revive: command not found")
	u.press("e").reads("--- FAIL: TestHeader").cannotSee("no further error")
	u.press("e").reads("revive: command not found").sees("no further error")
	u.press("E").reads("--- FAIL: TestHeader").sees("no further error")
	u.hurry("gee").reads("--- FAIL: TestHeader")
	newUser(t, chatter(3)).open(80, 24).press("e").sees("No tool call failed")
}

func TestFindLooksInsideFoldedOutput(t *testing.T) {
	u := newUser(t, roughDay).open(80, 24)
	u.press("/", "testheader", "enter").reads("--- FAIL: TestHeader")
	u.press("/", "error: ", "enter").reads("logged on purpose")
	u.press("n").reads("only quoted").misses(u.pane(0), "logged on purpose")
	u.press("G", "/", "request zebra", "enter").sees("No match").isOn("That is all")
	u.press("/", "quote := 4", "enter").reads("+quote := 4")
}

func TestFindShowsAMatchInTheLastCall(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		chatter(20)(s)
		s.Edit("export/header.go", "bold", "plain")
		s.Edit("export/csv.go", "quote := 3", "quote := 4")
		s.Say("That is all.")
	}).open(80, 24)
	u.press("/", "quote := 4", "enter").reads("+quote := 4")
}

func TestFindDoesNotConfirmASecret(t *testing.T) {
	const secret = "hunter2hunter2Zq9"
	u := newUser(t, func(s *fake.Session) { s.Run("env", "DB_PASSWORD="+secret) }).open(80, 24)
	u.press("/", secret, "enter").sees("No match")
}

func TestTheOutlineLeadsToAPrompt(t *testing.T) {
	u := newUser(t, roughDay).open(80, 24)
	u.press("O").sees("Your prompts", "request 099").isOn("Now the header row")
	u.press("kk", "enter").cannotSee("Your prompts").isOn("request 098")
}

func TestTheChangedFilesLeadToTheirDiffs(t *testing.T) {
	u := newUser(t, roughDay).open(80, 24)
	u.press("c").isOn("1 change export/state.txt").press("enter").sees("printf done").press("esc")
	u.press("j").isOn("2 changes export/csv.go").press("enter").sees("+comma := 2", "+quote := 4").cannotSee("+plain")
	u.press("esc").isOn("export/csv.go").press("enter", "enter").reads("+comma := 2").cannotSee("+quote := 4")
	newUser(t, chatter(3)).open(80, 24).press("c").sees("changed no file")
}

func TestThePartsOfALongMessageLeadToTheirPlaces(t *testing.T) {
	u := newUser(t, func(s *fake.Session) {
		var rules strings.Builder
		for i := range 150 {
			fmt.Fprintf(&rules, "Rule %d is that column %d keeps its own width.\n", i, i)
		}
		s.User(rules.String())
	}).open(140, 30).press("lg")
	items := u.m.data.snapshot.Items
	u.expect(len(items) > 2, "the message is not in parts").sees("nothing left out")
	for _, item := range items[1:] {
		u.expect(!strings.Contains(u.pane(0), item.Quotes[0]), "the part is in view already")
		for range 40 {
			if u.m.review.snapshot.atCursor().Text != item.Text {
				u.press("j")
			}
		}
		u.finds(u.pane(0), item.Quotes[0])
		u.notice().expect(u.m.review.snapshot.atCursor().Text == item.Text, "a reload moved the cursor")
	}
}

func TestTheReasonIsInTheStatusLineOnly(t *testing.T) {
	u := longReplies(t).press("o")
	reason := u.m.data.leftOut[0].Reason
	u.sees("left out: "+reason).misses(u.pane(1), reason)
}

func TestSuspendOnlyWhereAShellCanResume(t *testing.T) {
	for _, isJob := range []bool{false, true} {
		u := atCheckout(t)
		u.m.canSuspend = func() bool { return isJob }
		u.press("a", "half a note", "ctrl+z").expect(u.suspended == isJob, "suspended: %v", u.suspended).sees("half a note")
	}
}

func TestNoSuspendWhileACompactWaits(t *testing.T) {
	u := atCheckout(t)
	u.m.canSuspend = func() bool { return true }
	u.m.options.CompactText = new("")
	u.press("ctrl+z").sees("Claude Code is waiting").expect(!u.suspended, "it suspended")
}

func TestCopyClaimsOnlyWhatItKnows(t *testing.T) {
	u := atCheckout(t).press("y").sees("Copied 25 characters to the clipboard.")
	u.m.writeClipboard = func(string) string { return "" }
	u.press("y").sees("Could not reach the clipboard").cannotSee("Copied").finds(u.clipboard, "old URLs")
}

func TestCopyIntoTmuxOverSSH(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("The stand-in for tmux is a shell script.")
	}
	u := newUser(t, nil)
	t.Setenv("PATH", u.env.WorkDir)
	t.Setenv("TMUX", "set")
	t.Setenv("SSH_CONNECTION", "set")
	t.Setenv("DISPLAY", "")
	if place := writeClipboard("words\n"); place != "" {
		t.Errorf("without tmux, it copied to %q", place)
	}
	script := "#!/bin/sh\nread -r line\necho \"$* $line\" > \"$0.got\"\n"
	u.must(os.WriteFile(filepath.Join(u.env.WorkDir, "tmux"), []byte(script), 0o700))
	place := writeClipboard("words\n")
	if place != "tmux's paste buffer" || u.read("tmux.got") != "load-buffer -w - words\n" {
		t.Errorf("it copied to %q, and tmux got %q", place, u.read("tmux.got"))
	}
}
