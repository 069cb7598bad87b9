package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/lessons"
	"holdfast/core/project/config"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/parallel"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// A folder is read at every tool call, so these limits bound what one that holds other things can cost.
const (
	maxFolderEntries = 5000
	maxTopicSize     = 1 << 20
)

var (
	// ErrNoLessons means that no file of lessons was found.
	ErrNoLessons = hint.Errorf("start one with holdfast init, or holdfast lessons add", "there is no lessons file")

	// ErrLessonsMissing is an ErrNoLessons that the user should hear of, because something names the missing file.
	ErrLessonsMissing = hint.Errorf(`create the file, or correct the link or the "lessons" setting`,
		"%w, although a setting or a link points there", ErrNoLessons)
)

// Lessons reads every file of lessons that holds in the project: its own file, the files of its folders, the user's
// own file and the topics of auto memory, in that order. A file that cannot be read is listed with its error. One that
// is refused or missing is not listed; the error names those, as a warning, and the result can be used with it.
func (p *Project) Lessons() (brief.Lessons, error) {
	sources, err := p.ListLessons()
	parallel.Must(len(sources), func(i int) { sources[i].File, sources[i].Err = readSource(sources[i]) })
	return brief.Lessons{Sources: sources, RedWarning: p.Config.RedWarning}, err
}

// ReadLessons is Lessons for the user: it lists only the files that could be read, and the error names the others too.
// If it lists none, there is always an error.
func (p *Project) ReadLessons() (brief.Lessons, error) {
	read, err := p.Lessons()
	problems := []error{err}
	read.Sources = slices.DeleteFunc(read.Sources, func(source lessons.Source) bool {
		problems = append(problems, source.Err)
		return source.Err != nil
	})
	if err = errors.Join(problems...); err == nil && len(read.Sources) == 0 {
		err = fmt.Errorf("%s: %w", p.lessonsPlaces()[0].path, ErrNoLessons)
	}
	return read, err
}

// ListLessons lists the files that Lessons would read. The error names those that are refused or missing.
func (p *Project) ListLessons() (sources lessons.Sources, err error) {
	var problems []error
	add := func(found []lessons.Source, err error) {
		problems = append(problems, err)
		earlier := sources
		for _, source := range found {
			if earlier.At(source.Path).Path == "" {
				sources = append(sources, source)
			}
		}
	}
	for _, place := range p.lessonsPlaces() {
		add(p.findIn(place))
	}
	own := p.UserLessons()
	if len(sources) == 0 || !safefile.Same(own, sources[0].Path) {
		add(findFile(own, lessons.UserFile, false))
	}
	// The memory is Claude Code's, so what is wrong with it is no warning of ours.
	topics, _ := findTopics(p.memoryDir(), lessons.Memory, nil)
	add(topics, nil)
	return sources, errors.Join(problems...)
}

// findIn lists the files in one of the project's places for lessons.
func (p *Project) findIn(place lessonsPlace) ([]lessons.Source, error) {
	owner, path := place.owner, place.source
	if err := owner.checkPlace(path, place.isFolder); err != nil {
		return nil, err
	}
	// The user's own config applies to every project, and not every project has the file.
	isPromised := p.Config.Lessons != "" && p.Config.LessonsOrigin != config.User
	if !place.isFolder || !isFolder(path) {
		return findFile(path, lessons.ProjectFile, isPromised)
	}
	return findTopics(path, lessons.Folder, func(link string) error { return owner.checkPlace(link, false) })
}

func findFile(path string, origin lessons.Origin, isPromised bool) ([]lessons.Source, error) {
	switch _, err := os.Stat(path); {
	case !safefile.IsMissing(err):
		return []lessons.Source{{Path: path, Origin: origin}}, nil
	case isPromised || safefile.Exists(path):
		return nil, fmt.Errorf("%s: %w", path, ErrLessonsMissing)
	}
	return nil, nil
}

// findTopics lists the Markdown files in dir and its subfolders. It follows a link only to a file, and only if
// checkLink, which may be nil, allows that.
func findTopics(dir string, origin lessons.Origin, checkLink func(path string) error) ([]lessons.Source, error) {
	if dir == "" {
		return nil, nil
	}
	var sources []lessons.Source
	var problems []error
	top, seen := dir+string(filepath.Separator), 0 // The separator lets dir itself be a link.
	err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if seen++; seen > maxFolderEntries {
			return hint.Errorf("keep only lessons in that folder, and move old ones to archive/",
				"%s: only its first %s files are read", dir, text.Number(maxFolderEntries))
		}
		switch {
		case err != nil || path == top:
			problems = append(problems, err)
		case entry.IsDir() && !holdsLessons(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !isTopic(entry.Name(), origin):
		case entry.Type()&fs.ModeSymlink != 0 && checkLink != nil && checkLink(path) != nil:
			problems = append(problems, checkLink(path))
		default:
			sources = append(sources, lessons.Source{Path: path, Origin: origin, Dir: dir})
		}
		return nil
	})
	return sources, errors.Join(append(problems, err)...)
}

func holdsLessons(subfolder string) bool {
	name := strings.ToLower(subfolder)
	return name != archiveDir && name != "node_modules" && !strings.HasPrefix(name, ".") && !isGitFolder(name)
}

func isTopic(name string, origin lessons.Origin) bool {
	isIndex := strings.HasPrefix(strings.ToLower(name), "readme.")
	if origin == lessons.Memory {
		isIndex = strings.EqualFold(name, claude.MemoryIndex)
	}
	return isMarkdown(name) && !isIndex && !strings.HasPrefix(name, ".")
}

func readContent(source lessons.Source) ([]byte, error) {
	if info, err := os.Stat(source.Path); err == nil && source.Dir != "" && info.Size() > maxTopicSize {
		return nil, hint.Errorf("split it, or move it out of the folder",
			"%s: larger than the limit of %s for a file in a folder", source.Path, humanize.IBytes(maxTopicSize))
	}
	return safefile.Read(source.Path)
}

func readSource(source lessons.Source) (*lessons.File, error) {
	src, err := readContent(source)
	if err != nil {
		return nil, err
	}
	if src == nil {
		return nil, fmt.Errorf("%s: %w", source.Path, ErrLessonsMissing)
	}
	file, err := parseAs(source, src)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Path, err)
	}
	return file, nil
}

func parseAs(source lessons.Source, src []byte) (*lessons.File, error) {
	if source.Dir != "" {
		return lessons.ParseTopic(src)
	}
	return lessons.Parse(src)
}
