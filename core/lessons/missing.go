package lessons

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"holdfast/core/text"
)

var (
	pathShape   = text.Pattern(`^(?:\./)?(?:[\pL\pM\pN_.][\pL\pM\pN_.+-]*/?)+$`)
	lineSuffix  = text.Pattern(`(?::\d+(?:[:-]\d+)?|#[\w-]*)$`)
	placeholder = text.Pattern(`(?i)(?:^|[/_.:-])(?:foo|bar|baz|x{3,}|y{3,}\w*|n{3,}|your|my|some|example|name|path/to)(?:[/_.:-]|$)|\.\.|^(?:a/b|x|target|script|sure)$`)
	fileEnding  = text.Pattern(`\.(?:md|mdx|txt|json|jsonc|ya?ml|toml|ini|cfg|conf|xml|csv|lock|sql|proto|tf|sh|bash|zsh|ps1|bat|` +
		`go|py|rb|rs|java|kt|swift|cs|php|lua|c|cc|cpp|h|hpp|[mc]?[jt]sx?|vue|svelte|html|s?css|tmpl|gradle)$`)
	// Files of these kinds are named in imports too, where the first element is a package.
	importEnding = text.Pattern(`\.(?:h|hpp|proto|[mc]?[jt]sx?|s?css|html|php)$`)
	commandBreak = text.Pattern(`&&|\|\|?|;`)
	shellFence   = text.Pattern("^(?:`{3,}|~{3,}) *(?:sh|bash|zsh|shell|console)?\\s*$")
	linkTarget   = text.Pattern(`\]\(([^()\s]+)\)`)

	interpreters = []string{"sh", "bash", "zsh", "source", "python", "python3", "node", "ruby", "perl", "tsx", "pwsh"}
	readers      = []string{"cat", "less", "head", "tail", "pytest", "go"}
	// The first folders of paths that are, as good as always, a project's own.
	sourceFolders = []string{"src", "scripts", "docs", "cmd", "internal", "pkg", "app", "lib", "config", "test", "tests", "tools", ".github"}
)

// A search collects what one file names and its project lacks.
type search struct {
	*File
	tree     *Tree
	findings []Finding
	seen     map[Finding]bool
}

func (f *File) missing(tree *Tree) []Finding {
	s := &search{File: f, tree: tree, seen: map[Finding]bool{}}
	for _, b := range f.blocks {
		if i := f.indexAt(b.Start); i == none || !f.checked(i) {
			continue
		}
		if start, prose := f.prose(b); prose != "" {
			s.inProse(start, prose)
		} else if b.kind == codeBlock && shellFence().MatchString(f.text[b.at:f.starts[b.Start]]) {
			for line := b.Start + 1; line <= b.End; line++ {
				s.inCommands(line, f.line(line))
			}
		}
	}
	return s.findings
}

func (s *search) report(line int, kind LoadErr, message string) {
	if finding := (Finding{line, kind, message}); message != "" && !s.seen[finding] {
		s.seen[finding] = true
		s.findings = append(s.findings, finding)
	}
}

func (s *search) inProse(start int, prose string) {
	done := 0
	for literal := range literals(prose) {
		s.inWords(start+done, prose[done:literal.start])
		done = literal.end
		line, code := s.lineOf(start+literal.start), strings.Trim(prose[literal.start:literal.end], "` ")
		switch {
		case prose[literal.start] != '`':
		case strings.ContainsAny(code, " \n"):
			s.inCommands(line, code)
		default:
			s.report(line, MissingPath, s.tree.lostPath(code, true))
		}
	}
	s.inWords(start+done, prose[done:])
}

// inWords looks at text outside code spans. Japanese runs up to a path without a space.
func (s *search) inWords(start int, words string) {
	for line := range strings.Lines(words) {
		number := s.lineOf(start)
		start += len(line)
		if !strings.Contains(line, "/") {
			continue
		}
		line = linkTarget().ReplaceAllStringFunc(line, func(link string) string {
			if target, err := url.PathUnescape(link[len("](") : len(link)-1]); err == nil {
				s.report(number, MissingPath, s.tree.lostPath(target, false))
			}
			return " "
		})
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool {
			return r > unicode.MaxASCII && !unicode.Is(unicode.Latin, r) || strings.ContainsRune(" \t\n\",|", r)
		}) {
			s.report(number, MissingPath, s.tree.lostPath(strings.TrimRight(strings.TrimLeft(word, "(*'"), ".:;!?)*'"), false))
		}
	}
}

func (s *search) inCommands(line int, commands string) {
	commands, _, _ = strings.Cut(commands, "#")
	for _, command := range commandBreak().Split(commands, -1) {
		words := strings.Fields(command)
		for len(words) > 0 && (words[0] == "$" || words[0] == "sudo" || strings.Contains(words[0], "=")) {
			words = words[1:]
		}
		if len(words) == 0 {
			continue
		}
		if words[0] == "cd" && (len(words) == 1 || !s.tree.present.holds(path.Clean(words[1]))) {
			return // the rest happens somewhere else
		}
		s.report(line, MissingCommand, s.tree.lostTarget(words))
		s.report(line, MissingCommand, s.tree.lostProgram(words[0]))
		// Other programs' arguments may be files that they make, or patterns.
		if slices.Contains(interpreters, words[0]) || slices.Contains(readers, words[0]) {
			for _, argument := range words[1:] {
				if strings.HasPrefix(argument, ">") || argument == "-o" || argument == "-c" || argument == "-e" {
					break
				}
				s.report(line, MissingPath, s.tree.lostPath(argument, false))
			}
		}
	}
}

func isPlaceholder(name string) bool { return placeholder().MatchString(name) }

// lostProgram says why a command's first word cannot be run, or returns "". What is on PATH differs
// between machines, so a bare name is gone only if the project once had it.
func (t *Tree) lostProgram(word string) string {
	if strings.Contains(word, "/") {
		return t.lostPath(word, true)
	}
	for _, folder := range []string{"bin/", "cmd/", "scripts/", "tools/"} {
		if t.deleted.holds(folder+word) && t.lacks(word) {
			return "`" + word + "`: " + folder + word + " was deleted"
		}
	}
	return ""
}

// lostPath says that word names a path that is gone, or returns "". Much that looks like a path is
// a branch, an import or a unit, so each way of being one needs its own evidence.
func (t *Tree) lostPath(word string, inCode bool) string {
	const longest = 300
	if len(word) > longest || !strings.ContainsAny(word, "/.") || !inCode && !strings.Contains(word, "/") {
		return ""
	}
	word = lineSuffix().ReplaceAllString(word, "")
	name := path.Clean(word)
	if !pathShape().MatchString(word) || name == "." || !t.lacks(name) {
		return ""
	}
	if t.deleted.holds(name) && (inCode || path.Ext(name) != "") {
		return "`" + word + "` was deleted or renamed"
	}
	first, _, nested := strings.Cut(name, "/")
	isFile, isLocal := fileEnding().MatchString(name), strings.HasPrefix(word, "./")
	ours := nested && (t.hasFolder(first) || slices.Contains(sourceFolders, first))
	switch {
	case isPlaceholder(name):
		return ""
	case isFile && (ours || isLocal || nested && t.present.holds(path.Dir(name))),
		isFile && inCode && nested && !strings.Contains(first, ".") && !importEnding().MatchString(name),
		inCode && ours && (isLocal || strings.HasSuffix(word, "/") || first == "scripts"):
		return "`" + word + "` is not in the project"
	}
	return ""
}
