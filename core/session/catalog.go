package session

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"holdfast/core/claude"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// An Entry is a session in a list. Its texts are safe to show.
type Entry struct {
	ID          string    `json:"id"`
	Title       string    `json:"title"`
	Dir         string    `json:"dir"`
	Worktree    string    `json:"worktree"`
	Project     string    `json:"project"`
	Branch      string    `json:"branch"`
	LastMessage time.Time `json:"last_message"`
	Modified    time.Time `json:"modified"`
	Size        int64     `json:"size"`
	Live        bool      `json:"live"`
	Scripted    bool      `json:"scripted"`
	Teammate    bool      `json:"teammate"`
	Path        string    `json:"path"`
	Status      Status    `json:"status,omitzero"`
	Off         bool      `json:"-"` // its project has "enabled": false, so nothing of it may be cached

	removed bool // Dir no longer exists
	empty   bool // nothing has been said yet
}

// Read reads the session's conversation and its marks, and none of the rest that a Follower loads.
func (e Entry) Read(env claude.Env) (*conversation.Conversation, conversation.Marks, error) {
	f := Follow(env, e.Path)
	f.Once = true
	if err := f.read(); err != nil {
		return nil, conversation.Marks{}, err
	}
	err := f.placeMarks()
	return f.latest, f.marks, cmp.Or(err, f.marksErr)
}

// Read reads a session's conversation, with the secrets masked that its marks have named.
func Read(env claude.Env, path string) (*conversation.Conversation, error) {
	return load.Options{Known: state.Store{Dir: env.StateDir}.Secrets(claude.SessionID(path))}.Read(path)
}

// load loads the session once, with all that a Follower gives.
func (e Entry) load(env claude.Env) (*Session, error) {
	follower := Follow(env, e.Path)
	follower.Once = true
	return follower.Load()
}

// ShortID is enough of a session's id to name it.
func ShortID(id string) string {
	if len(id) == len("00000000-0000-0000-0000-000000000000") && id[8] == '-' {
		id = id[:8]
	}
	return text.Excerpt(id, 80)
}

// List lists the project's sessions, with those of its subfolders and other worktrees, or those of all projects.
// The session with the latest message is first. A project that is switched off is listed only from inside it.
func List(p *project.Project, all bool) []Entry {
	c := openCatalog(p)
	defer c.save()
	entries, _ := c.list(all) // A list has no row for a file that cannot be read.
	c.describe(entries)
	return entries
}

// ListUntitled is List without the titles and the status, which cost a read of each transcript that has changed.
// The error names each transcript that cannot be read, and comes with the others.
func ListUntitled(p *project.Project, all bool) ([]Entry, error) {
	c := openCatalog(p)
	defer c.save()
	return c.list(all)
}

// ForgetDeleted removes from the caches all that came from deleted transcripts or from projects that are switched off.
func ForgetDeleted(p *project.Project) {
	c := openCatalog(p)
	c.cache.get(p.Env.TranscriptsOf(p.Store().SavedSessions()), ends) // No list may have seen these sessions yet.
	c.save()
}

// HasSessions reports whether any project has a session.
func HasSessions(p *project.Project) bool { return len(p.Env.AllTranscripts()) > 0 }

// A catalog tells which transcripts belong to a project. It serves one request, and remembers folders meanwhile.
type catalog struct {
	project     *project.Project
	cache       *summaries
	dirs        map[origin]string
	folders     map[string]*folder
	formerRoots []string
	everywhere  bool // the request is for all projects
}

// An origin is all that decides a session's place. Most sessions of a project share a few.
type origin struct{ folder, launchDir, lastDir string }

// A folder is where some sessions belong.
type folder struct {
	place project.Place
	owner *project.Project
}

func openCatalog(p *project.Project) *catalog {
	return &catalog{
		project:     p,
		cache:       loadSummaries(p.Store()),
		dirs:        map[origin]string{},
		folders:     map[string]*folder{},
		formerRoots: p.FormerRoots(),
	}
}

func (c *catalog) save() {
	c.cache.save(func(path string, s summary) bool {
		if s.LaunchDir == "" { // A stub may have a title, and does not say whose it is.
			return s.Title != untitled
		}
		isOff := !c.folderOf(path, s).owner.Config.Enabled
		if isOff {
			c.project.Store().ForgetSaved(claude.SessionID(path))
		}
		return isOff
	})
	c.project.ForgetSwitchedOff()
}

func (c *catalog) list(all bool) ([]Entry, error) {
	if c.everywhere = all; all {
		return c.entries(func(project.Place) bool { return true })
	}
	return c.entries(c.project.HoldsInAnyWorktree)
}

