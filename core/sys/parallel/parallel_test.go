package parallel

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestEachVisitsEveryIndexOnce(t *testing.T) {
	visits := make([]int, 1000)
	err := Each(len(visits), func(i int) { visits[i]++ })
	if err != nil || slices.Min(visits) != 1 || slices.Max(visits) != 1 {
		t.Errorf("%v, %v", visits, err)
	}
}

func TestAPanicIsAnError(t *testing.T) {
	_, started := Start(t.Context(), func() (int, error) { panic("boom") })()
	for _, err := range []error{started, Each(100, func(int) { panic("boom") })} {
		if err == nil || !strings.Contains(err.Error(), "boom") {
			t.Errorf("got %v", err)
		}
	}
}

func TestStartAbandonsBlockedWork(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	late := errors.New("late")
	wait := Start(ctx, func() (int, error) { <-t.Context().Done(); return 1, nil })
	cancel(late)
	if got, err := wait(); got != 0 || !errors.Is(err, late) {
		t.Errorf("got %d, %v", got, err)
	}
}
