package session

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"holdfast/core/claude"
	"holdfast/core/project"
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
	Path        string    `json:"path"`
	Status      Status    `json:"status,omitzero"` // List leaves this empty.

	removed bool // Dir no longer exists.
	empty   bool // Nothing has been said yet.
}

// ShortID is enough of a session's id to name it.
func ShortID(id string) string {
	if len(id) == len("00000000-0000-0000-0000-000000000000") && id[8] == '-' {
		id = id[:8]
	}
	return text.Excerpt(id, 80)
}

// List lists the project's sessions, with those of its subfolders and other worktrees, or those of all projects.
// The session with the latest message is first.
func List(p *project.Project, all bool) ([]Entry, error) { return list(p, all, withStatus) }

// ListWithStatus is List followed by AddStatus.
func ListWithStatus(p *project.Project, all bool) ([]Entry, error) { return list(p, all, withStatus) }

func list(p *project.Project, all bool, wanted depth) ([]Entry, error) {
	c := openCatalog(p)
	defer c.cache.save()
	belongs := p.HoldsInAnyWorktree
	if all {
		belongs = nil
	}
	entries, err := c.entries(belongs)
	if err != nil {
		return nil, err
	}
	return entries, c.describe(entries, wanted)
}

// HasSessions reports whether any project has a session.
func HasSessions(p *project.Project) bool { return len(p.Env.AllTranscripts()) > 0 }

// A catalog tells which transcripts belong to a project. It serves one request, and remembers folders meanwhile.
type catalog struct {
	project     *project.Project
	cache       *summaries
	places      map[origin]project.Place
	formerRoots []string
}

// An origin is all that decides a session's place. Most sessions of a project share a few.
type origin struct{ folder, launchDir, lastDir string }

func openCatalog(p *project.Project) *catalog {
	return &catalog{
		project:     p,
		cache:       loadSummaries(p.Store()),
		places:      map[origin]project.Place{},
		formerRoots: p.FormerRoots(),
	}
}

// entries lists the sessions whose place belongs, or all if belongs is nil. They are sorted, but have no titles yet.
func (c *catalog) entries(belongs func(project.Place) bool) ([]Entry, error) {
	paths := c.project.Env.AllTranscripts()
	if belongs != nil {
		paths = c.candidates(paths, belongs)
	}
	found, err := c.cache.get(paths, ends)
	live := c.project.Env.Live()
	verdicts := map[project.Place]bool{}
	entries := make([]Entry, 0, len(paths))
	for i, s := range found {
		if s.Depth == 0 || s.LaunchDir == "" && live[claude.SessionID(paths[i])] == "" {
			continue
		}
		place := c.placeOf(paths[i], s)
		if _, known := verdicts[place]; !known {
			verdicts[place] = belongs == nil || belongs(place)
		}
		if verdicts[place] {
			entries = append(entries, newEntry(paths[i], s, place, live))
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(b.LastMessage.Compare(a.LastMessage), b.Modified.Compare(a.Modified), cmp.Compare(a.ID, b.ID))
	})
	return entries, err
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

func (c *catalog) placeOf(path string, s summary) project.Place {
	folder, _ := filepath.Split(path)
	key := origin{folder, s.LaunchDir, s.LastDir}
	place, known := c.places[key]
	if !known {
		env := c.project.Env
		env.WorkDir = c.project.Root // SessionDir looks for a moved project there.
		dir := project.SessionDir(env, path, s.LaunchDir, s.LastDir)
		place = project.PlaceOf(env, c.project.AfterMove(c.formerRoots, dir))
		c.places[key] = place
	}
	return place
}

// describe fills in the entries' titles, and their status if that depth is wanted.
func (c *catalog) describe(entries []Entry, wanted depth) error {
	found, err := c.cache.get(pathsOf(entries), wanted)
	for i := range entries {
		entries[i].Title = found[i].shownTitle()
		if wanted == withStatus {
			entries[i].Status = found[i].Status
		}
	}
	return err
}

func pathsOf(entries []Entry) []string {
	paths := make([]string, len(entries))
	for i := range entries {
		paths[i] = entries[i].Path
	}
	return paths
}

const untitled = "(nothing said yet)"

func (s *summary) shownTitle() string { return cmp.Or(s.Title, untitled) }

func newEntry(path string, s summary, place project.Place, live map[string]string) Entry {
	id := claude.SessionID(path)
	return Entry{
		ID:          id,
		Title:       s.shownTitle(),
		Dir:         text.CleanLine(place.Dir),
		Worktree:    text.CleanLine(place.Worktree),
		Project:     text.CleanLine(place.Project),
		Branch:      s.Branch,
		LastMessage: s.lastUsed(),
		Modified:    time.Unix(0, s.Modified),
		Size:        s.Size,
		Live:        live[id] != "",
		Scripted:    s.Scripted,
		Path:        path,
		removed:     place.Removed,
		empty:       s.LastMessage == 0,
	}
}
