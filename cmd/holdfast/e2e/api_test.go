//go:build linux

package e2e

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/valyala/fastjson"
)

// A thread is the conversation that a request belongs to.
type thread string

const (
	parent     thread = "parent"
	subagent   thread = "subagent"
	summariser thread = "summariser"
	chore      thread = "chore" // a title, a check of a command or the like
)

// subagentTask marks the conversation of a subagent, for the client that sends no header to say so.
const subagentTask = "Delegated task:"

// summary is all that the mock keeps of a conversation.
const summary = "Some work was done."

// A reply is one scripted turn of the model: a text, or a tool call.
type reply struct {
	to     thread // the parent unless set
	text   string
	tool   string
	input  toolInput
	tokens int // the context size to report
}

type toolInput struct {
	Command      string `json:"command,omitempty"`
	FilePath     string `json:"file_path,omitempty"`
	Skill        string `json:"skill,omitempty"`
	Description  string `json:"description,omitempty"`
	Prompt       string `json:"prompt,omitempty"`
	SubagentType string `json:"subagent_type,omitempty"`
	Background   *bool  `json:"run_in_background,omitempty"`
}

// A request is the text of all the messages that the model was shown.
type request struct {
	from   thread
	text   string
	result string // the newest tool result among them
}

// An api stands in for the Messages API. It plays a script and keeps the requests.
type api struct {
	beforeSummary func()

	mutex    sync.Mutex
	script   map[thread][]reply
	requests []request
	lastID   string // of the newest reply to the parent
}

func (a *api) enqueue(replies []reply) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.script, a.requests = map[thread][]reply{}, nil
	for _, r := range replies {
		to := cmp.Or(r.to, parent)
		a.script[to] = append(a.script[to], r)
	}
}

// last is the text of a thread's newest request since the script was set, or "".
func (a *api) last(from thread) string { return a.newest(from).text }

// lastResult is what the parent's newest tool call gave.
func (a *api) lastResult() string { return a.newest(parent).result }

func (a *api) newest(from thread) (found request) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for _, r := range a.requests {
		if r.from == from {
			found = r
		}
	}
	return found
}

func (a *api) newestID() string {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.lastID
}

func (a *api) answer(asked request, id string) reply {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.requests = append(a.requests, asked)
	if asked.from == parent {
		a.lastID = id
	}
	if queue := a.script[asked.from]; len(queue) > 0 {
		a.script[asked.from] = queue[1:]
		return queue[0]
	}
	if asked.from == summariser {
		return reply{text: "<summary>" + summary + "</summary>"}
	}
	return reply{text: "Understood."}
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.URL.Path != "/v1/messages" {
		http.NotFound(w, r)
		return
	}
	payload, err := fastjson.ParseBytes(body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	asked := request{threadOf(payload, r.Header), textOf(payload.Get("messages")), newestResult(payload)}
	id := "msg_" + rand.Text()
	if asked.from == summariser {
		a.beforeSummary()
	}
	a.answer(asked, id).send(w, id, string(payload.GetStringBytes("model")), payload.GetBool("stream"))
}

func newestResult(payload *fastjson.Value) (newest string) {
	for _, message := range payload.GetArray("messages") {
		for _, block := range message.GetArray("content") {
			if string(block.GetStringBytes("type")) == "tool_result" {
				newest = textOf(block)
			}
		}
	}
	return newest
}

func threadOf(payload *fastjson.Value, header http.Header) thread {
	var said []*fastjson.Value
	for _, message := range payload.GetArray("messages") {
		if string(message.GetStringBytes("role")) == "user" {
			said = append(said, message)
		}
	}
	switch {
	case len(said) > 0 && strings.Contains(textOf(said[len(said)-1]), "detailed summary of"):
		return summariser
	case len(said) == 0 || len(payload.GetArray("tools")) == 0:
		return chore
	case header.Get("X-Claude-Code-Agent-Id") != "" || strings.Contains(textOf(said[0]), subagentTask):
		return subagent
	}
	return parent
}

// textOf gathers the text of messages, blocks and tool results, but not of the model's own tool calls.
func textOf(value *fastjson.Value) (text string) {
	if value.GetObject() != nil {
		return textOf(value.Get("content")) + textOf(value.Get("text"))
	}
	for _, element := range value.GetArray() {
		text += textOf(element) + "\n"
	}
	return text + string(value.GetStringBytes())
}

type block struct {
	Type  string     `json:"type"`
	Text  *string    `json:"text,omitempty"`
	ID    string     `json:"id,omitempty"`
	Name  string     `json:"name,omitempty"`
	Input *toolInput `json:"input,omitempty"`
}

type usage struct {
	Input  int `json:"input_tokens"`
	Output int `json:"output_tokens"`
}

type message struct {
	ID         string  `json:"id"`
	Type       string  `json:"type"`
	Role       string  `json:"role"`
	Model      string  `json:"model"`
	Content    []block `json:"content"`
	StopReason string  `json:"stop_reason,omitempty"`
	Usage      usage   `json:"usage"`
}

func (r reply) send(w http.ResponseWriter, id, model string, stream bool) {
	whole := block{Type: "text", Text: &r.text}
	opening := block{Type: "text", Text: new("")}
	delta := `"type":"text_delta","text":` + encode(r.text)
	stop := "end_turn"
	if r.tool != "" {
		whole = block{Type: "tool_use", ID: "toolu_" + rand.Text(), Name: r.tool, Input: &r.input}
		opening = block{Type: whole.Type, ID: whole.ID, Name: whole.Name, Input: &toolInput{}}
		delta = `"type":"input_json_delta","partial_json":` + encode(encode(r.input))
		stop = "tool_use"
	}
	m := message{id, "message", "assistant", model, []block{}, "", usage{cmp.Or(r.tokens, 500), 10}}
	if !stream {
		m.Content, m.StopReason = []block{whole}, stop
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, encode(m))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	event := func(name, fields string) {
		_, _ = fmt.Fprintf(w, "event: %s\ndata: {\"type\":%[1]q%s}\n\n", name, fields)
	}
	event("message_start", `,"message":`+encode(m))
	event("content_block_start", `,"index":0,"content_block":`+encode(opening))
	event("content_block_delta", `,"index":0,"delta":{`+delta+`}`)
	event("content_block_stop", `,"index":0`)
	event("message_delta", `,"delta":{"stop_reason":`+encode(stop)+`},"usage":`+encode(m.Usage))
	event("message_stop", "")
}

func encode(value any) string {
	encoded, _ := json.Marshal(value) // Only strings and plain structs come here.
	return string(encoded)
}
