package main

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"holdfast/core/snapshot/rank"
)

// penalty is the strength of the L2 penalty, which pulls the weights towards 0.
const penalty = 2.5

const tableHeader = `# The weights of the ranking. cmd/fitweights writes this file; docs/architecture.md says how.
# Each column is a logistic regression, which estimates a chance:
#   matters   the message still matters           fact   the sentence holds a fact that must survive
#
#                              user   Claude     user   Claude
# name                      matters  matters     fact     fact
`

// fit fits each model to the examples of some sessions.
func fit(sessions []*session) (rank.Weights, error) {
	weights := make(rank.Weights, len(rank.FeatureNames()))
	for model := range rank.ModelCount {
		var examples []example
		for _, s := range sessions {
			examples = append(examples, s.examples[model]...)
		}
		column, err := regress(examples, len(weights))
		if err != nil {
			return nil, err
		}
		for feature, weight := range column {
			weights[feature][model] = weight
		}
	}
	return weights, nil
}

// table is the text of weights.txt.
func table(weights rank.Weights) []byte {
	out := []byte(tableHeader)
	for feature, name := range rank.FeatureNames() {
		out = fmt.Appendf(out, "%-26s", name)
		for _, weight := range weights[feature] {
			out = fmt.Appendf(out, " %8.2f", weight)
		}
		out = append(out, '\n')
	}
	return out
}

// regress solves a penalised logistic regression by Newton's method.
func regress(examples []example, features int) ([]float64, error) {
	const maxSteps, closeEnough = 30, 0.01
	weights := make([]float64, features)
	for range maxSteps {
		var step mat.VecDense
		if err := step.SolveVec(derivatives(examples, weights)); err != nil {
			return nil, err
		}
		floats.Sub(weights, step.RawVector().Data)
		if step.Norm(2) < closeEnough {
			return weights, nil
		}
	}
	return nil, fmt.Errorf("the weights did not converge in %d steps", maxSteps)
}

// derivatives returns the Hessian and the gradient of the penalised cross-entropy.
func derivatives(examples []example, weights []float64) (mat.Matrix, mat.Vector) {
	hessian := mat.NewSymDense(len(weights), nil)
	gradient := mat.NewVecDense(len(weights), nil)
	for i, weight := range weights {
		pull := penalty
		if i == 0 {
			pull /= 100 // the bias is nearly free
		}
		hessian.SetSym(i, i, pull)
		gradient.SetVec(i, pull*weight)
	}
	for _, e := range examples {
		chance := 1 / (1 + math.Exp(-floats.Dot(weights, e.features)))
		features := mat.NewVecDense(len(weights), e.features)
		hessian.SymRankOne(hessian, chance*(1-chance), features)
		gradient.AddScaledVec(gradient, chance-e.target, features)
	}
	return hessian, gradient
}
