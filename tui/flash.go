package tui

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"holdfast/core/conversation/redact"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A flash is a message that stays in the status line until the next key.
type flash struct {
	message            string
	isWarning, isError bool
}

func (f *flash) say(message string)  { *f = flash{message: message} }
func (f *flash) warn(message string) { *f = flash{message: message, isWarning: true} }
func (f *flash) fail(err error)      { *f = flash{message: explain(err), isError: true} }

func (f *flash) draw(theme *widget.Theme) string {
	switch {
	case f.isError:
		return theme.Bad.Render(f.message)
	case f.isWarning:
		return theme.Warn.Render(f.message)
	}
	return theme.Good.Render(f.message)
}

// explain writes an error and its hint on one line. It shortens a path to the file's name, so that the cause fits.
func explain(err error) string {
	message := err.Error()
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		message = strings.Replace(message, pathErr.Op+" "+pathErr.Path, filepath.Base(pathErr.Path), 1)
	}
	path, cause, found := strings.Cut(message, ": ")
	if found && filepath.IsAbs(path) {
		message = filepath.Base(path) + ": " + cause
	}
	if advice := hint.Of(err); advice != "" {
		message += "; " + advice
	}
	return text.OneLine(redact.Safe(message))
}
