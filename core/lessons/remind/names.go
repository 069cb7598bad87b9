package remind

import (
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// A name is a flag, a package, a file, a folder or a pattern for files, with forward slashes.
// Names are compared exactly, because their words are often common ones, as in "src/config.ts".
type name string

// nameSpans yields the start and end of each run of characters in s that could be a name.
func nameSpans(s string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := 0; start < len(s); {
			end, hasMark := nameEnd(s, start)
			// The ".md" of "設計.md" is not the name of a hidden file.
			isEnding := s[start] == '.' && start > 0 && s[start-1] >= utf8.RuneSelf
			isName := hasMark && !isEnding || isBuildFile(s[start:end])
			if isName && !yield(start, end) {
				return
			}
			start = end + 1
		}
	}
}

// nameEnd finds the end of the run of characters at start, and reports whether it is more than a plain word.
func nameEnd(s string, start int) (end int, hasMark bool) {
	for end = start; end < len(s); end++ {
		switch c := s[end]; {
		case text.IsWordByte(c):
		case strings.IndexByte(`_-./\*@`, c) >= 0:
			hasMark = true
		case c == '[' && end > start && s[end-1] == '/', c == ']' && strings.HasPrefix(s[end:], "]/"):
			// Web frameworks have folders such as "app/[id]/".
		case c >= utf8.RuneSelf && end > start && s[end-1] == '/':
			// Japanese has no space after a path, so its letters are part of one only if the path goes on.
			rest := strings.TrimLeftFunc(s[end:], isNonASCIILetter)
			if !strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "/") {
				return end, hasMark
			}
			end = len(s) - len(rest) - 1
		default:
			return end, hasMark
		}
	}
	return end, hasMark
}

func isNonASCIILetter(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) }

// isBuildFile knows the usual files whose names have no extension.
func isBuildFile(base string) bool {
	tool, found := strings.CutSuffix(base, "file")
	if !found {
		return false
	}
	tools := []string{"make", "docker", "container", "gem", "rake", "proc", "just", "jenkins", "vagrant", "pod"}
	return slices.Contains(tools, strings.ToLower(tool))
}

// newName removes the Markdown and the punctuation around a name.
func newName(span string) name {
	span = strings.TrimRight(strings.TrimPrefix(span, "**"), ".*-")
	span = strings.ReplaceAll(span, `\`, "/")
	return name(strings.TrimLeft(strings.TrimPrefix(span, "./"), "/"))
}

// isDashed is true for a long flag such as "--force", and for a package or a tool such as "left-pad".
func (n name) isDashed() bool {
	return strings.LastIndexByte(string(n), '-') > 0 && !strings.ContainsAny(string(n), "./")
}

// isFile wants an extension that starts with a small letter, so "v1.2" and "Shop.Billing" are not files.
func (n name) isFile() bool {
	_, base := path.Split(string(n))
	extension := path.Ext(base)
	return len(extension) > 1 && extension[1] >= 'a' || isBuildFile(base)
}

// lessonKey returns what a text must have to match the name in a lesson, or "". Only the last two parts of a path
// count, since a lesson may give it from any folder.
func (n name) lessonKey() string {
	folder, base := path.Split(string(n))
	switch {
	case n.isDashed():
		return string(n)
	case folder != "" && (base == "" || base[0] == '*'): // "web/gen/" or "web/gen/*.ts"
		return lastTwo(strings.TrimRight(folder, "/*")) + "/"
	case n.isFile():
		return lastTwo(string(n))
	}
	return ""
}

// textKeys returns each lessonKey that the name in a text matches.
func (n name) textKeys() []string {
	if n.isDashed() {
		return []string{string(n)}
	}
	var keys []string
	for at, c := range n + "/" { // The last part may be a folder too.
		if c == '/' {
			folder := string(n[:at])
			keys = append(keys, path.Base(folder)+"/", lastTwo(folder)+"/")
		}
	}
	if n.isFile() {
		keys = append(keys, path.Base(string(n)), lastTwo(string(n)), "*"+path.Ext(string(n)))
	}
	return keys
}

func lastTwo(file string) string {
	last := max(0, strings.LastIndexByte(file, '/'))
	return file[strings.LastIndexByte(file[:last], '/')+1:]
}

// nameTerm makes a key comparable like a word. The prefix keeps it apart from the word of the same spelling.
func nameTerm(key string) terms.Term {
	return terms.Term(xxhash.Sum64String("name " + strings.ToLower(key)))
}
