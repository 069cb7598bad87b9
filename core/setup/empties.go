package setup

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"holdfast/core/jsonedit"
	"holdfast/core/safefile"
)

const emptiesVersion = 1

// empties are what install found empty and filled. Uninstall removes whatever it leaves empty,
// except these. Most installs find none, and store nothing.
type empties struct {
	Version int        `json:"version"`
	File    *string    `json:"file,omitempty"` // the settings, if they were blank or {}
	Keys    [][]string `json:"keys,omitempty"`
	Folders []string   `json:"folders,omitempty"`
}

func (s Site) emptiesPath() string {
	if s.env.StateDir == "" {
		return ""
	}
	return filepath.Join(s.env.StateDir, "installs", fmt.Sprintf("%.8x.json", sha256.Sum256([]byte(safefile.Resolve(s.Settings)))))
}

// top is the folder above the scope's own, where pruning stops.
func (s Site) top() string { return filepath.Dir(filepath.Dir(s.Settings)) }

// noteEmpties must run before a first install writes anything.
func (s Site) noteEmpties(settings []byte) error {
	found := empties{Version: emptiesVersion, Folders: emptyFoldersAbove(s.Skill, s.top())}
	var members map[string]json.RawMessage
	if settings != nil && jsonedit.Decode(settings, &members) == nil && len(members) == 0 {
		found.File = new(string(settings))
	}
	keys := [][]string{{hooksKey}}
	for _, hook := range Wanted(Name) {
		keys = append(keys, []string{hooksKey, hook.Event})
	}
	found.Keys = slices.DeleteFunc(slices.CompactFunc(keys, slices.Equal), func(key []string) bool { return !jsonedit.IsEmpty(settings, key) })
	path := s.emptiesPath()
	if path == "" {
		return nil
	}
	_, err := safefile.Update(path, safefile.Private, func([]byte) ([]byte, error) {
		if found.File == nil && len(found.Keys)+len(found.Folders) == 0 {
			return nil, nil
		}
		found.Folders = append(found.Folders, emptyFoldersAbove(filepath.Dir(path), s.env.Home)...)
		return json.Marshal(found)
	})
	return err
}

// readEmpties takes a note that is damaged or of another format for none: only empty things are at stake.
func (s Site) readEmpties() (noted empties) {
	src, _ := safefile.Read(s.emptiesPath())
	if json.Unmarshal(src, &noted) != nil || noted.Version != emptiesVersion {
		return empties{}
	}
	return noted
}

func (s Site) forgetEmpties(noted empties) {
	if path := s.emptiesPath(); os.Remove(path) == nil {
		noted.pruneFolders(path, s.env.Home)
	}
}

func (e empties) lacksKey(key []string) bool {
	return !slices.ContainsFunc(e.Keys, func(kept []string) bool { return slices.Equal(kept, key) })
}

// restoreFile turns settings that hold nothing any more into what install found: often no file.
func (e empties) restoreFile(settings []byte) []byte {
	switch {
	case e.File == nil && squash(string(settings)) == "{}":
		return nil
	case e.File != nil && squash(string(settings)) == squash(*e.File)+"{}":
		return []byte(*e.File)
	}
	return settings
}

// pruneFolders removes the empty folders between a removed file and top.
func (e empties) pruneFolders(file, top string) {
	for folder := filepath.Dir(file); folder != top && !slices.Contains(e.Folders, folder); folder = filepath.Dir(folder) {
		if syscall.Rmdir(folder) != nil { // os.Remove would also take a link to a folder
			return
		}
	}
}

func squash(s string) string { return strings.Join(strings.Fields(s), "") }

// emptyFoldersAbove returns the nearest existing folder between path and top, if it is empty.
func emptyFoldersAbove(path, top string) []string {
	for folder := filepath.Dir(path); folder != top && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if entries, err := os.ReadDir(folder); err == nil && len(entries) == 0 {
			return []string{folder}
		} else if err == nil {
			break
		}
	}
	return nil
}
