// Package load reads transcript files as conversations. It is the only way from a file to what was said in it.
// Start with Read, or with a Reader for a session that is still growing.
package load

import (
	"math"
	"sync"

	"holdfast/core/claude/decode"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// Read reads a whole transcript. It is faster than a Reader, and needs about half the memory.
func Read(path string) (*conversation.Conversation, error) { return Options{}.Read(path) }

// Options are the less usual ways to read a transcript.
type Options struct {
	// ToolText gives each tool call its whole input in Text and its output in Output.
	ToolText bool
	// Known are the secrets of the session that ran a subagent, which Claude may have passed on to it.
	Known *conversation.Secrets
}

// Read reads a whole transcript.
func (o Options) Read(path string) (*conversation.Conversation, error) {
	read := decode.Read
	if o.ToolText {
		read = decode.ReadWithToolText
	}
	t, err := read(path)
	if err != nil {
		return nil, err
	}
	return conversationOf(path, t, o.Known), nil
}

// Unmasked reads a transcript for a user who has asked to see its secrets.
func Unmasked(path string) (*conversation.Conversation, error) {
	t, err := decode.Read(path)
	if err != nil {
		return nil, err
	}
	return conversation.Unmasked(t), nil
}

func conversationOf(path string, t *transcript.Transcript, known *conversation.Secrets) *conversation.Conversation {
	var mu sync.Mutex
	file := decode.File{Path: path}
	defer file.Close()
	toolText := func(place transcript.Place) string {
		mu.Lock()
		defer mu.Unlock()
		// If the file has changed meanwhile, the call cannot be shown either.
		detail, _ := file.Detail(place)
		if detail.IsDiff { // An edit shows a file's content in its input.
			return detail.Input
		}
		return detail.Output
	}
	return conversation.Of(conversation.Source{Transcript: t, ToolText: toolText, Known: known})
}

// A Reader follows one transcript as it grows. Only Progress may be called during an Update.
type Reader struct{ lines decode.Reader }

// Update reads what was appended to the transcript at path since the last call, or all of another file.
func (r *Reader) Update(path string) (changed bool, err error) {
	r.lines.Path = path
	return r.lines.Update()
}

// Progress is how many bytes have been read.
func (r *Reader) Progress() int64 { return r.lines.Progress() }

// Conversation is the session as far as it has been read.
func (r *Reader) Conversation() *conversation.Conversation { return r.Until(math.MaxInt, nil) }

// Earlier is Until for a caller that has the whole conversation. It is several times faster.
func (r *Reader) Earlier(line int, whole *conversation.Conversation) *conversation.Conversation {
	return whole.Earlier(r.lines.At(line))
}

// Until is the session as it stood once that line was written. Known are secrets from elsewhere.
func (r *Reader) Until(line int, known *conversation.Secrets) *conversation.Conversation {
	return conversationOf(r.lines.Path, r.lines.At(line), known)
}
