package work

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"holdfast/core/text"
)

// This file says which files a step changes.

const (
	// formatters rewrite files unless one of readOnlyFlags is given. Other tools do so with one of fixFlags.
	formatters    wordList = "black isort rustfmt swiftformat"
	readOnlyFlags wordList = "--check --diff --dry-run --verify-no-changes"
	fixFlags      wordList = "--fix --write --autocorrect --in-place"
	// gitEdits are the subcommands of git that change files in the working tree.
	gitEdits wordList = "apply am merge rebase pull revert cherry-pick restore checkout switch stash clean"
	// dependencyVerbs are the subcommands with which cargo, uv and poetry change a project's dependencies.
	dependencyVerbs wordList = "add remove update"
	// logEndings mark a file that holds a command's output, and is not part of the work.
	logEndings wordList = ".log .out .tmp .bak .pid .prof"
)

// scriptWrites matches code that writes to a file, in the languages that are usual on a command line.
var scriptWrites = text.Pattern(`write_(text|bytes)\(|writeFile|(File|Bun)\.write|` +
	`open\([^\n]*, *(mode=)?['"][wa]b?\+?['"]|\b(sed|perl) -\w*i`)

// disposable matches the usual names of folders that hold no source, so that removing one is only cleaning up.
var disposable = text.Pattern(`(?i)(^|/)\.\w|cache|node_modules|` +
	`(\b|_)(dist|build|target|out|bin|obj|te?mp|scratch|coverage|logs|venv)\b`)

func (s *step) readEdits() {
	program := s.program
	args := s.args
	if s.isGit("mv rm") && !slices.Contains(args, "--cached") {
		program = args[0]
		args = args[1:]
		s.mayEdit = program == "rm" // What git tracks is part of the work, even if it is a whole folder.
	}
	switch program {
	case "sed", "gsed", "perl":
		if hasShortFlag(args, 'i') || slices.Contains(args, "--in-place") {
			files := filesAfterScript(args)
			s.mayEdit = files == nil // The names come from xargs.
			s.addWrites(files)
		}
	case "find":
		s.mayEdit = slices.Contains(args, "-exec") && slices.ContainsFunc(args, wordList("-i -pi -i.bak").has) &&
			slices.ContainsFunc(args, wordList("sed perl").has)
	case "tee", "sponge":
		s.addWrites(operands(args))
	case "rsync", "ln", "touch", "truncate":
		if files := operands(args); files != nil && !strings.Contains(files[len(files)-1], ":") { // It is not remote.
			s.addPossibleWrite(files[len(files)-1])
		}
	case "curl":
		s.addPossibleWrite(valueOf(args, "-o --output"))
	case "tar":
		if strings.Contains(s.subcommand(), "x") && !strings.HasPrefix(s.subcommand(), "--exclude") {
			s.addPossibleWrite(cmp.Or(valueOf(args, "-C --directory"), "."))
		}
	case "unzip":
		if !slices.ContainsFunc(args, wordList("-l -p -t").has) {
			s.addPossibleWrite(cmp.Or(valueOf(args, "-d"), "."))
		}
	case "gh":
		s.mayEdit = s.subcommand() == "pr" && slices.Contains(args, "checkout")
	case "cp", "mv":
		s.readCopy(operands(args), program == "mv")
	case "rm":
		for _, file := range operands(args) {
			s.removes = append(s.removes, resolve(s.dir, file))
			if hasShortFlag(args, 'r') && !disposable().MatchString(file) {
				s.addPossibleWrite(file)
			}
		}
	case "patch":
		s.mayEdit = true
	case "sd": // It reads its input from a pipe unless it is given files.
		s.mayEdit = !s.piped
	case "git":
		s.readGitEdits()
	case "gofmt", "gofumpt", "goimports", "shfmt", "prettier", "clang-format":
		s.mayEdit = slices.ContainsFunc(args, wordList("-w -i --write").has)
	default:
		s.mayEdit = slices.ContainsFunc(args, fixFlags.has) || s.isFormatter() || s.changesDependencies()
	}
}

