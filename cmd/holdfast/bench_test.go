package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"holdfast/core/claude"
	"holdfast/core/claude/fake"
)

const benchSession = "11111111-0000-4000-8000-000000000000"

// A bench is a throwaway home with one project, which an input fills.
type bench struct {
	*testing.B
	env claude.Env
}

func (b bench) must(err error) {
	if err != nil {
		b.Fatal(err)
	}
}

func (b bench) write(file, content string) {
	path := filepath.Join(b.env.WorkDir, file)
	b.must(os.MkdirAll(filepath.Dir(path), 0o700))
	b.must(os.WriteFile(path, []byte(content), 0o600))
}

func (b bench) command(stdin, program string, args ...string) {
	command := exec.Command(program, args...)
	command.Dir, command.Stdin = b.env.WorkDir, strings.NewReader(stdin)
	command.Env = []string{"HOME=" + b.env.Home, "PATH=" + os.Getenv("PATH")}
	if err := command.Run(); err != nil {
		b.Fatalf("%s %v: %v", program, args, err)
	}
}

// work adds turns with the proportions of real ones: mostly tool output, 20 KB a turn.
func work(s *fake.Session, turns int) {
	output := strings.Repeat("\tif err := store.Save(ctx, \"row\", row); err != nil {\n", 170)
	for n := range turns {
		s.User(fmt.Sprintf("now tidy widget %d, and keep its public names as they are", n))
		s.Tool("Read", fake.Input{Path: fmt.Sprintf("widget%d.go", n)}, fake.Outcome{Output: output})
		s.Edit(fmt.Sprintf("widget%d.go", n), "before", "after")
		s.Run("go test ./...", output)
		s.Say(fmt.Sprintf("Widget %d failed because its `Save` ignored the context.\n\n- passed the context on\n- removed two unused imports", n))
		if n%200 == 199 {
			s.Compact("auto", "Widgets were tidied.")
		}
	}
}

// inputs make each kind of large input, at a scale of 1 or 10. All name the commands that they bear on.
var inputs = []struct {
	name     string
	fill     func(b bench, s *fake.Session, scale int)
	commands []string
}{
	{"small", func(_ bench, s *fake.Session, scale int) { work(s, 10*scale) }, []string{"--version", "PreCompact", "SessionStart", "snapshot", "show", "audit", "sessions", "search widget", "recall widget", "pin L1", "keywords list", "stats", "lessons evidence", "lessons proposed", "handoff --dry-run", "install --dry-run"}},
	{"40MB", func(_ bench, s *fake.Session, scale int) { work(s, 1800*scale) }, []string{"PreCompact", "SessionStart", "show", "audit", "search zorblax", "recall widget", "pin L1", "handoff --dry-run", "stats", "lessons evidence", "lessons list", "SubagentStart"}},
	{"6MB-line", func(_ bench, s *fake.Session, scale int) {
		s.Run("cat big.log", strings.Repeat("a line of the log\n", 330_000*scale))
	}, []string{"PreCompact", "show L2", "search --tools log"}},
	{"100k-messages", func(_ bench, s *fake.Session, scale int) {
		for n := range 50_000 * scale {
			s.User(fmt.Sprint("and widget ", n))
			s.Say(fmt.Sprint("Widget ", n, " is done."))
		}
	}, []string{"PreCompact", "show", "search widget"}},
	{"300-subagents", func(b bench, s *fake.Session, scale int) {
		for n := range 300 * scale {
			agent := fake.New(fmt.Sprint("a", n), s.Dir)
			work(agent, 10)
			b.must(agent.Save(b.env.TranscriptPath(s.Dir, filepath.Join(s.ID, "subagents", "agent-"+agent.ID))))
			s.Tool("Agent", fake.Input{Description: "tidy"}, fake.Outcome{AgentID: agent.ID})
		}
	}, []string{"PreCompact"}},
	{"2MB-lessons", func(b bench, _ *fake.Session, scale int) {
		var file strings.Builder
		for n := range 1000 * scale {
			fmt.Fprintf(&file, "## Subject %d\n- 🔴 Never restart worker %d by day.\n%s\n", n, n, strings.Repeat("- A lesson of ordinary length, about a setting that is easy to get wrong on a first try.\n", 22))
		}
		b.write("lessons.md", file.String())
	}, []string{"SessionStart", "brief", "lessons list", "lessons match worker", "lessons add one more", "UserPromptSubmit", "SubagentStart"}},
	{"10k-sessions", func(b bench, s *fake.Session, scale int) {
		for n := range 10_000 * scale {
			other := fake.New(fmt.Sprintf("%08x-0000-4000-8000-000000000000", n), s.Dir)
			other.User(fmt.Sprint("look at widget ", n))
			other.Say("It is fine.")
			b.must(other.Save(b.env.TranscriptPath(s.Dir, other.ID)))
		}
	}, []string{"PreCompact", "snapshot", "sessions", "sessions --unfinished", "search zorblax", "search widget", "stats", "lessons evidence", "lessons list", "handoff --dry-run"}},
	{"10k-files-in-git", func(b bench, _ *fake.Session, scale int) {
		for n := range 10_000 * scale {
			b.write(fmt.Sprintf("pkg%d/file%d.go", n/100, n), "")
		}
		b.write("lessons.md", "## Layout\n- 🔴 `pkg0/file0.go` comes first.\n")
		b.command("", "sh", "-c", "git init -q && git add . && git -c user.name=x -c user.email=x@example.com -c gc.auto=0 commit -qm files")
	}, []string{"SessionStart", "lessons check"}},
}

// invocation returns the arguments and the input for a command line, or for the hook that it names.
func invocation(line string) (args []string, stdin string) {
	payload := func(fields string) string {
		return fmt.Sprintf(`{"hook_event_name":%q,"session_id":%q,%s}`, line, benchSession, fields)
	}
	switch line {
	case claude.PreCompact:
		return []string{"hook"}, payload(`"trigger":"auto"`)
	case claude.SessionStart:
		return []string{"hook", "--part", "1/4"}, payload(`"source":"compact"`)
	case claude.SubagentStart:
		return []string{"hook"}, payload(`"agent_id":"a1","agent_type":"general-purpose"`)
	case claude.UserPromptSubmit:
		return []string{"hook"}, payload(`"prompt":"restart worker 7"`)
	}
	return strings.Fields(line), ""
}

// BenchmarkCommands times whole processes, after one run that fills the caches. That run is reported as first-ms.
func BenchmarkCommands(b *testing.B) {
	program := filepath.Join(b.TempDir(), "holdfast")
	if output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	for _, input := range inputs {
		for _, scale := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/x%d", input.name, scale), func(b *testing.B) {
				home := b.TempDir()
				env := claude.Env{Home: home, ConfigDir: filepath.Join(home, ".claude"), WorkDir: filepath.Join(home, "app")}
				outer, s := bench{b, env}, fake.New(benchSession, env.WorkDir)
				outer.write("README.md", "")
				s.User("tidy the widgets")
				input.fill(outer, s, scale)
				outer.must(s.Save(env.TranscriptPath(s.Dir, s.ID)))
				for _, line := range input.commands {
					args, stdin := invocation(line)
					b.Run(line, func(b *testing.B) {
						bench{b, env}.must(os.RemoveAll(filepath.Join(home, ".local")))
						began := time.Now()
						bench{b, env}.command(stdin, program, args...)
						cold := time.Since(began)
						for b.Loop() {
							bench{b, env}.command(stdin, program, args...)
						}
						b.ReportMetric(float64(cold.Milliseconds()), "first-ms")
					})
				}
			})
		}
	}
}
