package rank

import (
	_ "embed" // The fitted weights are part of the binary.
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"holdfast/core/search/terms"
)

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

// Weights are the models for the two speakers.
type Weights struct {
	User, Claude Models
	Stale        Model // It estimates whether a sentence of Claude's no longer holds.
}

// Models are the logistic regressions for one speaker.
type Models struct {
	Message  Model // It estimates whether a message still matters.
	Sentence Model // It estimates whether a sentence holds a fact that must survive.
}

// A Model is a weight for each feature, in the order of FeatureNames, and for some common words.
type Model struct {
	Features []float64
	Words    map[terms.Term]float64
}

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

// Columns returns the models in the order of the columns of weights.txt.
func (w *Weights) Columns() []*Model {
	return []*Model{&w.User.Message, &w.User.Sentence, &w.Claude.Message, &w.Claude.Sentence, &w.Stale}
}

// WordPrefix starts the name of a row of weights.txt that is about a word.
const WordPrefix = "word:"

// ParseWeights reads a table in which each row is a name and a weight for each of Columns.
// A feature without a row has the weight 0.
func ParseWeights(table string) (*Weights, error) {
	weights := new(Weights)
	names := FeatureNames()
	columns := weights.Columns()
	for _, model := range columns {
		model.Features = make([]float64, len(names))
		model.Words = map[terms.Term]float64{}
	}
	var tokenizer terms.Tokenizer
	for row := range strings.Lines(table) {
		fields := strings.Fields(row)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		word, isWord := strings.CutPrefix(fields[0], WordPrefix)
		at := slices.Index(names, fields[0])
		if len(fields) != 1+len(columns) || !isWord && at < 0 {
			return nil, fmt.Errorf("the row %q is not a known feature with %d weights", fields[0], len(columns))
		}
		for i, model := range columns {
			weight, err := strconv.ParseFloat(fields[1+i], 64)
			if err != nil {
				return nil, err
			}
			if isWord {
				model.Words[WordTerm(&tokenizer, word)] = weight
			} else {
				model.Features[at] = weight
			}
		}
	}
	return weights, nil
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

func (w *Weights) of(m *Message) *Models {
	if m.ByUser() {
		return &w.User
	}
	return &w.Claude
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func weightedSum[T any](features []feature[T], weights []float64, of *T) float64 {
	sum := 0.0
	for i := range features {
		if weights[i] != 0 {
			sum += weights[i] * features[i].value(of)
		}
	}
	return sum
}

func (model *Model) messageSum(m *Message) float64 {
	return weightedSum(messageFeatures, model.Features, m)
}

func (model *Model) sentenceSum(c *Candidate) float64 {
	return weightedSum(sentenceFeatures, model.Features[len(messageFeatures):], c)
}

// An Example is what a model sees of a message or a candidate. cmd/fitweights learns from these.
type Example struct {
	Features []float64
	Words    map[terms.Term]float64
}

// wordValue keeps a long text from outweighing a short one by its number of words alone.
func wordValue(words int) float64 { return 1 / math.Sqrt(float64(max(words, 8))/8) }

// MessageExample describes a message.
func (r *Ranking) MessageExample(m *Message) Example {
	e := Example{Features: make([]float64, len(messageFeatures)+len(sentenceFeatures)), Words: map[terms.Term]float64{}}
	for i, f := range messageFeatures {
		e.Features[i] = f.value(m)
	}
	words := m.wordCount()
	for _, c := range m.Candidates {
		for _, id := range c.terms {
			e.Words[r.vocabulary.terms[id].term] += wordValue(words) * wordValue(words)
		}
	}
	return e
}

func (m *Message) wordCount() int {
	count := 0
	for _, c := range m.Candidates {
		count += len(c.terms)
	}
	return count
}

// SentenceExample describes a candidate.
func (r *Ranking) SentenceExample(c *Candidate) Example {
	e := Example{Words: map[terms.Term]float64{}}
	for _, f := range messageFeatures {
		e.Features = append(e.Features, f.value(c.Message))
	}
	for _, f := range sentenceFeatures {
		e.Features = append(e.Features, f.value(c))
	}
	for _, id := range c.terms {
		e.Words[r.vocabulary.terms[id].term] = wordValue(len(c.terms))
	}
	return e
}

func (r *Ranking) wordSum(model *Model, c *Candidate) float64 {
	sum := 0.0
	for _, id := range c.terms {
		sum += model.Words[r.vocabulary.terms[id].term]
	}
	return sum
}

// score estimates whether m still matters, and gives each of its candidates a value.
func (r *Ranking) score(m *Message, hasKeyword func(string) bool) {
	models := r.weights.of(m)
	sum := models.Message.messageSum(m)
	each := wordValue(m.wordCount())
	for _, c := range m.Candidates {
		sum += r.wordSum(&models.Message, c) * each * each
	}
	m.matters = sigmoid(sum)
	staleBase := r.weights.Stale.messageSum(m)
	base := models.Sentence.messageSum(m)
	for _, c := range m.Candidates {
		words := r.wordSum(&models.Sentence, c) * wordValue(len(c.terms))
		c.holdsFact = sigmoid(base + models.Sentence.sentenceSum(c) + words)
		if !m.ByUser() {
			stale := &r.weights.Stale
			c.stale = sigmoid(staleBase + stale.sentenceSum(c) + r.wordSum(stale, c)*wordValue(len(c.terms)))
		}
		c.hasKeyword = hasKeyword(c.Text)
		c.value = c.worth()
	}
}
