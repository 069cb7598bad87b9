package main

import (
	"strings"
	"testing"
	"time"

	"holdfast/core/search"
)

func TestSince(t *testing.T) {
	now := time.Date(2026, 12, 10, 15, 0, 0, 0, time.FixedZone("JST", 9*3600))
	for arg, want := range map[string]string{
		"2026-11-30":           "2026-11-30T00:00:00+09:00",
		"2026/1/5":             "2026-01-05T00:00:00+09:00",
		"2026-11-30T01:02:03Z": "2026-11-30T01:02:03Z",
		"12h":                  "2026-12-10T03:00:00+09:00",
		"7d":                   "2026-12-03T15:00:00+09:00",
		"2W":                   "2026-11-26T15:00:00+09:00",
	} {
		if got, err := parseSince(arg, now); err != nil || got.Format(time.RFC3339) != want {
			t.Errorf("%s gives %v, %v; want %s", arg, got, err, want)
		}
	}
	for _, arg := range []string{"d", "7", "-7d", "7日", "2026-02-30", "yesterday"} {
		if _, err := parseSince(arg, now); err == nil {
			t.Errorf("%s is accepted", arg)
		}
	}
}

func TestAdviceNamesOnlyWhatWasNotTried(t *testing.T) {
	advice := noMatch("no match", search.Options{All: true})
	if strings.Contains(advice, "--all") || !strings.Contains(advice, "--tools") {
		t.Error(advice)
	}
	if advice := noMatch("no match", search.Options{All: true, Tools: true}); advice != "no match" {
		t.Error(advice)
	}
}
