package claude

import "os"

// IsRunning reports whether a process has not ended.
func IsRunning(pid int, _ string) bool { return ProcessExists(pid) }

// ProcessExists is also true for a process that has ended, until its parent has noticed.
func ProcessExists(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Release() == nil
}
