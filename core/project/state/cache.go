package state

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/sys/safefile"
)

// cacheFolder holds files that are made from transcripts and lessons. The user can delete it at any time.
const cacheFolder = "cache"

// CacheDir is the path of that folder.
func (s Store) CacheDir() string { return s.file(cacheFolder) }

// ReadCache gives what WriteCache stored under a name. It gives the zero value if the file is missing or damaged,
// or if another build of holdfast wrote it: that build may have masked or counted differently.
func ReadCache[T any](s Store, name string) (value T) {
	data, _ := safefile.Read(s.file(cacheFolder, name))
	if data == nil {
		return value
	}
	data, sameBuild := bytes.CutPrefix(data, []byte(BuildStamp()))
	if !sameBuild || gob.NewDecoder(bytes.NewReader(data)).Decode(&value) != nil {
		s.ForgetCache(name) // It may hold the titles of deleted sessions.
		return *new(T)
	}
	return value
}

// ForgetCache removes what WriteCache stored under a name.
func (s Store) ForgetCache(name string) { _ = os.Remove(s.file(cacheFolder, name)) }

// WriteCache replaces a cache file. A cache only saves time, so a failure to write it is not reported.
func WriteCache[T any](s Store, name string, value T) {
	data := bytes.NewBufferString(BuildStamp())
	if s.Dir != "" && gob.NewEncoder(data).Encode(value) == nil {
		WriteIndex(s.file(cacheFolder, name), data.Bytes())
	}
}

// BuildStamp changes when holdfast is upgraded, so that the new build's masking also applies to old text.
// The version tells a running program from the file that has just replaced it.
func BuildStamp() string {
	var stamp string
	if build, ok := debug.ReadBuildInfo(); ok {
		stamp = build.Main.Version
	}
	program, _ := os.Executable()
	if info, err := os.Stat(program); err == nil {
		stamp += fmt.Sprintln("", info.Size(), info.ModTime().UnixNano())
	}
	return stamp
}

// LessonsCache is the folder, in CacheDir, with the index of each project's lessons.
const LessonsCache = "lessons"

const indexFolder = "search"

// IndexPath is the file for one kind of search index of a transcript. Without a state folder it is "".
func (s Store) IndexPath(transcript, kind string) string {
	return s.file(cacheFolder, indexFolder, indexName(transcript)+"."+kind)
}

func indexName(transcript string) string {
	return strconv.FormatUint(xxhash.Sum64String(transcript), 16)
}

// writing lets goroutines take turns without polling for the folder's lock.
var writing sync.Mutex

// WriteIndex replaces a file of the cache. A cache only saves time, so a failure is not reported.
func WriteIndex(path string, data []byte) {
	writing.Lock()
	defer writing.Unlock()
	_ = os.Remove(path) // An update would first read the old file, which may be huge.
	_ = safefile.UpdateCache(path, func([]byte) ([]byte, error) { return data, nil })
}

// KeepIndexes removes the indexes of all other transcripts, with any temporary files that killed searches left of them.
func (s Store) KeepIndexes(transcripts iter.Seq[string]) {
	kept := map[string]bool{}
	for path := range transcripts {
		kept[indexName(path)] = true
	}
	folder := s.file(cacheFolder, indexFolder)
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		if name, _, _ := strings.Cut(strings.TrimPrefix(file.Name(), "."), "."); !kept[name] {
			_ = os.RemoveAll(filepath.Join(folder, file.Name())) // The next list of sessions tries again.
		}
	}
}
