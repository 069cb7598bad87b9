package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"holdfast/core/sys/hint"
)

// The modes of new files. An existing file keeps its own.
const (
	Shared  fs.FileMode = 0o644
	Private fs.FileMode = 0o600
)

// ErrChanged means that another program wrote the file meanwhile.
var ErrChanged = hint.Errorf("nothing was written; look at the file and try again", "changed by another program")

// An Edit turns a file's bytes into new ones. Nil stands for no file.
type Edit func(old []byte) ([]byte, error)

// A Change is an edit that was made.
type Change struct {
	Path          string
	Before, After []byte
}

// Made reports whether the file is any different.
func (c Change) Made() bool { return !same(c.Before, c.After) }

// Changed lists the change that an update made, or nothing if it made none.
func Changed(change Change, err error) ([]Change, error) {
	if err != nil || !change.Made() {
		return nil, err
	}
	return []Change{change}, nil
}

// Update applies edit to the file behind path: under a lock, atomically and durably.
func Update(path string, mode fs.FileMode, edit Edit) (Change, error) {
	return update(path, mode, edit, (*os.File).Sync)
}

// UpdateCache is Update for a private file that can be made again, so it does not wait for the disk.
func UpdateCache(path string, edit Edit) error {
	_, err := update(path, Private, edit, func(*os.File) error { return nil })
	return err
}

// Plan returns what Update would do, and writes nothing.
func Plan(path string, edit Edit) (Change, error) {
	before, err := Read(path)
	if err != nil {
		return Change{}, err
	}
	after, err := edit(bytes.Clone(before))
	if err != nil {
		return Change{}, fmt.Errorf("%s: %w", path, err)
	}
	return Change{path, before, after}, nil
}

func update(path string, mode fs.FileMode, edit Edit, flush func(*os.File) error) (Change, error) {
	target := Resolve(path)
	if folder := filepath.Dir(target); !Exists(folder) {
		// An edit that fails or does nothing must leave no folder behind.
		if change, err := Plan(path, edit); err != nil || !change.Made() {
			return change, err
		}
		folderMode := mode | (mode&0o444)>>2 // Whoever may read the file may enter the folder.
		if err := os.MkdirAll(folder, folderMode); err != nil {
			return Change{}, err
		}
	}
	unlock, err := lockFolder(filepath.Dir(target))
	if err != nil {
		return Change{}, fmt.Errorf("%s: cannot lock its folder: %w", path, err)
	}
	defer func() { _ = unlock() }() // A lock that stays is taken over later.
	change, err := Plan(path, edit)
	if err != nil || !change.Made() {
		return change, err
	}
	if err := replace(target, mode, change, flush); err != nil {
		return Change{}, fmt.Errorf("%s: %w", path, err)
	}
	return change, nil
}

func replace(target string, mode fs.FileMode, change Change, flush func(*os.File) error) error {
	existing, err := os.Stat(target)
	if err == nil && existing.Mode()&0o200 == 0 {
		return errors.New("the file is read-only")
	}
	if change.After == nil {
		if !holds(target, change.Before) {
			return ErrChanged
		}
		return os.Remove(target)
	}
	// All writers use one name, so the next one clears what a killed one left.
	temporary := filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".holdfast-tmp")
	_ = os.Remove(temporary)
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temporary)
	if existing != nil {
		_ = file.Chown(owner(existing)) // as far as this user may
		err = file.Chmod(existing.Mode().Perm())
	}
	if err == nil {
		_, err = file.Write(change.After)
	}
	if err := errors.Join(err, flush(file), file.Close()); err != nil {
		return err
	}
	if !holds(target, change.Before) {
		return ErrChanged
	}
	return os.Rename(temporary, target)
}

// holds reports whether the file still has this content. It looks again at the last moment,
// since editors do not take the lock.
func holds(path string, data []byte) bool {
	now, err := Read(path)
	return err == nil && same(now, data)
}

func same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }
