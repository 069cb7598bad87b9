package claude

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"holdfast/core/claude/decode"
	"holdfast/core/sys/safefile"
)

const (
	transcriptExt = ".jsonl"
	maxFolderName = 200 // Claude Code replaces the rest with a hash.
)

// FolderName is how the name starts of the folder that holds the sessions launched in dir or below it.
// Several dirs can give one name, so only the cwd in a transcript proves where it belongs.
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

// FiledUnder reports whether Claude Code keeps the sessions of dir in the folder that holds this transcript.
func FiledUnder(transcript, dir string) bool {
	return slices.ContainsFunc(folderNames(dir), func(name string) bool {
		folder := folderOf(transcript)
		return folder == name || len(name) == maxFolderName && strings.HasPrefix(folder, name)
	})
}

// FiledBelow is like FiledUnder, but it is also true for the sessions of dir's subfolders.
func FiledBelow(transcript, dir string) bool {
	return slices.ContainsFunc(folderNames(dir), func(name string) bool {
		return strings.HasPrefix(folderOf(transcript), name)
	})
}

// folderNames covers both Unicode forms of dir. It ignores case, as the file systems of macOS and Windows do.
func folderNames(dir string) []string {
	names := []string{dir, norm.NFC.String(dir), norm.NFD.String(dir)}
	names = slices.Compact(names)
	for i := range names {
		names[i] = strings.ToLower(FolderName(names[i]))
	}
	return names
}

func folderOf(transcript string) string {
	return strings.ToLower(filepath.Base(filepath.Dir(transcript)))
}

// AllTranscripts lists one file for each session of every project.
func (e Env) AllTranscripts() []string {
	var ids []string
	copies := map[string][]string{}
	for _, folder := range e.folders() {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			name := entry.Name()
			if !strings.HasSuffix(name, transcriptExt) || strings.HasPrefix(name, "agent-") || entry.IsDir() {
				continue
			}
			path := folder + string(filepath.Separator) + name
			if entry.Type() == fs.ModeSymlink {
				if target := safefile.Resolve(path); filepath.Base(target) != name {
					path = target // A link under another name is not another session.
				}
			}
			id := SessionID(path)
			if copies[id] == nil {
				ids = append(ids, id)
			}
			copies[id] = append(copies[id], path)
		}
	}
	paths := make([]string, len(ids))
	for i, id := range ids {
		paths[i] = e.bestCopy(copies[id])
	}
	return paths
}

// bestCopy chooses among the files of one session. A move can leave a stub or an old copy behind, and users link
// folders. The best has the latest message, then the most bytes, and then is in the current project's folder.
func (e Env) bestCopy(paths []string) string {
	if len(paths) == 1 {
		return paths[0]
	}
	best, bestSummary := "", decode.FileSummary{Size: -1}
	for _, path := range paths {
		summary, _ := decode.Peek(path)
		order := cmp.Or(summary.LastMessage.Compare(bestSummary.LastMessage), cmp.Compare(summary.Size, bestSummary.Size))
		if order > 0 || order == 0 && FiledAncestor(path, e.WorkDir) != "" {
			best, bestSummary = path, summary
		}
	}
	return best
}

// FiledAncestor is dir, or the folder above it, that a transcript is filed under. Without one it is "".
func FiledAncestor(transcript, dir string) string {
	for ; dir != filepath.Dir(dir) && dir != ""; dir = filepath.Dir(dir) {
		if FiledUnder(transcript, dir) {
			return dir
		}
	}
	return ""
}

// Transcript is the file of the session with exactly this id, or "".
func (e Env) Transcript(id string) string {
	var copies []string
	for _, folder := range e.folders() {
		path := filepath.Join(folder, id+transcriptExt)
		if filepath.Base(id) == id && safefile.Exists(path) {
			copies = append(copies, path)
		}
	}
	return e.bestCopy(copies)
}

// TranscriptsOf lists the files of those sessions that still have one.
func (e Env) TranscriptsOf(ids []string) []string {
	if len(ids) == 0 {
		return nil
	}
	return slices.DeleteFunc(e.AllTranscripts(), func(path string) bool { return !slices.Contains(ids, SessionID(path)) })
}

// TranscriptPath is where Claude Code writes a session that is launched in dir.
func (e Env) TranscriptPath(dir, id string) string {
	return e.InConfig("projects", FolderName(dir), id+transcriptExt)
}

// Manages reports whether path is among Claude Code's own transcripts, which it may move to another folder.
func (e Env) Manages(path string) bool { return safefile.Under(e.InConfig("projects"), path) }

func (e Env) folders() (folders []string) {
	entries, _ := os.ReadDir(e.InConfig("projects"))
	for _, entry := range entries {
		folders = append(folders, e.InConfig("projects", entry.Name()))
	}
	return folders
}

// SessionID is the id of the session whose transcript is at path.
func SessionID(path string) string {
	_, name := filepath.Split(path)
	return strings.TrimSuffix(name, transcriptExt)
}

// Live maps each session whose process is running to a file that Claude Code removes when it exits.
func (e Env) Live() map[string]string {
	live := map[string]string{}
	for path, p := range e.processes {
		if IsRunning(p.PID, p.Start) { // A process that was killed leaves its file behind.
			live[p.Session] = path
		}
	}
	return live
}

// Started reports whether Claude Code has started a session and not ended it, and in which folder if it says so.
// Unlike Live, it works in the Bash sandbox, which hides all other processes.
func (e Env) Started(id string) (dir string, started bool) {
	for _, p := range e.processes {
		if p.Session == id {
			return p.Dir, true
		}
	}
	return "", false
}

// A process is the note that Claude Code keeps while it runs a session.
type process struct {
	PID     int    `json:"pid"`
	Session string `json:"sessionId"`
	Dir     string `json:"cwd"`
	Start   string `json:"procStart"`
}

func (e Env) processes(yield func(path string, p process) bool) {
	entries, _ := os.ReadDir(e.InConfig("sessions"))
	for _, entry := range entries {
		var p process
		path := e.InConfig("sessions", entry.Name())
		data, _ := safefile.Read(path)
		if json.Unmarshal(data, &p) == nil && p.PID > 0 && !yield(path, p) {
			return
		}
	}
}
