// Command holdfast carries your own words and the working state across Claude Code's compactions.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"charm.land/fang/v2"

	"holdfast/core/claude"
	"holdfast/core/sys/hint"
)

// version is set when a release is built. Otherwise it comes from the build's own information.
var version string

// errReported makes a command exit with 1 after it has said why itself.
var errReported = errors.New("reported")

func main() { os.Exit(run()) }

// run is the one place that decides the exit code. It is never 2, which would block a compaction.
func run() int {
	collectLater()
	options := []fang.Option{fang.WithVersion(cmp.Or(version, builtVersion())), fang.WithErrorHandler(printError)}
	root := newRoot(claude.FromOS())
	root.SetArgs(keepWords(root, os.Args[1:]))
	switch err := fang.Execute(context.Background(), root, options...); {
	case errors.Is(err, errCancelled):
		return 130
	case err != nil:
		return 1
	}
	return 0
}

// builtVersion is what go install recorded of the checkout.
func builtVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
}

// collectLater lets most runs end before a first garbage collection, which saves about a quarter of PreCompact's CPU
// time on a 40 MB transcript. After each collection it sets the size at which the next one starts.
func collectLater() {
	const leastBytes, runtimeBytes = 72 << 20, 6 << 20
	// The gaps between live objects count towards the limit. Leaving no room for them would collect without pause.
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/unused:bytes"}}
	metrics.Read(heap)
	live, gaps := int64(heap[0].Value.Uint64()), int64(heap[1].Value.Uint64())
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(max(leastBytes, live*4/3+gaps+runtimeBytes))
	// This object is garbage at once, so its cleanup runs after the next collection.
	runtime.AddCleanup(new([32]byte), func(struct{}) { collectLater() }, struct{}{})
}

// printError gives each error one shape: what went wrong, naming the file, then the likely fix.
func printError(w io.Writer, _ fang.Styles, err error) {
	if errors.Is(err, errReported) || errors.Is(err, errCancelled) {
		return
	}
	fmt.Fprintln(w, "holdfast:", disarm(err.Error()))
	if fix := hint.Of(err); fix != "" {
		fmt.Fprintln(w, "hint:", disarm(fix))
	}
}
