//go:build unix

package git

import (
	"os"
	"syscall"
)

// Foreign reports whether path belongs neither to the current user nor to the owner of dir.
// Anyone can put a file in a shared folder such as /tmp, and that must not capture the projects below it.
func Foreign(path, dir string) bool {
	return owner(path) != os.Geteuid() && owner(path) != owner(dir)
}

func owner(path string) int {
	var stat syscall.Stat_t
	if syscall.Lstat(path, &stat) != nil {
		return -1
	}
	return int(stat.Uid)
}
