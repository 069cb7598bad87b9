package lessons

import (
	"fmt"
	"strings"
	"testing"
)

func found(t *testing.T, src string) string {
	var got []string
	for _, finding := range checkAlone(mustParse(t, src), 100) {
		got = append(got, fmt.Sprint(finding.Line, " ", finding.Kind))
	}
	return strings.Join(got, ", ")
}

func TestFindingsInTheFileItself(t *testing.T) {
	for _, c := range []struct{ src, want string }{
		{"- Never run migrations against production without a backup\n- quote globs\n" +
			"* 🔴 never run the migration against production without backup first.\n", "3 duplicate"},
		{"- 未追跡ファイルは削除すると二度と戻せない。\n- 未追跡のファイルは削除すると二度と戻せない\n", "2 duplicate"},
		{"- Never run migrations without a backup\n- Never run deploys without a review\n- 本番では必ずバックアップを取る\n" +
			"- 本番では必ずレビューを受ける\n", ""},
		{"## A\n**Status**: checked and works now\n## B\n**Status**: checked and works now\n", ""},
		{"- read https://example.com/docs/guide/v2/en/build\n- read https://example.com/docs/guide/v2/en/test\n", ""},
		{"- ~~pin the base image~~\n- pin the base image\n", ""},

		{"## A\n```\nx\n- 🔴 a\n```\n<!-- 🔴 b -->\n- the `🔴` mark\n", "4 idle-mark, 6 idle-mark"},
		{"- 🔴 a:\n  ```\n  🔴\n  ```\n- ~~🔴 b~~\n", ""},
		{"- a\n- ~~token=" + secret + "~~\n<!-- password=" + secret + " -->\n- token=" + secret + " " + NoCheck,
			"2 secret, 3 secret"},

		{"## ~~A~~\n- 🔴 a\n", "2 idle-mark"},
		{"text\n\n```\n## B\n", "3 unclosed-block"},
		{"- 🔴 a\n- 🔴 " + strings.Repeat("b", 100), "2 red-cost"},
	} {
		if got := found(t, c.src); got != c.want {
			t.Errorf("%q: got %q, want %q", c.src, got, c.want)
		}
	}
}

func TestADuplicateCarriesBothLessons(t *testing.T) {
	f := mustParse(t, "- pin the base image by digest\n- other\n- pin base images by digest\n")
	findings := checkAlone(f, 100)
	if len(findings) != 1 || *findings[0].Lesson != f.Lessons[2] || *findings[0].Other != f.Lessons[0] {
		t.Errorf("got %+v", findings)
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, size := range []int{100 << 10, 2 << 20, 20 << 20} {
		f := mustParse(b, string(generate(size)))
		b.Run(fmt.Sprint(size>>10, "KiB"), func(b *testing.B) {
			for b.Loop() {
				checkAlone(f, 8000)
			}
		})
	}
}

func checkAlone(file *File, redWarning int) []Finding {
	return Sources{{Path: "lessons.md", File: file}}.Check(func(*File) []Finding { return nil }, redWarning)
}
