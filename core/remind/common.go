package remind

import (
	"cmp"
	_ "embed"
	"strings"

	"holdfast/core/search/terms"
)

// A lessons file is too small to show which words are common: "commit" may stand in only one of its lessons, but it
// stands in many prompts. These lists name the words that are common in any work on code.
var (
	//go:embed words/everyday.txt
	everydayWords string
	//go:embed words/common.txt
	commonWords string
)

// listedWords returns the weight of each word in the lists.
func listedWords(tokenizer *terms.Tokenizer) map[terms.Term]float64 {
	const roomy = 2048
	weights := make(map[terms.Term]float64, roomy)
	for _, token := range tokenizer.Tokens(commonWords) {
		weights[token.Term] = commonWeight
	}
	for _, token := range tokenizer.Tokens(everydayWords) {
		weights[token.Term] = everydayWeight
	}
	return weights
}

// generalWeight says how much a token of s would count in any lessons file.
func (ix *index) generalWeight(s string, token terms.Token) float64 {
	const longestSmallNumber = 4 // Years, lines and versions say little, but a longer number is usually a code.
	word := s[token.Start:token.End]
	if len(word) == 1 || len(word) <= longestSmallNumber && strings.Trim(word, "v0123456789") == "" {
		return everydayWeight
	}
	return cmp.Or(ix.listed[token.Term], 1) * unlistedWeight(token)
}

// unlistedWeight is what a token counts for if it is in neither list.
func unlistedWeight(token terms.Token) float64 {
	if token.Kind == terms.Word {
		return 1
	}
	return overlapWeight
}
