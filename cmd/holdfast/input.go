package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

// readStdin reads a text that is to be saved, which must be UTF-8 of at most 1 MiB, from standard input.
func readStdin(cmd *cobra.Command) (string, error) {
	input, err := readAtMost(cmd, 1)
	if err != nil {
		return "", fmt.Errorf("nothing was saved: %w", err)
	}
	if err := text.CheckUTF8(input); err != nil {
		return "", fmt.Errorf("nothing was saved: standard input is %w", err)
	}
	return strings.TrimPrefix(string(input), text.BOM), nil
}

// readAtMost reads all of standard input, and refuses more than that many MiB.
func readAtMost(cmd *cobra.Command, mebibytes int) ([]byte, error) {
	limit := mebibytes << 20
	input, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), int64(limit)+1))
	if err == nil && len(input) > limit {
		return nil, hint.Errorf("shorten the text", "standard input is over the limit of %d MiB", mebibytes)
	}
	return input, err
}

// typedText joins a command's arguments into one text. A lone "-" stands for standard input.
func typedText(cmd *cobra.Command, words []string) (string, error) {
	typed := strings.Join(words, " ")
	if typed == "-" {
		return readStdin(cmd)
	}
	return typed, nil
}

// parseLines reads L12 or L12-40, with or without the L.
func parseLines(arg string) (first, last int, err error) {
	number := func(s string) int {
		n, _ := strconv.Atoi(strings.TrimLeft(s, "Ll"))
		return n
	}
	from, to, isRange := strings.Cut(arg, "-")
	if !isRange {
		to = from
	}
	first, last = number(from), number(to)
	if first < 1 || last < first {
		return 0, 0, hint.Errorf("write a line as L12, and a range as L12-40", "%q is not a line", arg)
	}
	return first, last, nil
}
