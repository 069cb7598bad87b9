//go:build unix

package safefile

import (
	"io/fs"
	"syscall"
)

// owner returns a file's user and group, or -1 for a nil info.
func owner(info fs.FileInfo) (user, group int) {
	if info == nil {
		return -1, -1
	}
	stat := info.Sys().(*syscall.Stat_t)
	return int(stat.Uid), int(stat.Gid)
}
