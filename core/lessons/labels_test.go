package lessons

import "testing"

func TestALabelWithAColonEndsAtTheNextOne(t *testing.T) {
	for label, want := range map[string]string{"**In CI:**": "A", "**In CI**": "A > In CI"} {
		f := mustParse(t, "## A\n"+label+"\n\n- cache\n\nOn Windows:\n- 🔴 wait\n")
		if got := f.RedQuotes()[0].Heading; got != want {
			t.Errorf("under %s the heading is %q, want %q", label, got, want)
		}
	}
}
