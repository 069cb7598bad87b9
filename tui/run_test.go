package tui

import (
	"bytes"
	"context"
	"io"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/claude/fake"
)

// A terminal collects what the real program writes.
type terminal struct {
	output  *io.PipeReader
	written []byte
}

// await reads until the program has written some words. The program's deadline ends it otherwise.
func (term *terminal) await(t *testing.T, words string) {
	t.Helper()
	for chunk := make([]byte, 1<<16); !bytes.Contains(term.written, []byte(words)); {
		n, err := term.output.Read(chunk)
		term.written = append(term.written, chunk[:n]...)
		if err != nil {
			t.Fatalf("%v before %q in:\n%s", err, words, ansi.Strip(string(term.written)))
		}
	}
}

func TestTheRealProgramFollowsFilesAndHonoursNoColor(t *testing.T) {
	for _, noColor := range []string{"", "1"} {
		t.Run("NO_COLOR="+noColor, func(t *testing.T) {
			u := newUser(t, checkout).write(lessonsFile, someLessons)
			ctx, stop := context.WithTimeout(t.Context(), time.Minute)
			defer stop()
			input, keyboard := io.Pipe()
			output, display := io.Pipe()
			go func() {
				environment := []string{"TERM=xterm-256color", "TTY_FORCE=1", "NO_COLOR=" + noColor}
				_, err := Run(ctx, u.options(), tea.WithInput(input), tea.WithOutput(display),
					tea.WithWindowSize(140, 40), tea.WithEnvironment(environment))
				display.CloseWithError(err)
			}()
			term := terminal{output: output}
			press := func(keys string) {
				_, err := io.WriteString(keyboard, keys)
				u.must(err)
			}

			term.await(t, "URLs")
			u.converse(func(s *fake.Session) { s.User("ZYZY") })
			term.await(t, "ZYZY")
			press("4")
			term.await(t, "Refunds")
			u.write(lessonsFile, someLessons+"- QXQX\n")
			term.await(t, "QXQX")
			press("2gpq")
			_, err := io.Copy(io.Discard, output)
			u.must(err)

			if !u.stored().Marks.Pinned(2) {
				t.Error("the pin was lost on quitting")
			}
			if coloured := bytes.Contains(term.written, []byte("38;5;")); coloured != (noColor == "") {
				t.Errorf("coloured: %v", coloured)
			}
		})
	}
}
