package claude

import "os"

func running(pid int, _ string) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Release() == nil
}
