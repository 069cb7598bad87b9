// Package fake writes transcripts as Claude Code does, for the demo, tests and benchmarks.
package fake

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A Session is a transcript in the making. Each method that adds a record returns its line.
type Session struct {
	ID, Dir, Branch string
	Clock           time.Time // Each record moves it on.
	Leaf            string    // This is the next record's parent. Set it back to rewind.
	Tokens          int
	Sidechain       bool

	data  bytes.Buffer
	lines int
}

// New starts a session that was launched in dir.
func New(id, dir string) *Session {
	start := time.Date(2026, 12, 1, 9, 0, 0, 0, time.UTC)
	return &Session{ID: id, Dir: dir, Branch: "main", Clock: start, Tokens: 18_000}
}

// Input is a tool's arguments.
type Input struct {
	Command     string `json:"command,omitempty"`
	Path        string `json:"file_path,omitempty"`
	Old         string `json:"old_string,omitempty"`
	New         string `json:"new_string,omitempty"`
	Content     string `json:"content,omitempty"`
	Pattern     string `json:"pattern,omitempty"`
	Description string `json:"description,omitempty"`
	Plan        string `json:"plan,omitempty"`
	Subject     string `json:"subject,omitempty"`
	TaskID      string `json:"taskId,omitempty"`
	Status      string `json:"status,omitempty"`
	JobID       string `json:"task_id,omitempty"`
	Todos       []Todo `json:"todos,omitempty"`
}

// A Todo is an entry of TodoWrite's list.
type Todo struct {
	Content string `json:"content"`
	Status  string `json:"status"`
}

// An Outcome is a tool's result.
type Outcome struct {
	Output   string            `json:"-"`
	Failed   bool              `json:"-"`
	Answers  map[string]string `json:"answers,omitempty"`
	AgentID  string            `json:"agentId,omitempty"`
	Async    bool              `json:"isAsync,omitempty"`
	JobID    string            `json:"backgroundTaskId,omitempty"`
	Plan     string            `json:"plan,omitempty"`
	PlanPath string            `json:"filePath,omitempty"`
	Task     TaskRef           `json:"task,omitzero"`
}

// A TaskRef is the id that TaskCreate gave.
type TaskRef struct {
	ID string `json:"id"`
}

type block struct {
	Type    string `json:"type"`
	Text    string `json:"text,omitempty"`
	ID      string `json:"id,omitempty"`
	Name    string `json:"name,omitempty"`
	Input   *Input `json:"input,omitempty"`
	CallID  string `json:"tool_use_id,omitempty"`
	Content string `json:"content,omitempty"`
	IsError bool   `json:"is_error,omitempty"`
}

type message struct {
	Content []block `json:"content"`
	Usage   struct {
		Tokens int `json:"input_tokens"`
	} `json:"usage,omitzero"`
}

type attachment struct {
	Type    string `json:"type"`
	Content any    `json:"content"`
	Name    string `json:"hookName,omitempty"`
	Event   string `json:"hookEvent,omitempty"`
	File    string `json:"filename,omitempty"`
}

type boundary struct {
	Trigger string `json:"trigger"`
	Before  int    `json:"preTokens"`
	After   int    `json:"postTokens"`
}

type record struct {
	Parent     string     `json:"parentUuid"`
	Before     string     `json:"logicalParentUuid,omitempty"`
	Sidechain  bool       `json:"isSidechain"`
	Message    message    `json:"message,omitzero"`
	Attachment attachment `json:"attachment,omitzero"`
	Type       string     `json:"type"`
	Subtype    string     `json:"subtype,omitempty"`
	Boundary   boundary   `json:"compactMetadata,omitzero"`
	IsSummary  bool       `json:"isCompactSummary,omitempty"`
	Title      string     `json:"customTitle,omitempty"`
	Outcome    *Outcome   `json:"toolUseResult,omitempty"`
	UUID       string     `json:"uuid"`
	Time       time.Time  `json:"timestamp"`
	Dir        string     `json:"cwd"`
	Session    string     `json:"sessionId"`
	Version    string     `json:"version"`
	Branch     string     `json:"gitBranch"`
}

