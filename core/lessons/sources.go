package lessons

import "slices"

// Origin says whose a file of lessons is.
type Origin string

// The origins, in the order in which their files are listed.
const (
	ProjectFile Origin = "project" // the project's one lessons file
	Folder      Origin = "folder"  // in a project's folder that has a file for each lesson
	UserFile    Origin = "user"    // the user's own, for every project
	Memory      Origin = "memory"  // a topic of Claude Code's auto memory; never in a brief
)

// Note follows a file's name, to tell the user whose it is. It is "" for the project's files.
func (o Origin) Note() string {
	return map[Origin]string{UserFile: " (yours, for all projects)", Memory: " (Claude's own notes)"}[o]
}

// A Source is one file of lessons, as far as it could be read.
type Source struct {
	Path   string
	Origin Origin
	Dir    string // the top of the folder, for Folder and Memory
	File   *File  // nil with Err
	Err    error
}

// Sources is the files of lessons that hold in a project.
type Sources []Source

// At returns the source with a path. Without one, its Path is "".
func (all Sources) At(path string) Source {
	if i := slices.IndexFunc(all, func(s Source) bool { return s.Path == path }); i >= 0 {
		return all[i]
	}
	return Source{}
}

// ForBrief returns the sources that could be read and that a brief may quote.
func (all Sources) ForBrief() Sources {
	return slices.DeleteFunc(slices.Clone(all), func(s Source) bool { return s.File == nil || s.Origin == Memory })
}

// RedCost returns how many 🔴 lessons every session gets, and their size in characters.
func (all Sources) RedCost() (count, chars int) {
	for _, source := range all.ForBrief() {
		count += len(source.File.Reds())
		chars += source.File.RedChars()
	}
	return count, chars
}
