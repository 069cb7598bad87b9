package audit

import (
	"testing"

	"holdfast/core/snapshot"
)

func TestWhatCountsAsFoundInASummary(t *testing.T) {
	summary := newDocument("Working on rate limiting for the **ticket API**; it is not done.\n" +
		"The user said: \"yes\"\n- Limits are counted for each tenant, and never for each key.\n\nレート制限はテナントごとに数える。\n")
	for said, want := range map[string]Item{
		"it":                                     {},
		"no":                                     {},
		"not done":                               {},
		"は":                                      {},
		"Yes":                                    {InSummary: true},
		"rate limiting for the ticket API":       {InSummary: true},
		"テナントごとに数える":                             {InSummary: true},
		"count the limit per tenant, never keys": {Reworded: true},
		"never deploy the gateway on a Friday":   {},
	} {
		item := snapshot.Item{Text: said}
		quoted := summary.quotes(item)
		if reworded := !quoted && summary.rewords(item); quoted != want.InSummary || reworded != want.Reworded {
			t.Errorf("%q: word for word %v, reworded %v", said, quoted, reworded)
		}
	}
}
