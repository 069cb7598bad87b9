package tui

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/claude"
	"holdfast/core/claude/fake"
	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

const sessionID = "11111111-0000-4000-8000-000000000001"

// A user sits before the UI, in a throwaway project with a home of its own.
type user struct {
	testing.TB
	env     claude.Env
	session *fake.Session // nil for none
	m       *Model
	root    tea.Model // what is shown: m, or a page in front of it

	messages  chan tea.Msg
	running   int
	quit      bool
	suspended bool
	clipboard string
	handedTo  []*exec.Cmd // never started
}

// newUser has a session if there is a story to tell. The UI is not open yet.
func newUser(t testing.TB, story func(*fake.Session)) *user {
	home := safefile.Resolve(t.TempDir())
	u := &user{TB: t, messages: make(chan tea.Msg), env: claude.Env{
		Home: home, ConfigDir: filepath.Join(home, ".claude"),
		StateDir: filepath.Join(home, "state"), WorkDir: filepath.Join(home, "shop"),
	}}
	u.must(os.Mkdir(u.env.WorkDir, 0o700))
	if story != nil {
		u.session = u.addSession(sessionID, u.env.WorkDir, story)
	}
	return u
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) addSession(id, dir string, story func(*fake.Session)) *fake.Session {
	s := fake.New(id, dir)
	story(s)
	u.must(s.Save(u.env.TranscriptPath(dir, id)))
	return s
}

func (u *user) options() Options {
	project, _ := project.Open(u.env, u.env.WorkDir) // the UI shows what is wrong with a config
	if u.session == nil {
		return Options{Project: project}
	}
	return Options{Project: project, Path: u.env.TranscriptPath(u.session.Dir, u.session.ID)}
}

// launch starts the UI, and does not wait for it.
func (u *user) launch(width, height int) {
	u.m, u.quit = New(u.options()), false
	u.root = u.m
	u.m.execProcess = func(command *exec.Cmd, _ tea.ExecCallback) tea.Cmd {
		u.handedTo = append(u.handedTo, command)
		return nil
	}
	u.m.writeClipboard = func(string) string { return "the clipboard" }
	u.start(u.m.Init())
	u.send(tea.WindowSizeMsg{Width: width, Height: height})
}

func (u *user) open(width, height int) *user {
	u.launch(width, height)
	return u.wait()
}

// start runs a command on a goroutine of its own, as Bubble Tea does, so that the race detector sees what it would.
func (u *user) start(command tea.Cmd) {
	if command != nil {
		u.running++
		go func() { u.messages <- command() }()
	}
}

// send handles a message and draws the next frame.
func (u *user) send(msg tea.Msg) {
	if !u.quit {
		_, command := u.root.Update(msg)
		u.start(command)
		u.root.View()
	}
}

// receive takes the result of one command.
func (u *user) receive(msg tea.Msg) {
	u.running--
	switch msg := msg.(type) {
	case tea.BatchMsg:
		for _, command := range msg {
			u.start(command)
		}
	case tea.QuitMsg:
		u.quit = true
	case tea.SuspendMsg:
		u.suspended = true
	case result:
		u.send(msg)
	default:
		if reflect.TypeOf(msg) == reflect.TypeOf(tea.SetClipboard("")()) {
			u.clipboard = fmt.Sprint(msg)
		}
	}
}

// wait returns once nothing is running.
func (u *user) wait() *user {
	for u.running > 0 {
		u.receive(<-u.messages)
	}
	return u
}

func (u *user) do(msg tea.Msg) *user {
	u.send(msg)
	return u.wait()
}

var namedKeys = map[string]tea.KeyPressMsg{
	"enter": {Code: tea.KeyEnter}, "esc": {Code: tea.KeyEscape}, "tab": {Code: tea.KeyTab},
	"shift+tab": {Code: tea.KeyTab, Mod: tea.ModShift},
	"up":        {Code: tea.KeyUp}, "down": {Code: tea.KeyDown},
	"left": {Code: tea.KeyLeft}, "right": {Code: tea.KeyRight},
	"pgup": {Code: tea.KeyPgUp}, "pgdown": {Code: tea.KeyPgDown},
	"home": {Code: tea.KeyHome}, "end": {Code: tea.KeyEnd},
	"space": {Code: tea.KeySpace, Text: " "},
}

// keystrokes are those of keys' names and of texts to type.
func keystrokes(keys ...string) (strokes []tea.KeyPressMsg) {
	for _, key := range keys {
		if named, ok := namedKeys[key]; ok {
			strokes = append(strokes, named)
		} else if letter, ok := strings.CutPrefix(key, "ctrl+"); ok {
			strokes = append(strokes, tea.KeyPressMsg{Code: rune(letter[0]), Mod: tea.ModCtrl})
		} else {
			for _, r := range key {
				strokes = append(strokes, tea.KeyPressMsg{Code: r, Text: string(r)})
			}
		}
	}
	return strokes
}

