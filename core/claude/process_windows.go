package claude

import "os"

// IsRunning reports whether a process has not ended.
func IsRunning(pid int, _ string) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Release() == nil
}
