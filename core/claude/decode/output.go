package decode

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// This file reads a command's output for its verdict and for the line that reports a failure.

// outputEdge is how many bytes are read at each end of an output.
const outputEdge = 2048

// A position is where in a line some words must stand to count as a sign.
type position uint8

const (
	lineStart position = iota
	anywhere
	afterCount    // The words follow a number above zero, as in "2 failed".
	afterZero     // The words follow a zero, as in "0 errors".
	afterLocation // The line starts with a place in a file, as in "main.go:12:5: ".
)

// A sign is a wording with which test runners, compilers and linters report their result.
type sign struct {
	words    string
	position position
}

var (
	// failureSigns start with those whose line says most about the failure.
	failureSigns = []sign{
		{"--- FAIL", lineStart}, {"FAILED ", lineStart}, {"error[E", lineStart}, {"error TS", anywhere},
		{": error", afterLocation}, {".go:", afterLocation}, {"not ok ", lineStart},
		{"FAIL", lineStart}, {"panic: ", lineStart}, {"[ERROR]", lineStart},
		{"npm ERR!", lineStart}, {"npm error", lineStart}, {"ELIFECYCLE", anywhere}, {"make: ***", lineStart},
		{"result: FAILED", anywhere}, {"BUILD FAIL", anywhere}, {"TEST FAIL", anywhere}, {"Build FAILED", lineStart},
		{"Failed!", lineStart}, {"...Failed", anywhere}, {"ERROR task failed", anywhere},
		{" fail", afterCount}, {" error", afterCount}, {" issue", afterCount}, {" offense", afterCount},
		{" problem", afterCount}, {" tests failed", afterCount}, {" Error(s)", afterCount},
		{"# fail ", lineStart}, {"ℹ fail ", lineStart}, {"Failed to compile", lineStart}, {"]: *** ", anywhere},
		{"error during build", lineStart}, {"error Command failed", lineStart}, {"!!! KeyboardInterrupt", anywhere},
		{"error: ", lineStart}, {": command not found", anywhere},
	}
	successSigns = []sign{
		{"ok ", lineStart}, {"ok\n", lineStart}, {"PASS", lineStart}, {"OK\n", lineStart}, {"OK (", lineStart},
		{" pass", afterCount}, {" fail", afterZero}, {" error", afterZero}, {" issue", afterZero}, {"fail 0", anywhere},
		{"Passed!", lineStart}, {"...Passed", anywhere}, {"checks passed", anywhere}, {"tests passed", anywhere},
		{"no offenses", anywhere}, {"Success", lineStart}, {"ompiled successfully", anywhere}, {" built in ", anywhere},
		{"BUILD SUCCE", anywhere}, {"TEST SUCCE", anywhere}, {"Build succe", anywhere}, {"Build complete", anywhere},
		{"Finished ", lineStart}, {"Done in ", anywhere}, {"result: ok", anywhere}, {"No fixes applied", anywhere},
	}
	allSigns   = sync.OnceValue(func() []sign { return slices.Concat(failureSigns, successSigns) })
	signFinder = sync.OnceValue(func() *text.Phrases {
		var words []string
		for _, sign := range allSigns() {
			words = append(words, sign.words)
		}
		return text.NewPhrases(words)
	})

	failedExit   = text.Pattern(`(?i)\bexit(?:[ _]?(?:code|status))?[ :=]+[1-9]\d*\W*$`)
	compilerLine = text.Pattern(`^[\w./\\:-]+(?::\d+:\d+: |:\d+: error|\(\d+,\d+\): error)`)
	commitLine   = text.Pattern(`^\[[^\]\n]+ ([0-9a-f]{7,40})\] (.+)`)
	errorWords   = []string{
		"error", "fatal", "fail", "not found", "cannot", "undefined", "denied", "no such", "timed out",
	}
)

// readOutput fills in what an output says. It returns the part that it read, without Claude Code's own lines.
func readOutput(result *transcript.Result, data []byte) string {
	output := edges(data)
	if strings.Contains(output, "\x1b") {
		output = text.Clean(output)
	}
	output, _, _ = strings.Cut(output, "Shell cwd was reset to ")
	output = strings.TrimSpace(output)

	truncated := strings.HasSuffix(output, " truncated] ...")
	if notice, moved := strings.CutPrefix(output, "<persisted-output>"); moved {
		notice, output, _ = strings.Cut(strings.TrimSpace(notice), "\n")
		result.Stored = strings.Clone(baseName(notice))
		truncated = true
	}

	failure, success := findSigns(output)
	// These two signs end in a newline, which the last line lacks.
	lastLine := strings.TrimSpace(output[strings.LastIndexByte(output, '\n')+1:])
	success = success || lastLine == "ok" || lastLine == "OK"
	success = success && !isFailedExit(lastLine)
	switch {
	case strings.HasPrefix(failure, "error: "), strings.Contains(failure, ": command not found"):
		result.Verdict = transcript.ReportsError
	case failure != "":
		result.Verdict = transcript.ReportsFailure
	case truncated:
		result.Verdict = transcript.Truncated
	case success:
		result.Verdict = transcript.ReportsSuccess
	case isSilent(output):
		result.Verdict = transcript.Silent
	}
	result.Failure = strings.Clone(failure)
	result.Commit = lastCommit(output)
	result.OutputLines = uint16(min(bytes.Count(data, newline)+1, 1<<16-1))
	return output
}