// press waits for the UI after each key.
func (u *user) press(keys ...string) *user {
	for _, stroke := range keystrokes(keys...) {
		u.do(stroke)
	}
	return u
}

// hurry presses all the keys before any job has come back.
func (u *user) hurry(keys ...string) *user {
	for _, stroke := range keystrokes(keys...) {
		u.send(stroke)
	}
	return u.wait()
}

func (u *user) find(words string) *user { return u.press("/", words, "enter", "esc") }

// notice is what the watcher does after a file has changed.
func (u *user) notice() *user { return u.do(result(u.m.data.reload)) }

// converse goes on with the session.
func (u *user) converse(story func(*fake.Session)) {
	written := len(u.session.Bytes())
	story(u.session)
	file, err := os.OpenFile(u.options().Path, os.O_APPEND|os.O_WRONLY, 0)
	u.must(err)
	_, err = file.Write(u.session.Bytes()[written:])
	u.must(errors.Join(err, file.Close()))
}

func (u *user) write(name, content string) *user {
	path := filepath.Join(u.env.WorkDir, name)
	u.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)))
	return u
}

// read gives "" for a file that is not there.
func (u *user) read(name string) string {
	content, err := safefile.Read(filepath.Join(u.env.WorkDir, name))
	u.must(err)
	return string(content)
}

// stored is the session as the hook would find it.
func (u *user) stored() *session.Session {
	s, err := session.Follow(u.env, u.options().Path).Load()
	u.must(err)
	return s
}

func (u *user) screen() string { return ansi.Strip(u.root.View().Content) }

func (u *user) lines() []string { return strings.Split(u.screen(), "\n") }

// pane is what the first or second pane shows, with its wrapping undone.
func (u *user) pane(i int) string {
	at, shown := u.m.layout()[i], ""
	for _, line := range u.lines()[at.Y+1 : at.Y+at.H-1] {
		shown += ansi.Cut(line, at.X+2, at.X+at.W-1) + " "
	}
	return text.OneLine(shown)
}

// selection is the lines that have the cursor beside them.
func (u *user) selection() (selected string) {
	for _, line := range u.lines() {
		if _, after, found := strings.Cut(line, widget.CursorMark); found {
			row, _, _ := strings.Cut(after, "│")
			selected += row + " "
		}
	}
	return text.OneLine(selected)
}

// where is the cell at which some words start.
func (u *user) where(words string) (x, y int) {
	u.Helper()
	u.sees(words)
	y = slices.IndexFunc(u.lines(), func(line string) bool { return strings.Contains(line, words) })
	before, _, _ := strings.Cut(u.lines()[y], words)
	return ansi.StringWidth(before), y
}

func (u *user) click(words string) *user {
	u.Helper()
	x, y := u.where(words)
	return u.do(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft})
}

func (u *user) expect(holds bool, format string, args ...any) *user {
	u.Helper()
	if !holds {
		u.Fatalf("%s\n%s", fmt.Sprintf(format, args...), u.screen())
	}
	return u
}

func (u *user) finds(in string, wanted ...string) *user {
	u.Helper()
	for _, words := range wanted {
		u.expect(strings.Contains(in, words), "%q is not in %q", words, text.Clip(text.OneLine(in), 300))
	}
	return u
}

func (u *user) misses(in, words string) *user {
	u.Helper()
	return u.expect(!strings.Contains(in, words), "%q is in %q", words, text.Clip(text.OneLine(in), 300))
}

func (u *user) sees(wanted ...string) *user {
	u.Helper()
	return u.finds(u.screen(), wanted...)
}

func (u *user) cannotSee(words string) *user {
	u.Helper()
	return u.misses(u.screen(), words)
}

func (u *user) isOn(words string) *user {
	u.Helper()
	return u.finds(u.selection(), words)
}

// seesItFit checks that the frame fills the terminal and no more, with the cursor inside it.
func (u *user) seesItFit() {
	u.Helper()
	view, lines := u.root.View(), u.lines()
	u.expect(len(lines) == u.m.height || len(lines) == 1, "%d lines at a height of %d", len(lines), u.m.height)
	for i, line := range lines {
		if ansi.StringWidth(line) > u.m.width {
			u.expect(false, "line %d is wider than %d", i, u.m.width)
		}
	}
	if c := view.Cursor; c != nil {
		u.expect(widget.Rect{W: u.m.width, H: u.m.height}.Contains(c.X, c.Y), "the cursor is at %d,%d", c.X, c.Y)
	}
}
