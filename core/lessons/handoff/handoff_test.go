package handoff

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"holdfast/core/lessons"
)

// It is still the day before in UTC.
var today = time.Date(2026, 9, 10, 1, 0, 0, 0, time.FixedZone("JST", 9*60*60))

func TestNewest(t *testing.T) {
	for _, src := range []string{
		"## 作業サマリー（2026-08-21）", "### Summary (2026/8/21)", "## 2026年8月21日の作業", "## 【２０２６年８月２１日】", "## ２０２６／０８／２１",
		"## 2026.8.21", "# Notes 2026-08-21T10:00", "## Aug 21st, 2026", "## Friday 21 August 2026", "2026-08-21\n---",
		"\uFEFF## 2026-01-01\r\n## 2026-08-21\r\n## 2025-12-31\r\n", "## \x8d\xec\x8b\xc6 2026-08-21",
		"## 2026-08-21\ndue 2026-09-01\n```\n## 2026-09-02\n```\n<!--\n## 2026-09-03\n-->\n## 2026-13-45",
	} {
		if got, ok := Newest([]byte(src)); !ok || !got.Equal(time.Date(2026, 8, 21, 0, 0, 0, 0, time.UTC)) {
			t.Errorf("%q: got %v, %v", src, got, ok)
		}
	}
	for _, src := range []string{"", "2026-08-21", "## YYYY-MM-DD", "## 01/02/2026", "## 2026-02-30",
		"## v12026.8.21"} {
		if got, ok := Newest([]byte(src)); ok {
			t.Errorf("%q: got %v", src, got)
		}
	}
}

func TestAdd(t *testing.T) {
	const added = "## Work summary (2026-09-10)\n\nnew\n"
	for _, c := range []struct {
		name, src, body, want string
		older                 []string
	}{
		{"first", "# Next\n", "new", "# Next\n\n" + added, nil},
		{"newest first", "# Next (2020-01-01)\n\n## 2026-03-01\nc\n\n## 2026-01-01\na\n\n## 2026-02-01\n" +
			"### 2026-01-15\n\n## 2025-01-01\n\n## Due 2027-01-01\n", "new",
			"# Next (2020-01-01)\n\n" + added +
				"\n## 2026-03-01\nc\n\n## 2026-02-01\n### 2026-01-15\n\n## Due 2027-01-01\n",
			[]string{"## 2025-01-01", "## 2026-01-01\na"}},
		{"oldest first", "## 2026-01-01\n## 2026-02-01\n## 2026-03-01\n## Links\n", "new",
			"## 2026-02-01\n## 2026-03-01\n\n" + added + "\n## Links\n", []string{"## 2026-01-01"}},
		{"all on one day", "## 2026-09-10 c\n## 2026-09-10 b\n## 2026-09-10 a\n", "new",
			added + "\n## 2026-09-10 c\n## 2026-09-10 b\n", []string{"## 2026-09-10 a"}},
		{"the file's own style", "\uFEFF### 作業サマリー（2026/9/1）\r\n", "# Done\n## More\n```\n# code\n```",
			"\uFEFF### 作業サマリー（2026-09-10）\r\n\r\n#### Done\r\n##### More\r\n```\r\n# code\r\n```\r\n\r\n" +
				"### 作業サマリー（2026/9/1）\r\n", nil},
	} {
		edit, err := Add([]byte(c.src), c.body, "", today)
		got, older := edit.Updated, edit.Archived
		if err != nil || string(got) != c.want || !slices.Equal(older, c.older) {
			t.Errorf("%s: got %q, %q, %v; want %q, %q", c.name, got, older, err, c.want, c.older)
		}
	}
	for body, want := range map[string]string{" \n": "empty", "```\nopen": "never closed"} {
		if _, err := Add(nil, body, "", today); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", body, err, want)
		}
	}
}

