// Package stale finds the paths and commands that lessons name and that the project no longer has.
//
// Start with Survey, which lists the project's files, and then call Find. Nothing that a lesson names is ever run.
// A word that only might be a path is not reported, because a wrong finding costs more than a missed one.
package stale

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"holdfast/core/lessons"
	"holdfast/core/text"
)

var (
	commandBreak = text.Pattern(`&&|\|\|?|;`)
	linkTarget   = text.Pattern(`\]\(([^()\s]+)\)`)

	// fileReaders take files that must exist. The arguments of other programs may be patterns, or files to create.
	fileReaders = []string{
		"sh", "bash", "zsh", "source", "python", "python3", "node", "ruby", "perl", "tsx", "pwsh",
		"cat", "less", "head", "tail", "pytest", "go",
	}
)

// A finder collects the findings for one file.
type finder struct {
	*Tree
	line     int
	findings []lessons.Finding
	seen     map[lessons.Finding]bool
}

// Find returns a finding for each path or command that the file names and the project lacks.
func (t *Tree) Find(file *lessons.File) []lessons.Finding {
	f := &finder{Tree: t, seen: map[lessons.Finding]bool{}}
	// A finding quotes the lesson, so it must come from the masked text.
	for _, passage := range file.Masked().Passages() {
		f.line = passage.Line
		switch {
		case passage.Kind == lessons.Words:
			f.inWords(passage.Text)
		case passage.Kind == lessons.ShellLine || strings.ContainsAny(passage.Text, " \n"):
			f.inCommands(passage.Text)
		default:
			f.report(lessons.MissingPath, t.missingPath(passage.Text, true))
		}
	}
	return f.findings
}

// report adds a finding, unless the message is empty or the line already has it.
func (f *finder) report(kind lessons.FindingKind, message string) {
	finding := lessons.Finding{Line: f.line, Kind: kind, Message: message}
	if message != "" && !f.seen[finding] {
		f.seen[finding] = true
		f.findings = append(f.findings, finding)
	}
}

func (f *finder) inWords(words string) {
	if !strings.Contains(words, "/") {
		return
	}
	for _, link := range linkTarget().FindAllStringSubmatch(words, -1) {
		if target, err := url.PathUnescape(link[1]); err == nil {
			f.report(lessons.MissingPath, f.missingPath(target, false))
		}
	}
	for word := range strings.FieldsFuncSeq(linkTarget().ReplaceAllString(words, " "), endsWord) {
		word = strings.TrimRight(strings.TrimLeft(word, "(*'"), ".:;!?)*'")
		f.report(lessons.MissingPath, f.missingPath(word, false))
	}
}

// endsWord also ends a word at a change of script, because Japanese text puts no spaces around a path.
func endsWord(r rune) bool {
	return r > unicode.MaxASCII && !unicode.Is(unicode.Latin, r) || strings.ContainsRune(" \t\n\",|", r)
}

// inCommands splits at spaces and needs no shell parser. Lessons write commands with prompts and <placeholders>, which
// a parser would refuse, and only plain words are ever reported.
func (f *finder) inCommands(commands string) {
	commands, _, _ = strings.Cut(commands, "#")
	for _, command := range commandBreak().Split(commands, -1) {
		words := strings.Fields(command)
		for len(words) > 0 && (words[0] == "$" || words[0] == "sudo" || strings.Contains(words[0], "=")) {
			words = words[1:]
		}
		if len(words) == 0 {
			continue
		}
		if words[0] == "cd" && (len(words) == 1 || !f.present.has(path.Clean(words[1]))) {
			return // The commands that follow run outside the project.
		}
		f.report(lessons.MissingCommand, f.missingTarget(words))
		f.report(lessons.MissingCommand, f.missingProgram(words[0]))
		if !slices.Contains(fileReaders, words[0]) {
			continue
		}
		for _, argument := range words[1:] {
			if strings.HasPrefix(argument, ">") || argument == "-o" || argument == "-c" || argument == "-e" {
				break // What follows is output or code.
			}
			f.report(lessons.MissingPath, f.missingPath(argument, false))
		}
	}
}
