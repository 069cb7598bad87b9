package remind

import (
	_ "embed"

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

// A frequency says how often a term occurs outside the lessons file.
type frequency uint8

const (
	rare frequency = iota
	common
	everyday
)

func frequencies(tokenizer *terms.Tokenizer) map[terms.Term]frequency {
	listed := make(map[terms.Term]frequency, 2048)
	for _, token := range tokenizer.Tokens(commonWords) {
		listed[token.Term] = common
	}
	for _, token := range tokenizer.Tokens(everydayWords) {
		listed[token.Term] = everyday
	}
	return listed
}
