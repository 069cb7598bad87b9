package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/hint"
	"holdfast/core/text"
)

// withJSON gives a command that lists or shows the --json flag that show reads.
func withJSON(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Bool("json", false, "print JSON")
	return cmd
}

// show prints value under --json, and otherwise what plain returns.
func show[T any](cmd *cobra.Command, value T, plain func() string) error {
	if asJSON, _ := cmd.Flags().GetBool("json"); !asJSON {
		return say(cmd, "%s", plain())
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return say(cmd, "%s", out.String())
}

// say prints a line, or nothing for no text. Nothing it is given can drive the terminal.
func say(cmd *cobra.Command, format string, args ...any) error {
	line := strings.TrimRight(text.Clean(fmt.Sprintf(format, args...)), "\n")
	if line == "" {
		return nil
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), line)
	return err
}

// warn tells the user something beside a command's output.
func warn(cmd *cobra.Command, warnings ...string) {
	for _, warning := range warnings {
		cmd.PrintErrln("holdfast:", text.Clean(warning))
	}
}

// parseLines reads L12 or L12-40, with or without the L.
func parseLines(arg string) (first, last int, err error) {
	number := func(s string) int {
		n, _ := strconv.Atoi(strings.TrimLeft(s, "Ll"))
		return n
	}
	from, to, isRange := strings.Cut(arg, "-")
	if first, last = number(from), number(from); isRange {
		last = number(to)
	}
	if first < 1 || last < first {
		return 0, 0, hint.Errorf("write a line as L12, and a range as L12-40", "%q is not a line", arg)
	}
	return first, last, nil
}

// parseLine reads L12.
func parseLine(arg string) (int, error) {
	first, last, err := parseLines(arg)
	if err == nil && first != last {
		return 0, hint.Errorf("name one line, as L12", "%q is a range", arg)
	}
	return first, err
}
