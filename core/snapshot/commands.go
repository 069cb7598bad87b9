package snapshot

import (
	"path"
	"slices"
	"strings"

	"holdfast/core/text"
	"holdfast/core/transcript"
)

// recentCommands is how far back a failure can be and still count as open.
const recentCommands = 500

var (
	// wrappers run the command that follows them.
	wrappers = wordSet("time timeout env sudo nice npx bunx uvx uv poetry pipenv pdm bundle python python3 run exec xcrun")
	// checkers check whatever their arguments.
	checkers = wordSet("pytest unittest tox nox jest vitest mocha playwright rspec phpunit ctest gotestsum " +
		"tsc eslint biome ruff mypy pyright rubocop golangci-lint staticcheck shellcheck xcodebuild ninja")
	// runners check when their task is named like a check. Task runners stand for any toolchain.
	runners     = wordSet("go cargo npm pnpm yarn bun deno mvn mvnw gradle gradlew dotnet swift mix zig nix bazel cmake composer flutter dart sbt stack cabal rails")
	taskRunners = wordSet("make just task mise rake")
	checkVerbs  = []string{"test", "build", "lint", "check", "vet", "verify", "clippy", "compile"}
	// probes fail as a way of answering "no".
	probes = wordSet("ls cat head tail grep rg find fd which type test [ [[ diff cmp stat wc sed awk jq echo printf cd pwd sleep pgrep pkill kill lsof for if while command source export true")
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
	dir     string // where an earlier cd went
	program string
	verb    string // a check's kind, or another command's first argument
	isCheck bool
	targets []string // the arguments after the verb that narrow it
}

// steps splits a command line well enough to compare runs. Nothing is ever executed.
func steps(command string) (found []step) {
	command, _, _ = strings.Cut(command, "<<")
	dir, quote, start := "", byte(0), 0
	for i := 0; i <= len(command); i++ {
		if i < len(command) {
			c := command[i]
			if quote == 0 && (c == '"' || c == '\'') || c == quote {
				quote ^= c
			}
			if quote != 0 || c != '|' && c != ';' && c != '\n' && !strings.HasPrefix(command[i:], "&&") {
				continue
			}
		}
		words := strings.Fields(strings.Trim(command[start:i], "&() "))
		if start = min(i+1, len(command)); len(words) > 1 && words[0] == "cd" {
			dir = path.Base(words[1])
		} else if s, ok := parseStep(words); ok {
			s.dir = dir
			found = append(found, s)
		}
	}
	return found
}

func parseStep(words []string) (s step, ok bool) {
	for len(words) > 1 && (wrappers[words[0]] || strings.Contains(words[0], "=") || words[0][0] == '-' || words[0][0]-'0' <= 9) {
		words = words[1:]
	}
	if len(words) == 0 || probes[words[0]] || words[0][0] == '#' {
		return s, false
	}
	s.program = path.Base(words[0])
	var arguments []string
	for _, word := range words[1:] {
		if word[0] == '>' || strings.HasPrefix(word, "2>") {
			break
		}
		if word[0] != '-' && word != "run" && word != "." && word != "./..." {
			arguments = append(arguments, strings.TrimSuffix(strings.TrimSuffix(word, "..."), "/"))
		}
	}
	if len(arguments) > 0 && !checkers[s.program] {
		s.verb, arguments = arguments[0], arguments[1:]
	}
	named := func(name string) bool {
		return slices.ContainsFunc(checkVerbs, func(verb string) bool { return strings.Contains(name, verb) })
	}
	s.targets = arguments
	s.isCheck = checkers[s.program] || (runners[s.program] || taskRunners[s.program]) && named(s.verb) && !strings.Contains(s.verb, "/") ||
		s.program == "make" && s.verb == "" || strings.Contains(words[0], "/") && strings.HasSuffix(s.program, ".sh") && named(s.program)
	return s, true
}