func TestWhichHeadingsAreSummaries(t *testing.T) {
	const named = "## Work summary (2026-01-02)\n"
	for src, want := range map[string]int{
		"## Session 12 — 2026-01-02 — importer\n":                1,
		"## Handoff: the importer (2026-01-02)\n":                1,
		"## 2026-01-02 (Fri) 18:30\n":                            1,
		"## 2026年1月2日（金）\n## 引き継ぎメモ 2026/1/1\n":                  2,
		"## 工作总结（2026-01-02）\n":                                  1,
		"# Plan\n## Work log\n### 2026-01-02\n### 2026-01-01\n":  2,
		"## 2026-01-02: importer\n## 2026-01-01: parser\n":       2,
		"## 2026-01-02: release freeze\n":                        0,
		"## 2026-01-02: freeze\n## 2026-01-01: outage\n" + named: 1,
		"## Decisions\n### 2026-01-02\n### 2026-01-01\n":         0,
		"## Session rules (agreed 2026-01-02)\n":                 0,
		"## Summary of the API contract, 2026-01-02\n":           0,
		"## リリース手順（2026-01-02 決定）\n":                             0,
		"## Current state (as of 2026-01-02)\n" + named:          1,
		"## Notes: deploys (2026-01-02)\n## メモ 2026/1/1\n":       0,
		"## Status 2026-01-02\n## Status 2026-01-01\n":           2,
		"## Deadline: Jan 2, 2026\n":                             0,
	} {
		file, err := lessons.Parse([]byte(src))
		if err != nil {
			t.Fatal(err)
		}
		if got := summaries(file); len(got) != want {
			t.Errorf("%q has %d summaries, want %d", src, len(got), want)
		}
	}
}

func TestStandingSectionsStayAndDoNotSetTheAge(t *testing.T) {
	const standing = "## On-call rota (since 2026-09-09)\nAsk the platform team.\n"
	src := standing + "\n## Summary 2026-03-01\nc\n\n## Summary 2026-02-01\nb\n\n## Summary 2026-01-01\na\n"
	if got, _ := Newest([]byte(src)); got.Month() != time.March {
		t.Errorf("the newest summary is from %v", got)
	}
	edit, err := Add([]byte(src), "new", "", today)
	if err != nil || !strings.HasPrefix(string(edit.Updated), standing) || len(edit.Archived) != 1 {
		t.Errorf("got %q, archived %q, %v", edit.Updated, edit.Archived, err)
	}
}

func TestMergeEdits(t *testing.T) {
	const earlier = "Session ab\n\n### Work\n- one\n- two\n\n### Talk\n- private"
	const draft = "Session ab\n\n### Work\n- two\n- three\n\n### Talk\n- private"
	for name, c := range map[string]struct{ saved, want string }{
		"unedited":         {earlier, draft},
		"lowered headings": {strings.ReplaceAll(earlier, "###", "####"), draft},
		"added lines": {
			"Read me first.\n\n" + strings.Replace(earlier, "- two", "- two\n  ```\n  a\n\n  \tb\n  ```",
				1) + "\n\n### Mine\ntext",
			"Read me first.\n\n" + strings.Replace(draft, "- two", "- two\n  ```\n  a\n\n  \tb\n  ```",
				1) + "\n\n### Mine\ntext",
		},
		"added after a line that is gone": {
			strings.Replace(earlier, "- one", "- one\n- mine", 1), strings.Replace(draft, "- two", "- mine\n- two", 1),
		},
		"reworded": {strings.Replace(earlier, "- two", "- 2", 1), strings.Replace(draft,
			"- two", "- 2", 1)},
		"deleted section": {"Session ab\n\n### Work\n- one\n- two",
			"Session ab\n\n### Work\n- two\n- three"},
		"deleted heading with new lines": {"Session ab", "Session ab\n\n### Work\n- three"},
	} {
		if got := Redraft(earlier, "## Work summary\n"+c.saved, draft); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestALineThatTwoSessionsShareIsDeletedInOne(t *testing.T) {
	one, two := SessionHeading("One", "a")+"\n", "\n"+SessionHeading("Two", "b")+"\n- push it"
	draft := one + "- push it\n- done\n" + two
	edited := one + "- done\n" + two + "\n- mine"
	if got := Redraft(draft, "## Work summary\n"+edited, draft); got != edited {
		t.Errorf("got %q", got)
	}
}

func BenchmarkAdd(b *testing.B) {
	for _, count := range []int{100, 1000, 10_000} {
		var src []byte
		for day := range count {
			src = fmt.Appendf(src, "## Work summary (%s)\n%s\n",
				today.AddDate(0, 0, -day).Format(time.DateOnly), strings.Repeat("- The importer was tested.\n", 30))
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if edit, err := Add(src, "new", "", today); err != nil || len(edit.Archived) != count+1-Kept {
					b.Fatal(err)
				}
			}
		})
	}
}
