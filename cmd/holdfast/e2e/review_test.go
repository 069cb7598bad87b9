//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// page is on the page that /compact opens, from when its keys work.
const page = "esc cancel"

// A screen is the interactive client, in a tmux server of its own.
type screen struct {
	*rig
	socket string
}

func (r *rig) openScreen() screen {
	trusted := `{"hasCompletedOnboarding": true, "theme": "dark", "projects": {%s: {"hasTrustDialogAccepted": true}},
		"customApiKeyResponses": {"approved": ["not-a-key"], "rejected": []}}`
	r.check(os.WriteFile(filepath.Join(r.home, ".claude.json"), fmt.Appendf(nil, trusted, encode(r.project)), 0o600))
	s := screen{r, filepath.Join(r.TempDir(), "s")}
	s.tmux("new-session", "-d", "-x", "120", "-y", "40", "exec claude --permission-mode default")
	client := strings.TrimSpace(s.tmux("display-message", "-p", "#{pane_pid}"))
	r.Cleanup(func() {
		// The rig's own commands no longer run once its patience is over.
		_ = exec.Command(filepath.Join(r.bin, "tmux"), "-S", s.socket, "kill-server").Run()
		// The client writes to the home as it ends, and the home is removed next.
		for end := time.Now().Add(10 * time.Second); time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
			if _, err := os.Readlink("/proc/" + client + "/exe"); err != nil {
				return
			}
		}
	})
	s.await("❯")
	return s
}

func (s screen) tmux(args ...string) string {
	s.Helper()
	return s.run("tmux", append([]string{"-u", "-f", os.DevNull, "-S", s.socket}, args...)...)
}

// await returns the screen once it shows the words.
func (s screen) await(words string) string {
	s.Helper()
	end, _ := s.ctx.Deadline()
	for ; ; time.Sleep(100 * time.Millisecond) {
		shown := s.tmux("capture-pane", "-p")
		if strings.Contains(shown, words) {
			return shown
		}
		if time.Until(end) < 5*time.Second {
			s.Fatalf("the screen never showed %q:\n%s", words, shown)
		}
	}
}

// press returns the screen once it shows the outcome of a key.
func (s screen) press(key, outcome string) string {
	s.Helper()
	s.tmux("send-keys", key)
	return s.await(outcome)
}

// enter types a line. The client takes an enter that comes together with the text for part of a paste.
func (s screen) enter(line, outcome string) string {
	s.Helper()
	s.tmux("send-keys", "-l", line)
	s.await("❯\u00a0" + line)
	time.Sleep(300 * time.Millisecond)
	return s.press("Enter", outcome)
}

func (s screen) converse(prompt, answer string) {
	s.Helper()
	s.api.enqueue([]reply{{text: answer}})
	s.enter(prompt, answer)
	s.awaitTranscript()
}

func TestTypingCompactOpensTheReview(t *testing.T) {
	r := newRig(t)
	if r.isOld() {
		t.Skip("this client has no mods")
	}
	// A client that another one started passes this variable on. The marks must still be the user's.
	r.env = append(r.env, "CLAUDECODE=1")
	r.run(r.takeOffPath("my tools"), "install")
	r.run(filepath.Join(r.home, "my tools", "holdfast"), "install", "--scope", "project")
	s := r.openScreen()
	s.converse("Never touch the kiwi tables.", "First answer.")
	s.converse("Never rename the mango column.", "Second answer.")

	s.enter("/compact", page)
	s.press("Escape", "you cancelled it")
	if r.api.last(summariser) != "" {
		t.Fatal("esc did not cancel the compaction")
	}

	s.converse("Never index the papaya field.", "Third answer.")
	s.enter("/rewind", "(current)")
	s.press("Up", "❯ Never index")
	s.press("Enter", "Restore conversation")
	s.press("Enter", "❯\u00a0Never index")
	s.press("C-u", "ctrl+y")

	s.enter("/compact mind the lychee", page)
	s.await("/compact mind the lychee")
	s.press("Tab", "Transcript")
	s.tmux("send-keys", "g", "x")
	s.press("q", page)
	s.await("dropped Never touch the kiwi")
	s.press("Enter", "Compacted")

	s.converse("Go on.", "Fourth answer.")
	seen := r.api.last(parent)
	r.expect("after the review", seen, 1, "mango column", "to /compact: mind the lychee")
	r.expect("after the review", seen, 0, "kiwi", "papaya", "Dropped by Claude")

	s.enter("/holdfast", "Transcript")
	s.press("q", "Fourth answer.")
}
