//go:build unix

package tui

import "golang.org/x/sys/unix"

// isShellJob reports whether a shell with job control started the program, which gives it a process group apart from
// the session's leader. In the leader's group the system discards SIGTSTP, and Bubble Tea would wait for ever.
func isShellJob() bool {
	leader, _ := unix.Getsid(0)
	group, _ := unix.Getpgid(0)
	return group != leader
}
