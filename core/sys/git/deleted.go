package git

import (
	"context"
	"strings"
)

// Deleted lists the files below dir that recent commits removed or renamed, by their path from dir.
// The list is empty outside a repository and without git. It is shorter if time runs out, or if the clone lacks part
// of its history, because git is never allowed to fetch.
func Deleted(ctx context.Context, dir string) []string {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	names := strings.Split(output(ctx, dir, "log", "--max-count=5000", "--diff-filter=D", "--no-renames",
		"--no-show-signature", "--name-only", "--relative", "--format=", "-z"), "\x00")
	return names[:len(names)-1]
}
