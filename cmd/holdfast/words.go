package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// keepWords moves the WORDS of search and recall behind "--", in their order, so that "--no-verify" is one of them.
// The command's own flags stay flags.
func keepWords(root *cobra.Command, args []string) []string {
	cmd, rest, err := root.Find(args)
	if err != nil || !strings.Contains(cmd.Use, "WORDS") {
		return args
	}
	cmd.InitDefaultHelpFlag()
	var flags, words []string
	for i := 0; i < len(rest); i++ {
		name, _, hasValue := strings.Cut(rest[i], "=")
		long, isLong := strings.CutPrefix(name, "--")
		flag := cmd.Flags().Lookup(long)
		switch {
		case rest[i] == "--":
			words = append(words, rest[i+1:]...)
			i = len(rest)
		case rest[i] == "-h" && len(rest) == 1: // among words it is a word, as in "df -h"
			return args
		case !isLong || flag == nil:
			words = append(words, rest[i])
		case hasValue || flag.NoOptDefVal != "":
			flags = append(flags, rest[i])
		case i+1 == len(rest): // Cobra reports the missing value.
			return []string{cmd.Name(), rest[i]}
		default:
			flags = append(flags, rest[i], rest[i+1])
			i++
		}
	}
	return slices.Concat([]string{cmd.Name()}, flags, []string{"--"}, words)
}
