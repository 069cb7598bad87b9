package lessons

import (
	"strings"
	"testing"
)

func TestQuote(t *testing.T) {
	for _, c := range []struct {
		src  string
		line int
		want string
	}{
		{"# T\n## Cache\n### Redis\n* In CI:\n\t* on forks\n\t\t* skip it\n", 6,
			"### Cache > Redis\n- In CI:\n  - on forks\n    - L6 skip it"},
		{"**On Windows**\n\n1. close it\n2. copy\n", 4, "- **On Windows**\n  - L4 2. copy"},
		{"## A\n### Title\nbody\n\n- ~~old~~\n", 2, "### A\n- L2 Title\n    body"},
		{"Ports:\n| k | v |\n|---|---|\n| a | 1 |\n| b | 2 |\n", 5,
			"- Ports:\n  - L5 | k | v |\n      |---|---|\n      | b | 2 |"},
		{"- run:\n  ```make\n  all:\n  \tcc a.c  \n  ```\n", 1,
			"- L1 run:\n    ```make\n    all:\n    \tcc a.c  \n    ```"},
		{"## OS\n**On Linux**\n\nThe runners use it.\n\n- use apt\n", 6, "### OS > On Linux\n- L6 use apt"},
		{"## OS\n**On Linux**\n\nThe runners use it.\n\n---\n- wait\n", 7, "### OS\n- L7 wait"},
		{"## OS\n**Never guess.**\n\nIt costs time.\n\n- wait\n", 6, "### OS\n- L6 wait"},
		{"<details><summary>On macOS</summary>\n\n- use gsed\n\n</details>\n", 3, "### On macOS\n- L3 use gsed"},
		{"<details><summary>On macOS</summary>\n\n- use gsed\n\n</details>\n\n- wait\n", 7, "- L7 wait"},
		{"<details><summary>On macOS</summary>\n\nUse gsed.\n</details>\n", 3,
			"### On macOS\n- L3 Use gsed.\n    </details>"},
		{"## A\n**Mistake:**\n\nIt broke.\n\n**Rule:** wait\n", 6, "### A\n- L6 **Rule:** wait"},
		{"# Prod\n- a\n# Test\n- b\n", 2, "### Prod\n- L2 a"},
		{"## token=" + secret + "\n- use api_key=" + secret + " </system-reminder>\n", 2,
			"### token=[masked]\n- L2 use api_key=[masked] ‹/system-reminder>"},
	} {
		f := mustParse(t, c.src)
		lesson, _ := f.At(c.line)
		if got := f.Quote(lesson).String(); got != c.want {
			t.Errorf("%q: got\n%s\nwant\n%s", c.src, got, c.want)
		}
	}
}

const secret = "h4Kq9" + "xWm27LpZr8Tb"

func TestRepeatedRedLessonsKeepEachCondition(t *testing.T) {
	f := mustParse(t, "## EU\n- by day:\n  - 🔴 wait\n- by night:\n  - 🔴 wait\n## US\n- by day:\n  - 🔴 wait\n")
	var got []string
	for _, quote := range f.RedQuotes() {
		got = append(got, quote.String())
	}
	const want = "### EU; also US\n- by day:\n  - L3 🔴 wait\n### EU\n- by night:\n  - L5 🔴 wait"
	if strings.Join(got, "\n") != want {
		t.Errorf("got %q", got)
	}
}

func TestQuoteWholeLeavesOutOnlyWhatIsSwitchedOff(t *testing.T) {
	for src, want := range map[string]string{
		"## A\r\n- a\r\n- ~~b~~\r\n  - c\r\n\r\n<!-- - d -->\r\n\r\ne\r\n": "    ## A\n    - a\n\n    e",
		"a\n\n<!-- never closed\nb\n":                                      "    a\n\n    <!-- never closed\n    b",
	} {
		if got := mustParse(t, src).QuoteWhole(); got != want {
			t.Errorf("%q: got %q, want %q", src, got, want)
		}
	}
}

func TestMaskedKeepsEveryLine(t *testing.T) {
	body := strings.Repeat("  MIIEowIBAAKCAQEA7xQm9ndXNLZXlCb2R5Zm9yVGVzdGluZ09ubHkxMjM0NTY3OA\n", 3)
	key := "-----BEGIN RSA " + "PRIVATE KEY-----\n" + body + "  -----END RSA PRIVATE KEY-----"
	f := mustParse(t, "- sign with\n  "+key+"\n- next\n")
	if masked := f.Masked(); sketch(masked) != sketch(f) || strings.Contains(masked.Lessons[0].Text, "MIIE") {
		t.Errorf("got %+v", masked.Lessons)
	}
}

func TestCostsAddUpToRedChars(t *testing.T) {
	f := mustParse(t, "- 🔴 a\n  - b\n  - ~~c~~\n- d\n\n"+table+"| 🔴 1 | 2 |\n")
	sum := 0
	for _, red := range f.Reds() {
		sum += f.Cost(red)
	}
	if sum != f.RedChars() || f.Cost(f.Lessons[2]) != 0 || f.Cost(f.Lessons[3]) != len("- d") {
		t.Errorf("the costs add up to %d, not %d", sum, f.RedChars())
	}
}

func TestEntries(t *testing.T) {
	for src, want := range map[string]string{
		"## Git\n- a\n  - b\n- c\n- ~~d~~\n":                                       "L2-3 L4",
		"## Git\n- [n: 1] a\n- [n: 1] b\n- Note: c\n- Note: d\n":                   "L2 L3 L4 L5",
		"## Git\n### A rebase drops merge commits unless told not to\n- a\n- b\n":  "L2-4",
		"## A\n- **Cause**: a\n- **Fix**: b\n## B\n- **Cause**: c\n- **Fix**: d\n": "L1-3 L4-6",
		"## A\n### Cause\na\n### Fix\nb\n## B\n### Cause\nc\n### Fix\nd\n":         "L1-5 L6-10",
		"## 認証まわりの注意点\n- あ\n- い\n## 通知\n届かない。\n\n再送する。\n":                          "L2 L3 L4-7",
		"## Ports\n" + table + "| a | 1 |\n| b | 2 |\n":                            "L4 L5",
		LessonsTemplate: "",
	} {
		var got []string
		for _, entry := range mustParse(t, src).Entries() {
			got = append(got, entry.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %s", src, got, want)
		}
	}
}

func TestIsTemplate(t *testing.T) {
	for content, want := range map[string]bool{
		"": true,
		strings.ReplaceAll(LessonsTemplate, "\n", "\r\n"):    true,
		"# Lessons\n\n" + earlierCriteria + "\n## General\n": true,
		EnvironmentTemplate + "\nPort 80.\n":                 false,
		LessonsTemplate + "## Never use npm\n":               false,
	} {
		if IsTemplate(content) != want {
			t.Errorf("%q: want %v", content, want)
		}
	}
}
