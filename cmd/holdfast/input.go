package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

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

// sinceFlag adds --since. only says what the flag selects.
func sinceFlag(cmd *cobra.Command, since *time.Time, only string) {
	usage := "only " + only + " since this `DATE`: 2026-11-30, or 12h, 7d or 2w ago"
	cmd.Flags().Func("since", usage, func(arg string) (err error) {
		*since, err = parseSince(arg, time.Now())
		return err
	})
}

// parseSince reads a date in the local time zone, a time as JSON has it, or a span back from now.
func parseSince(arg string, now time.Time) (time.Time, error) {
	if arg == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2006-1-2 15:04", "2006-1-2T15:04", time.RFC3339} {
		if date, err := time.ParseInLocation(layout, arg, now.Location()); err == nil {
			return date, nil
		}
	}
	if number, err := strconv.ParseUint(arg[:len(arg)-1], 10, 16); err == nil {
		n := int(number)
		switch strings.ToLower(arg[len(arg)-1:]) {
		case "h":
			return now.Add(-time.Duration(n) * time.Hour), nil
		case "d":
			return now.AddDate(0, 0, -n), nil
		case "w":
			return now.AddDate(0, 0, -7*n), nil
		}
	}
	const fix = "write a date as 2026-11-30, or a number of hours, days or weeks as 12h, 7d or 2w"
	return time.Time{}, hint.Errorf(fix, "--since %q is not a date", arg)
}
