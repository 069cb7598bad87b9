package text

import (
	"regexp"
	"slices"
	"strings"
)

// failureLength is about how many bytes of a line FailureLines returns.
const failureLength = 240

// A wording is one way to report a failure. The pattern is slow, so it is tried only on a line with one of the hints.
type wording struct {
	hints   []string
	pattern func() *regexp.Regexp
}

var (
	// failureWordings start with those that say most.
	failureWordings = []wording{
		// A failing test, by its name.
		{[]string{"fail", "not ok", "rspec ", "✗", "✘", "✕", "×", "●"},
			Pattern(`^(--- FAIL: |FAILED \S|\(fail\) |not ok |[✗✘✕×] +\S|● .* › |FAIL:? .* [>(]|rspec \./)|` +
				`^\S.* FAILED$`)},
		// An error with its cause.
		{[]string{"error", "exception", "fatal", "panic", ".go:", ".py:", "[*]", "conflict (", "rejected]", ":in "},
			Pattern(`(^|: |\] |- |^E +)([\w.:]*(Error|Exception)|error|ERROR|[Ff]atal( error)?|FATAL|panic)` +
				`( ?\[\w+\]| [A-Z]+\d+)?: +[^\s{]|^\d+:\d+ +error |` +
				`^(vet: )?\S+\.go:\d+:\d+: |^\S+:\d+:in .*: .*\([A-Z][\w:]+\)$|` +
				`^\S+\.py:\d+:\d+: |^[A-Z]+\d+ \[\*\] |` +
				`^CONFLICT \(|^! \[(remote )?rejected\]|^thread .* panicked at|^\[ERROR\] +\S|^Error response from`)},
		// A complaint of the system or of a program.
		{[]string{"not found", "no such", "denied", "refused", "timed out", "no module", "ed to ", "le to ", "cannot", "d not "},
			Pattern(`(?i)(^|: )(command not found|no such file or directory|permission denied|connection refused|` +
				`(connection|operation|command) timed out|no module named|(failed|unable) to \w|` +
				`(cannot|could not) \w)|: not found$`)},
		// A count, or the bare fact.
		{[]string{"fail", "err", "issue", "offense", "elifecycle", "***", "exit"},
			Pattern(`(^|[\s(])[1-9]\d* (tests? )?(fail(ed|ing|ures?)?|errors?|Error\(s\)|issues?:|offenses?)` +
				`([,.;:)]|\s+[(|\d]| in | detected| found|$)|` +
				`^(FAIL(ED|URE)?\b|Failed!|npm (ERR!|error) |[#ℹ] fail [1-9]|error (during|Command failed))|` +
				`(?i:(build|test|result:) failed)|\.\.\.Failed$|ELIFECYCLE|ERROR task failed|^g?make\S*: \*\*\*|` +
				`^(?i:(\w+ )?exit([ _]?(code|status))?[ :=]+)[1-9]\d*$`)},
	}
	// noFailure matches a test that passed, a warning, and a line of source code, a diff or a search.
	noFailure = Pattern(`^([✓✔√+"]|ok |\(pass\)|--- PASS|PASS|=== RUN|(?i:warn)|//|\d+[:\t→-]\s)|` +
		`(PASSED|\.\.\. ok)\b|\(0 errors`)
	// leadingFolders matches the folders of a path that starts a line.
	leadingFolders = Pattern(`^\S*/`)
)

// FailureLines returns the lines of a command's output that report a failure, each once. Those that say most come
// first: a failing test's name or an error with its cause, before a bare count. Of a long line it returns the part
// that reports the failure. It knows the usual English wordings only.
func FailureLines(output string) []string { return failureLines(output, false) }

// FirstFailure is the first of FailureLines, or "". It does less work.
func FirstFailure(output string) string {
	if lines := failureLines(output, true); len(lines) > 0 {
		return lines[0]
	}
	return ""
}

func failureLines(output string, onlyFirst bool) []string {
	ranked := make([][]string, len(failureWordings))
	wordings := failureWordings
	seen := map[string]bool{}
	for line := range strings.Lines(Clean(output)) {
		line = Head(strings.TrimSpace(line), 8*failureLength)
		lower := LowerASCII(line)
		isInLine := func(hint string) bool { return strings.Contains(lower, hint) }
		for rank, w := range wordings {
			if !slices.ContainsFunc(w.hints, isInLine) {
				continue
			}
			match := w.pattern().FindStringIndex(line)
			if match == nil {
				continue
			}
			if !seen[line] && !noFailure().MatchString(line) {
				seen[line] = true
				ranked[rank] = append(ranked[rank], failurePart(line, match[0]))
				if onlyFirst { // Only a line that says more can still come first.
					wordings = wordings[:rank]
				}
			}
			break
		}
	}
	return slices.Concat(ranked...)
}

// failurePart shortens a long line, whose report of a failure starts at line[at].
func failurePart(line string, at int) string {
	const longFolders = 60
	if at > failureLength/2 && len(line) > failureLength {
		line = Ellipsis + strings.TrimLeft(line[at:], ":]- ")
	} else if folders := leadingFolders().FindString(line); len(folders) > longFolders && !strings.Contains(folders, ":/") {
		line = Ellipsis + line[len(folders)-1:]
	}
	return Head(line, failureLength)
}
