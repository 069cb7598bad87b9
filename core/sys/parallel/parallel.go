// Package parallel starts every goroutine of the core, so that a panic in one is an error to its caller.
// Each and Workers spread work over the cores, and Start runs one job that can be given up on.
package parallel

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// Guard runs work and returns its error, or its panic as an error.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}

// Workers runs work once per core, at most limit times, and returns the first error.
func Workers(limit int, work func() error) error {
	errs := make([]error, max(1, min(limit, runtime.GOMAXPROCS(0))))
	var group sync.WaitGroup
	for i := range errs[1:] {
		group.Go(func() { errs[i+1] = Guard(work) })
	}
	errs[0] = Guard(work)
	group.Wait()
	return cmp.Or(errs...)
}

// Each calls work with 0 to n-1, started in that order, on all cores.
func Each(n int, work func(i int)) error {
	var taken atomic.Int64
	return Workers(n, func() error {
		for i := int(taken.Add(1)); i <= n; i = int(taken.Add(1)) {
			work(i - 1)
		}
		return nil
	})
}

// Must is Each for a caller that has no error to return. A panic reaches it, as if there had been no goroutine.
func Must(n int, work func(i int)) {
	if err := Each(n, work); err != nil {
		panic(err)
	}
}

// Both runs two functions at the same time, as Must does.
func Both(first, second func()) {
	work := []func(){first, second}
	Must(len(work), func(i int) { work[i]() })
}

// Start begins work and returns a function, to be called once, that waits for it.
// When ctx ends first the work is abandoned, since a blocked read cannot be interrupted.
func Start[T any](ctx context.Context, work func() (T, error)) (wait func() (T, error)) {
	var result T
	done := make(chan error, 1)
	go func() {
		done <- Guard(func() (err error) {
			result, err = work()
			return err
		})
	}()
	return func() (T, error) {
		select {
		case err := <-done:
			return result, err
		case <-ctx.Done():
		}
		if len(done) > 0 {
			return result, <-done
		}
		var none T
		return none, context.Cause(ctx)
	}
}
