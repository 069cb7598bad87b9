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
	"holdfast/core/snapshot/rank"
)

// folds is how many groups of repositories are left out in turn.
const folds = 7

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
	heldOut, err := crossValidate(sessions)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "Each session is scored with weights that were fitted without its repository.")
	for _, setting := range []struct {
		long   bool
		budget int
	}{{true, config.DefaultBudget}, {true, 9000}, {false, config.DefaultBudget}, {false, 4000}} {
		total := newScore()
		for _, s := range sessions {
			if s.isLong() == setting.long {
				total.add(s, heldOut[s], setting.budget)
			}
		}
		total.print(out, setting.long, setting.budget, misses && setting.budget == config.DefaultBudget)
	}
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
func crossValidate(sessions []*session) (map[*session]rank.Weights, error) {
	foldOf := assignFolds(sessions)
	heldOut := map[*session]rank.Weights{}
	for fold := range folds {
		var training, testing []*session
		for _, s := range sessions {
			if foldOf[s.repository] == fold {
				testing = append(testing, s)
			} else {
				training = append(training, s)
			}
		}
		if len(testing) == 0 {
			continue
		}
		if len(training) == 0 {
			return nil, errors.New("cross-validation needs sessions from at least two repositories")
		}
		weights, err := fit(training)
		if err != nil {
			return nil, err
		}
		for _, s := range testing {
			heldOut[s] = weights
		}
	}
	return heldOut, nil
}

// assignFolds puts each repository into the fold that has the fewest sessions so far.
func assignFolds(sessions []*session) map[string]int {
	counts := map[string]int{}
	for _, s := range sessions {
		counts[s.repository]++
	}
	repositories := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(repositories, func(a, b string) int { return counts[b] - counts[a] })
	sizes := make([]int, folds)
	foldOf := map[string]int{}
	for _, repository := range repositories {
		smallest := slices.Index(sizes, slices.Min(sizes))
		foldOf[repository] = smallest
		sizes[smallest] += counts[repository]
	}
	return foldOf
}
