//go:build unix

package claude

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// running also compares the start time where /proc gives it, since process ids are used again.
func running(pid int, started string) bool {
	const startField = 19 // Fields are counted from after the command's name.
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if started != "" && len(fields) > startField {
		return fields[startField] == started
	}
	return syscall.Kill(pid, 0) == nil
}
