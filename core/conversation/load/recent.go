package load

import (
	"holdfast/core/claude/decode"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// A Recent is what the end of a transcript tells about the model's context.
// Its text is not masked, since it must compare equal to what a hook was given and printed. It is only for comparing.
type Recent struct {
	HookOutputs []string // those on the live branch since the last compaction
	Prompt      string   // the user's last
}

// ReadRecent reads a transcript from a byte offset on.
func ReadRecent(path string, offset int64) (Recent, error) {
	t, err := decode.ReadFrom(path, offset)
	if err != nil {
		return Recent{}, err
	}
	var recent Recent
	for _, e := range conversation.Unmasked(t).Events {
		switch e.Kind {
		case transcript.Compaction:
			recent.HookOutputs = nil
		case transcript.HookOutput:
			recent.HookOutputs = append(recent.HookOutputs, e.Text.String())
		case transcript.Prompt:
			recent.Prompt = e.Text.String()
		}
	}
	return recent, nil
}
