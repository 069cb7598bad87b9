package safefile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestALockFileExcludesOthersUntilItIsReleasedOrAbandoned(t *testing.T) {
	path := filepath.Join(t.TempDir(), lockName)
	take := func() func() error {
		t.Helper()
		unlock, err := lockWithFile(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		return unlock
	}
	unlock := take()
	impatient, cancel := context.WithTimeout(t.Context(), 5*lockRetry)
	defer cancel()
	if _, err := lockWithFile(impatient, path); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("a second writer got %v", err)
	}
	if err := unlock(); err != nil || Exists(path) {
		t.Fatalf("the lock file stayed: %v", err)
	}

	take() // an owner that is killed and never unlocks
	if err := os.Chtimes(path, time.Time{}, time.Unix(1, 0)); err != nil {
		t.Fatal(err)
	}
	if err := take()(); err != nil {
		t.Error(err)
	}
}
