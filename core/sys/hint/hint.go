// Package hint attaches the likely fix to an error. Errorf makes such an error, and Of returns the fix, which the
// command line prints below the message.
package hint

import (
	"errors"
	"fmt"
)

type hinted struct {
	error
	fix string
}

func (h hinted) Unwrap() error { return h.error }

// Errorf formats an error and attaches fix to it.
func Errorf(fix, format string, args ...any) error {
	return hinted{fmt.Errorf(format, args...), fix}
}

// Of returns the fix attached to err, or "".
func Of(err error) string {
	h, _ := errors.AsType[hinted](err)
	return h.fix
}