// entries lists the sessions whose place belongs. They are sorted, but have no titles yet.
func (c *catalog) entries(belongs func(project.Place) bool) ([]Entry, error) {
	paths := c.candidates(c.project.Env.AllTranscripts(), belongs)
	found, errs := c.cache.get(paths, ends)
	live := c.project.Env.Live()
	verdicts := map[*folder]bool{}
	entries := make([]Entry, 0, len(paths))
	for i, s := range found {
		if s.Depth == 0 || s.LaunchDir == "" && live[claude.SessionID(paths[i])] == "" {
			continue
		}
		f := c.folderOf(paths[i], s)
		if _, known := verdicts[f]; !known {
			verdicts[f] = belongs(f.place) && c.project.MaySee(f.owner)
		}
		if verdicts[f] {
			entries = append(entries, newEntry(paths[i], s, f, live))
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(b.LastMessage.Compare(a.LastMessage), b.Modified.Compare(a.Modified), cmp.Compare(a.ID, b.ID))
	})
	return entries, c.unreadable(paths, errs, entries)
}

// unreadable joins the errors of the transcripts that are filed with the project's.
// Only their folder tells whose they are.
func (c *catalog) unreadable(paths []string, errs []error, entries []Entry) error {
	ours := map[string]bool{}
	for _, entry := range entries {
		ours[filepath.Dir(entry.Path)] = true
	}
	var failures []error
	for _, root := range c.project.Roots() {
		dir := filepath.Dir(c.project.Env.TranscriptPath(root, "any"))
		ours[dir] = true
		if file, err := os.Open(dir); err == nil {
			_ = file.Close() // Nothing was written.
		} else if errors.Is(err, fs.ErrPermission) {
			failures = append(failures, err)
		}
	}
	for i, err := range errs {
		if err != nil && (c.everywhere || ours[filepath.Dir(paths[i])]) && safefile.Exists(paths[i]) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// candidates leaves out the folders of other projects, at the cost of one transcript for each folder.
// A folder's name alone is not enough: it may be that of a link to this project, or one that the user chose.
func (c *catalog) candidates(paths []string, belongs func(project.Place) bool) []string {
	roots := append(c.project.Roots(), c.formerRoots...)
	skipped := map[string]bool{}
	return slices.DeleteFunc(paths, func(path string) bool {
		folder := filepath.Dir(path)
		if skip, known := skipped[folder]; known {
			return skip
		}
		skipped[folder] = false
		if !slices.ContainsFunc(roots, func(root string) bool { return claude.FiledBelow(path, root) }) {
			sample, _ := c.cache.get([]string{path}, ends)
			dir := sample[0].LaunchDir
			skipped[folder] = claude.FiledUnder(path, dir) && !belongs(project.PlaceOf(c.project.Env, dir))
		}
		return skipped[folder]
	})
}

func (c *catalog) folderOf(path string, s summary) *folder {
	env := c.project.Env
	env.WorkDir = c.project.Root // SessionDir looks for a moved project there.
	filedIn, _ := filepath.Split(path)
	key := origin{filedIn, s.LaunchDir, s.LastDir}
	dir, known := c.dirs[key]
	if !known {
		dir = c.project.AfterMove(c.formerRoots, project.SessionDir(env, path, s.LaunchDir, s.LastDir))
		c.dirs[key] = dir
	}
	if c.folders[dir] == nil {
		c.folders[dir] = &folder{project.PlaceOf(env, dir), project.Owner(env, dir)}
	}
	return c.folders[dir]
}

// describe fills in the entries' titles and status.
func (c *catalog) describe(entries []Entry) {
	paths := make([]string, len(entries))
	for i := range entries {
		paths[i] = entries[i].Path
	}
	found, errs := c.cache.get(paths, whole)
	received := map[string]bool{}
	for i := range entries {
		entries[i].Title = found[i].Title
		entries[i].Branch = cmp.Or(found[i].Branch, entries[i].Branch) // now without the session's secrets
		// Inside Claude Code's sandbox no session is seen to be live.
		entries[i].Status = found[i].Status.ifRunning(entries[i].Live || entries[i].ID == c.project.Env.SessionID)
		// The entries start with the newest, so the session that took over a plan has been seen by now.
		if plan := found[i].Plan.Proposed; plan != "" && received[plan] {
			entries[i].Status.Stopped = ""
		}
		received[found[i].Plan.Received] = true
		if errs[i] != nil {
			entries[i].Title = "(cannot be read)"
		}
	}
}

const untitled = "(nothing said yet)"

func newEntry(path string, s summary, f *folder, live map[string]string) Entry {
	id, place := claude.SessionID(path), f.place
	return Entry{
		ID:          id,
		Title:       cmp.Or(s.Title, untitled),
		Dir:         text.CleanLine(place.Dir),
		Worktree:    text.CleanLine(place.Worktree),
		Project:     text.CleanLine(place.Project),
		Branch:      s.Branch,
		LastMessage: s.lastUsed(),
		Modified:    time.Unix(0, s.Modified),
		Size:        s.Size,
		Live:        live[id] != "",
		Scripted:    s.Driver == transcript.Script,
		Teammate:    s.Driver == transcript.Teammate,
		Path:        path,
		Off:         !f.owner.Config.Enabled,
		removed:     place.Removed,
		empty:       s.LastMessage == 0,
	}
}
