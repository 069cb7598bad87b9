package tui

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/atotto/clipboard"

	"holdfast/core/conversation/redact"
	"holdfast/core/sys/parallel"
	"holdfast/core/text"
)

const (
	maxClipboardBytes = 64 << 10 // about the most that terminals accept
	clipboardTimeout  = 2 * time.Second
)

func (m *Model) copySelection() {
	p := m.focusedPane()
	switch {
	case p.list.Count == 0:
		m.flash.warn("There is nothing here to copy.")
	case p.copy != nil:
		p.copy()
	case p.list.Ranged:
		var texts []string
		for row, end := p.list.TakeSelection(); row < end; row++ {
			texts = append(texts, p.list.Text(row))
		}
		m.copyText(strings.Join(texts, "\n"))
	default:
		m.copyText(p.list.Text(p.list.Cursor))
	}
}

// copyText also asks the terminal to copy, which works over SSH. No terminal says whether it did.
func (m *Model) copyText(whole string) {
	copied := redact.Safe(redact.Head(whole, maxClipboardBytes)) // may be a lesson, as the file has it
	size := text.Count(text.Units(copied), "character")
	report := m.flash.say
	if len(whole) > maxClipboardBytes {
		size, report = "only the first "+size, m.flash.warn
	}
	m.jobs.run(tea.SetClipboard(copied))
	write := m.writeClipboard
	m.jobs.start(copyJob, func() result {
		place := write(copied)
		return func() {
			if place == "" {
				m.flash.warn("Could not reach the clipboard. Asked the terminal to copy " + size + ".")
			} else {
				report("Copied " + size + " to " + place + ".")
			}
		}
	})
}

// writeClipboard gives a text to tmux and to the system. It names the best place that took it, or returns "".
func writeClipboard(copied string) (place string) {
	ctx, cancel := context.WithTimeout(context.Background(), clipboardTimeout)
	defer cancel()
	if os.Getenv("TMUX") != "" {
		// By default tmux ignores a program's request to copy. With -w, it makes that request itself.
		tmux := exec.CommandContext(ctx, "tmux", "load-buffer", "-w", "-")
		tmux.Stdin = strings.NewReader(copied)
		if tmux.Run() == nil {
			place = "tmux's paste buffer"
		}
	}
	// Over SSH, the system's clipboard is not the user's, unless their display is forwarded.
	if os.Getenv("SSH_CONNECTION") != "" && os.Getenv("DISPLAY") == "" {
		return place
	}
	wait := parallel.Start(ctx, func() (string, error) { return "the clipboard", clipboard.WriteAll(copied) })
	if system, err := wait(); err == nil {
		return system
	}
	return place
}
