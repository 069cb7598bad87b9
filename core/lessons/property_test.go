package lessons

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"holdfast/core/text"
)

// TestMain fixes the seed, so that a run fails for a change and not by chance. -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.checks", "500") != nil {
		os.Exit(1)
	}
	m.Run()
}

// pieces are what the drawn files are made of. Each @ becomes a word of its own.
var pieces = []string{
	"## @",
	"### 🔴 @",
	"# @",
	"@\n---",
	"- @",
	"- 🔴 @\n  @",
	"* [ ] @",
	"1. @\n2. @",
	"- @\n\t- @\n\t\t- 🔴 @",
	"- @\n  - @\n\n  @",
	"- ~~🔴 @~~",
	"- @:\n  ```\n  ## @\n  ```",
	"@ 🔴 @.",
	"**@**",
	"@:\n- @\n- @",
	"**@**:\n1. @\n2. @\n**@**: @",
	"> @\n> - @",
	"教訓@ `🔴`",
	"| @ | @ |\n|---|---|\n| @ | @ |\n| 🔴 @ | @ |",
	"```\n## @\n```",
	"<!--\n## @\n-->",
	"---",
}

var typedPieces = []string{"@", "@", "# @", "- @", "1. @", "```", "---", "", "> @", "\t@", "<!--", "| @ |", "@:"}

func drawText(t *rapid.T, from []string, gaps ...string) string {
	var out strings.Builder
	for _, piece := range rapid.SliceOfN(rapid.SampledFrom(from), 1, 10).Draw(t, "pieces") {
		out.WriteString(piece + rapid.SampledFrom(gaps).Draw(t, "gap"))
	}
	drawn := out.String()
	for n := 0; strings.Contains(drawn, "@"); n++ {
		drawn = strings.Replace(drawn, "@", fmt.Sprintf("w%dx%d", len(from), n), 1)
	}
	return drawn
}

func drawFile(t *rapid.T) ([]byte, Lesson) {
	src := "- first\n\n" + drawText(t, pieces, "\n", "\n\n", "\n\n")
	if rapid.Bool().Draw(t, "no final newline") {
		src = strings.TrimRight(src, "\n")
	}
	if rapid.Bool().Draw(t, "saved on Windows") {
		src = text.BOM + strings.ReplaceAll(src, "\n", "\r\n")
	}
	return []byte(src), rapid.SampledFrom(mustParse(t, src).Lessons).Draw(t, "lesson")
}

type failer interface{ Fatalf(string, ...any) }

func checkMarkThenUnmark(t failer, src []byte, lesson Lesson) error {
	marked, now, err := change(Mark).apply(src, lesson)
	if err != nil || lesson.Red {
		return err
	}
	if back, _, err := change(Unmark).apply(marked, now); !now.Red || !bytes.Equal(back, src) {
		t.Fatalf("%q became %q and then %q, %v", src, marked, back, err)
	}
	return nil
}

// checkOthersStay compares by counting, which is not how the editor checks itself.
func checkOthersStay(t failer, src, edited []byte, touched Range) {
	left := map[string]int{}
	key := func(l Lesson) string { return fmt.Sprint(l.Kind, l.Red, l.Retired, strings.Fields(l.Own)) }
	for _, l := range mustParse(t, string(edited)).Lessons {
		left[key(l)]++
	}
	for _, l := range mustParse(t, string(src)).Lessons {
		if touched.Holds(l.Start) {
			continue
		}
		if left[key(l)]--; left[key(l)] < 0 {
			t.Fatalf("%q became %q, which changed %s", src, edited, l.Range)
		}
	}
}

func checkRemoveLosesNothing(t failer, src []byte, lesson Lesson) error {
	rest, removed, err := change(Remove).apply(src, lesson)
	if err != nil {
		return err
	}
	words := func(s string) []string { return strings.Fields(strings.TrimPrefix(s, text.BOM)) }
	kept := slices.Concat(words(string(rest)), strings.Fields(removed.Text))
	for _, word := range words(string(src)) {
		at := slices.Index(kept, word)
		if at < 0 {
			t.Fatalf("%q became %q and %q, without %q", src, rest, removed.Text, word)
		}
		kept = slices.Delete(kept, at, at+1)
	}
	return nil
}

func TestMarkThenUnmarkGivesTheSameBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, lesson := drawFile(t)
		if err := checkMarkThenUnmark(t, src, lesson); err != nil && !lesson.Retired {
			t.Fatalf("%q: %v", src, err)
		}
	})
}