// isFailedExit reports a line such as "exit: 1", with which `echo "exit: $?"` shows that the step before it failed.
func isFailedExit(line string) bool {
	const longest = 40
	return len(line) <= longest && strings.ContainsAny(line, "xX") && failedExit().MatchString(line)
}

// isSilent reports whether a command printed nothing of its own.
// npm and pnpm print each script that they run after "> ".
func isSilent(output string) bool {
	for line := range strings.Lines(output) {
		isNotice := strings.HasSuffix(line, " completed with no output)") || line == "(No content)"
		if !isNotice && line != "\n" && !strings.HasPrefix(line, "> ") {
			return false
		}
	}
	return true
}

// readError fills in the result of a call that failed.
func readError(result *transcript.Result, data []byte) {
	result.Status = transcript.Failed
	if rest, exited := bytes.CutPrefix(data, []byte("Exit code ")); exited {
		code, output, _ := bytes.Cut(rest, newline)
		setExitCode(result, string(code))
		data = output
	}
	output := readOutput(result, data)
	if strings.HasPrefix(output, "Command timed out") {
		result.Killed = true
	}
	if result.Failure != "" {
		return
	}
	line := errorLine(output)
	if line == "" && result.ExitCode == 0 {
		line, _, _ = strings.Cut(output, "\n")
	}
	result.Failure = strings.Clone(unwrapError(strings.TrimSpace(line)))
}

// unwrapError takes Claude Code's tags off a tool's error.
func unwrapError(output string) string {
	return strings.TrimSuffix(strings.TrimPrefix(output, "<tool_use_error>"), "</tool_use_error>")
}

func setExitCode(result *transcript.Result, digits string) {
	code, _ := strconv.Atoi(strings.TrimSpace(digits))
	result.ExitCode = uint8(min(max(code, 1), 255))
	// The timeout program exits with 124. The others are 128 plus a signal that stops a process from outside.
	result.Killed = slices.Contains([]int{124, 129, 130, 137, 141, 143, 144}, code)
}

// edges returns the two ends of an output. It cuts between lines, or else where no secret is split.
func edges(output []byte) string {
	if len(output) <= 2*outputEdge {
		return string(output)
	}
	_, tail, _ := bytes.Cut(output[len(output)-outputEdge:], newline)
	if end := bytes.LastIndexByte(output[:outputEdge], '\n'); end > outputEdge/2 {
		return string(output[:end+1]) + string(tail)
	}
	return head(output, outputEdge) + "\n" + string(tail)
}

// findSigns returns the line that best reports a failure, and whether any line reports success.
func findSigns(output string) (failure string, success bool) {
	signs := allSigns()
	best := len(failureSigns)
	signFinder().Find(output, func(index, at int) {
		isFailure := index < len(failureSigns)
		if isFailure && index >= best || !isFailure && success {
			return
		}
		start := strings.LastIndexByte(output[:at], '\n') + 1
		line, _, _ := strings.Cut(output[start:], "\n")
		if !signs[index].position.holds(line, at-start) {
			return
		}
		if isFailure && !isHarmless(line) {
			best = index
			failure = line
		}
		success = success || !isFailure
	})
	return strings.TrimSpace(failure), success
}

// isHarmless reports a line that has the words of a failure but is none: the name of a test that passed, the
// "3 problems (0 errors, 3 warnings)" of a linter that only warns, or the "# fail 0" of Node's test runner.
func isHarmless(line string) bool {
	line = strings.TrimSpace(line)
	first, _ := utf8.DecodeRuneInString(line)
	countsNone := strings.Contains(line, "(0 errors") || strings.HasSuffix(line, " fail 0")
	return countsNone || strings.ContainsRune("✓✔√", first)
}

// holds reports whether words that start at line[at] stand in this position.
func (p position) holds(line string, at int) bool {
	before := line[:at]
	switch p {
	case lineStart:
		return strings.TrimSpace(before) == ""
	case afterLocation:
		return compilerLine().MatchString(line)
	case afterCount, afterZero:
		rest := strings.TrimRight(before, "0123456789")
		number := before[len(rest):]
		previous := byte(' ')
		if rest != "" {
			previous = rest[len(rest)-1]
		}
		partOfWord := text.IsWordByte(previous) || strings.IndexByte("._#", previous) >= 0
		return number != "" && !partOfWord && (number == "0") == (p == afterZero)
	}
	return true
}

// errorLine returns the first line that has a word for an error, or "".
func errorLine(output string) string {
	for line := range strings.Lines(output) {
		lower := strings.ToLower(line)
		if slices.ContainsFunc(errorWords, func(word string) bool { return strings.Contains(lower, word) }) {
			return line
		}
	}
	return ""
}

// lastCommit returns the hash and subject of the last commit that git reports in an output, or "".
func lastCommit(output string) string {
	last := ""
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "[") {
			continue
		}
		if commit := commitLine().FindStringSubmatch(line); commit != nil {
			last = commit[1] + " " + commit[2]
		}
	}
	return last
}
