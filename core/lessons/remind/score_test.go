package remind_test

import (
	"strings"
	"testing"

	"holdfast/core/lessons/remind"
	"holdfast/core/text"
)

// Each set in testdata is a made-up lessons file with model-written moments. A line of the .tsv file has a phrase of
// the lesson that should come, or "-" for silence, and then the text. shop has short lessons and clear cases. weather
// has long lessons and close cases, so that a change of the weights moves its score.
//
// The limits are today's results. Lower one when the scoring improves; -v lists the moments that go wrong.
func TestTheScoredMoments(t *testing.T) {
	for _, set := range []struct {
		name                   string
		maxMissed, maxNeedless int
	}{
		{"shop", 2, 1},
		{"weather", 3, 8},
	} {
		plain := read(t, set.name+".md")
		saved := map[string]string{"plain": plain, "BOM and CRLF": text.BOM + strings.ReplaceAll(plain, "\n", "\r\n")}
		for form, src := range saved {
			t.Run(set.name+", "+form, func(t *testing.T) {
				missed, needless := score(t, src, read(t, set.name+".tsv"))
				if missed > set.maxMissed || needless > set.maxNeedless {
					t.Errorf("%d missed and %d needless; the limits are %d and %d",
						missed, needless, set.maxMissed, set.maxNeedless)
				}
			})
		}
	}
}

// score counts the moments whose lesson does not come, and the lessons that come without being called for.
func score(t *testing.T, src, moments string) (missed, needless int) {
	file := parse(t, src)
	for line := range strings.Lines(moments) {
		phrase, trigger, _ := strings.Cut(strings.TrimSpace(line), "\t")
		got := build(file, strings.ReplaceAll(trigger, `\n`, "\n"), remind.Context{})
		others := len(got.Lessons)
		switch {
		case phrase == "-":
		case strings.Contains(got.Text, phrase):
			others--
		default:
			missed++
			t.Logf("missed: %.100s", trigger)
		}
		if others > 0 {
			needless += others
			t.Logf("needless: %.100s", trigger)
		}
	}
	return missed, needless
}
