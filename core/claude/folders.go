package claude

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"holdfast/core/parallel"
	"holdfast/core/safefile"
)

const (
	transcriptExt = ".jsonl"
	maxFolderName = 200 // the host replaces the rest with a hash
)

// FolderName is how the name starts of the folder that holds the sessions launched in dir or below it.
// Other folders can share it, so only a transcript's own cwd tells where it belongs.
func FolderName(dir string) string {
	units := utf16.Encode([]rune(dir))
	name := make([]byte, min(len(units), maxFolderName))
	for i := range name {
		name[i] = '-'
		if u := units[i]; u >= '0' && u <= '9' || u >= 'A' && u <= 'Z' || u >= 'a' && u <= 'z' {
			name[i] = byte(u)
		}
	}
	return string(name)
}

// Transcripts lists the sessions' files in the folders whose names start with one of prefixes.
func (e Env) Transcripts(prefixes ...string) (paths []string) {
	for _, folder := range e.folders(prefixes...) {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if name := entry.Name(); strings.HasSuffix(name, transcriptExt) && !strings.HasPrefix(name, "agent-") && !entry.IsDir() {
				paths = append(paths, filepath.Join(folder, name))
			}
		}
	}
	return paths
}

// NewestFirst sorts transcripts without opening them. One that has gone comes last, as "".
func NewestFirst(transcripts []string) []string {
	type file struct {
		path     string
		modified time.Time
	}
	files := make([]file, len(transcripts))
	_ = parallel.Each(len(files), func(i int) {
		if info, err := os.Stat(transcripts[i]); err == nil {
			files[i] = file{transcripts[i], info.ModTime()}
		}
	})
	slices.SortStableFunc(files, func(a, b file) int { return b.modified.Compare(a.modified) })
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.path
	}
	return paths
}

// Transcript is the file of the session with exactly this id, or "".
func (e Env) Transcript(id string) string {
	for _, folder := range e.folders("") {
		if path := filepath.Join(folder, id+transcriptExt); filepath.Base(id) == id && safefile.Exists(path) {
			return path
		}
	}
	return ""
}

// TranscriptPath is where the host writes a session that is launched in dir.
func (e Env) TranscriptPath(dir, id string) string {
	return e.InConfig("projects", FolderName(dir), id+transcriptExt)
}

func (e Env) folders(prefixes ...string) (folders []string) {
	entries, _ := os.ReadDir(e.InConfig("projects"))
	for _, entry := range entries {
		for _, prefix := range prefixes {
			if strings.HasPrefix(entry.Name(), prefix) {
				folders = append(folders, e.InConfig("projects", entry.Name()))
				break
			}
		}
	}
	return folders
}

// SessionID is the id of the session whose transcript is at path.
func SessionID(path string) string {
	_, name := filepath.Split(path)
	return strings.TrimSuffix(name, transcriptExt)
}

// Live maps each session whose process is running to a file that the host removes when it exits.
func (e Env) Live() map[string]string {
	live := map[string]string{}
	entries, _ := os.ReadDir(e.InConfig("sessions"))
	for _, entry := range entries {
		var session struct {
			PID       int    `json:"pid"`
			ID        string `json:"sessionId"`
			ProcStart string `json:"procStart"`
		}
		data, _ := safefile.Read(e.InConfig("sessions", entry.Name()))
		// A killed host leaves its file behind.
		if json.Unmarshal(data, &session) == nil && session.PID > 0 && running(session.PID, session.ProcStart) {
			live[session.ID] = e.InConfig("sessions", entry.Name())
		}
	}
	return live
}
