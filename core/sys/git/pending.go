package git

import (
	"context"
	"strings"
)

// Pending is what a checkout has that is not yet committed or pushed.
type Pending struct {
	Branch      string   // "" when HEAD is detached
	Uncommitted []string // paths from the top of the worktree, untracked ones included
	Unpushed    []string // the hash and subject of each commit that no remote branch has, newest first
	HasRemote   bool
}

// PendingIn asks git about the worktree that dir is in, and fetches nothing. Files below dir can be left out.
func PendingIn(ctx context.Context, dir string, except ...string) (Pending, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*timeout) // No hook waits for this.
	defer cancel()
	args := []string{"--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "-unormal", "--", ":/"}
	for _, path := range except {
		args = append(args, ":!"+path)
	}
	status, err := run(ctx, dir, args...)
	if err != nil {
		return Pending{}, err
	}
	pending := Pending{
		Branch:    strings.TrimSpace(output(ctx, dir, "symbolic-ref", "--short", "--quiet", "HEAD")),
		HasRemote: output(ctx, dir, "remote") != "",
	}
	for _, entry := range strings.FieldsFunc(status, isNUL) {
		pending.Uncommitted = append(pending.Uncommitted, entry[min(len("XY "), len(entry)):])
	}
	if pending.HasRemote {
		var log string
		log, err = run(ctx, dir, "log", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%h %s",
			"--ignore-missing", "HEAD", "--not", "--remotes", "--")
		pending.Unpushed = strings.FieldsFunc(log, isNUL)
	}
	return pending, err
}

func isNUL(r rune) bool { return r == 0 }
