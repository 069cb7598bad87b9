package remind

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"holdfast/core/text"
)

// This file chooses what of a shell call is compared with the lessons.

var (
	// messageFlags are the options whose value is prose for people, by program.
	messageFlags = map[string]func() *regexp.Regexp{
		"git":  text.Pattern(`^(-[a-z]*m|--message)`),
		"jj":   text.Pattern(`^(-m|--message)`),
		"gh":   text.Pattern(`^(-[bt]|--(body|title|notes|comment|subject))|^body=`),
		"glab": text.Pattern(`^(-[dmt]|--(description|message|title))`),
	}
	// textWriters take a here-document as the content of a file or as a message, and do not run it.
	textWriters = []string{"cat", "tee", "git", "gh", "glab", "jj"}
	// viewers print what files, logs and commits say, so an error in their output is not theirs.
	viewers = text.Pattern(`^(cd|ls|cat|head|tail|sed|awk|grep|rg|find|echo|printf|wc|sort|uniq|cut|jq|diff|xargs|` +
		`git (log|show|diff|grep|blame|status)) `)
)

// CallText is the text that stands for a shell call: its command without the prose in it, and what it printed if it
// failed. A pipe or a later step can hide the exit code, so output that reports a failure counts too.
func CallText(command, output string, failed bool) string {
	call := readCall(command)
	if failed || call.hidesExit && call.runs && text.FailureLines(shorten(output)) != nil {
		return call.command + "\n" + output
	}
	return call.command
}

type shellCall struct {
	command   string // without messages, comments and the content of files
	hidesExit bool
	runs      bool // some step does more than view
}

func readCall(command string) shellCall {
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(command), "")
	if err != nil { // PowerShell, most likely
		return shellCall{command, strings.ContainsAny(command, "|;\n"), true}
	}
	call := shellCall{hidesExit: len(file.Stmts) > 1}
	kept := []byte(command)
	blank := func(node syntax.Node) {
		for at := node.Pos().Offset(); at < min(node.End().Offset(), uint(len(kept))); at++ {
			kept[at] = ' '
		}
	}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Comment:
			blank(node)
		case *syntax.BinaryCmd:
			call.hidesExit = call.hidesExit || node.Op != syntax.AndStmt
		case *syntax.Stmt:
			step, isStep := node.Cmd.(*syntax.CallExpr)
			if !isStep || len(step.Args) == 0 {
				continue
			}
			call.runs = call.runs || !viewers().MatchString(command[step.Args[0].Pos().Offset():step.End().Offset()]+" ")
			for _, prose := range proseIn(command, node, step) {
				blank(prose)
			}
		}
	}
	call.command = strings.TrimSpace(string(kept))
	return call
}

// proseIn returns a step's words that say nothing of what it does: a message, a filter, the content of a file.
func proseIn(command string, statement *syntax.Stmt, step *syntax.CallExpr) (prose []*syntax.Word) {
	program := path.Base(step.Args[0].Lit())
	for _, redirect := range statement.Redirs {
		if redirect.Hdoc != nil && slices.Contains(textWriters, program) {
			prose = append(prose, redirect.Hdoc)
		}
		if redirect.Op == syntax.RdrAll || redirect.Op == syntax.RdrOut && redirect.N != nil { // a log
			prose = append(prose, redirect.Word)
		}
	}
	// A list of files to stage sums up work that is done. An option or a hidden file in it may still be a mistake.
	const minList = 3
	if program == "git" && len(step.Args[1:]) > minList && step.Args[1].Lit() == "add" {
		for _, word := range step.Args[2:] {
			if !strings.HasPrefix(word.Lit(), "-") && !strings.HasPrefix(path.Base(word.Lit()), ".") {
				prose = append(prose, word)
			}
		}
	}
	// A search for one word shows what Claude is working on. A long list of alternatives matches by accident.
	if program == "grep" || program == "rg" {
		for _, word := range step.Args {
			if strings.Contains(command[word.Pos().Offset():word.End().Offset()], "|") {
				prose = append(prose, word)
			}
		}
	}
	if messageFlags[program] == nil {
		return prose
	}
	for i, word := range step.Args {
		written := strings.TrimLeft(command[word.Pos().Offset():word.End().Offset()], `"'`)
		switch flag := messageFlags[program]().FindString(written); {
		case flag == written && i+1 < len(step.Args):
			prose = append(prose, step.Args[i+1])
		case flag != "" && strings.ContainsAny(written, " \n"): // the value is attached
			prose = append(prose, word)
		}
	}
	return prose
}
