package claude

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"holdfast/core/text"
)

// This file reads a command's output for the one line that matters.

const outputEdge = 2048 // bytes looked at, at each end of an output

// Where a sign of failure must stand to be one.
type place int

const (
	lineStart place = iota
	anywhere
	afterCount // as in "2 failed"
	afterPlace // as in "main.go:12:5: "
)

// failureSigns are how test runners, compilers and linters report a failure, the most telling first.
var failureSigns = []struct {
	words string
	place place
}{
	{"--- FAIL", lineStart}, {"FAILED ", lineStart}, {"error[E", lineStart}, {"error TS", anywhere}, {": error", afterPlace}, {".go:", afterPlace},
	{"FAIL", lineStart}, {"panic: ", lineStart}, {"error: ", lineStart}, {"[ERROR]", lineStart}, {"npm ERR!", lineStart}, {"npm error", lineStart},
	{"make: ***", lineStart}, {"result: FAILED", anywhere}, {"BUILD FAIL", anywhere},
	{" fail", afterCount}, {" error", afterCount}, {" problem", afterCount}, {" issue", afterCount}, {" offense", afterCount},
}

var (
	signFinder = sync.OnceValue(func() *text.Phrases {
		var words []string
		for _, sign := range failureSigns {
			words = append(words, sign.words)
		}
		return text.NewPhrases(words)
	})
	count        = text.Pattern(`(?:^|[^\w.])[1-9]\d*$`)
	compilerLine = text.Pattern(`^[\w./\\:-]+(?::\d+:\d+: |:\d+: error|\(\d+,\d+\): error)`)
	commitLine   = text.Pattern(`^\[[^\]\n]+ ([0-9a-f]{7,40})\] (.+)`)
	errorWords   = []string{"error", "fatal", "fail", "not found", "cannot", "undefined", "denied", "no such"}
)

// edges keeps the two ends of an output, where the verdict is. The end starts on a whole line.
func edges(output []byte) string {
	if len(output) <= 2*outputEdge {
		return string(output)
	}
	_, tail, _ := bytes.Cut(output[len(output)-outputEdge:], newline)
	return head(output, outputEdge) + "\n" + string(tail)
}

// failureLine is the line that reports a failure, or "".
func failureLine(output string) (found string) {
	if strings.Contains(output, "\x1b") {
		output = text.Clean(output)
	}
	best := len(failureSigns)
	signFinder().Find(output, func(sign, at int) {
		if sign >= best {
			return
		}
		start := strings.LastIndexByte(output[:at], '\n') + 1
		line, _, _ := strings.Cut(output[start:], "\n")
		before := strings.TrimLeft(output[start:at], " \t")
		switch place := failureSigns[sign].place; {
		case place == lineStart && before != "",
			place == afterCount && !count().MatchString(before[max(0, len(before)-8):]),
			place == afterPlace && !compilerLine().MatchString(line):
		default:
			best, found = sign, line
		}
	})
	return strings.TrimSpace(found)
}

// errorLine picks the line that says most about an error.
func errorLine(output string) string {
	best := failureLine(output)
	for line := range strings.Lines(output) {
		if best != "" {
			break
		}
		if lower := strings.ToLower(line); slices.ContainsFunc(errorWords, func(word string) bool { return strings.Contains(lower, word) }) {
			best = line
		}
	}
	if best == "" {
		best, _, _ = strings.Cut(strings.TrimSpace(output), "\n")
	}
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(best), "<tool_use_error>"), "</tool_use_error>")
}

func commitIn(output string) string {
	for line := range strings.Lines(output) {
		if strings.HasPrefix(line, "[") {
			if commit := commitLine().FindStringSubmatch(line); commit != nil {
				return commit[1] + " " + commit[2]
			}
		}
	}
	return ""
}
