package remind_test

import (
	"reflect"
	"strings"
	"testing"

	"holdfast/core/lessons/remind"
)

func TestAStoredIndexMissesNothingThatFindFinds(t *testing.T) {
	src := read(t, "shop.md")
	sources := only(parse(t, src))
	index := remind.NewStoredIndex(sources)
	words := strings.Fields(src)
	matched := 0
	for at := range words {
		trigger := strings.Trim(strings.Join(words[at:min(len(words), at+1+at%4)], " "), "`.,")
		found := len(remind.Find(sources, trigger, remind.NewContext())) > 0
		if found && !index.MayMatch(trigger) {
			t.Errorf("%q: only Find matches", trigger)
		}
		if index.MayMatch(trigger) {
			matched++
		}
	}
	if matched == 0 || matched == len(words) {
		t.Errorf("%d of %d texts matched, which proves nothing", matched, len(words))
	}
}

func TestAStoredIndexTellsNothingOfASecret(t *testing.T) {
	with := func(secret string) remind.StoredIndex {
		return remind.NewStoredIndex(only(parse(t, "- Staging needs `DB_PASSWORD="+secret+"`.\n")))
	}
	if !reflect.DeepEqual(with("k7Qw2ZpL9x"), with("Vb41mmTr0s8e")) {
		t.Error("the index depends on the secret")
	}
}
