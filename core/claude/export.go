package claude

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"al.essio.dev/pkg/shellescape"
)

// Export gives later shell commands what they would lack: the session's id on old hosts,
// and a holdfast command, which the skill and the brief name, when the binary is not on PATH.
func (e Env) Export(sessionID string) error {
	var script string
	if sessionID != "" && sessionID != e.SessionID {
		script = fmt.Sprintf("export %s=%s\n", SessionVariable, shellescape.Quote(sessionID))
	}
	if _, missing := exec.LookPath("holdfast"); missing != nil {
		if binary, err := os.Executable(); err == nil {
			script += fmt.Sprintf("holdfast() { %s \"$@\"; }\n", shellescape.Quote(filepath.ToSlash(binary)))
		}
	}
	if e.EnvFile == "" || script == "" {
		return nil
	}
	file, err := os.OpenFile(e.EnvFile, os.O_WRONLY|os.O_APPEND|os.O_CREATE|syscall.O_NONBLOCK, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(script)
	return errors.Join(err, file.Close())
}
