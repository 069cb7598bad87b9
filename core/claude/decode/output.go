package decode

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// This file reads the output of a call that failed. Any other output stays in the file until it is asked for.

// outputEdge is how many bytes are read at each end of an error.
const outputEdge = 2048

// readError fills in the result of a call that failed.
func readError(result *transcript.Result, data []byte) {
	result.Status = transcript.Failed
	if rest, exited := bytes.CutPrefix(data, []byte("Exit code ")); exited {
		code, output, _ := bytes.Cut(rest, newline)
		setExitCode(result, string(code))
		data = output
	}
	result.Error = OwnOutput(unwrapError(edges(data)))
	if strings.HasPrefix(result.Error, "Command timed out") {
		result.Killed = true
	}
}

// hostLines matches what Claude Code adds to the output of a command or of a background job.
var hostLines = text.Pattern(`^(Exit code \d+$|Shell cwd was reset to |\(Bash completed with no output\)|\(No content\)|` +
	`</?(persisted-output|output|stdout|stderr)>$|<(retrieval_status|task_id|task_type|status|exit_code|timestamp)>|` +
	`Output too large \(|Preview \(first )`)

// OwnOutput returns an output without the lines that Claude Code added.
func OwnOutput(output string) string {
	var own strings.Builder
	own.Grow(len(output))
	for line := range strings.Lines(output) {
		if !strings.ContainsAny(line[:1], "ES(<OP") || !hostLines().MatchString(strings.TrimSpace(line)) {
			own.WriteString(line)
		}
	}
	return strings.TrimSpace(own.String())
}

// storedName returns the name of the file to which Claude Code moved an output, or "".
func storedName(output []byte) string {
	notice, moved := bytes.CutPrefix(output, []byte("<persisted-output>"))
	if !moved {
		return ""
	}
	notice, _, _ = bytes.Cut(bytes.TrimSpace(notice), newline)
	return baseName(string(notice))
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
