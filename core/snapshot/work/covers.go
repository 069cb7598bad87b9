package work

import (
	"path"
	"slices"
	"strings"
)

// covers reports whether s runs everything that other runs. In doubt it says no.
func (s *step) covers(other *step) bool {
	switch {
	case other.role != check:
		// A merge or a rebase that stopped at a conflict is finished by a commit.
		finishes := s.isGit("commit") && other.isGit("merge rebase cherry-pick pull")
		return finishes || s.program == other.program && s.subcommand() == other.subcommand()
	case s.role != check:
		return false
	case s.program != other.program:
		// A task such as "make test" is taken to run all the tests of its folder, with whatever tool.
		isWholeTask := taskRunners.has(s.program) && len(s.selectors)+len(s.paths) == 0
		needsTags := strings.Contains(other.source, "-tags")
		return isWholeTask && !needsTags && within(other.dir, s.dir) && every(other.kinds, s.hasTaskFor)
	}
	isShared := func(selector string) bool { return slices.Contains(other.selectors, selector) }
	return every(other.kinds, s.runs) && every(s.selectors, isShared) && s.reaches(other)
}

// overlaps reports whether s runs the same kind of check as other on at least some of its files.
func (s *step) overlaps(other *step) bool {
	if s.program != other.program || !slices.ContainsFunc(other.kinds, s.runs) {
		return false
	}
	return s.reaches(other) || other.reaches(s)
}

func (s *step) hasTaskFor(kind string) bool {
	return slices.ContainsFunc(s.kinds, func(task string) bool {
		return !strings.Contains(kind, ":") && strings.Contains(kind, strings.TrimSuffix(task, ":ci"))
	})
}

// runs reports whether s includes a kind of check. By custom "lint" includes "lint:text" and "test:ci" includes
// "test", but "test" does not include "test:e2e". In a compiled language, a test run also builds.
func (s *step) runs(kind string) bool {
	return slices.ContainsFunc(s.kinds, func(own string) bool {
		if own == "test" {
			return kind == own || kind == "build" && wordList("go cargo swift dotnet").has(s.program)
		}
		rest, isPart := strings.CutPrefix(kind, own)
		return isPart && (rest == "" || rest[0] == ':') || strings.TrimSuffix(own, ":ci") == kind
	})
}

// reaches reports whether s runs on all the paths that other runs on.
func (s *step) reaches(other *step) bool {
	switch {
	case s.paths == nil && other.paths == nil:
		return s.dir == other.dir
	case s.paths == nil:
		return every(other.paths, func(target string) bool { return within(target, s.dir) })
	case other.paths == nil:
		return s.includes(other.dir)
	}
	return every(other.paths, s.includes)
}

// includes reports whether one of the step's paths holds target. In Go, a folder leaves out those below it.
func (s *step) includes(target string) bool {
	return slices.ContainsFunc(s.paths, func(own string) bool {
		folder, recursive := strings.CutSuffix(own, "/...")
		if s.program == "go" && !recursive {
			return own == target
		}
		return within(target, folder) || strings.HasPrefix(target, own+"::")
	})
}

// isNamedIn reports whether a line of output names a test or a file that s was limited to.
func (s *step) isNamedIn(line string) bool {
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t/:()[]", r) })
	for _, target := range slices.Concat(s.paths, s.selectors) {
		name := path.Base(target)
		name = strings.Trim(name[strings.LastIndexAny(name, ":=")+1:], "^$")
		if len(name) > 3 && slices.Contains(words, name) {
			return true
		}
	}
	return false
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
