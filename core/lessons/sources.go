package lessons

// Origin says whose a file of lessons is.
type Origin string

// The origins, in the order in which their files are listed.
const (
	ProjectFile Origin = "project" // the project's one lessons file
	Folder      Origin = "folder"  // in a project's folder that has a file for each lesson
	UserFile    Origin = "user"    // the user's own, for every project
	Memory      Origin = "memory"  // a topic of Claude Code's auto memory; never in a brief
)

// A Source is one file of lessons, as far as it could be read.
type Source struct {
	Path   string
	Origin Origin
	Dir    string // the top of the folder, for Folder and Memory
	File   *File  // nil with Err
	Err    error
}
