package brief

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"holdfast/core/lessons"
	"holdfast/core/text"
)

const testCap, testPath = 10_000, "/src/lessons.md"

func TestASmallFileIsGivenWhole(t *testing.T) {
	const start = "## A\n- 😀 first\n- "
	for _, extra := range []int{0, 1} {
		src := start + strings.Repeat("あ", WholeFileLimit-len([]rune(start))-1+extra)
		for _, saved := range []string{src, "\uFEFF" + strings.ReplaceAll(src, "\n", "\r\n")} {
			l := parsed(saved)
			isWhole := strings.Contains(l.Pack(3, testCap).Parts[0], "first")
			if isWhole != (extra == 0) || isWhole != (len(l.Pack(3, testCap).Given[testPath]) > 0) {
				t.Errorf("%d over the limit: whole is %v, and given is %v", extra, isWhole, l.Pack(3, testCap).Given[testPath])
			}
		}
	}
}

func TestEachPartRepeatsTheConditionsOfItsLessons(t *testing.T) {
	src := "## Deploys\n### Europe\n- On production:\n"
	for n := range 60 {
		src += fmt.Sprintf("  - 🔴 rule %d %s\n", n, strings.Repeat("word ", 40))
	}
	parts := parsed(src).Pack(3, testCap).Parts
	for _, part := range parts[:2] {
		if strings.Count(part, "### Deploys > Europe\n- On production:\n  - L") != 1 {
			t.Errorf("got\n%s", part)
		}
	}
	if parts[2] != "" {
		t.Errorf("a third part was used: %q", parts[2])
	}
}

func TestGivenIsWhatThePartsHold(t *testing.T) {
	src := "## A\n"
	for n := range 200 {
		src += fmt.Sprintf("- 🔴 rule %d; %s\n", n, strings.Repeat("word ", 40))
	}
	l := parsed(src + "- plain\n")
	all := strings.Join(l.Pack(3, testCap).Parts, "")
	given := l.Pack(3, testCap).Given[testPath]
	for n := range 201 {
		isGiven := slices.ContainsFunc(given, func(r lessons.Range) bool { return r.Holds(n + 2) })
		if isGiven != strings.Contains(all, fmt.Sprintf("rule %d;", n)) {
			t.Errorf("rule %d: given is %v", n, isGiven)
		}
	}
}

func TestNoFormOfTheBriefHasASecret(t *testing.T) {
	const secret = "b8Rw3" + "kVn52QzLt7Xc"
	const src = "## Login with password=" + secret + "\n- With token=" + secret + ":\n  - 🔴 set API_KEY=" + secret +
		" first\n"
	for _, filler := range []int{0, 1000} {
		got := parsed(src+strings.Repeat("- filler\n", filler)).Pack(1, testCap).Parts[0]
		if strings.Contains(got, secret) || !strings.Contains(got, "] first") {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestALastSessionWithoutASummaryIsNamed(t *testing.T) {
	zone := time.FixedZone("JST", 9*3600)
	at := func(day, hour, minute int) time.Time { return time.Date(2026, 3, day, hour, minute, 0, 0, zone) }
	h := Handoff{InUse: true, Newest: time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC), Modified: at(2, 12, 0)}
	for ended, want := range map[time.Time]bool{
		at(1, 23, 0): false, at(2, 11, 0): false, at(2, 12, 5): false, at(2, 15, 0): true, at(3, 1, 0): true,
	} {
		h.LastSession, h.LastEnded = "ab12", ended.UTC()
		got := strings.Join(h.lines(at(4, 9, 0)), "\n")
		if strings.Contains(got, "`holdfast recall --session ab12`") != want {
			t.Errorf("ended %v: %q", ended, got)
		}
	}
	if got := (Handoff{LastSession: h.LastSession, LastEnded: h.LastEnded}).lines(at(4, 9, 0)); got != nil {
		t.Errorf("a project without handoff files gets %q", got)
	}
}

// TestTheManualsSample keeps the sample in docs/writing-lessons.md true.
func TestTheManualsSample(t *testing.T) {
	manual, err := os.ReadFile("../../docs/writing-lessons.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```(?:md|text)\n(.*?)\n```\n").
		FindAllStringSubmatch(strings.ReplaceAll(string(manual), "\r", ""), 2)
	sample, want := blocks[0][1], blocks[1][1]
	l := parsed(sample + "\n" + strings.Repeat("- One more lesson about the tests, which has no mark.\n", 100))
	l.Sources[0].Path = "/src/shop/docs/session/lessons.md"
	if got := l.Pack(3, testCap).Parts[0]; got != want {
		t.Errorf("the sample gives\n%s", got)
	}
}

func TestEveryFileOfAFolderIsListedOrCounted(t *testing.T) {
	for _, c := range []struct{ files, parts, redSize int }{{5, 3, 1}, {900, 3, 1}, {900, 1, 1}, {90, 3, 900}} {
		l := parsed("## A\n- 🔴 of the project\n" + strings.Repeat("- plain\n", 480))
		for n := range c.files {
			src := fmt.Sprintf("# Title %d\n\nText.\n", n)
			if n%2 == 0 && n < 90 {
				src += fmt.Sprintf("\n- 🔴 rule %d;%s\n", n, strings.Repeat(" a", c.redSize))
			}
			file, _ := lessons.ParseTopic([]byte(src))
			path := fmt.Sprintf("/src/notes/note-%d.md", n)
			l.Sources = append(l.Sources, lessons.Source{Path: path, Origin: lessons.Folder, Dir: "/src/notes", File: file})
		}
		own, note := parsed("- 🔴 of the user\n").Sources[0].File, parsed("- 🔴 of Claude\n").Sources[0].File
		l.Sources = append(l.Sources, lessons.Source{Path: "/home/lessons.md", Origin: lessons.UserFile, File: own},
			lessons.Source{Path: "/memory/a.md", Origin: lessons.Memory, Dir: "/memory", File: note})

		parts := l.Pack(c.parts, testCap).Parts
		all := strings.Join(parts, "\n")
		counted := func(pattern string) (n int) {
			if match := regexp.MustCompile(pattern).FindStringSubmatch(all); match != nil {
				n, _ = strconv.Atoi(match[1])
			}
			return n
		}
		files := strings.Count(all, ".md  Title ") + counted(`No room to list (\d+) files?`)
		reds := strings.Count(all, "🔴 rule ") + counted(`No room for (\d+) 🔴`)
		if files != c.files || reds != (min(c.files, 90)+1)/2 {
			t.Errorf("%+v: %d files and %d 🔴 lessons", c, files, reds)
		}
		if strings.Count(all, "🔴 of the ") != 2 || strings.Contains(all, "of Claude") {
			t.Errorf("%+v: got\n%s", c, all)
		}
		if slices.ContainsFunc(parts, func(part string) bool { return text.Units(part) > testCap }) {
			t.Errorf("%+v: a part is too long", c)
		}
	}
}
