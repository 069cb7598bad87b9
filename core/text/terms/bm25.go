package terms

import "math"

// BM25 scores a document for a query. The score is the sum, over the query's terms, of IDF times Weight.
type BM25 struct {
	Documents     int
	AverageLength float64 // in terms
}

const (
	saturation   = 1.2  // k1: the lower, the less a repeated term adds
	lengthEffect = 0.75 // b: the higher, the more a long document is marked down
)

// IDF says how rare a term is that occurs in that many documents. It is always above 0.
func (b BM25) IDF(containing int) float64 {
	n := float64(min(containing, b.Documents))
	return math.Log(1 + (float64(b.Documents)-n+0.5)/(n+0.5))
}

// Weight is what a term counts for when it occurs count times in a document of that length.
// It is 1 for one occurrence in a document of average length.
func (b BM25) Weight(count, length int) float64 {
	relativeLength := float64(length) / max(b.AverageLength, 1)
	n := float64(count)
	return n * (saturation + 1) / (n + saturation*(1-lengthEffect+lengthEffect*relativeLength))
}
