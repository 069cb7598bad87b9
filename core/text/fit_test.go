package text

import (
	"fmt"
	"strings"
	"testing"
)

func TestFitCountsWhatIsLeftOut(t *testing.T) {
	lines := []string{"one", "a much longer line", "two"}
	for budget, want := range map[Budget]string{27: "one|a much longer line|two", 20: "one|two|+1", 7: "one|+2", 3: "+3"} {
		got := budget.Fit(lines, func(leftOut int) string { return fmt.Sprint("+", leftOut) })
		if strings.Join(got, "|") != want {
			t.Errorf("a budget of %d gives %q, want %q", budget, got, want)
		}
	}
}
