package work

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// PrepInput returns the text that a shell command sends to `holdfast prep`, or "".
// The text can be a here-document, a here-string, or what cat, echo or printf writes into a pipe.
func PrepInput(command string) string {
	file, err := syntax.NewParser(syntax.RecoverErrors(4)).Parse(strings.NewReader(command), "")
	if err != nil {
		return ""
	}
	input := ""
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Stmt:
			if callsPrep(node) && len(node.Redirs) > 0 {
				input = inlineInput(command, node) + input
			}
		case *syntax.BinaryCmd:
			if node.Op == syntax.Pipe && callsPrep(node.Y) {
				input = pipedOutput(command, node.X)
			}
		}
	}
	return input
}

func callsPrep(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok {
		return false
	}
	// The program may be given by a path or a variable, so only the subcommand is certain.
	return slices.ContainsFunc(call.Args[min(1, len(call.Args)):], func(w *syntax.Word) bool { return w.Lit() == "prep" })
}

// inlineInput returns the statement's here-document or here-string.
func inlineInput(command string, stmt *syntax.Stmt) string {
	for _, redirect := range stmt.Redirs {
		switch {
		case redirect.Op == syntax.WordHdoc:
			return unquoted(command, redirect.Word)
		case redirect.Hdoc != nil:
			var document strings.Builder
			for _, part := range redirect.Hdoc.Parts {
				if literal, ok := part.(*syntax.Lit); ok {
					document.WriteString(literal.Value)
				} else {
					document.WriteString(sourceOf(command, part))
				}
			}
			return document.String()
		}
	}
	return ""
}

// pipedOutput returns what cat, echo or printf writes.
func pipedOutput(command string, stmt *syntax.Stmt) string {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) < 2 || path.Base(call.Args[0].Lit()) == "cat" {
		return inlineInput(command, stmt)
	}
	var words []string
	for _, word := range call.Args[1:] {
		words = append(words, unquoted(command, word))
	}
	if call.Args[0].Lit() != "printf" {
		return words[len(words)-1]
	}
	format := strings.NewReplacer(`\n`, "\n", `\t`, "\t", "%%", "%").Replace(words[0])
	if len(words) == 1 {
		return format
	}
	// printf uses its format again for each argument.
	var output strings.Builder
	for _, argument := range words[1:] {
		output.WriteString(strings.Replace(format, "%s", argument, 1))
	}
	return output.String()
}

// unquoted returns a word without its quotes. Variables and substitutions stay as they were written.
func unquoted(command string, word *syntax.Word) string {
	return unquotedParts(command, word.Parts)
}

func unquotedParts(command string, parts []syntax.WordPart) string {
	value := ""
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			value += part.Value
		case *syntax.SglQuoted:
			value += part.Value
		case *syntax.DblQuoted:
			value += unquotedParts(command, part.Parts)
		default:
			value += sourceOf(command, part)
		}
	}
	return value
}