func TestNoEditChangesAnotherLesson(t *testing.T) {
	made := 0
	rapid.Check(t, func(t *rapid.T) {
		src, lesson := drawFile(t)
		typed, section := drawText(
			t,
			typedPieces,
			"\n",
		), rapid.SampledFrom(mustParse(t, string(src)).Lessons).
			Draw(t, "target").
			Section
		for _, change := range []change{Mark, Unmark, Ignore, Remove, replacing(typed), moving(section)} {
			edited, _, err := change.apply(src, lesson)
			if err != nil {
				continue
			}
			made++
			checkOthersStay(t, src, edited, lesson.Range)
			if windows := bytes.HasPrefix(
				src,
				[]byte(text.BOM),
			); windows &&
				(!bytes.HasPrefix(edited, []byte(text.BOM)) ||
					bytes.Count(edited, []byte("\n")) != bytes.Count(edited, []byte("\r\n"))) {
				t.Fatalf("%q became %q", src, edited)
			}
		}
	})
	if made < 2400 {
		t.Errorf("only %d of 3,000 edits were made", made)
	}
}

func TestTypedTextStaysOneLesson(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, target := drawFile(t)
		typed := "new " + drawText(t, typedPieces, "\n")
		edited, added, err := adding(target.Section, typed, !target.Retired).apply(src, target)
		if err != nil || !strings.HasSuffix(text.OneLine(added.Text), text.OneLine(typed)) {
			t.Fatalf("adding %q to %q gave %q, %v", typed, src, added.Text, err)
		}
		checkOthersStay(t, src, edited, Range{})
	})
}

func TestArchivingLosesNoText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, lesson := drawFile(t)
		if checkRemoveLosesNothing(t, src, lesson) != nil {
			t.Skip("refused")
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(strings.Join(pieces, "\n")))
	f.Add([]byte("---\na: `b`\n---\r\n## 2026/8/21\n-\t>\t`make x` [a](docs/b.md)\n```sh\n./a/b\n"))
	f.Fuzz(func(t *testing.T, src []byte) {
		file, err := Parse(src)
		if err != nil {
			return
		}
		lines := strings.Split(strings.ReplaceAll(strings.TrimPrefix(string(src), text.BOM), "\r\n", "\n"), "\n")
		for i, l := range file.Lessons {
			if at, _ := file.At(
				l.Start,
			); at != l || l.Text != strings.Join(lines[l.Start-1:l.End], "\n") ||
				i > 0 && l.Start <= file.Lessons[i-1].Start {
				t.Fatalf("%+v does not match its lines", l)
			}
			if len(file.Sections) > 0 && l.Kind != Heading &&
				!slices.ContainsFunc(
					file.Sections,
					func(s Section) bool { return s.Holds(l.Start) && s.Holds(l.End) },
				) {
				t.Fatalf("%+v is in no section", l)
			}
		}
		for _, entry := range file.Entries() {
			if quote := file.Quote(entry); quote.Start != entry.Start && file.Masked() == file {
				t.Fatalf("%+v is quoted as %+v", entry, quote)
			}
		}
		for _, finding := range checkAlone(file, 10) {
			if finding.Line < 1 || finding.Line > file.Lines {
				t.Fatalf("%+v lies outside the file", finding)
			}
		}
	})
}

func FuzzEdit(f *testing.F) {
	for line := range 12 {
		f.Add([]byte(strings.Join(pieces[line:line+10], "\n")), uint8(line), "@\n"+typedPieces[line])
	}
	f.Fuzz(func(t *testing.T, src []byte, n uint8, typed string) {
		file, err := Parse(src)
		if err != nil || len(file.Lessons) == 0 {
			return
		}
		lesson := file.Lessons[int(n)%len(file.Lessons)]
		_ = checkMarkThenUnmark(t, src, lesson)
		_ = checkRemoveLosesNothing(t, src, lesson)
		for _, change := range []change{Unmark, Remove, replacing(typed), moving(typed), adding(lesson.Section,
			typed, n%2 == 0)} {
			if edited, _, err := change.apply(src, lesson); err == nil {
				checkOthersStay(t, src, edited, lesson.Range)
			}
		}
		if formatted, err := file.FormatTitle(1, "new", typed); err == nil {
			if edited, err := file.InsertAndRemove(file.Lines, formatted, nil); err == nil {
				checkOthersStay(t, src, edited, Range{})
			}
		}
	})
}
