package work

import (
	"path"
	"slices"
	"strings"

	"holdfast/core/text"
)

// This file reads from a step's arguments which files it writes or removes.

// logEndings mark a file that holds a command's output, and is not part of the work.
const logEndings wordList = ".log .out .tmp .bak .pid .prof"

var inPlace = text.Pattern(`^(-[a-zA-Z0-9]{0,3}i|--in-place)`)

// files returns the files that a step names as written, and as deleted or restored.
func (s *step) files() (written, removed []string) {
	program, args := s.program, s.args
	if s.isGit("mv rm") && !s.hasArg("--cached") {
		program, args = args[0], args[1:]
	}
	switch {
	case s.editsInPlace():
		return filesAfterScript(args), nil
	case wordList("cat echo printf sed awk jq").has(program): // Any other program's output may be only a report.
		return operands([]string{s.output}), nil
	case program == "tee" && (s.input != "" || s.hasArg("-a")):
		return operands(args), nil
	case program == "rm":
		return nil, operands(args)
	case s.isGit("worktree") && s.hasArg("remove"):
		return nil, []string{s.lastArg()}
	case s.isGit("restore") && !s.hasArg("--staged"), s.isGit("checkout") && s.hasArg("--"):
		return nil, operands(args[1:])
	case program == "cp", program == "mv":
		return copied(operands(args), program == "mv")
	}
	return nil, nil
}

func (s *step) editsInPlace() bool {
	return wordList("sed gsed perl").has(s.program) && slices.ContainsFunc(s.args, inPlace().MatchString)
}

// editsByPattern reports whether the step edits files that come from a pattern or a pipe, and so cannot be listed.
func (s *step) editsByPattern() bool {
	if !s.editsInPlace() {
		return false
	}
	files := filesAfterScript(s.args)
	return files == nil || slices.ContainsFunc(files, isPattern)
}

func isPattern(file string) bool { return strings.ContainsAny(file, "*?${`") }

// operands returns the arguments that are not options.
func operands(args []string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "" || arg[0] == '-' })
}

// copied reads the operands of cp or mv. It leaves out a target that could be either a file or a folder.
func copied(files []string, moves bool) (written, removed []string) {
	for i := range len(files) - 1 {
		if moves {
			removed = append(removed, files[i])
		}
		switch target := files[len(files)-1]; {
		case strings.HasSuffix(target, "/") || path.Base(target) == ".":
			written = append(written, path.Join(target, path.Base(files[i])))
		case path.Ext(target) != "":
			written = append(written, target)
		}
	}
	return written, removed
}

// filesAfterScript returns the files that sed or perl edits. The script follows -e, or is the first operand.
func filesAfterScript(args []string) (files []string) {
	hasScript := false
	for i, arg := range args {
		switch {
		case arg == "" || arg[0] == '-':
		case !hasScript, args[i-1] == "-e":
			hasScript = true
		default:
			files = append(files, arg)
		}
	}
	return files
}
