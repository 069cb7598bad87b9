package config

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/sys/hint"
	"holdfast/core/sys/jsonedit"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// off, before a word in the file, switches off a default or one of the user's.
const off = "!"

// A Keyword raises the sentences that hold it.
type Keyword struct {
	Word   string `json:"word"`
	Origin Origin `json:"origin"`
	Off    bool   `json:"off"`
}

func defaultKeywords() (keywords []Keyword) {
	const words = "決定,やり残し,次にやる,方針,採用,却下," +
		"decision,decided,remaining,next step,approach,adopted,rejected," +
		"决定,遗留,下一步,方案,采用,否决"
	for word := range strings.SplitSeq(words, ",") {
		keywords = append(keywords, Keyword{Word: word, Origin: Default})
	}
	return keywords
}

// InForce returns the words of the keywords that are switched on, and those of them that the user added.
func InForce(keywords []Keyword) (all, added []string) {
	for _, k := range keywords {
		if k.Off {
			continue
		}
		all = append(all, k.Word)
		if k.Origin != Default {
			added = append(added, k.Word)
		}
	}
	return all, added
}

func find(keywords []Keyword, word string) int {
	return slices.IndexFunc(keywords, func(k Keyword) bool { return strings.EqualFold(k.Word, word) })
}

func withKeyword(keywords []Keyword, entry string, origin Origin) []Keyword {
	word, isOff := strings.CutPrefix(text.CleanLine(entry), off)
	switch at := find(keywords, word); {
	case at >= 0 && isOff:
		keywords[at].Off = true
	case at >= 0:
		keywords[at] = Keyword{Word: word, Origin: origin}
	case !isOff && word != "":
		keywords = append(keywords, Keyword{Word: word, Origin: origin})
	}
	return keywords
}

// Swap is the keywords as they would be with one removed and one added. Either may be "".
func (c Config) Swap(remove, add string) []Keyword {
	return withKeyword(withKeyword(slices.Clone(c.Keywords), off+remove, Project), add, Project)
}

// SwapKeyword removes one word and adds another in a config file; either may be "".
// A word of below, the settings under that file, is switched off or on again instead.
func SwapKeyword(below Config, remove, add string) safefile.Edit {
	remove, add = text.CleanLine(remove), text.CleanLine(add)
	inForceBelow := func(word string) bool { at := find(below.Keywords, word); return at >= 0 && !below.Keywords[at].Off }
	return func(src []byte) ([]byte, error) {
		var f file
		err := cmp.Or(jsonedit.Decode(src, new(Config)), jsonedit.Decode(src, &f))
		is := func(word string) func(string) bool {
			return func(entry string) bool { return strings.EqualFold(text.OneLine(entry), word) }
		}
		has := func(word string) bool { return slices.ContainsFunc(f.Keywords, is(word)) }
		set := func(word string, wanted bool) {
			if err == nil && wanted && !has(word) {
				src, err = jsonedit.Append(src, []string{"keywords"}, word)
				f.Keywords = append(f.Keywords, word)
			} else if err == nil && !wanted {
				src, err = jsonedit.RemoveStrings(src, []string{"keywords"}, f.Keywords, is(word))
				f.Keywords = slices.DeleteFunc(f.Keywords, is(word))
			}
		}
		switch {
		case err != nil:
			return nil, err
		case strings.HasPrefix(add, off):
			return nil, hint.Errorf("leave the mark out", "a keyword cannot start with %q, which switches one off", off)
		case remove != "" && !has(remove) && !inForceBelow(remove):
			return nil, hint.Errorf("see holdfast keywords list", "%q is not a keyword here", remove)
		case remove != "" && !strings.EqualFold(remove, add):
			set(remove, false)
			set(off+remove, inForceBelow(remove))
		}
		if add != "" {
			set(add, !has(off+add) || !inForceBelow(add))
			set(off+add, false)
		}
		return src, err
	}
}
