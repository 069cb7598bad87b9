package claude

import (
	"os"
	"path/filepath"
	"strconv"
)

// BackgroundOutputs returns the files that a session's background commands write to, each named after its job's id.
// Claude Code keeps them in the temporary folder, so they last only until that is cleared.
func BackgroundOutputs(session string) []string {
	user := "claude-" + strconv.Itoa(os.Getuid())
	project := filepath.Base(filepath.Dir(session))
	return filesBelow(filepath.Join(os.TempDir(), user, project, SessionID(session), "tasks"), "*.output")
}
