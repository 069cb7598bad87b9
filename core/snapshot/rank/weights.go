package rank

import (
	_ "embed" // for weights.txt
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Model is one logistic regression, and one column of weights.txt.
type Model int

// Each model estimates a chance.
const (
	UserMatters   Model = iota // a request still matters
	ClaudeMatters              // a reply still matters
	UserFact                   // a sentence of a request holds a fact that must survive
	ClaudeFact                 // a sentence of a reply holds one
	ModelCount
)

// A Row is a number for each model.
type Row [ModelCount]float64

// Weights holds a row for each feature, in the order of FeatureNames.
type Weights []Row

//go:embed weights.txt
var weightsFile string

// Fitted returns the weights in weights.txt.
var Fitted = sync.OnceValue(func() Weights {
	weights, err := ParseWeights(weightsFile)
	if err != nil {
		panic(err) // a test reads the same file
	}
	return weights
})

// ParseWeights reads a table in which each line is a name and a weight for each model.
// A feature without a line weighs nothing, so one can be added before it is fitted.
func ParseWeights(table string) (Weights, error) {
	names := FeatureNames()
	weights := make(Weights, len(names))
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		name, numbers := fields[0], fields[1:]
		feature := slices.Index(names, name)
		if feature < 0 {
			return nil, fmt.Errorf("there is no feature named %s", name)
		}
		if len(numbers) != int(ModelCount) {
			return nil, fmt.Errorf("%s has %d weights, and needs %d", name, len(numbers), ModelCount)
		}
		for model, number := range numbers {
			weight, err := strconv.ParseFloat(number, 64)
			if err != nil {
				return nil, fmt.Errorf("the weights of %s: %w", name, err)
			}
			weights[feature][model] = weight
		}
	}
	return weights, nil
}
