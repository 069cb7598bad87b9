package load

import (
	"slices"
	"strings"

	"holdfast/core/claude/decode"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// A Recent is what the end of a transcript tells about the model's context.
type Recent struct {
	// HookOutputs are those on the live branch since the last compaction.
	HookOutputs []conversation.Text

	path string
	end  *transcript.Transcript
}

// ReadRecent reads a transcript from a byte offset on, and keeps the hooks' outputs that start with title.
// The title must be that of a text which quotes no session, since such a text is masked without the session's secrets.
func ReadRecent(path string, offset int64, title string) (Recent, error) {
	t, err := decode.ReadFrom(path, offset)
	if err != nil {
		return Recent{}, err
	}
	recent := Recent{path: path, end: t}
	for _, e := range conversation.Unmasked(t).Events {
		if e.Kind == transcript.Compaction {
			recent.HookOutputs = nil
		} else if e.Kind == transcript.HookOutput && strings.HasPrefix(e.Text.String(), title) {
			recent.HookOutputs = append(recent.HookOutputs, conversation.Mask(e.Text.String()))
		}
	}
	return recent, nil
}

// LastPrompt returns what the user typed last. It is slow, because it learns the secrets in all that was read.
func (r Recent) LastPrompt() conversation.Text {
	if r.end != nil {
		for _, e := range slices.Backward(conversationOf(r.path, r.end, nil).Events) {
			if e.Kind == transcript.Prompt {
				return e.Text
			}
		}
	}
	return conversation.Text{}
}