func (s *Session) add(r record) int {
	s.lines++
	s.Clock = s.Clock.Add(20 * time.Second)
	r.Parent = s.Leaf
	if r.Subtype == "compact_boundary" {
		r.Parent = ""
		r.Before = s.Leaf
	}
	r.Sidechain = s.Sidechain
	r.Time = s.Clock
	r.Dir = s.Dir
	r.Session = s.ID
	r.Version = "2.1.358"
	r.Branch = s.Branch
	r.UUID = fmt.Sprintf("%08x-0000-4000-8000-%012x", crc32.ChecksumIEEE([]byte(s.ID)), s.lines)
	s.Leaf = r.UUID
	encoder := json.NewEncoder(&s.data)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(r) // These types always encode.
	return s.lines
}

func (s *Session) assistant(b block) int {
	s.Tokens += 900
	m := message{Content: []block{b}}
	m.Usage.Tokens = s.Tokens
	return s.add(record{Type: "assistant", Message: m})
}

func saying(text string) message { return message{Content: []block{{Type: "text", Text: text}}} }

// User adds a prompt.
func (s *Session) User(text string) int { return s.add(record{Type: "user", Message: saying(text)}) }

// Say adds a reply.
func (s *Session) Say(text string) int { return s.assistant(block{Type: "text", Text: text}) }

// Tool adds a call and its result.
func (s *Session) Tool(name string, input Input, outcome Outcome) int {
	id := fmt.Sprintf("toolu_%08d", s.lines)
	line := s.assistant(block{Type: "tool_use", ID: id, Name: name, Input: &input})
	result := block{Type: "tool_result", CallID: id, Content: outcome.Output, IsError: outcome.Failed}
	s.add(record{Type: "user", Message: message{Content: []block{result}}, Outcome: &outcome})
	return line
}

// Run adds a command that exited with 0.
func (s *Session) Run(command, output string) int {
	return s.Tool("Bash", Input{Command: command}, Outcome{Output: output})
}

// Fail adds a command that exited with 1.
func (s *Session) Fail(command, output string) int {
	return s.Tool("Bash", Input{Command: command}, Outcome{Output: "Exit code 1\n" + output, Failed: true})
}

// Edit adds a change to a file below the launch folder.
func (s *Session) Edit(file, before, after string) int {
	input := Input{Path: filepath.Join(s.Dir, file), Old: before, New: after}
	return s.Tool("Edit", input, Outcome{Output: "Updated."})
}

// Reject adds a call that the user refused, with a reason.
func (s *Session) Reject(name string, input Input, reason string) int {
	const refusal = "The user doesn't want to proceed with this tool use. The user said:\n"
	return s.Tool(name, input, Outcome{Output: refusal + reason, Failed: true}) + 1
}

// Compact adds a compaction and its summary.
func (s *Session) Compact(trigger, summary string) int {
	before := s.Tokens
	s.Tokens = 18_000 + len(summary)/4
	line := s.add(record{Type: "system", Subtype: "compact_boundary", Boundary: boundary{trigger, before, s.Tokens}})
	s.add(record{Type: "user", Message: saying(summary), IsSummary: true})
	return line
}

// Inject adds what a SessionStart hook delivered.
func (s *Session) Inject(context string) int { return s.Hook("SessionStart", context) }

// Hook adds what a hook delivered. Its name is an event, perhaps with a tool, as in "PostToolUse:Edit".
func (s *Session) Hook(name, context string) int {
	event, _, _ := strings.Cut(name, ":")
	delivered := attachment{Type: "hook_additional_context", Content: []string{context}, Name: name, Event: event}
	return s.add(record{Type: "attachment", Attachment: delivered})
}

// Attach adds a file that the user named with @.
func (s *Session) Attach(path, content string) int {
	var read struct {
		File struct {
			Content string `json:"content"`
		} `json:"file"`
	}
	read.File.Content = content
	return s.add(record{Type: "attachment", Attachment: attachment{Type: "file", Content: read, File: path}})
}

// Name adds a title.
func (s *Session) Name(title string) int { return s.add(record{Type: "custom-title", Title: title}) }

// Bytes is the transcript so far.
func (s *Session) Bytes() []byte { return s.data.Bytes() }

// Save writes the transcript to path, with its folder.
func (s *Session) Save(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, s.Bytes(), 0o600)
}
