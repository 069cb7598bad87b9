package rank

import "math"

// A feature is a named number, mostly between 0 and 1, to which the models give weights.
type feature[T any] struct {
	name   string
	reason reason
	value  func(*T) float64
}

// A reason says in plain words what a high value of a feature means. A feature without one is never given as a reason.
type reason struct {
	text string
	// strength is positive for a reason to carry a text and negative for a reason against.
	// Among the features that moved a value, the ones with a stronger reason are named first.
	strength float64
}

func pro(text string) reason { return reason{text, +1} }
func con(text string) reason { return reason{text, -1} }

// weakly marks a reason that holds for very many texts, and so explains little.
func weakly(r reason) reason { return reason{r.text, r.strength / 5} }

// FeatureNames lists the features of a message, and then those of a sentence.
func FeatureNames() []string {
	var names []string
	for _, f := range messageFeatures {
		names = append(names, f.name)
	}
	for _, f := range sentenceFeatures {
		names = append(names, f.name)
	}
	return names
}

func flag(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// scale maps a count to the range from 0 to 1 on a logarithmic scale. Counts above limit give 1,
// so that a session far longer than any that was fitted on is not ranked by extrapolation.
func scale(count, limit int) float64 {
	if count <= 0 || count >= limit {
		return flag(count > 0)
	}
	return math.Log(float64(1+count)) / math.Log(float64(1+limit))
}

// decay is 1 for a count of 0, and halves at each halfLife.
func decay(count, halfLife int) float64 {
	if count > 12*halfLife {
		return 0
	}
	return math.Exp(-math.Ln2 * float64(count) / float64(halfLife))
}
