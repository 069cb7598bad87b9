package remind

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/search/terms"
	"holdfast/core/text"
)

// A name is a flag, a file, a folder or a pattern for files, with forward slashes.
// Names are compared exactly, because their words are often common ones, as in "src/config.ts".
type name string

// nameSpans yields the start and end of each run of characters in s that could be a name.
func nameSpans(s string) iter.Seq2[int, int] {
	const marks = `_-./\*@`
	return func(yield func(int, int) bool) {
		for end := 0; end < len(s); end++ {
			start := end
			hasMark := false
			for ; end < len(s); end++ {
				if text.IsWordByte(s[end]) {
					continue
				}
				if strings.IndexByte(marks, s[end]) < 0 {
					break
				}
				hasMark = true
			}
			if (hasMark || isBuildFile(s[start:end])) && !yield(start, end) {
				return
			}
		}
	}
}

// isBuildFile knows the usual files whose names have no extension.
func isBuildFile(base string) bool {
	tool, found := strings.CutSuffix(base, "file")
	tools := []string{"make", "docker", "container", "gem", "rake", "proc", "just", "jenkins", "vagrant", "pod", "caddy"}
	return found && slices.Contains(tools, strings.ToLower(tool))
}

// newName removes the Markdown and the punctuation around a name.
func newName(span string) name {
	span = strings.TrimRight(strings.TrimPrefix(span, "**"), ".*-")
	span = strings.ReplaceAll(span, `\`, "/")
	return name(strings.TrimLeft(strings.TrimPrefix(span, "./"), "/"))
}

func (n name) isFlag() bool { return len(n) > 2 && strings.HasPrefix(string(n), "--") }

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
	case n.isFlag():
		return string(n)
	case folder != "" && (base == "" || base[0] == '*'): // These are "web/gen/" and "web/gen/*.ts".
		return lastTwo(strings.TrimRight(folder, "/*")) + "/"
	case n.isFile():
		return lastTwo(string(n))
	}
	return ""
}

// textKeys returns each lessonKey that the name in a text matches.
func (n name) textKeys() []string {
	if n.isFlag() {
		return []string{string(n)}
	}
	var keys []string
	for at, c := range n {
		if c == '/' {
			folder := string(n[:at])
			keys = append(keys, path.Base(folder)+"/", lastTwo(folder)+"/")
		}
	}
	if n.isFile() {
		file := string(n)
		keys = append(keys, path.Base(file), lastTwo(file), "*"+path.Ext(file))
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
