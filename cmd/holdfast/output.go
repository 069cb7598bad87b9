package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// withJSON gives a command that lists or shows the --json flag that show reads.
func withJSON(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Bool("json", false, "print JSON")
	return cmd
}

func wantsJSON(cmd *cobra.Command) bool {
	asJSON, _ := cmd.Flags().GetBool("json")
	return asJSON
}

// show prints value under --json, and otherwise says plain.
func show(cmd *cobra.Command, value any, plain string) error {
	return showExactly(cmd, value, disarm(plain))
}

// showExactly is show for a text that must keep its tags, or must equal what a hook prints.
func showExactly(cmd *cobra.Command, value any, plain string) error {
	if !wantsJSON(cmd) {
		return sayExactly(cmd, plain)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(cmd.OutOrStdout(), escapeUnsafe(out.String()))
	return err
}

// escapeUnsafe writes the characters that text.Clean would change as JSON escapes. The JSON stays valid and complete,
// and it cannot drive a terminal.
func escapeUnsafe(encoded string) string {
	if text.Clean(encoded) == encoded {
		return encoded
	}
	var out strings.Builder
	for _, r := range encoded {
		if text.Clean(string(r)) == string(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

// disarm makes a text safe for a terminal, and for Claude, which may read any command's output through its shell.
func disarm(s string) string { return redact.Defang(text.Clean(s)) }

// say prints a disarmed line, or nothing if the text is empty.
func say(cmd *cobra.Command, format string, args ...any) error {
	return sayExactly(cmd, disarm(fmt.Sprintf(format, args...)))
}

// sayExactly removes only what could drive the terminal.
func sayExactly(cmd *cobra.Command, line string) error {
	line = strings.TrimRight(text.Clean(line), "\n")
	if line == "" {
		return nil
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), line)
	return err
}

// warn tells the user something beside a command's output.
func warn(cmd *cobra.Command, warnings ...string) {
	for _, warning := range warnings {
		cmd.PrintErrln("holdfast:", disarm(warning))
	}
}

// warnIfMasked tells the user if a secret in their text was left out of what was saved.
func warnIfMasked(cmd *cobra.Command, typed, saved string) {
	for _, secret := range redact.Find(typed) {
		if !strings.Contains(text.OneLine(saved), text.OneLine(typed[secret.Start:secret.End])) {
			warn(cmd, "what looked like a secret was saved as "+redact.Masked+"; if it is none, add "+
				lessons.NoCheck+" to the text and save it again")
			return
		}
	}
}

// near shortens a path below the working directory to a relative one.
func (a app) near(path string) string {
	relative, err := filepath.Rel(safefile.Resolve(a.env.WorkDir), path)
	if err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
