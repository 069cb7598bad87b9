package remind

import (
	"cmp"
	_ "embed"
	"strings"
	"unicode"

	"holdfast/core/text/terms"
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
	weights := map[terms.Term]float64{}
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
	word := s[token.Start:token.End]
	switch {
	case len(word) == 1 || isSmallNumber(word) || strings.ContainsAny(word, chineseGrammar):
		return everydayWeight
	case isCompilerCode(word):
		return commonWeight
	case token.Kind != terms.Word:
		return cmp.Or(ix.listed[token.Term], 1) * overlapWeight
	}
	return cmp.Or(ix.listed[token.Term], 1)
}

// chineseGrammar holds characters that stand between words, so a pair with one of them is seldom a word.
const chineseGrammar = "的了是把和都就也这那个吗呢吧被给很"

// isSmallNumber is true for years, lines and versions, which say little. A longer number is usually a code.
func isSmallNumber(word string) bool {
	return len(word) <= 4 && strings.Trim(word, "v0123456789") == ""
}

// isCompilerCode is true for codes such as "TS2322" and "E0308". They name a kind of mistake, and not its subject.
func isCompilerCode(word string) bool {
	number := strings.TrimLeftFunc(word, unicode.IsUpper)
	return len(word) <= 6 && len(number) == 4 && isSmallNumber(number)
}
