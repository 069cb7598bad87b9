package rank

import (
	_ "embed" // The fitted weights are part of the binary.
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"holdfast/core/text/terms"
)

// A Model is one logistic regression, and one column of weights.txt.
type Model int

// Each model estimates a chance.
const (
	UserMatters   Model = iota // A message of the user's still matters.
	ClaudeMatters              // A message of Claude's still matters.
	UserFact                   // A sentence of the user's holds a fact that must survive.
	ClaudeFact                 // A sentence of Claude's holds one.
	Stale                      // A sentence of Claude's no longer holds.
	Aim                        // A sentence states the aim of the work.
	Decided                    // A sentence states a decision or a rule.
	Open                       // A sentence states something that is still to do.
	Models                     // This is how many there are.
)

// A Row is a number for each model.
type Row [Models]float64

// Weights holds a row for each feature, in the order of FeatureNames, and for some common words.
type Weights struct {
	features []Row
	words    map[terms.Term]*Row
}

// WordPrefix starts the name of a row of weights.txt that is about a word.
const WordPrefix = "word:"

//go:embed weights.txt
var weightsFile string

// Fitted returns the weights in weights.txt.
var Fitted = sync.OnceValue(func() *Weights {
	weights, err := ParseWeights(weightsFile)
	if err != nil {
		panic(err) // A test reads the same file.
	}
	return weights
})

// ParseWeights reads a table in which each line is a name and a weight for each model.
// A feature without a line has the weight 0.
func ParseWeights(table string) (*Weights, error) {
	names := FeatureNames()
	weights := &Weights{features: make([]Row, len(names)), words: map[terms.Term]*Row{}}
	var tokenizer terms.Tokenizer
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		row, err := parseRow(fields[1:])
		if err != nil {
			return nil, fmt.Errorf("the weights of %s: %w", fields[0], err)
		}
		if word, isWord := strings.CutPrefix(fields[0], WordPrefix); isWord {
			weights.words[WordTerm(&tokenizer, word)] = row
		} else if at := slices.Index(names, fields[0]); at >= 0 {
			weights.features[at] = *row
		} else {
			return nil, fmt.Errorf("there is no feature named %s", fields[0])
		}
	}
	return weights, nil
}

func parseRow(fields []string) (*Row, error) {
	row := new(Row)
	if len(fields) != len(row) {
		return nil, fmt.Errorf("there are %d, and there must be %d", len(fields), len(row))
	}
	for i, field := range fields {
		weight, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return nil, err
		}
		row[i] = weight
	}
	return row, nil
}

// WordTerm is the term under which a word of weights.txt is looked up.
func WordTerm(tokenizer *terms.Tokenizer, word string) terms.Term {
	for _, token := range tokenizer.Tokens(word) {
		if token.Kind != terms.Character {
			return token.Term
		}
	}
	return 0
}
