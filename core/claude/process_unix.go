//go:build unix

package claude

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// IsRunning reports whether a process has not ended.
// It also compares the start time where /proc gives it, since process ids are used again.
func IsRunning(pid int, started string) bool {
	const startField = 19 // Fields are counted from after the command's name.
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) > startField {
		isZombie := fields[0] == "Z"
		return !isZombie && (started == "" || fields[startField] == started)
	}
	return ProcessExists(pid)
}

// ProcessExists is also true for a process that has ended, until its parent has noticed.
func ProcessExists(pid int) bool { return syscall.Kill(pid, 0) == nil }
