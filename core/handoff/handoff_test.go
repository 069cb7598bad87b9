package lessons

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// It is still the day before in UTC.
var today = time.Date(2026, 9, 10, 1, 0, 0, 0, time.FixedZone("JST", 9*60*60))

func TestNewestSummary(t *testing.T) {
	for _, src := range []string{
		"## 作業サマリー（2026-08-21）", "### Summary (2026/8/21)", "## 2026年8月21日の作業", "## 【２０２６年８月２１日】", "## ２０２６／０８／２１",
		"## 2026.8.21", "# Notes 2026-08-21T10:00", "## Aug 21st, 2026", "## Friday 21 August 2026", "2026-08-21\n---",
		"\uFEFF## 2026-01-01\r\n## 2026-08-21\r\n## 2025-12-31\r\n", "## \x8d\xec\x8b\xc6 2026-08-21",
		"## 2026-08-21\ndue 2026-09-01\n```\n## 2026-09-02\n```\n<!--\n## 2026-09-03\n-->\n## 2026-13-45",
	} {
		if got, ok := NewestSummary([]byte(src)); !ok || !got.Equal(time.Date(2026, 8, 21, 0, 0, 0, 0, time.UTC)) {
			t.Errorf("%q: got %v, %v", src, got, ok)
		}
	}
	for _, src := range []string{"", "2026-08-21", "## YYYY-MM-DD", "## 01/02/2026", "## 2026-02-30", "## v12026.8.21"} {
		if got, ok := NewestSummary([]byte(src)); ok {
			t.Errorf("%q: got %v", src, got)
		}
	}
}

func TestAddSummary(t *testing.T) {
	const added = "## Work summary (2026-09-10)\n\nnew\n"
	for _, c := range []struct {
		name, src, body, want string
		older                 []string
	}{
		{"first", "# Next\n", "new", "# Next\n\n" + added, nil},
		{"newest first", "# Next (2020-01-01)\n\n## 2026-03-01\nc\n\n## 2026-01-01\na\n\n## 2026-02-01\n### 2026-01-15\n\n## 2025-01-01\n\n## Due 2027-01-01\n", "new",
			"# Next (2020-01-01)\n\n" + added + "\n## 2026-03-01\nc\n\n## 2026-02-01\n### 2026-01-15\n\n## Due 2027-01-01\n", []string{"## 2025-01-01", "## 2026-01-01\na"}},
		{"oldest first", "## 2026-01-01\n## 2026-02-01\n## 2026-03-01\n## Links\n", "new",
			"## 2026-02-01\n## 2026-03-01\n\n" + added + "\n## Links\n", []string{"## 2026-01-01"}},
		{"all on one day", "## 2026-09-10 c\n## 2026-09-10 b\n## 2026-09-10 a\n", "new", added + "\n## 2026-09-10 c\n## 2026-09-10 b\n", []string{"## 2026-09-10 a"}},
		{"the file's own style", "\uFEFF### 作業サマリー（2026/9/1）\r\n", "# Done\n## More\n```\n# code\n```",
			"\uFEFF### 作業サマリー（2026-09-10）\r\n\r\n#### Done\r\n##### More\r\n```\r\n# code\r\n```\r\n\r\n### 作業サマリー（2026/9/1）\r\n", nil},
	} {
		edit, err := AddSummary([]byte(c.src), c.body, "", today)
		got, older := edit.Updated, edit.Archived
		if err != nil || string(got) != c.want || !slices.Equal(older, c.older) {
			t.Errorf("%s: got %q, %q, %v; want %q, %q", c.name, got, older, err, c.want, c.older)
		}
	}
	for body, want := range map[string]string{" \n": "empty", "```\nopen": "never closed"} {
		if _, err := AddSummary(nil, body, "", today); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", body, err, want)
		}
	}
}

func TestAppend(t *testing.T) {
	for src, want := range map[string]string{"": "a\n\nb\n", "x\r\n": "x\r\n\r\na\r\n\r\nb\r\n", "x": "x\n\na\n\nb"} {
		if got, err := Append([]byte(src), "a", "b"); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v; want %q", src, got, err, want)
		}
	}
}
