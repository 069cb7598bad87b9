//go:build linux

// Package e2e runs holdfast under the real Claude Code client, against a mock of the Messages API:
//
//	HOLDFAST_E2E_CLIENT=/path/to/claude go test -count=1 ./cmd/holdfast/e2e
//
// The client needs no account. It gets a throwaway home and a network with only loopback.
package e2e

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

const (
	clientVariable = "HOLDFAST_E2E_CLIENT"
	binVariable    = "HOLDFAST_E2E_BIN" // set only inside the namespace
)

func TestMain(m *testing.M) {
	var err error
	switch {
	case os.Getenv(binVariable) != "":
		err = raiseLoopback()
		if err == nil {
			m.Run()
		}
	case os.Getenv(clientVariable) != "":
		err = runIsolated(os.Getenv(clientVariable))
	default:
		m.Run() // Every test skips.
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// runIsolated starts the tests again, with an empty environment in a network namespace of their own.
func runIsolated(client string) error {
	bin, err := os.MkdirTemp("", "holdfast-e2e-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(bin)
	if err := fillBin(bin, client); err != nil {
		return err
	}
	tests := exec.Command("/proc/self/exe", os.Args[1:]...)
	tests.Env = []string{binVariable + "=" + bin}
	tests.Stdout, tests.Stderr = os.Stdout, os.Stderr
	tests.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if os.Getuid() != 0 {
		tests.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		tests.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		tests.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	return tests.Run()
}

// fillBin makes the only folder on the client's PATH, so that no other claude or holdfast can be found.
func fillBin(bin, client string) error {
	if !filepath.IsAbs(client) {
		return fmt.Errorf("%s must be an absolute path", clientVariable)
	}
	build := exec.Command("go", "build", "-o", filepath.Join(bin, "holdfast"), "..")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building holdfast: %w\n%s", err, out)
	}
	err := os.Symlink(client, filepath.Join(bin, "claude"))
	for _, tool := range []string{"node", "bash", "sh", "git", "cat", "env", "id", "which", "tmux"} {
		path, missing := exec.LookPath(tool)
		err = errors.Join(err, missing, os.Symlink(path, filepath.Join(bin, tool)))
	}
	return err
}

func raiseLoopback() error {
	if interfaces, err := net.Interfaces(); err != nil || len(interfaces) != 1 {
		return errors.Join(errors.New("refusing to run the client: the network has more than loopback"), err)
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_RUNNING)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
