package terms

import (
	"strings"
	"sync"
)

// isStopWord reports whether a folded English word is only grammar. Negations are not: they change the meaning.
func isStopWord(word string) bool {
	switch word {
	case "a", "about", "am", "an", "and", "any", "are", "as", "at", "be", "been", "being", "but", "by", "can",
		"could", "d", "did", "do", "does", "for", "from", "had", "has", "have", "he", "her", "his", "how", "i", "if",
		"in", "into", "is", "it", "its", "ll", "m", "me", "my", "of", "on", "or", "our", "re", "s", "she", "should",
		"so", "than", "that", "the", "their", "them", "then", "there", "these", "they", "this", "those", "to", "us",
		"ve", "was", "we", "were", "what", "when", "where", "which", "who", "why", "will", "with", "would", "you",
		"your":
		return true
	}
	return false
}

// irregularWords lists the forms that the stemmer does not know, each group after its base form.
const irregularWords = `add added adding,begin began begun,break broke broken,bring brought,build built,catch caught,
child children,choose chose chosen,come came,draw drew drawn,fail failure failures,fall fell fallen,find found,
forget forgot forgotten,freeze froze frozen,get got gotten,give gave given,go went gone goes,grow grew grown,hang hung,
hide hid hidden,hold held,index indices,keep kept,know knew known,lose lost,make made,mean meant,
override overrode overridden,overwrite overwrote overwritten,pay paid,rebuild rebuilt,rerun reran,
rewrite rewrote rewritten,run ran,say said,see saw seen,send sent,show shown,shrink shrank shrunk,spend spent,
take took taken,tell told,think thought,throw threw thrown,undo undid undone,write wrote written`

var baseForms = sync.OnceValue(func() map[string]string {
	bases := map[string]string{}
	for group := range strings.SplitSeq(irregularWords, ",") {
		forms := strings.Fields(group)
		for _, form := range forms[1:] {
			bases[form] = forms[0]
		}
	}
	return bases
})

// regularForm returns "break" for "broken", and most words as they are.
func regularForm(word string) string {
	if base, ok := baseForms()[word]; ok {
		return base
	}
	return word
}
