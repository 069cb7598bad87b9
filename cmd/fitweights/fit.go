package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/optimize"

	"holdfast/core/snapshot/rank"
	"holdfast/core/sys/parallel"
	"holdfast/core/text/terms"
)

const (
	// minRepositories is how many repositories must use a word for it to get a weight.
	minRepositories = 12
	// The penalties pull weights towards 0. Words are many and each is rare, so theirs is stronger.
	featurePenalty = 2.5
	wordPenalty    = 10.0
)

// smallestWeight is the size below which a word's weight is not worth a row.
const smallestWeight = 0.1

const tableHeader = `# The weights of the ranking. cmd/fitweights writes this file; docs/ranking.md explains it.
# Each column is a logistic regression, which estimates a chance:
#   matters   the message still matters           fact   the sentence holds a fact that must survive
#   stale     the sentence no longer holds        aim, decided, open   it is such a fact (for the handoff draft)
#
#                              user   Claude     user   Claude   Claude
# name                      matters  matters     fact     fact    stale      aim  decided     open
`

// fit returns the text of weights.txt for some sessions.
func fit(sessions []*session) (string, error) {
	names := rank.FeatureNames()
	features := len(names)
	spellings := commonWords(sessions)
	column := map[terms.Term]int{}
	bySpelling := func(a, b terms.Term) int { return cmp.Compare(spellings[a], spellings[b]) }
	for _, term := range slices.SortedFunc(maps.Keys(spellings), bySpelling) {
		column[term] = len(names)
		names = append(names, rank.WordPrefix+spellings[term])
	}
	var weights [rank.Models][]float64
	var errs [rank.Models]error
	err := parallel.Each(len(weights), func(model int) {
		problem := regression{features: features, columns: len(names)}
		for _, s := range sessions {
			for _, e := range s.examples[model] {
				problem.add(e, column)
			}
		}
		weights[model], errs[model] = problem.solve()
	})
	if err := cmp.Or(err, cmp.Or(errs[:]...)); err != nil {
		return "", err
	}
	table := tableHeader
	for i, name := range names {
		row := fmt.Sprintf("%-26s", name)
		largest := 0.0
		for model := range weights {
			row += fmt.Sprintf(" %8.2f", weights[model][i])
			largest = max(largest, math.Abs(weights[model][i]))
		}
		if i < features || largest >= smallestWeight {
			table += row + "\n"
		}
	}
	return table, nil
}

// commonWords finds the words that many repositories use, each with its shortest spelling.
// A word that only a few use would teach the model about those projects and not about sessions.
func commonWords(sessions []*session) map[terms.Term]string {
	var tokenizer terms.Tokenizer
	repositories := map[terms.Term]map[string]bool{}
	shortest := map[terms.Term]string{}
	for _, s := range sessions {
		for word := range s.spellings {
			if strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' }) {
				continue
			}
			term := rank.WordTerm(&tokenizer, word)
			if repositories[term] == nil {
				repositories[term] = map[string]bool{}
				shortest[term] = word
			}
			repositories[term][s.repository] = true
			if cmp.Or(len(word)-len(shortest[term]), cmp.Compare(word, shortest[term])) < 0 {
				shortest[term] = word
			}
		}
	}
	maps.DeleteFunc(shortest, func(term terms.Term, _ string) bool {
		return term == 0 || len(repositories[term]) < minRepositories
	})
	return shortest
}

// A regression is a logistic regression with an L2 penalty, over sparse rows.
type regression struct {
	features, columns int
	rows              [][]cell
	targets           []float64
}

type cell struct {
	column int32
	value  float32
}

func (r *regression) add(e example, column map[terms.Term]int) {
	var row []cell
	for i, value := range e.Features {
		if value != 0 {
			row = append(row, cell{int32(i), float32(value)})
		}
	}
	for term, value := range e.Words {
		if at, common := column[term]; common {
			row = append(row, cell{int32(at), float32(value)})
		}
	}
	// A fixed order of the sums gives the same weights in every run.
	slices.SortFunc(row, func(a, b cell) int { return int(a.column - b.column) })
	r.rows = append(r.rows, row)
	r.targets = append(r.targets, e.target)
}

func (r *regression) solve() ([]float64, error) {
	// The optimiser asks for the loss and then for the gradient at the same point, and one pass gives both.
	var at []float64
	var loss float64
	gradient := make([]float64, r.columns)
	evaluate := func(weights []float64) {
		if !slices.Equal(at, weights) {
			at = slices.Clone(weights)
			loss = r.loss(weights, gradient)
		}
	}
	problem := optimize.Problem{
		Func: func(weights []float64) float64 {
			evaluate(weights)
			return loss
		},
		Grad: func(into, weights []float64) {
			evaluate(weights)
			copy(into, gradient)
		},
	}
	settings := &optimize.Settings{GradientThreshold: 0.05}
	result, err := optimize.Minimize(problem, make([]float64, r.columns), settings, &optimize.LBFGS{Store: 40})
	if err != nil {
		return nil, err
	}
	return result.X, nil
}

// loss returns the penalised cross-entropy, and stores its gradient.
func (r *regression) loss(weights, gradient []float64) float64 {
	loss := 0.0
	for i, weight := range weights {
		penalty := wordPenalty
		if i < r.features {
			penalty = featurePenalty
		}
		if i == 0 {
			penalty /= 100 // The first feature is the bias, which should be free.
		}
		loss += penalty * weight * weight / 2
		gradient[i] = penalty * weight
	}
	for i, row := range r.rows {
		sum := 0.0
		for _, c := range row {
			sum += weights[c.column] * float64(c.value)
		}
		loss += max(sum, 0) + math.Log1p(math.Exp(-math.Abs(sum))) - r.targets[i]*sum
		miss := 1/(1+math.Exp(-sum)) - r.targets[i]
		for _, c := range row {
			gradient[c.column] += miss * float64(c.value)
		}
	}
	return loss
}
