package lessons

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func mustParse(t failer, src string) *File {
	f, err := Parse([]byte(src))
	if err != nil {
		t.Fatalf("Parse(%q): %v", src, err)
	}
	return f
}

// sketch writes each lesson as its depth in dots, its kind's initial, its range, and R or X if red or retired.
func sketch(f *File) string {
	var words []string
	for _, l := range f.Lessons {
		word := strings.Repeat(".", l.Depth) + string(l.Kind[0]) + l.String()[1:]
		if l.Red {
			word += "R"
		}
		if l.Retired {
			word += "X"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestShapes(t *testing.T) {
	for name, c := range map[string]struct{ src, want string }{
		"empty":                    {"", ""},
		"wrapped bullet":           {"- 🔴 one\n  two\nthree\n\n  four\n- five", "i1-5R i6"},
		"nested":                   {"- a\n\t- 🔴 b\n\t\t- c\n- d\n", "i1-3 .i2-3R ..i3 i4"},
		"two bullets on a line":    {"- - a\n  - b\n", "i1-2 .i2"},
		"heading with its body":    {"## A\n### 🔴 B\ntext\n\n### C\n", "h1-5 .h2-3R ..p3 .h5"},
		"mid-sentence":             {"Never 🔴 do\nthis.\n\nOther.\n", "p1-2R p4"},
		"code span":                {"- use `🔴` or `` ` 🔴 ``\n- a stray ` and 🔴\n- \\`🔴\\`\n", "i1 i2R i3R"},
		"fence in a code span":     {"- ` ```go ` 🔴 `x`\n", "i1R"},
		"fence":                    {"## A\n```md\n## B\n- 🔴 x\n```\n~~~\n## C\n~~~\n", "h1-8"},
		"indented code":            {"## A\n\n    ## B 🔴\n", "h1-3"},
		"comment":                  {"<!--\n## A\n\n- 🔴 x\n-->\n- b <!-- 🔴 -->\n\n<!-- id --> 🔴 c\n", "i6 p8R"},
		"details":                  {"<details>\n- 🔴 a\n\n</details>\n", "p1-2 .i2R p4"},
		"front matter":             {"---\ntitle: 🔴 x\n---\n- a\n", "i4"},
		"rule at the top":          {"---\n- 🔴 a\n---\n", "i2R"},
		"setext":                   {"Title\n=====\n\n🔴 Shell\n-----\n- a\n", "h1-6 .h4-6R ..i6"},
		"rule under a sentence":    {"It broke.\n---\ntwo\nlines\n---\n", "p1 p3-4"},
		"task box":                 {"- [ ] 🔴 a\n- [x] ~~b~~\n", "i1R i2X"},
		"table":                    {"| a | b |\n|---|:-:|\n| 🔴 1 | 2 |\n| ~~c~~ | ~~d~~ |\n", "p1-4 .r3R .r4X"},
		"table inside a paragraph": {"Ports:\na | b\n--|--\n1 | 2\nafter\n", "p1-4 .p2-4 ..r4 p5"},
		"introduced code":          {"🔴 Run this:\n\n```\nmake\n```\n\nNext.\n", "p1-5R p7"},
		"introduced list":          {"**🔴 手順：**\n\n1. a\n2. b\n\nNext.\n\n- c\n", "p1-4R .i3 .i4 p6 i8"},
		"introduced quotation":     {"🔴 It says:\n\n> no\n", "p1-3R .p3"},
		"bold title":               {"**🔴 Title**\n\nWhy.\n\n**Other**\n\n**Third**\n", "p1-3R .p3 p5 p7"},
		"unindented code":          {"- 🔴 run:\n\n```\nx\n```\n- b\n\n```\ny\n```\n", "i1-5R i6"},
		"label after a list":       {"- a\n**🔴 Rule**:\n- b\n", "i1 p2-3R .i3"},
		"quotation":                {"> 🔴 a\n> - b\n> ## c\n", "p1-3R"},
		"struck": {"- ~~🔴 a~~\n- 🔴 ~~b~~ (fixed)\n- ~~🔴 c~~ fixed in v2\n- 🔴 **~~d~~**\n",
			"i1RX i2RX i3RX i4RX"},
		"corrected": {"- 🔴 ~~npm~~ use pnpm\n- 🔴 not ~~this~~\n- ~~🔴~~ demoted\n- 🔴 ~~open\n",
			"i1R i2R i3 i4R"},
		"struck heading": {"## ~~Old~~\n- 🔴 a\n## New\n", "h1-2X .i2RX h3"},
		"BOM and CRLF":   {"\uFEFF## A\r\n-\r\n- 🔴 b\r\n", "h1-3 .i2 .i3R"},
	} {
		if got := sketch(mustParse(t, c.src)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSections(t *testing.T) {
	for _, c := range []struct{ src, want string }{
		{"# T\n\n## A ##\n- a\n\n---\n\n## `B`\n### b\n\n\n", "L3-6 A; L8-9 `B`"},
		{"# T\n### A\n### A\n", "L2 A; L3 A"},
		{"# A\na\n# B\nb\n", "L1-2 A; L3-4 B"},
		{"- early\n\n## A\n", "L1 " + Preamble + "; L3 A"},
		{"# T\n### early\n## A\n# Part two\nlate\n## C#\n", "L1-2 T; L3 A; L4-5 Part two; L6 C#"},
		{"A\n---\n- a\n  ## in an item\n", "L1-4 A"},
		{"# Only a title\n- a\n", ""},
		{"prose\n", ""},
	} {
		var got []string
		for _, s := range mustParse(t, c.src).Sections {
			got = append(got, s.String()+" "+s.Title)
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.src, got, c.want)
		}
	}
}

func TestReds(t *testing.T) {
	f := mustParse(t, "## A\n- 🔴 a\n  - 🔴 inner\n  - ~~old~~\n    - older\n  - kept\n- 🔴 twice\n- ~~🔴 gone~~\n\n"+
		"## B\n* 🔴  twice\n\n| k | v |\n|---|---|\n| 1 | 2 |\n| 🔴 3 | 4 |\n")
	var got []string
	for _, red := range f.Reds() {
		got = append(got, red.String()+" "+red.Text)
	}
	want := []string{"L2-6 - 🔴 a\n  - 🔴 inner\n  - kept", "L7 - 🔴 twice", "L16 | k | v |\n|---|---|\n| 🔴 3 | 4 |"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if chars := mustParse(t, "- 🔴 消す\n- plain\n").RedChars(); chars != 6 {
		t.Errorf("RedChars is %d, want 6", chars)
	}
}

func TestOwnLeavesOutNestedLessons(t *testing.T) {
	f := mustParse(t, "## A\r\n- a\r\n  - b\r\n\r\n  more\r\n")
	if heading, item := f.Lessons[0], f.Lessons[1]; heading.Own != "## A" || item.Own != "- a\n  more" ||
		item.Text != "- a\n  - b\n\n  more" {
		t.Errorf("got %+v and %+v", heading, item)
	}
	for line, want := range map[int]int{1: 1, 3: 3, 4: 2, 5: 2, 6: 0, 0: 0} {
		if got, _ := f.At(line); got.Start != want {
			t.Errorf("At(%d) starts at %d, want %d", line, got.Start, want)
		}
	}
}

func TestFind(t *testing.T) {
	was, _ := mustParse(t, "## A\n- same\n## B\n- same\n- b\n").At(4)
	for src, want := range map[string]int{
		"## A\n- new\n- new\n- same\n## B\n- same\n": 6,
		"## B\n- same\n- x\n- x\n- same\n- same\n":   5,
		"## B\n- 🔴 same\n":                           2,
		"## B\n- same again\n":                       0,
	} {
		if got, _ := mustParse(t, src).Find(was); got.Start != want {
			t.Errorf("%q: found line %d, want %d", src, got.Start, want)
		}
	}
}

func TestUnclosed(t *testing.T) {
	for src, want := range map[string]int{
		"a\n\n```\n## B\n": 3, "<!-- a\n## B\n": 1, "```": 1,
		"```\na\n```": 0, "<!-- a -->": 0, "<!-- a\n-->": 0, "- ```\n  a\n": 0, "<pre>a</pre>": 0,
	} {
		if got := mustParse(t, src).Unclosed; got != want {
			t.Errorf("%q: got %d, want %d", src, got, want)
		}
	}
}

func TestParseNamesTheCause(t *testing.T) {
	for src, want := range map[string]string{
		"\xff\xfe#\x00":            "UTF-16",
		"#\x00 \x00":               "NUL",
		"## A\n\x8b\xb3\x8c\x50\n": "not UTF-8 at line 2",
		strings.Repeat("- ", MaxNesting) + "x" + strings.Repeat("\n", MaxLines/5): "nested so deep",
		"## A\r- b\r":                      "CR alone",
		"a\n" + strings.Repeat("> ", 5000): "line 2 is nested deeper",
		strings.Repeat("- ", 5000) + "x":   "line 1 is nested deeper",
		strings.Repeat("\n", MaxLines+1):   "1,000,000 lines",
		strings.Repeat("1. > ", 100_000):   "limit of 20",
	} {
		if _, err := Parse([]byte(src)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", src, err, want)
		}
	}
}

func TestTemplatesHoldNoRedLesson(t *testing.T) {
	for _, template := range []string{LessonsTemplate, HandoffTemplate, EnvironmentTemplate, ReadingRules("l", "h",
		"e", "a")} {
		if reds := mustParse(t, template).Reds(); len(reds) > 0 {
			t.Errorf("%q: reds %v", template, reds)
		}
	}
}

// generate makes a file of about size bytes whose lessons all differ.
func generate(size int) []byte {
	var out strings.Builder
	for n := 0; out.Len() < size; n++ {
		if n%20 == 0 {
			fmt.Fprintf(&out, "\n## Topic %d\n- 🔴 Run `make step%d` first:\n  ```sh\n  make step%d\n  ```\n", n, n, n)
		}
		fmt.Fprintf(
			&out,
			"- Case %d of job%d fails on host%d when `src/unit%d.go` is stale,\n"+
				"  because 未追跡ファイルは戻せない q%d r%d s%d t%d.\n",
			n,
			n*3,
			n*7,
			n,
			n,
			n,
			n,
			n,
		)
	}
	return []byte(out.String())
}

func BenchmarkParse(b *testing.B) {
	for _, size := range []int{100 << 10, 2 << 20, 20 << 20} {
		src := generate(size)
		b.Run(fmt.Sprint(size>>10, "KiB"), func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			b.ReportAllocs()
			for b.Loop() {
				f, err := Parse(src)
				if err != nil || len(f.Reds()) == 0 {
					b.Fatal(err)
				}
			}
		})
	}
}
