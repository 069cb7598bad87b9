package audit

import (
	"testing"

	"holdfast/core/snapshot"
)

func TestWhatCountsAsFoundInASummary(t *testing.T) {
	summary := newDocument("Working on rate limiting for the **ticket API**; it is not done.\n" +
		"The user said: \"yes\"\n- Limits are counted for each tenant, and never for each key.\n\nレート制限はテナントごとに数える。\n")
	for said, want := range map[string]Item{
		"it":                                     {TooShort: true},
		"no":                                     {TooShort: true},
		"not done":                               {},
		"は":                                      {TooShort: true},
		"Yes":                                    {InSummary: true},
		"rate limiting for the ticket API":       {InSummary: true},
		"テナントごとに数える":                             {InSummary: true},
		"count the limit per tenant, never keys": {Reworded: true},
		"please count limits separately per tenant": {Reworded: true},
		"keep the ticket API private":               {},
		"never deploy the gateway on a Friday":      {},
	} {
		item := snapshot.Item{Text: said}
		got := summary.compare(item)
		if got.InSummary != want.InSummary || got.Reworded != want.Reworded || got.TooShort != want.TooShort {
			t.Errorf("%q: word for word %v, reworded %v, too short %v", said, got.InSummary, got.Reworded, got.TooShort)
		}
	}
}
