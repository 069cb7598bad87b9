package work

import (
	"path"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/text"
)

// This file works on paths as text, with forward slashes, because a transcript may come from another system.

var (
	homeFolder = text.Pattern(`^(?:(?:[A-Z]:)?/(?:Users|home)/[^/]+|/root\b)`)
	// tempFolder matches a temporary folder together with the first name below it.
	tempFolder = text.Pattern(`^(?:(?:/private)?(?:/var)?/tmp|(?:/private)?/var/folders/[^/]+/[^/]+/T|/dev|` +
		`[A-Z]:/Users/[^/]+/AppData/Local/Temp)(?:/[^/]+|$)`)
)

// folders knows which paths belong to the project.
type folders struct {
	root      string // where printed paths start: the project, or the worktree that the session is in
	project   string
	worktrees []string // those that the session entered
	removed   []string // and those that it deleted
}

func newFolders(t *conversation.Conversation, root string) folders {
	project := resolve("/", t.LaunchDir)
	// The root is of no use if the project has moved since the transcript was written.
	if root != "" && within(project, resolve("/", root)) {
		project = resolve("/", root)
	}
	f := folders{root: project, project: project}
	for _, e := range t.Everything {
		switch {
		case e.Result == nil || e.InSubagent:
		case e.Did(transcript.EnterWorktree) && e.Result.Ref != "":
			f.root = resolve(project, e.Result.Ref)
			f.worktrees = append(f.worktrees, f.root)
			f.removed = slices.DeleteFunc(f.removed, func(dir string) bool { return dir == f.root })
		case e.Did(transcript.RemoveWorktree) && e.Result.Ref != "":
			f.root, f.removed = project, append(f.removed, resolve(project, e.Result.Ref))
		case e.Did(transcript.LeaveWorktree):
			f.root = project
		}
	}
	return f
}

// inProject reports whether a path is in the project or in a worktree that the session entered.
func (f folders) inProject(file string) bool {
	return within(file, f.project) || within(file, f.worktrees...)
}

// isScratch reports whether a path is temporary, or was in a deleted worktree.
func (f folders) isScratch(file string) bool {
	if f.inProject(file) {
		return within(file, f.removed...)
	}
	// A project may itself be in the temporary folder, with its worktrees beside it.
	temp := tempFolder().FindString(file)
	return temp != "" && !within(f.project, temp)
}

// resolve returns the clean, absolute form of a path that was given in dir.
func resolve(dir, file string) string {
	onWindows := hasDrive(dir)
	if onWindows || hasDrive(file) {
		file = strings.ReplaceAll(file, `\`, "/")
	}
	if onWindows && len(file) > 2 && file[0] == '/' && file[2] == '/' { // Git Bash writes C:/Users as /c/Users.
		file = file[1:2] + ":" + file[2:]
	}
	switch {
	case hasDrive(file):
		return strings.ToUpper(file[:1]) + path.Clean(file[1:])
	case path.IsAbs(file):
		return path.Clean(file)
	}
	return path.Join(dir, file)
}

func hasDrive(file string) bool {
	return len(file) > 2 && file[1] == ':' && (file[2] == '/' || file[2] == '\\')
}

// within reports whether file is one of the folders, or is below one.
func within(file string, dirs ...string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		rest, found := strings.CutPrefix(file, dir)
		return found && (rest == "" || rest[0] == '/' || dir == "/")
	})
}

// Relative shortens a path that is below dir, and returns any other path as it is. It accepts both kinds of slash.
func Relative(file, dir string) string {
	rest, found := strings.CutPrefix(file, dir)
	if found && dir != "" && len(rest) > 1 && (rest[0] == '/' || rest[0] == '\\') {
		return rest[1:]
	}
	return file
}
