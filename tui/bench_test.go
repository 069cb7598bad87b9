package tui

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"holdfast/core/claude/fake"
)

// longWork is a session of 40 MB, most of it the output of tools, as in real ones.
func longWork(s *fake.Session) {
	output := strings.Repeat("func total(items []Item) (cents int) { return sum(items) }\n", 100)
	for i := 0; len(s.Bytes()) < 40<<20; i++ {
		s.User(fmt.Sprintf("Change step %d of the checkout, and never touch table %d", i, i))
		for j := range 4 {
			s.Say(fmt.Sprintf("I decided to split **step %d.%d**.\n\n- it reads `cart/%d.go`\n", i, j, j) +
				"- 送料は税込みで表示します\n\n" + strings.Repeat("The totals are added in cents. ", 12))
			s.Run(fmt.Sprint("go test ./step", i), output)
			s.Edit(fmt.Sprintf("cart/%d.go", i), "a", "b")
		}
		if i%200 == 199 {
			s.Compact("auto", strings.Repeat("The checkout was changed step by step.\n\n", 200))
		}
	}
}

// timed does what wait does, and returns the longest that any one message kept the UI from its next key.
func (u *user) timed(msg tea.Msg) time.Duration {
	start := time.Now()
	u.send(msg)
	longest := time.Since(start)
	for u.running > 0 {
		result := <-u.messages
		start = time.Now()
		u.receive(result)
		longest = max(longest, time.Since(start))
	}
	return longest
}

// benchmark repeats some input. Its ns/op includes the background work.
// ms/frame is each input's slowest frame, on average.
func benchmark[M tea.Msg](b *testing.B, u *user, name string, inputs []M) {
	b.Run(name, func(b *testing.B) {
		frames := make([]time.Duration, len(inputs))
		for b.Loop() {
			for i, input := range inputs {
				frames[i] += u.timed(input)
			}
		}
		b.ReportMetric(slices.Max(frames).Seconds()*1000/float64(b.N), "ms/frame")
	})
}

var transcriptFlag = flag.String("transcript", "", "make BenchmarkKeys use a copy of this transcript")

func BenchmarkKeys(b *testing.B) {
	u := newUser(b, longWork).write(lessonsFile, someLessons)
	if *transcriptFlag != "" {
		content, err := os.ReadFile(*transcriptFlag)
		u.must(err)
		u.must(os.WriteFile(u.options().Path, content, 0o600))
	}
	u.open(200, 55)
	for _, c := range []struct {
		name string
		keys []string
	}{
		{"step", []string{"k"}},
		{"page", []string{"pgup"}},
		{"g G", []string{"gG"}},
		{"unfold", []string{"enter", "enter"}},
		{"find", []string{"/", "table 7", "enter", "esc", "G"}},
		{"pin", []string{"GkpuG"}},
		{"left out", []string{"ojjGgpuoG"}},
		{"range", []string{"GVgxuG"}},
		{"prompts", []string{"[[]zzG"}},
		{"no match", []string{"/", "the zebra", "esc"}},
		{"no error", []string{"e"}},
		{"in output", []string{"/", "sum(items)", "enter", "nn", "esc", "G"}},
		{"outline", []string{"O", "pgup", "enter", "G"}},
		{"changes", []string{"c", "enter", "j", "enter", "G"}},
		{"as of", []string{"Gktt"}},
		{"tabs", []string{"134562"}},
		{"keyword", []string{"5a", "cents", "esc", "2"}},
		{"long scroll", slices.Repeat([]string{"pgup"}, 60)},
	} {
		benchmark(b, u, c.name, keystrokes(c.keys...))
	}
	benchmark(b, u, "resize", []tea.WindowSizeMsg{{Width: 250, Height: 70}, {Width: 200, Height: 55}})
}

func BenchmarkOpen(b *testing.B) {
	u := newUser(b, longWork)
	u.session = fake.New(sessionID, u.env.WorkDir) // so that the heap is the UI's
	for b.Loop() {
		u.open(160, 45)
	}
	u.press("134562")
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapInuse)/(1<<20), "MiB-held")
	runtime.KeepAlive(u)
}

func BenchmarkExtremes(b *testing.B) {
	huge := strings.Repeat("all on one line ", 15<<20/16)
	for _, c := range []struct {
		name  string
		begin func(testing.TB) *user
	}{
		{"15 MB lines", func(b testing.TB) *user {
			return newUser(b, func(s *fake.Session) {
				s.User(huge)
				s.Run(huge, "")
				s.Compact("auto", huge)
				s.Say(huge)
			})
		}},
		{"100,000 messages", func(b testing.TB) *user {
			return newUser(b, func(s *fake.Session) {
				chatter(50_000)(s)
				s.Compact("auto", "Much was said.")
			})
		}},
		{"2 MB of lessons", func(b testing.TB) *user {
			var file strings.Builder
			for i := 0; file.Len() < 2<<20; i++ {
				fmt.Fprintf(&file, "## Part %d\n- 🔴 Rule %d holds.\n", i, i)
				fmt.Fprintf(&file, "- Step %d is run by `scripts/%d.sh`, after the one before it.\n\n", i, i)
			}
			return newUser(b, checkout).write(lessonsFile, file.String())
		}},
		{"10,000 sessions", func(b testing.TB) *user {
			u := newUser(b, checkout)
			for i := range 10_000 {
				u.addSession(fmt.Sprintf("%08d-0000-4000-8000-000000000000", i), u.env.WorkDir, checkout)
			}
			return u
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			u := c.begin(b).open(160, 45)
			for i, tab := range u.m.tabs {
				keys := keystrokes(fmt.Sprint(i+1), "gjG", "tab", "G", "tab", "/", "e", "esc", "esc")
				benchmark(b, u, tab.title(), keys)
			}
		})
	}
}
