package work

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// This file reads a command line well enough to compare two runs. Nothing is ever executed.

var (
	// wrappers run the command that follows them.
	wrappers = wordSet("time timeout env sudo nice npx bunx uvx uv poetry pipenv pdm bundle python python3 run exec xcrun")
	// checkers check unless told otherwise.
	checkers = wordSet("pytest unittest tox nox jest vitest mocha rspec phpunit ctest gotestsum " +
		"tsc eslint mypy pyright rubocop golangci-lint staticcheck shellcheck xcodebuild ninja")
	// runners check when a task is named like a check. Task runners stand for any toolchain.
	runners = wordSet("go cargo npm pnpm yarn bun deno node mvn mvnw gradle gradlew dotnet swift mix zig nix bazel cmake " +
		"composer flutter dart sbt stack cabal rails manage.py playwright ruff biome")
	taskRunners = wordSet("make just task mise rake")
	checkVerbs  = []string{"test", "build", "lint", "check", "typecheck", "vet", "verify", "clippy", "compile"}
	// nonChecks make a checker do something else.
	nonChecks = wordSet("--version --help -h --collect-only --no-run --list --dry-run install add fmt version")
	// probes fail as a way of answering "no".
	probes = wordSet("ls cat head tail grep rg find fd which type test [ diff cmp stat wc sed awk jq tee sort echo printf pwd sleep pgrep pkill kill lsof command source set true")
	// plainFlags and settingFlags, which take a value, do not change what is checked.
	plainFlags   = wordSet("run -- -v -vv -q -s -x -xvs -race -cover -failfast --verbose --quiet --silent --no-color --no-cache --release --noEmit --locked")
	settingFlags = wordSet("-count -timeout -parallel -coverprofile -n -j --timeout --tb --color --reporter --maxfail")
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// A step is one simple command of a command line.
type step struct {
	source  string
	dir     string // where an earlier cd went
	program string
	checks  []string // the kinds of check that it runs
	paths   []string
	others  []string // the rest of its arguments, any of which may narrow it
}

func (s step) isCheck() bool { return len(s.checks) > 0 }

// A script is a command line.
type script struct {
	steps    []step
	checks   []step
	hidden   bool // the exit code is a later probe's
	searched bool // and that probe is a search, which fails on finding nothing
	stashes  bool // so what ran was not the work in progress
}

func parseScript(parser *syntax.Parser, command string) (s script) {
	file, err := parser.Parse(strings.NewReader(command), "")
	if err != nil {
		return s
	}
	dir := ""
	syntax.Walk(file, func(node syntax.Node) bool {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 {
			return true
		}
		words := make([]string, len(call.Args))
		for i, word := range call.Args {
			words[i] = strings.Trim(sourceOf(command, word), `"'`)
		}
		for len(words) > 1 && (wrappers[words[0]] || strings.Contains(words[0], "=") || words[0] != "" && strings.ContainsAny(words[0][:1], "-0123456789")) {
			words = words[1:]
		}
		switch s.hidden, s.searched = probes[words[0]], words[0] == "grep" || words[0] == "rg"; {
		case words[0] == "cd":
			dir = path.Join(dir, words[len(words)-1])
		case !s.hidden:
			next := parseStep(words)
			next.source, next.dir = sourceOf(command, call), dir
			s.stashes = s.stashes || next.program == "git" && slices.Contains(next.others, "stash")
			if s.steps = append(s.steps, next); next.isCheck() {
				s.checks = append(s.checks, next)
			}
		}
		return false
	})
	return s
}

func sourceOf(command string, node syntax.Node) string {
	end := min(int(node.End().Offset()), len(command))
	return command[min(int(node.Pos().Offset()), end):end]
}

func parseStep(words []string) step {
	s := step{program: path.Base(words[0])}
	if checkers[s.program] || strings.HasSuffix(s.program, ".sh") && namesCheck(strings.TrimSuffix(s.program, ".sh")) || s.program == "make" && len(words) == 1 {
		s.checks = []string{s.program}
	}
	runs := runners[s.program] || taskRunners[s.program]
	for i := 1; i < len(words); i++ {
		word := words[i]
		switch flag, _, hasValue := strings.Cut(word, "="); {
		case plainFlags[word]:
		case settingFlags[flag]:
			if !hasValue {
				i++
			}
		case runs && namesCheck(strings.TrimPrefix(word, "--")) && (!s.isCheck() || !strings.HasPrefix(words[i-1], "-")), s.program == "docker" && checkers[word]:
			s.checks = append(s.checks, strings.TrimPrefix(word, "--"))
		case !strings.HasPrefix(word, "-") && (word == "." || strings.Contains(word, "/") || path.Ext(word) != ""):
			s.paths = append(s.paths, word)
		default:
			s.others = append(s.others, word)
		}
	}
	if slices.ContainsFunc(s.others, func(word string) bool { return nonChecks[word] }) {
		s.checks = nil
	}
	if s.program == "go" && s.paths == nil {
		s.paths = []string{"."}
	}
	return s
}

// namesCheck reports a task such as test, test:ci or run-tests.
func namesCheck(task string) bool {
	parts := strings.FieldsFunc(task, func(r rune) bool { return r == ':' || r == '-' || r == '_' })
	return !strings.HasPrefix(task, "-") && slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(checkVerbs, strings.TrimSuffix(part, "s")) })
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// covers reports whether a pass of s shows that failed would pass now. In doubt it says no.
func (s step) covers(failed step) bool {
	// The shell stays where an earlier command went, so no cd at all can be anywhere.
	if s.dir != "" && failed.dir != "" && !strings.HasSuffix("/"+s.dir, "/"+failed.dir) && !strings.HasSuffix("/"+failed.dir, "/"+s.dir) {
		return false
	}
	if !failed.isCheck() {
		return s.program == failed.program && first(s.others) == first(failed.others)
	}
	if s.program != failed.program {
		whole := taskRunners[s.program] && len(s.others)+len(s.paths) == 0 && s.dir == failed.dir
		return whole && every(failed.checks, func(check string) bool {
			return slices.ContainsFunc(s.checks, func(own string) bool { return strings.Contains(check, strings.TrimSuffix(own, ":ci")) })
		})
	}
	return every(failed.checks, s.runs) && every(s.others, func(word string) bool { return slices.Contains(failed.others, word) }) && s.reaches(failed.paths)
}

func first(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[0]
}

func (s step) runs(check string) bool {
	return slices.ContainsFunc(s.checks, func(own string) bool {
		return own == check || strings.HasPrefix(check, own+":") || own == "test" && s.program == "go" && check == "build"
	})
}

// reaches reports whether s ran on all of those paths. In Go a folder does not include those below it.
func (s step) reaches(paths []string) bool {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	return len(s.paths) == 0 || every(paths, func(target string) bool {
		target = path.Clean(target)
		return slices.ContainsFunc(s.paths, func(own string) bool {
			own, deep := strings.CutSuffix(own, "...")
			own, deep = path.Clean(own), deep || s.program != "go"
			return own == target || deep && (own == "." || strings.HasPrefix(target, own+"/") || strings.HasPrefix(target, own+"::"))
		})
	})
}
