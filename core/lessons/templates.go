package lessons

// Criteria says, in Markdown, what deserves the red mark and what to prune.
const Criteria = "`🔴` is for what causes an accident when unknown: rework, lost data, an unintended release,\n" +
	"the same failure again. Every session is given the `🔴` lessons in full and looks the others up,\n" +
	"so marking too much makes each session dearer, and forgetting a mark hides a lesson for good.\n" +
	"\n" +
	"To prune, ask whether a lesson's subject still exists, not how long the lesson is.\n"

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

// ReadingRules tells a model without holdfast how to read the notes. The paths start at the project's root.
func ReadingRules(lessons, handoff, environment, archive string) string {
	return "## Session notes\n\n" +
		"At the start of a session, unless a holdfast brief has already said so:\n\n" +
		"- Read `" + handoff + "` whole. If its newest summary is 30 days old or more, check what has changed upstream.\n" +
		"- Do not read `" + lessons + "` whole. List its headings and marks with `grep -nE '^##|🔴'`, read each `🔴` lesson in full, and read a section when the work touches its subject.\n" +
		"- Search `" + environment + "` when you need a fact about the setup.\n" +
		"- Leave `" + archive + "/` unread.\n\n" +
		"When you add a lesson, mark it `🔴` only if not knowing it causes an accident: rework, lost data, an unintended release, the same failure again.\n"
}
