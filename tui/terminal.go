package tui

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/term"
)

// suspend stops the program until the shell's fg. Where nothing could resume it, it says so instead.
func (m *Model) suspend() {
	switch {
	case m.options.CompactText != nil: // Claude Code would stop too, with its terminal given away.
		m.flash.warn("Claude Code is waiting for this review. Press q to go back.")
	case !m.canSuspend():
		m.flash.warn("There is no shell to return to. Press q to leave.")
	default:
		m.jobs.run(tea.Suspend)
	}
}

// untilHangup returns a context that ends when the terminal does. Not every parent passes SIGHUP on, and Bubble Tea
// goes on after the end of its input, so the terminal is also checked.
func untilHangup(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP)
	if out := os.Stdout.Fd(); term.IsTerminal(out) {
		go func() {
			for ctx.Err() == nil && term.IsTerminal(out) {
				time.Sleep(time.Second / 2)
			}
			stop()
		}()
	}
	return ctx, stop
}
