//go:build linux

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience only stops a client that hangs.
const patience = 2 * time.Minute

// A rig is a scratch project, a throwaway home, and a client that talks to the mock.
type rig struct {
	*testing.T
	api                api
	ctx                context.Context
	env                []string
	bin, home, project string

	client  *exec.Cmd
	input   io.WriteCloser
	output  *json.Decoder
	session string
	asked   []string // the calls that needed permission
}

func newRig(t *testing.T) *rig {
	bin := os.Getenv(binVariable)
	if bin == "" {
		t.Skip(clientVariable + " does not name a Claude Code client")
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	home, temporary := t.TempDir(), t.TempDir()
	r := &rig{T: t, ctx: ctx, bin: bin, home: home, project: filepath.Join(home, "my アプリ")}
	r.api.beforeSummary = r.awaitTranscript
	server := httptest.NewServer(&r.api)
	t.Cleanup(server.Close)
	t.Cleanup(r.stop)
	r.env = []string{
		"HOME=" + home, "PATH=" + bin, "SHELL=" + filepath.Join(bin, "bash"), "LANG=C.UTF-8",
		"TMPDIR=" + temporary, "CLAUDE_CODE_TMPDIR=" + temporary, "XDG_RUNTIME_DIR=" + temporary,
		"ANTHROPIC_BASE_URL=" + server.URL, "ANTHROPIC_API_KEY=not-a-key",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
	}
	r.write("README.md", "A scratch project.\n")
	return r
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) write(name, content string) {
	path := filepath.Join(r.project, name)
	r.check(os.MkdirAll(filepath.Dir(path), 0o755))
	r.check(os.WriteFile(path, []byte(content), 0o644))
}

func (r *rig) command(program string, args ...string) *exec.Cmd {
	if !filepath.IsAbs(program) {
		program = filepath.Join(r.bin, program)
	}
	command := exec.CommandContext(r.ctx, program, args...)
	command.Dir, command.Env, command.WaitDelay = r.project, r.env, time.Second
	return command
}

// run runs a program as the user would in a second terminal.
func (r *rig) run(program string, args ...string) string {
	r.Helper()
	out, err := r.command(program, args...).CombinedOutput()
	if err != nil {
		r.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// takeOffPath leaves holdfast only in the given folder of the home, and returns its path there.
func (r *rig) takeOffPath(folder string) string {
	bin := r.TempDir()
	programs, err := os.ReadDir(r.bin)
	r.check(err)
	for _, program := range programs {
		if name := program.Name(); name != "holdfast" {
			r.check(os.Symlink(filepath.Join(r.bin, name), filepath.Join(bin, name)))
		}
	}
	binary := filepath.Join(r.home, folder, "holdfast")
	r.check(os.MkdirAll(filepath.Dir(binary), 0o755))
	r.check(os.Link(filepath.Join(r.bin, "holdfast"), binary))
	r.env = append(r.env, "PATH="+bin)
	return binary
}

// expectNoPrompt checks that the client has not asked for a permission.
func (r *rig) expectNoPrompt() {
	r.Helper()
	if len(r.asked) > 0 {
		r.Fatalf("the client asked for permission to run %s", r.asked)
	}
}

// isOld reports the oldest client that is supported, which can do less.
func (r *rig) isOld() bool { return strings.HasPrefix(r.run("claude", "--version"), "2.1.30 ") }

// awaitTranscript waits until the last reply is on disk. The client writes in the background,
// which it has long done by the time a real model has summarised or a person has typed.
func (r *rig) awaitTranscript() {
	for id := []byte(r.api.newestID()); r.ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		paths, _ := fs.Glob(os.DirFS(r.home), ".claude/projects/*/*.jsonl")
		for _, path := range paths {
			if written, _ := os.ReadFile(filepath.Join(r.home, path)); bytes.Contains(written, id) {
				return
			}
		}
	}
}

// start ends the running client and starts another.
func (r *rig) start(args ...string) {
	r.stop()
	flags := strings.Fields(`--print --verbose --input-format stream-json --output-format stream-json
		--permission-prompt-tool stdio`)
	client := r.command("claude", append(flags, args...)...)
	client.Stderr = r.Output()
	input, err := client.StdinPipe()
	r.check(err)
	output, err := client.StdoutPipe()
	r.check(err)
	r.check(client.Start())
	r.client, r.input, r.output = client, input, json.NewDecoder(output)
}

func (r *rig) stop() {
	if r.client != nil {
		_ = r.input.Close()
		_ = r.client.Wait() // What counts is what reached the mock.
		r.client = nil
	}
}

// say types a prompt or a slash command, and returns what the model saw last in that turn.
func (r *rig) say(prompt string, script ...reply) string {
	r.Helper()
	if r.client == nil {
		r.start()
	}
	r.api.enqueue(script)
	r.send(`{"type":"user","message":{"role":"user","content":%s}}`, encode(prompt))
	for {
		var event struct {
			Type      string `json:"type"`
			Session   string `json:"session_id"`
			RequestID string `json:"request_id"`
			Request   struct {
				Tool  string          `json:"tool_name"`
				Input json.RawMessage `json:"input"`
			} `json:"request"`
		}
		r.check(r.output.Decode(&event))
		switch event.Type {
		case "control_request":
			r.asked = append(r.asked, event.Request.Tool+string(event.Request.Input))
			r.send(`{"type":"control_response","response":{"subtype":"success","request_id":%s,`+
				`"response":{"behavior":"allow","updatedInput":%s}}}`, encode(event.RequestID), event.Request.Input)
		case "result":
			r.session = event.Session
			return r.api.last(parent)
		}
	}
}

func (r *rig) send(format string, args ...any) {
	_, err := fmt.Fprintf(r.input, format+"\n", args...)
	r.check(err)
}

// expect checks that each phrase is in what the model saw exactly so many times.
func (r *rig) expect(when, seen string, times int, phrases ...string) {
	r.Helper()
	for _, phrase := range phrases {
		if got := strings.Count(seen, phrase); got != times {
			r.Fatalf("%s: the model saw %q %d times, want %d, in:\n%s", when, phrase, got, times, seen)
		}
	}
}
