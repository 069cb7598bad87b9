package claude

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"time"

	"holdfast/core/transcript"

	"github.com/valyala/fastjson"
)

var (
	newline  = []byte("\n")
	decoders = sync.Pool{New: func() any { return new(Decoder) }}
)

type value = fastjson.Value

// A Decoder turns lines into entries. It reuses its memory, so each goroutine needs its own.
type Decoder struct {
	scanner fastjson.Scanner
	buffer  []byte
	out     batch
	offset  int64
	record  *value
	full    bool                         // keep each tool's input and output, as the entry's Text
	actions map[string]transcript.Action // of this chunk's calls, to spare reading output that says nothing
}

func (d *Decoder) chunk(chunk Chunk) batch {
	d.out, d.offset = batch{entries: d.out.entries[:0]}, chunk.Offset
	if d.actions == nil {
		d.actions = map[string]transcript.Action{}
	}
	clear(d.actions)
	for line := range bytes.Lines(chunk.Data) {
		d.out.lines++
		if !d.line(line) {
			d.out.damaged = append(d.out.damaged, d.out.lines)
		}
		d.offset += int64(len(line))
	}
	decoded := d.out
	decoded.entries = slices.Clone(decoded.entries)
	return decoded
}

func (d *Decoder) records(data []byte) bool {
	if tooManyValues(data) {
		return false
	}
	for d.scanner.InitBytes(data); d.scanner.Next(); {
		if d.record = d.scanner.Value(); d.record.Type() != fastjson.TypeObject {
			return false
		}
		d.out.records++
		d.decode(d.record)
	}
	return d.scanner.Error() == nil
}

func (d *Decoder) decode(record *value) {
	switch string(record.GetStringBytes("type")) {
	case "user":
		d.user(record)
	case "assistant":
		d.assistant(record)
	case "attachment":
		d.attachment(record.Get("attachment"))
	case "system":
		d.system(record)
	case "queue-operation":
		d.queue(record)
	}
	d.readMeta(record)
}

// emit adds an entry, with what it takes from the current record.
func (d *Decoder) emit(e transcript.Event) {
	e.Line, e.Offset = d.out.lines, d.offset
	if e.Sidechain = d.record.GetBool("isSidechain"); e.Kind != toolResult {
		e.ID = str(d.record, "uuid")
	}
	if e.Kind != toolResult && e.Kind != transcript.ToolCall {
		var at time.Time
		_ = at.UnmarshalText(d.record.GetStringBytes("timestamp"))
		e.Time = at
	}
	d.offerTitle(&e)
	d.out.entries = append(d.out.entries, e)
}

// emitCall adds the tool call that a tool_use block holds.
func (d *Decoder) emitCall(block *value, call *transcript.Call) {
	e := transcript.Event{Kind: transcript.ToolCall, Call: call, Link: str(block, "id")}
	if d.full {
		e.Text = strings.Join(leaves(nil, block.Get("input")), "\n")
	}
	d.actions[e.Link] = call.Action
	d.emit(e)
}

// emitResult adds the result that a tool_result block holds, after any words of the user's that came with it.
func (d *Decoder) emitResult(block *value, result *transcript.Result) {
	result.Offset = d.offset
	e := transcript.Event{Kind: toolResult, Result: result, Link: str(block, "tool_use_id")}
	if d.full {
		e.Text = string(joinText(block.Get("content")))
	}
	if result.Status == transcript.NotRun {
		d.rejection(d.record, string(joinText(block.Get("content"))), e.Link)
	}
	d.answers(d.record.Get("toolUseResult"), e.Link)
	d.emit(e)
}

// actionOf is the action of the call that a tool_result block answers. It is not known if the call was in another chunk.
func (d *Decoder) actionOf(block *value) (action transcript.Action, known bool) {
	action, known = d.actions[string(block.GetStringBytes("tool_use_id"))]
	return action, known
}

// summaries returns a key for each summary of the main conversation in these lines. A summary's copy has the same key.
func (d *Decoder) summaries(lines []byte) (keys []string) {
	for _, e := range d.chunk(Chunk{Data: lines}).entries {
		if e.Kind == summary && !e.Sidechain {
			keys = append(keys, e.ID+e.Text)
		}
	}
	return keys
}

// meta returns what these lines say about the session as a whole.
func (d *Decoder) meta(lines []byte) transcript.Meta { return d.chunk(Chunk{Data: lines}).meta }

func (d *Decoder) assistant(record *value) {
	reply := record.Get("message")
	if is(reply, "model", "<synthetic>") || record.GetBool("isApiErrorMessage") {
		return
	}
	for _, block := range blocks(reply.Get("content")) {
		if is(block, "type", "tool_use") {
			d.call(block)
		} else if said := strings.TrimSpace(string(blockText(block))); said != "" && said != "(no content)" {
			d.emit(transcript.Event{Kind: transcript.Reply, Text: said})
		}
	}
	usage := reply.Get("usage")
	tokens := usage.GetInt("input_tokens") + usage.GetInt("cache_creation_input_tokens") + usage.GetInt("cache_read_input_tokens")
	if tokens > 0 && !record.GetBool("isSidechain") {
		d.out.meta.Tokens = tokens
	}
}

func (d *Decoder) system(record *value) {
	if !is(record, "subtype", "compact_boundary") {
		return
	}
	about := record.Get("compactMetadata")
	boundary := &transcript.Boundary{Trigger: str(about, "trigger"), TokensBefore: about.GetInt("preTokens"), TokensAfter: about.GetInt("postTokens")}
	d.emit(transcript.Event{Kind: transcript.Compaction, Boundary: boundary})
}

func (d *Decoder) attachment(attachment *value) {
	switch string(attachment.GetStringBytes("type")) {
	case "queued_command":
		if mode := str(attachment, "commandMode"); mode != "bash" && !attachment.GetBool("isMeta") {
			d.speech(attachment.Get("prompt"), transcript.MidTurn, (mode == "" || mode == "prompt") && byHuman(attachment))
		}
	case "hook_success", "hook_additional_context":
		for _, block := range blocks(attachment.Get("content")) {
			output := blockText(block)
			cut := bytes.HasPrefix(output, []byte("<persisted-output>"))
			if cut || len(output) > 0 && is(attachment, "hookEvent", "SessionStart") {
				d.emit(transcript.Event{Kind: transcript.HookOutput, About: str(attachment, "hookName"), Text: string(output), Cut: cut})
			}
		}
	}
}

func str(v *value, keys ...string) string { return string(v.GetStringBytes(keys...)) }

func is(v *value, key, want string) bool { return string(v.GetStringBytes(key)) == want }

// blocks evens out content that is a string or a list.
func blocks(content *value) []*value {
	if list := content.GetArray(); list != nil || content == nil {
		return list
	}
	return []*value{content}
}

// blockText is valid until the next record is read.
func blockText(block *value) []byte {
	if is(block, "type", "text") {
		return block.GetStringBytes("text")
	}
	return block.GetStringBytes()
}

func joinText(content *value) []byte {
	list := blocks(content)
	if len(list) == 1 {
		return blockText(list[0])
	}
	var texts [][]byte
	for _, block := range list {
		texts = append(texts, blockText(block))
	}
	return bytes.Join(texts, newline)
}
