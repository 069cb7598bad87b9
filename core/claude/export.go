package claude

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"al.essio.dev/pkg/shellescape"
)

// Export gives Claude's later shell commands what they may lack: the session's id, which older versions of Claude Code
// do not set, and a holdfast command. The skills and the brief name that command, and the shell's PATH may not have it.
func (e Env) Export(sessionID string) error {
	if e.EnvFile == "" {
		return nil
	}
	var script string
	if sessionID != "" && sessionID != e.SessionID {
		script = fmt.Sprintf("export %s=%s\n", SessionVariable, shellescape.Quote(sessionID))
	}
	if binary, err := os.Executable(); err == nil {
		// The shell decides whether it needs the function, because the hook's own PATH can be longer.
		const define = "command -v holdfast >/dev/null || holdfast() { %s \"$@\"; }\n"
		script += fmt.Sprintf(define, shellescape.Quote(filepath.ToSlash(binary)))
	}
	file, err := os.OpenFile(e.EnvFile, os.O_WRONLY|os.O_APPEND|os.O_CREATE|syscall.O_NONBLOCK, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(script)
	return errors.Join(err, file.Close())
}
