package state

const projectsFolder = "projects"

// ProjectPaths returns the paths at which a project's folder has been seen.
func (s Store) ProjectPaths(id string) []string {
	paths, _, _ := load[[]string](s.path(projectsFolder, id))
	return paths
}

// AddProjectPath records one more of them.
func (s Store) AddProjectPath(id, path string) error {
	return updateCache(s.path(projectsFolder, id), func(paths *[]string) { *paths = append(*paths, path) })
}
