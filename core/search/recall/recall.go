// Package recall answers the model's questions about what was said and run earlier in a project. Start with Run.
//
// Claude Code runs "holdfast recall" without asking the user, so every answer is limited in the same ways:
// it comes only from this project's sessions, it is masked and disarmed like a brief, it is marked as a record,
// and it is never longer than MaxLength. Nothing in a Request can lift one of these limits.
//
// scope.go decides which sessions may be read.
// words.go answers a question, with the commands that commands.go quotes. lines.go prints lines, and outline.go lists
// a session's requests. quote.go prints a message for all of them. record.go reads a session for them.
package recall

import (
	"cmp"
	"context"
	"strings"

	"holdfast/core/claude"
	"holdfast/core/sys/hint"
)

// MaxLength is the most characters that an answer has, with its final newline, as Claude Code counts them.
const MaxLength = 10_000

// A Request is the command line of "holdfast recall".
type Request struct {
	Text    string // words, lines such as "L12-40", or "" for the outline
	Session string // the start of a session's id, or "" for the current session
}

// Run returns the answer to a request, without a final newline.
func Run(ctx context.Context, env claude.Env, request Request) (string, error) {
	s, err := openScope(env, request.Session)
	if err != nil {
		return "", err
	}
	ranges, err := parseRanges(request.Text)
	switch {
	case err != nil:
		return "", err
	case len(ranges) == 0 && strings.TrimSpace(request.Text) != "":
		return s.words(ctx, request.Text)
	case s.target.Path == "":
		unwritten := hint.Errorf("give words to look for in other sessions", "this session has no transcript yet")
		return "", cmp.Or(s.unreadable, unwritten)
	}
	r, err := s.read(s.target)
	if err != nil {
		return "", err
	}
	if len(ranges) == 0 {
		return r.outline(), nil
	}
	return r.lines(ranges)
}
