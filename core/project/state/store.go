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

// path keeps any name inside the folder, whatever a payload made of it.
func (s Store) path(folder, name string) string {
	if s.Dir == "" {
		return ""
	}
	if name == "" || len(name) > 100 || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		name = fmt.Sprintf("%.16x", sha256.Sum256([]byte(name)))
	}
	return filepath.Join(s.Dir, folder, name+".json")
}

// names lists the files of a folder, without their ending.
func (s Store) names(folder string) (names []string) {
	if s.Dir == "" {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Join(s.Dir, folder))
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

// updateCache changes a file that holds nothing the user wrote, so a damaged one starts afresh.
func updateCache[T any](path string, change func(*T)) error {
	if path == "" {
		return errNoFolder
	}
	return safefile.UpdateCache(path, func(old []byte) ([]byte, error) {
		value, newer, err := decode[T](old)
		if newer {
			return nil, err
		}
		change(&value)
		return encode(value)
	})
}
