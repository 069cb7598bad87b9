package stale

import (
	"path"
	"slices"
	"strings"

	"holdfast/core/text"
)

var (
	pathShape   = text.Pattern(`^(?:\./)?(?:[\pL\pM\pN_.][\pL\pM\pN_.+-]*/?)+$`)
	lineSuffix  = text.Pattern(`(?::\d+(?:[:-]\d+)?|#[\w-]*)$`)
	placeholder = text.Pattern(`(?i)(?:^|[/_.:-])(?:foo|bar|baz|x{3,}|y{3,}\w*|n{3,}|your|my|some|example|name|` +
		`path/to)(?:[/_.:-]|$)|\.\.|^(?:a/b|x|target|script|sure)$`)
	fileEnding = text.Pattern(`\.(?:md|mdx|txt|json|jsonc|ya?ml|toml|ini|cfg|conf|xml|csv|lock|sql|proto|tf|` +
		`sh|bash|zsh|ps1|bat|go|py|rb|rs|java|kt|swift|cs|php|lua|c|cc|cpp|h|hpp|[mc]?[jt]sx?|` +
		`vue|svelte|html|s?css|tmpl|gradle)$`)
	// importEnding matches the files that imports name too. There, the first element is a package and not a folder.
	importEnding = text.Pattern(`\.(?:h|hpp|proto|[mc]?[jt]sx?|s?css|html|php)$`)

	// A path that starts with one of the sourceFolders is almost always a project's own.
	sourceFolders = []string{
		"src", "scripts", "docs", "cmd", "internal", "pkg", "app", "lib", "config", "test", "tests", "tools", ".github",
	}
)

func isPlaceholder(name string) bool { return placeholder().MatchString(name) }

// missingProgram says why a command's first word cannot be run, or returns "". What is on PATH differs
// between machines, so a bare name counts as missing only if the project once had it.
func (t *Tree) missingProgram(word string) string {
	if strings.Contains(word, "/") {
		return t.missingPath(word, true)
	}
	for _, folder := range []string{"bin/", "cmd/", "scripts/", "tools/"} {
		if t.deleted.has(folder+word) && t.lacks(word) {
			return "`" + word + "`: " + folder + word + " was deleted"
		}
	}
	return ""
}

// missingPath says that word names a path that is gone, or returns "". Many words with a slash are
// branches, imports or units, so a word needs evidence that it is a path.
func (t *Tree) missingPath(word string, inCode bool) string {
	const longest = 300
	if len(word) > longest || !strings.ContainsAny(word, "/.") || !inCode && !strings.Contains(word, "/") {
		return ""
	}
	word = lineSuffix().ReplaceAllString(word, "")
	name := path.Clean(word)
	if !pathShape().MatchString(word) || name == "." || !t.lacks(name) {
		return ""
	}
	if t.deleted.has(name) && (inCode || path.Ext(name) != "") {
		return "`" + word + "` was deleted or renamed"
	}
	first, _, nested := strings.Cut(name, "/")
	isFile := fileEnding().MatchString(name)
	isRelative := strings.HasPrefix(word, "./")
	inOwnFolder := nested && (t.hasFolder(first) || slices.Contains(sourceFolders, first))
	looksLikeImport := strings.Contains(first, ".") || importEnding().MatchString(name)

	isOwnFile := isFile && (inOwnFolder || isRelative || nested && t.present.has(path.Dir(name)))
	isQuotedFile := isFile && inCode && nested && !looksLikeImport
	isOwnFolderOrScript := inCode && inOwnFolder && (isRelative || strings.HasSuffix(word, "/") || first == "scripts")
	if (isOwnFile || isQuotedFile || isOwnFolderOrScript) && !isPlaceholder(name) {
		return "`" + word + "` is not in the project"
	}
	return ""
}
