package state

import (
	"reflect"
	"testing"
	"time"

	"holdfast/core/conversation"
)

func TestProposalsOfFormat2StillOpen(t *testing.T) {
	got, err := Store{"../../../testdata/state-v2"}.Proposals("app")
	mask, said := conversation.Mask, time.Date(2026, 12, 1, 9, 0, 0, 0, time.UTC)
	want := []Proposal{{
		ID: "3fa9c1", Text: mask("Docker runs on the build host."), Section: mask("Setup"), Red: true,
		Status: Dismissed, Made: said.AddDate(0, 0, 1),
		Sources: []Quotation{{"s1", 4, "r4", said, conversation.User, mask("refusing Bash"), mask("ここに docker はない")}},
	}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
