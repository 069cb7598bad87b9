package lessons

import (
	"strings"

	"holdfast/core/text"
)

// Criteria says, in Markdown, what deserves the red mark and what to prune.
const Criteria = "Mark a lesson `🔴` only if Claude must know it before any file or error could call it up,\n" +
	"such as a command that destroys data the first time it runs. Every session gets the `🔴` lessons\n" +
	"in full, so each mark costs tokens in every session.\n" +
	"\n" +
	"Leave the other lessons unmarked, and name the paths, commands and error messages that they are\n" +
	"about. Claude gets such a lesson as a reminder when a prompt, file, command or error matches it.\n" +
	"\n" +
	"Remove a lesson when its subject no longer exists, not because the lesson is long.\n"

// The files that a project starts with.
const (
	LessonsTemplate = "# Lessons\n\n" + Criteria + "\n## " + DefaultSection + "\n"

	HandoffTemplate = "# Next session\n\n" +
		"Where the work stands and what comes next. Every session reads this file whole, so it keeps\n" +
		"only the newest three dated summaries; `holdfast handoff` adds one and archives the rest.\n"

	EnvironmentTemplate = "# Environment\n\n" +
		"Facts to look up when they are needed: tools and their versions, services, ports, and where\n" +
		"credentials are kept (never the credentials themselves).\n"
)

// earlierCriteria is in the lessons files that version 0.1 created.
const earlierCriteria = "`🔴` is for what causes an accident when unknown: rework, lost data, an unintended release,\n" +
	"the same failure again. Every session is given the `🔴` lessons in full and looks the others up,\n" +
	"so marking too much makes each session dearer, and forgetting a mark hides a lesson for good.\n" +
	"\n" +
	"To prune, ask whether a lesson's subject still exists, not how long the lesson is.\n"

const allTemplates = LessonsTemplate + "\n" + HandoffTemplate + "\n" + EnvironmentTemplate + "\n" + earlierCriteria

// IsTemplate reports whether a file holds nothing but text from the templates, however its lines are wrapped or ended.
func IsTemplate(content string) bool {
	if len(content) > len(allTemplates) {
		return false
	}
	rest := text.CleanLine(content)
	for paragraph := range strings.SplitSeq(allTemplates, "\n\n") {
		rest = strings.Replace(rest, text.OneLine(paragraph), "", 1)
	}
	return strings.TrimSpace(rest) == ""
}

// IsTemplate reports whether nobody has written anything in the file yet.
func (f *File) IsTemplate() bool { return IsTemplate(f.text) }

// ReadingRules tells a model without holdfast how to read the notes. The paths start at the project's root, and that
// of the lessons ends in a slash if it is a folder.
func ReadingRules(lessons, handoff, environment, archive string) string {
	howToRead := "- Do not read `" + lessons + "` whole. List its headings and marks with `grep -nE '^##|🔴'`, " +
		"read each `🔴` lesson in full, and read a section when the work touches its subject.\n"
	if strings.HasSuffix(lessons, "/") {
		howToRead = "- List the files in `" + lessons + "`, which has one for each lesson. " +
			"Read each `🔴` lesson in full, and read a file when the work touches its subject.\n"
	}
	return "## Session notes\n\n" +
		"At the start of a session, unless a holdfast brief has already said what to read:\n\n" +
		"- Read `" + handoff + "` whole. " +
		"If its newest summary is 30 days old or more, check what has changed in the project since then.\n" +
		howToRead +
		"- Search `" + environment + "` when you need a fact about the setup.\n" +
		"- Leave `" + archive + "/` unread.\n\n" +
		"When you add a lesson, name the paths, commands and error messages that it is about. " +
		"Mark it `🔴` only if it must be known before any file or error could call it up.\n"
}
