// Package state keeps what holdfast stores, in private files outside every repository: the marks that users make,
// what the hooks leave for each other, and caches. Start with Store.
package state

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// Version is the format of every stored file. Format 2 anchors marks to records, where format 1 had lines.
const Version = 2

// A Store is the state folder. Without one it is empty, and refuses to be written.
type Store struct{ Dir string }

var errNoFolder = hint.Errorf("set HOME or XDG_STATE_HOME", "there is no folder to keep state in")

type envelope[T any] struct {
	Version int `json:"version"`
	Data    *T  `json:"data"`
}

// file is a path in the folder. Without a folder it is "", which cannot be read, listed or removed.
func (s Store) file(names ...string) string {
	if s.Dir == "" {
		return ""
	}
	return filepath.Join(s.Dir, filepath.Join(names...))
}

// path keeps any name inside the folder, whatever a payload made of it.
func (s Store) path(folder, name string) string {
	if name == "" || len(name) > 100 || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		name = fmt.Sprintf("%.16x", sha256.Sum256([]byte(name)))
	}
	return s.file(folder, name+".json")
}

// names lists the files of a folder, without their ending.
func (s Store) names(folder string) (names []string) {
	entries, _ := os.ReadDir(s.file(folder))
	for _, entry := range entries {
		if name, found := strings.CutSuffix(entry.Name(), ".json"); found {
			names = append(names, name)
		}
	}
	return names
}

func load[T any](path string) (value T, found bool, err error) {
	data, err := safefile.Read(path)
	if err != nil || data == nil {
		return value, false, err
	}
	if value, _, err = decode[T](data); err != nil {
		return value, false, fmt.Errorf("%s: %w", path, err)
	}
	return value, true, nil
}

func decode[T any](data []byte) (value T, newer bool, err error) {
	var file envelope[T]
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte(text.BOM)), &file)
	switch {
	case file.Version > Version:
		return value, true, hint.Errorf("upgrade holdfast",
			"written in format %d, and this holdfast reads %d", file.Version, Version)
	case err != nil:
		return value, false, damaged(err)
	case file.Version < 1 || file.Data == nil:
		return value, false, damaged(errors.New(`it lacks "version" or "data"`))
	}
	return *file.Data, false, nil
}

// decodeWhole also refuses a key that T does not have, such as a misspelt one, which would not be written back.
func decodeWhole[T any](data []byte) (T, error) {
	value, _, err := decode[T](data)
	strict := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte(text.BOM))))
	strict.DisallowUnknownFields()
	if unknown := strict.Decode(new(envelope[T])); err == nil && unknown != nil {
		err = damaged(unknown)
	}
	return value, err
}

func damaged(cause error) error {
	return hint.Errorf("repair the file or move it away; it is left as it is", "damaged: %w", cause)
}

func encode[T any](value T) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(envelope[T]{Version, &value})
	return data.Bytes(), err
}

// update changes a file of the user's data, which begins as initial. It never overwrites a file that it cannot read.
func update[T any](path string, initial T, change func(*T) error) (safefile.Change, error) {
	if path == "" {
		return safefile.Change{}, errNoFolder
	}
	var refusal error
	made, err := safefile.Update(path, safefile.Private, func(old []byte) (_ []byte, err error) {
		value := initial
		if old != nil {
			if value, err = decodeWhole[T](old); err != nil {
				return nil, err
			}
		}
		if refusal = change(&value); refusal != nil {
			return nil, refusal
		}
		return encode(value)
	})
	if refusal != nil { // The file is not at fault, so the message does not name it.
		return made, refusal
	}
	return made, err
}

// A Record is a file that holds nothing the user wrote, so a damaged one counts as empty.
type Record[T any] struct{ path string }

// Read returns the zero value for a file that is missing or cannot be read.
func (r Record[T]) Read() T {
	value, _, _ := load[T](r.path)
	return value
}

// Update changes the file under a lock, since hooks can run in parallel. It refuses a file of a newer format.
func (r Record[T]) Update(change func(*T)) error {
	if r.path == "" {
		return errNoFolder
	}
	return safefile.UpdateCache(r.path, func(old []byte) ([]byte, error) {
		value, newer, err := decode[T](old)
		if newer {
			return nil, err
		}
		change(&value)
		return encode(value)
	})
}

// Write replaces what the file holds.
func (r Record[T]) Write(value T) error { return r.Update(func(old *T) { *old = value }) }

func record[T any](s Store, folder, name string) Record[T] { return Record[T]{s.path(folder, name)} }
