package search

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"holdfast/core/claude"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/text"
)

// This file reads what only a search with tools looks at.

// A sideFile is a subagent's transcript, or a tool's output, that Claude Code keeps outside a session's transcript.
type sideFile struct {
	path     string
	subagent bool
	size     int64
	modified time.Time
}

func sideFilesOf(session string) []sideFile {
	subagents := claude.SubagentTranscripts(session)
	var files []sideFile
	for i, path := range slices.Concat(subagents, claude.StoredOutputs(session), claude.BackgroundOutputs(session)) {
		if info, err := os.Stat(path); err == nil {
			files = append(files, sideFile{path, i < len(subagents), info.Size(), info.ModTime()})
		}
	}
	return files
}

// A toolReader collects the messages of a session's tools and subagents.
type toolReader struct {
	messages []Message
	secrets  *conversation.Secrets
	lines    map[string]int  // the line of each subagent's, job's or stored output's call
	own      map[string]bool // the jobs and stored outputs of holdfast's own calls
}

// toolsOf returns all that conversationOf leaves out. A side file's messages are on the line of its call.
func toolsOf(t *conversation.Conversation, session string, sideFiles []sideFile) []Message {
	r := toolReader{secrets: t.Secrets, lines: map[string]int{}, own: map[string]bool{}}
	listed := map[string]bool{"": true}
	for _, file := range sideFiles {
		listed[file.path] = true
	}
	for _, e := range t.Everything {
		if !IsConversation(e) {
			r.addEvent(e, "", 0)
		}
		if !e.Did(transcript.RunAgent) {
			continue
		}
		// Claude Code 2.0 keeps a subagent's file where only its call tells whose it is.
		if path := claude.SubagentTranscript(session, e.Result.Ref); !listed[path] {
			listed[path] = true
			sideFiles = append(sideFiles, sideFile{path: path, subagent: true})
		}
	}
	for _, file := range sideFiles {
		if file.subagent {
			r.addSubagent(file, t.Lines)
		} else {
			r.addOutput(file, t.Lines)
		}
	}
	return r.messages
}

// addEvent adds an event's text and a tool call's output. A subagent's event has an origin and the line of its call.
func (r *toolReader) addEvent(e *conversation.Event, origin string, line int) {
	if e.Kind == transcript.Compaction || e.Kind == transcript.HookOutput { // only repeats of what was said
		return
	}
	if isOwnCall(e) {
		if e.Result != nil {
			r.own[e.Result.Ref], r.own[e.Result.Stored] = true, true
		}
		return
	}
	m := messageOf(e)
	m.Line = cmp.Or(line, e.Line)
	m.About = strings.Trim(origin+", "+m.About, ", ")
	if m.Text != "" {
		r.messages = append(r.messages, m)
	}
	if e.Kind != transcript.ToolCall || e.Result == nil {
		return
	}
	for _, name := range []string{e.Result.Ref, e.Result.Stored} {
		r.lines[name] = cmp.Or(r.lines[name], m.Line)
	}
	m.Line = cmp.Or(line, e.Result.Line)
	m.Text = e.Output.String()
	if m.Text != "" {
		r.messages = append(r.messages, m)
	}
}

// addSubagent adds nothing for a file that cannot be read, since Claude Code deletes these files at any time.
func (r *toolReader) addSubagent(file sideFile, lastLine int) {
	t, err := load.Options{ToolText: true, Known: r.secrets}.Read(file.path)
	if err != nil {
		return
	}
	id := claude.AgentID(file.path)
	workflow := filepath.Base(filepath.Dir(file.path))
	line := cmp.Or(r.lines[id], r.lines[workflow], lastLine)
	origin := "subagent " + text.Excerpt(id, maxAbout)
	for _, e := range t.Everything {
		r.addEvent(e, origin, line)
	}
}

// addOutput reads as much of a stored output as a line of a transcript may hold.
func (r *toolReader) addOutput(side sideFile, lastLine int) {
	output, _ := load.StoredOutput(side.path, r.secrets)
	name := filepath.Base(side.path)
	job := strings.TrimSuffix(name, filepath.Ext(name))
	if output.IsEmpty() || r.own[name] || r.own[job] {
		return
	}
	r.messages = append(r.messages, Message{
		Line:  cmp.Or(r.lines[name], r.lines[job], lastLine),
		From:  conversation.Tool,
		About: "saved output " + text.Excerpt(name, maxAbout),
		Time:  side.modified,
		Text:  output.String(),
	})
}
