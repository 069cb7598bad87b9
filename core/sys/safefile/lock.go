package safefile

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockWait  = 10 * time.Second
	lockRetry = 2 * time.Millisecond

	// A write takes milliseconds, so a lock file of this age was left by a process that was killed.
	lockAbandoned = 5 * time.Second
	lockName      = ".holdfast-lock"
)

// lockFolder keeps other holdfast processes from writing in a folder until unlock is called.
// It locks the folder itself: that outlives a rename, ends with the process and leaves no file in the project.
func lockFolder(folder string) (unlock func() error, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	lock := flock.New(folder, flock.SetFlag(os.O_RDONLY|syscall.O_NONBLOCK))
	if runtime.GOOS == "windows" { // Windows cannot lock a folder.
		name := fmt.Sprintf("holdfast-%.8x.lock", sha256.Sum256([]byte(folder)))
		lock = flock.New(filepath.Join(os.TempDir(), name))
	}
	_, err = lock.TryLockContext(ctx, lockRetry)
	if err != nil && ctx.Err() == nil {
		// NFS, SMB and the shared folders of virtual machines refuse flock, each with an error of its own.
		return lockWithFile(ctx, filepath.Join(folder, lockName))
	}
	return lock.Close, err
}

// lockWithFile takes a lock by creating a file, which only one process can do.
func lockWithFile(ctx context.Context, path string) (unlock func() error, err error) {
	for ctx.Err() == nil {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, Private)
		if err == nil {
			_ = file.Close() // Nothing was written.
			return func() error { return os.Remove(path) }, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		if info, err := os.Lstat(path); err == nil && time.Since(info.ModTime()).Abs() > lockAbandoned {
			_ = os.Remove(path) // Another waiter may have been first.
		}
		time.Sleep(lockRetry)
	}
	return nil, ctx.Err()
}
