package hook

import (
	"context"
	"io"

	"holdfast/core/claude"
	"holdfast/core/search"
)

// Index updates the project's search cache, which recall cannot write in Claude Code's sandbox. Nobody waits for this
// hook, and one that is ended early leaves the rest to the next. An error means that there was no payload.
func (h Hook) Index(ctx context.Context, stdin io.Reader) (err error) {
	if h.payload, err = claude.ReadPayload(stdin); err != nil {
		return err
	}
	h.openProject()
	if h.project.Config.Enabled {
		_ = search.Index(ctx, h.project, h.payload.SessionID) // A search names the sessions that cannot be read.
	}
	return nil
}
