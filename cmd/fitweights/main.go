// Command fitweights fits the ranking's weights to a folder of labelled sessions, and reports how well they do
// on repositories that they were not fitted on. docs/architecture.md describes the folder.
//
//	go run ./cmd/fitweights [-o core/snapshot/rank/weights.txt] FOLDER
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"holdfast/core/project/config"
)

// maxFolds is how many groups of repositories are left out in turn.
const maxFolds = 7

func main() {
	output := flag.String("o", "", "write the weights that are fitted on all sessions to this `file`")
	misses := flag.Bool("misses", false, "list the facts that are lost")
	flag.Parse()
	err := errors.New("usage: fitweights [-o FILE] [-misses] FOLDER")
	if flag.NArg() == 1 {
		err = run(os.Stdout, flag.Arg(0), *output, *misses)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "fitweights:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, folder, output string, misses bool) error {
	sessions, err := loadSessions(folder)
	if err != nil {
		return err
	}
	if err := crossValidate(sessions); err != nil {
		return err
	}
	fmt.Fprintln(out, "Each session is scored with weights that were fitted without its repository.")
	report(out, sessions, "long", config.DefaultBudget, misses)
	report(out, sessions, "long", 9000, false)
	report(out, sessions, "short", config.DefaultBudget, misses)
	report(out, sessions, "short", 4000, false)
	if output == "" {
		return nil
	}
	weights, err := fit(sessions)
	if err != nil {
		return err
	}
	return os.WriteFile(output, table(weights), 0o644)
}

// crossValidate gives each session weights that were fitted on other repositories only.
func crossValidate(sessions []*session) error {
	for _, fold := range intoFolds(sessions) {
		training := slices.DeleteFunc(slices.Clone(sessions), func(s *session) bool { return slices.Contains(fold, s) })
		if len(training) == 0 {
			return errors.New("cross-validation needs sessions from at least two repositories")
		}
		weights, err := fit(training)
		if err != nil {
			return err
		}
		for _, s := range fold {
			s.heldOut = weights
		}
	}
	return nil
}

// intoFolds puts each repository, the largest first, into the fold that has the fewest sessions so far.
func intoFolds(sessions []*session) [][]*session {
	byRepository := map[string][]*session{}
	for _, s := range sessions {
		byRepository[s.repository] = append(byRepository[s.repository], s)
	}
	repositories := slices.Sorted(maps.Keys(byRepository))
	slices.SortStableFunc(repositories, func(a, b string) int { return len(byRepository[b]) - len(byRepository[a]) })
	folds := make([][]*session, min(maxFolds, len(repositories)))
	sizes := make([]int, len(folds))
	for _, repository := range repositories {
		smallest := slices.Index(sizes, slices.Min(sizes))
		folds[smallest] = append(folds[smallest], byRepository[repository]...)
		sizes[smallest] = len(folds[smallest])
	}
	return folds
}
