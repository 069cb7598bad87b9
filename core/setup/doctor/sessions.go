package doctor

import (
	"fmt"
	goversion "go/version"
	"os"
	"slices"
	"time"

	"holdfast/core/claude"
	"holdfast/core/setup"
	"holdfast/core/text"
)

// testedVersion is the newest version of Claude Code that the end-to-end test runs.
const testedVersion = "2.1.358"

// hostVersion reads the newest transcripts. Asking Claude Code would mean starting it, and PATH may hold another.
func (e *exam) hostVersion() string {
	const tried = 5
	for _, file := range e.transcripts[:min(tried, len(e.transcripts))] {
		summary, _ := claude.Peek(file.path)
		if summary.Version != "" {
			return summary.Version
		}
	}
	return ""
}

func (e *exam) checkVersion() {
	const check, update = "host", "run `claude update`"
	switch version := e.hostVersion(); {
	case version == "":
		e.ok(check, "no session has recorded Claude Code's version yet")
	case isOlder(version, testedVersion):
		const problem = "Claude Code %s is older than %s: it may not tell a subagent's compaction from its parent's"
		e.warn(check, update, problem, version, testedVersion)
	default:
		e.ok(check, "Claude Code %s", version)
	}
}

// isOlder compares two versions of the form 2.1.30, as the Go toolchain compares its own.
func isOlder(a, b string) bool { return goversion.Compare("go"+a, "go"+b) < 0 }

// checkCleanup warns before Claude Code deletes transcripts, which it does by the time of their last change.
func (e *exam) checkCleanup() {
	const check = "transcripts"
	const noticeDays = 7
	days := setup.DefaultHistoryDays
	for _, scope := range e.survey {
		if scope.CleanupDays != nil && *scope.CleanupDays > 0 {
			days = *scope.CleanupDays
		}
	}
	notice := min(noticeDays, (days+1)/2)
	expiring := 0
	for _, file := range e.transcripts {
		if time.Since(file.modified).Hours()/24 >= float64(days-notice) {
			expiring++
		}
	}
	if expiring == 0 {
		e.ok(check, "Claude Code keeps a session for %s after its last use", text.Count(days, "day"))
		return
	}
	fix := fmt.Sprintf("to keep them, raise cleanupPeriodDays: `holdfast install --keep-history %d`", max(365, 2*days))
	e.warn(check, fix, "Claude Code will delete %s within %s, and search and recall cannot find a deleted one",
		text.Count(expiring, "session"), text.Count(notice, "day"))
}

type datedFile struct {
	path     string
	modified time.Time
}

func newestFirst(paths []string) []datedFile {
	var files []datedFile
	for _, path := range paths {
		if changed := modified(path); !changed.IsZero() {
			files = append(files, datedFile{path, changed})
		}
	}
	slices.SortFunc(files, func(a, b datedFile) int { return b.modified.Compare(a.modified) })
	return files
}

// modified returns the time of a file's last change, or the zero time.
func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