func (s *step) readGitEdits() {
	switch {
	case s.isGit("worktree") && slices.Contains(s.args, "remove"):
		s.removes = []string{resolve(s.dir, s.args[len(s.args)-1])}
	case s.isGit("restore") && !slices.Contains(s.args, "--staged"),
		s.isGit("checkout") && slices.Contains(s.args, "--"):
		s.mayEdit = true
		for _, file := range operands(s.args[1:]) {
			s.removes = append(s.removes, resolve(s.dir, file))
		}
	case s.isGit("reset"):
		s.mayEdit = slices.Contains(s.args, "--hard")
	case s.isGit(gitEdits):
		// These make a branch where the work is, or only look.
		s.mayEdit = !slices.ContainsFunc(s.args, wordList("-b -c -n --dry-run --staged --check list show drop").has)
	}
}

// changesDependencies reports whether the step rewrites the list of the project's packages, as "npm install x" does.
func (s *step) changesDependencies() bool {
	words := operands(s.args)
	if len(words) < 2 || slices.Contains(s.args, "-g") {
		return false
	}
	switch s.program {
	case "go":
		return words[0] == "get" || words[1] == "tidy"
	case "npm", "pnpm", "yarn", "bun":
		return wordList("install i add remove uninstall update").has(words[0])
	}
	return wordList("cargo uv poetry").has(s.program) && dependencyVerbs.has(words[0])
}

// isFormatter reports whether the step rewrites the project's code, as "cargo fmt" and "npm run lint:fix" do.
func (s *step) isFormatter() bool {
	if slices.ContainsFunc(s.args, readOnlyFlags.has) {
		return false
	}
	hasTasks := toolchains.has(s.program) || taskRunners.has(s.program)
	return formatters.has(s.program) || hasTasks && slices.ContainsFunc(s.args[:min(len(s.args), 2)], namesRewrite)
}

func namesRewrite(task string) bool {
	parts := nameParts(task)
	rewrites := slices.ContainsFunc(parts, wordList("fmt format fix generate").has)
	return rewrites && !slices.Contains(parts, "check") && !strings.HasPrefix(task, "-")
}

func (s *step) readCopy(files []string, moves bool) {
	if len(files) < 2 {
		return
	}
	target := files[len(files)-1]
	for _, source := range files[:len(files)-1] {
		if moves {
			s.removes = append(s.removes, resolve(s.dir, source))
		}
		switch {
		case strings.HasSuffix(target, "/") || path.Base(target) == ".":
			s.addWrites([]string{path.Join(target, path.Base(source))})
		case path.Ext(target) != "":
			s.addWrites([]string{target})
		default: // The target may be a file or a folder.
			s.addPossibleWrite(target)
		}
	}
}

// addOutputs records the files that take the step's output. Text that the model wrote out is surely an edit.
// Another program's output may be generated code or only a report, and a check's output is always a report.
func (s *step) addOutputs(files []string) {
	if wordList("cat echo printf sed awk jq").has(s.program) {
		s.addWrites(files)
		return
	}
	for _, file := range files {
		if s.role != check && path.Ext(file) != "" {
			s.addPossibleWrite(file)
		}
	}
}

// addPossibleWrite records a file or a folder that may have changed. The wildcard keeps it from being listed by name.
func (s *step) addPossibleWrite(target string) {
	if target != "" && target != "-" && !logEndings.has(path.Ext(target)) {
		s.writes = append(s.writes, resolve(s.dir, target)+"/*")
	}
}

func (s *step) addWrites(files []string) {
	for _, file := range files {
		if !logEndings.has(path.Ext(file)) {
			s.writes = append(s.writes, resolve(s.dir, file))
		}
	}
}

// valueOf returns the argument that follows one of the options, or "".
func valueOf(args []string, options wordList) string {
	at := slices.IndexFunc(args, options.has)
	if at < 0 || at == len(args)-1 {
		return ""
	}
	return args[at+1]
}

// operands returns the arguments that are not options.
func operands(args []string) (words []string) {
	for _, arg := range args {
		if arg != "" && arg[0] != '-' {
			words = append(words, arg)
		}
	}
	return words
}

// filesAfterScript returns the files that sed or perl edits. The script follows -e, or is the first operand.
func filesAfterScript(args []string) (files []string) {
	hasScript := false
	for i, arg := range args {
		switch {
		case arg == "" || arg[0] == '-':
		case !hasScript, hasShortFlag(args[i-1:i], 'e'):
			hasScript = true
		default:
			files = append(files, arg)
		}
	}
	return files
}
