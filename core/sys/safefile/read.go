// Package safefile reads and changes the user's files without losing or damaging anything.
//
// Start with Read, which refuses what is not a regular file, and Update, which applies an Edit under a lock and
// atomically. Plan previews an update, and Undo takes one back.
package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/dustin/go-humanize"

	"holdfast/core/sys/hint"
)

// MaxSize is the largest file that is read whole.
const MaxSize = 32 << 20

// Open opens a regular file for reading. It refuses a folder or a FIFO without waiting on it.
func Open(path string) (*os.File, fs.FileInfo, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s: not a regular file", path)
	}
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return file, info, nil
}

// Read returns a regular file's bytes, or nil if there is no such file.
func Read(path string) ([]byte, error) {
	file, info, err := Open(path)
	if IsMissing(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info.Size() > MaxSize {
		return nil, fmt.Errorf("%s: larger than the limit of %s", path, humanize.IBytes(MaxSize))
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, 2*MaxSize))
	return data.Bytes(), err
}

const searchBlock = 32 << 10

// Contains reports whether a file of any size holds a short phrase.
func Contains(path, phrase string) (bool, error) {
	file, _, err := Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	// The blocks overlap, so that the phrase lies whole in one of them.
	block := make([]byte, searchBlock+len(phrase))
	for offset := int64(0); ; offset += searchBlock {
		n, err := file.ReadAt(block, offset)
		switch {
		case bytes.Contains(block[:n], []byte(phrase)):
			return true, nil
		case errors.Is(err, io.EOF):
			return false, nil
		case err != nil:
			return false, err
		}
	}
}

// IsMissing reports whether an error means that there is no such file.
func IsMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Exists reports whether anything is at path, a broken link included.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsLink reports whether path is a symlink.
func IsLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// Same reports whether two paths lead to one file or folder, which must exist.
func Same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// Foreign reports whether path belongs neither to the current user nor to the owner of dir.
// Anyone can put a file in a shared folder such as /tmp, and that must not capture the projects below it.
func Foreign(path, dir string) bool {
	userOf := func(path string) int {
		info, _ := os.Lstat(path)
		user, _ := owner(info)
		return user
	}
	return userOf(path) != os.Geteuid() && userOf(path) != userOf(dir)
}

// Resolve follows the symlinks in path, also where its end does not exist yet.
func Resolve(path string) string {
	const maxLinks = 40
	for range maxLinks {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
		parent := filepath.Dir(path)
		if parent == path {
			break
		}
		parent = Resolve(parent)
		path = filepath.Join(parent, filepath.Base(path))
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			break // The links form a loop, which nothing can open.
		}
		path = target
		if !filepath.IsAbs(target) {
			path = filepath.Join(parent, target)
		}
	}
	return path
}

// Under reports whether path is root or lies below it, by name alone.
func Under(root, path string) bool {
	relative, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(relative)
}

// Confine returns an error if path, by name or through a symlink, leads out of root.
func Confine(root, path string) error {
	if Under(Resolve(root), Resolve(path)) {
		return nil
	}
	const fix = "keep the file in the project; only your own holdfast.json may name one elsewhere"
	return hint.Errorf(fix, "%s: leads outside the project", path)
}

// Stamp changes whenever a file does. It is "" for a file that does not exist.
func Stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}
