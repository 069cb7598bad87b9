package session

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"holdfast/core/claude"
	"holdfast/core/git"
	"holdfast/core/hint"
	"holdfast/core/parallel"
	"holdfast/core/project"
	"holdfast/core/redact"
	"holdfast/core/safefile"
	"holdfast/core/text"
)

// An Entry is a session in a list. Its texts are safe to show.
type Entry struct {
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	Dir      string    `json:"dir"`
	Branch   string    `json:"branch"`
	Modified time.Time `json:"modified"`
	Size     int64     `json:"size"`
	Live     bool      `json:"live"`
	Path     string    `json:"path"`
}

// ErrNoSession means that the project has no session to default to.
var ErrNoSession = hint.Errorf("name one; holdfast sessions --all lists them", "no session was found in this project")

// ManyLive means that several sessions of the project are running, and nothing guesses between them.
type ManyLive []Entry

func (m ManyLive) Error() string {
	message := fmt.Sprintf("%d sessions are live in this project; name one:", len(m))
	for _, entry := range m {
		message += "\n  " + ShortID(entry.ID) + "  " + entry.Title
	}
	return message
}

// ShortID is enough of a session's id to name it.
func ShortID(id string) string {
	if len(id) == len("00000000-0000-0000-0000-000000000000") && id[8] == '-' {
		id = id[:8]
	}
	return redact.Excerpt(id, 80)
}

// A catalog is the transcripts that may belong to a project, or all there are.
type catalog struct {
	paths []string
	roots []string // nil for all projects
	live  map[string]string
}

func newCatalog(p *project.Project, all bool) catalog {
	c, prefixes := catalog{live: p.Env.Live()}, []string{""}
	if !all {
		c.roots, prefixes = []string{p.Root}, nil
		if top := git.Root(p.Root); top != "" {
			for _, worktree := range git.Worktrees(top) {
				c.roots = append(c.roots, filepath.Join(worktree, p.Root[len(top):]))
			}
		}
		for _, root := range c.roots {
			prefixes = append(prefixes, claude.FolderName(root))
		}
	}
	c.paths = p.Env.Transcripts(prefixes...)
	return c
}

// entry reports false for a file that is another project's, or holds no conversation.
func (c catalog) entry(path string) (Entry, bool) {
	glance, err := claude.Peek(path)
	within := func(root string) bool {
		// A folder that was moved keeps its sessions, whose first cwd names the old place. Other folders can share a name.
		return safefile.Under(root, glance.LaunchDir) || filepath.Base(filepath.Dir(path)) == claude.FolderName(root) && claude.FolderName(glance.LaunchDir) != claude.FolderName(root)
	}
	id := claude.SessionID(path)
	if err != nil || glance.LaunchDir == "" && c.live[id] == "" || c.roots != nil && !slices.ContainsFunc(c.roots, within) {
		return Entry{}, false
	}
	return Entry{
		ID: id, Title: cmp.Or(redact.Excerpt(glance.Title(), 120), "(nothing said yet)"), Dir: text.CleanLine(glance.LaunchDir), Branch: text.CleanLine(glance.Branch),
		Modified: glance.Modified, Size: glance.Size, Live: c.live[id] != "", Path: path,
	}, true
}

// List lists the project's sessions, with those of its subfolders and other worktrees, or all. The newest is first.
func List(p *project.Project, all bool) ([]Entry, error) {
	c := newCatalog(p, all)
	entries := make([]Entry, len(c.paths))
	err := parallel.Each(len(entries), func(i int) { entries[i], _ = c.entry(c.paths[i]) })
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.ID == "" })
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Modified.Compare(a.Modified) })
	return entries, err
}

// HasSessions reports whether any project has one.
func HasSessions(p *project.Project) bool { return len(p.Env.Transcripts("")) > 0 }

// Find gives the transcript of a session named by its id, the start of its id, or its path.
// With no name it is the host's current session, else the project's live one, else its newest.
// Between live sessions it returns the newest of them, with a ManyLive error.
func Find(p *project.Project, name string) (path string, err error) {
	if name = cmp.Or(name, p.Env.SessionID); name == "" {
		return defaultSession(p)
	}
	if strings.ContainsAny(name, `/\.`) {
		_, err := os.Stat(name)
		path, _ = filepath.Abs(name)
		return path, err
	}
	if path = p.Env.Transcript(name); path != "" {
		return path, nil
	}
	matches := slices.DeleteFunc(p.Env.Transcripts(""), func(path string) bool { return !strings.HasPrefix(claude.SessionID(path), strings.ToLower(name)) })
	switch len(matches) {
	case 0:
		return "", hint.Errorf("holdfast sessions --all lists them", "no session is named %q", name)
	case 1:
		return matches[0], nil
	}
	return "", hint.Errorf("give more of the id", "%d sessions start with %q", len(matches), name)
}

func defaultSession(p *project.Project) (string, error) {
	c := newCatalog(p, false)
	var live ManyLive
	paths := claude.NewestFirst(c.paths)
	for _, path := range paths {
		if c.live[claude.SessionID(path)] != "" {
			if entry, ok := c.entry(path); ok {
				live = append(live, entry)
			}
		}
	}
	switch {
	case len(live) > 1:
		return live[0].Path, live
	case len(live) == 1:
		return live[0].Path, nil
	}
	for _, path := range paths {
		if _, ok := c.entry(path); ok {
			return path, nil
		}
	}
	return "", ErrNoSession
}

// LastCompacted is the transcript of the project's newest session that was compacted, or "".
func LastCompacted(p *project.Project) string {
	c := newCatalog(p, false)
	for _, path := range claude.NewestFirst(c.paths) {
		if claude.CountCompactions(path) > 0 {
			if _, ours := c.entry(path); ours {
				return path
			}
		}
	}
	return ""
}
