// Command holdfast carries your own words and the working state across Claude Code's compactions.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"charm.land/fang/v2"

	"holdfast/core/hint"
	"holdfast/core/host"
	"holdfast/core/text"
)

// version is set when a release is built. Otherwise it comes from the build's own information.
var version string

// errReported makes a command exit with 1 after it has said why itself.
var errReported = errors.New("reported")

func main() { os.Exit(run()) }

// run is the one place that decides the exit code. It is never 2, which would block a compaction.
func run() int {
	if fang.Execute(context.Background(), newRoot(host.FromOS()), fang.WithVersion(version), fang.WithErrorHandler(printError)) != nil {
		return 1
	}
	return 0
}

// printError gives each error one shape: what went wrong, naming the file, then the likely fix.
func printError(w io.Writer, _ fang.Styles, err error) {
	if errors.Is(err, errReported) {
		return
	}
	fmt.Fprintln(w, "holdfast:", text.Clean(err.Error()))
	if fix := hint.Of(err); fix != "" {
		fmt.Fprintln(w, "hint:", text.Clean(fix))
	}
}
