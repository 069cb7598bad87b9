package claude

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// MemoryIndex is the one file of auto memory that Claude Code loads by itself. The others are its topics.
const MemoryIndex = "MEMORY.md"

const noMemoryVariable = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"

// memorySettings is what a settings file says about auto memory.
type memorySettings struct {
	Enabled   *bool  `json:"autoMemoryEnabled"`
	Directory string `json:"autoMemoryDirectory"`
	Env       struct {
		NoMemory string `json:"CLAUDE_CODE_DISABLE_AUTO_MEMORY"`
	} `json:"env"`
}

func readMemorySettings(path string) (settings memorySettings) {
	if src, _ := safefile.Read(path); src != nil {
		// Claude Code ignores a file that it cannot parse.
		_ = json.Unmarshal([]byte(strings.TrimPrefix(string(src), text.BOM)), &settings)
	}
	return settings
}

// MemoryDir returns the folder of Claude Code's auto memory, or "" if that is switched off. The session is launched in
// dir, and repository is the top of its main checkout, or dir again outside git.
//
// A project's settings can switch the memory on and off. Only the user's own can move it, because a project may have
// been cloned from a stranger, with its settings.local.json too.
func (e Env) MemoryDir(dir, repository string) string {
	own := readMemorySettings(e.InConfig("settings.json"))
	enabled, variable := true, e.NoMemory
	for _, settings := range []memorySettings{
		own,
		readMemorySettings(below(dir, ".claude", "settings.json")),
		readMemorySettings(below(repository, ".claude", "settings.local.json")),
		readMemorySettings(below(dir, ".claude", "settings.local.json")),
	} {
		variable = cmp.Or(settings.Env.NoMemory, variable)
		if settings.Enabled != nil {
			enabled = *settings.Enabled
		}
	}
	switch strings.ToLower(strings.TrimSpace(variable)) {
	case "1", "true", "yes", "on":
		enabled = false
	case "0", "false", "no", "off":
		enabled = true
	}
	rest, isInHome := strings.CutPrefix(own.Directory, "~/")
	switch {
	case !enabled || repository == "":
		return ""
	case isInHome && rest != "":
		return below(e.Home, rest)
	case filepath.IsAbs(own.Directory):
		return filepath.Clean(own.Directory)
	case e.ProjectFolder != "":
		return e.InConfig("projects", e.ProjectFolder, "memory")
	}
	name := FolderName(norm.NFC.String(repository))
	if len(name) == maxFolderName {
		// A name that was cut ends in a hash. If several start alike, the others are other projects'.
		if cut, _ := filepath.Glob(e.InConfig("projects", name+"*", "memory")); len(cut) == 1 {
			return cut[0]
		}
	}
	return e.InConfig("projects", name, "memory")
}
