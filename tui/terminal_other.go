//go:build !unix

package tui

func isShellJob() bool { return false }
