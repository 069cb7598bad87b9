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

	"charm.land/fang/v2"

	"holdfast/core/claude"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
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
// time on a 40 MB transcript. After that collection, the heap may grow by half, which keeps 400 MB under 96 MiB.
func collectLater() {
	const firstCollectionBytes, laterPercent = 64 << 20, 50
	debug.SetGCPercent(-1)
	unlimited := debug.SetMemoryLimit(firstCollectionBytes)
	runtime.AddCleanup(new([32]byte), func(percent int) {
		debug.SetMemoryLimit(unlimited)
		debug.SetGCPercent(percent)
	}, laterPercent)
}

// printError gives each error one shape: what went wrong, naming the file, then the likely fix.
func printError(w io.Writer, _ fang.Styles, err error) {
	if errors.Is(err, errReported) || errors.Is(err, errCancelled) {
		return
	}
	fmt.Fprintln(w, "holdfast:", text.Clean(err.Error()))
	if fix := hint.Of(err); fix != "" {
		fmt.Fprintln(w, "hint:", text.Clean(fix))
	}
}