// covers reports whether a pass of s shows that other, which failed earlier, would pass now.
func (s step) covers(other step) bool {
	switch {
	case s.dir != other.dir && s.dir != "" && other.dir != "":
		return false
	case s.program == other.program && (s.verb == other.verb || strings.HasPrefix(other.verb, s.verb+":")):
		return !other.isCheck || len(s.targets) == 0 || len(other.targets) > 0 && s.includes(other.targets)
	case len(s.targets) > 0 || !s.isCheck || !other.isCheck:
		return false
	}
	tests := strings.HasPrefix(s.verb, "test")
	return tests && s.program == other.program && other.verb == "build" ||
		taskRunners[s.program] && (tests && strings.Contains(other.program+other.verb, "test") || s.verb != "" && strings.Contains(other.program+other.verb, s.verb))
}

// includes reports whether s ran what the failed run did, or more: it is narrowed by nothing else, or by more paths alone.
func (s step) includes(failed []string) bool {
	wider := !slices.ContainsFunc(s.targets, func(t string) bool {
		return !slices.ContainsFunc(failed, func(f string) bool { return strings.HasPrefix(f, t) })
	})
	morePaths := !slices.ContainsFunc(failed, func(f string) bool { return !slices.Contains(s.targets, f) }) &&
		!slices.ContainsFunc(s.targets, func(t string) bool { return !slices.Contains(failed, t) && !strings.Contains(t, "/") })
	return wider || morePaths
}

// A commandHistory is what the shell calls say, the newest first.
type commandHistory struct {
	failing  []*transcript.Event
	passing  []*transcript.Event // one for each kind of check
	lastPass int                 // line
}

// readCommands walks back from the end. A failure that is no check counts only in the last two turns.
func readCommands(events []transcript.Event) (h commandHistory) {
	var settled []step // a later run, pass or fail, has the say on these
	var failed []step
	kinds, commands, turns := map[string]bool{}, 0, 0
	for i := len(events) - 1; i >= 0 && (commands < recentCommands || h.lastPass == 0); i-- {
		e := &events[i]
		if e.Kind == transcript.Prompt && e.Via == transcript.Typed && e.Speech() {
			turns++
		}
		if e.Kind != transcript.ToolCall || e.Call.Action != transcript.Shell || e.Call.Body != "" || e.Abandoned ||
			e.Result == nil || e.Result.Status == transcript.NotRun || e.Result.Background {
			continue
		}
		commands++
		all := steps(e.Call.Target)
		checks := slices.DeleteFunc(slices.Clone(all), func(s step) bool { return !s.isCheck })
		if len(all) == 0 {
			continue
		}
		main := all[0]
		if len(checks) > 0 {
			main = checks[len(checks)-1]
		}
		switch {
		case e.Result.Status == transcript.Succeeded && (!main.isCheck || e.Result.Failure == ""):
			if commands <= recentCommands {
				settled = append(settled, all...)
			}
			known := len(kinds)
			for _, check := range checks {
				kinds[check.program+" "+check.verb] = true
			}
			if len(kinds) > known && !slices.ContainsFunc(failed, main.covers) {
				h.passing = append(h.passing, e)
			}
			if main.isCheck {
				h.lastPass = max(h.lastPass, e.Line)
			}
		case commands > recentCommands || !main.isCheck && turns > 1:
		case !slices.ContainsFunc(settled, func(s step) bool { return s.covers(main) }):
			h.failing, failed, settled = append(h.failing, e), append(failed, main), append(settled, main)
		}
	}
	return h
}

var outputPlumbing = text.Pattern(`(?:\s*2>&1)?(?:\s*\|\s*(?:head|tail)\b[^|;&]*)*\s*$`)

// codeSpan quotes a command, without what only trims its output.
func codeSpan(command, launchDir string) string {
	if rest, moves := strings.CutPrefix(strings.TrimPrefix(command, "cd "+launchDir+" && "), "cd "); moves {
		command = "cd " + Relative(rest, launchDir)
	} else {
		command = rest
	}
	command = outputPlumbing().ReplaceAllString(command, "")
	if command = text.Excerpt(command, 120); strings.Contains(command, "`") {
		return "`` " + command + " ``"
	}
	return "`" + command + "`"
}
