package state

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"

	"holdfast/core/sys/safefile"
)

// CacheDir holds files that are made from transcripts. The user can delete it at any time.
func (s Store) CacheDir() string {
	if s.Dir == "" {
		return ""
	}
	return filepath.Join(s.Dir, "cache")
}

// ReadCache gives what WriteCache stored under a name. It gives the zero value if the file is missing or damaged,
// or if another build of holdfast wrote it: that build may have masked or counted differently.
func ReadCache[T any](s Store, name string) (value T) {
	if s.Dir == "" {
		return value
	}
	data, _ := safefile.Read(filepath.Join(s.CacheDir(), name))
	if data == nil {
		return value
	}
	data, sameBuild := bytes.CutPrefix(data, buildStamp())
	if !sameBuild || gob.NewDecoder(bytes.NewReader(data)).Decode(&value) != nil {
		_ = os.Remove(filepath.Join(s.CacheDir(), name)) // It may hold the titles of deleted sessions.
		return *new(T)
	}
	return value
}

// WriteCache replaces a cache file. A cache only saves time, so a failure to write it is not reported.
func WriteCache[T any](s Store, name string, value T) {
	data := bytes.NewBuffer(buildStamp())
	if s.Dir != "" && gob.NewEncoder(data).Encode(value) == nil {
		_ = safefile.UpdateCache(filepath.Join(s.CacheDir(), name), func([]byte) ([]byte, error) {
			return data.Bytes(), nil
		})
	}
}

func buildStamp() []byte {
	program, _ := os.Executable()
	info, err := os.Stat(program)
	if err != nil {
		return nil
	}
	return fmt.Appendln(nil, info.Size(), info.ModTime().UnixNano())
}
