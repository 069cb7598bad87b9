package git

import (
	"context"
	"strings"
)

// Deleted lists the files below dir that recent commits removed or renamed, by their path from dir.
// It is empty outside a repository and without git, and holds what git had said if time runs out.
func Deleted(ctx context.Context, dir string) []string {
	if Root(dir) == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	names := strings.Split(output(ctx, dir, "log", "--max-count=5000", "--diff-filter=D", "--no-renames",
		"--no-show-signature", "--name-only", "--relative", "--format=", "-z"), "\x00")
	return names[:len(names)-1]
}
