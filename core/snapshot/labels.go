package snapshot

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"holdfast/core/text"
)

// This file reads the labels of options: the 2 in "2. Use Redis", and the B in "go with B".

// A token is a letter or small number that stands alone, in lower case, with the text on its two sides.
type token struct{ before, label, after string }

func tokens(s string) iter.Seq[token] {
	s = width.Fold.String(s)
	return func(yield func(token) bool) {
		for start := 0; start < len(s); start++ {
			end := start
			for end < len(s) && text.IsWordByte(s[end]) {
				end++
			}
			word, after := s[start:end], s[end:]
			isLabel := len(word) == 1 && (word[0]|0x20)-'a' < 8 || len(word) > 0 && len(word) <= 2 && strings.Trim(word, "0123456789") == ""
			goesOn := len(after) > 1 && strings.Contains(".'-_/", after[:1]) && text.IsWordByte(after[1])
			if isLabel && !goesOn && !yield(token{strings.ToLower(strings.TrimRight(s[:start], " (#")), word, after}) {
				return
			}
			start = end
		}
	}
}

func (t token) follows(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		rest, found := strings.CutSuffix(t.before, word)
		return found && (rest == "" || !text.IsWordByte(rest[len(rest)-1]) || !text.IsWordByte(word[0]))
	})
}

// namedLabels gives the labels that an answer opens with or names. In a very short one, any number is a label.
func namedLabels(answer string) (labels []string) {
	for t := range tokens(answer) {
		isArticle := strings.EqualFold(t.label, "a") && len(t.after) > 1 && t.after[0] == ' ' && text.IsWordByte(t.after[1]) && !t.follows(optionWords) &&
			!strings.HasPrefix(t.after, " and ") && !strings.HasPrefix(t.after, " please") && !strings.HasPrefix(t.after, " is ")
		named := t.before == "" || t.follows(optionWords) || t.follows(choosingWords) || labels != nil && t.follows(joiningWords) ||
			len(answer) < shortAnswer/2 && t.label[0] <= '9' && strings.HasSuffix(answer[:min(len(answer), len(t.before)+1)], " ")
		if named && !isArticle {
			labels = append(labels, strings.ToLower(t.label))
		}
	}
	for i, words := range ordinals {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(answer, word) }) {
			labels = append(labels, string(rune('1'+i)), string(rune('a'+i)))
		}
	}
	return labels
}

// optionLabels reads the start of a sentence. "1. Option B: …" is named b and numbered 1.
func optionLabels(sentence string) (named, numbered string) {
	for t := range tokens(sentence[:min(len(sentence), 40)]) {
		switch rest := strings.TrimLeft(t.before, "0123456789.、) "); {
		case slices.Contains(optionWords, rest):
			return strings.ToLower(t.label), numbered
		case t.before == "" && slices.ContainsFunc([]string{".", ")", ":", "、", "､", "案", " - ", " – ", " — ", " | ", " ("}, func(mark string) bool { return strings.HasPrefix(t.after, mark) }):
			numbered = strings.ToLower(t.label)
		}
	}
	return "", numbered
}
