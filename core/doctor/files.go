package doctor

import (
	"fmt"

	"holdfast/core/lessons"
	"holdfast/core/safefile"
	"holdfast/core/text"
)

func (e *exam) checkConfig() {
	const check = "config"
	for _, warning := range e.Config.Warnings {
		e.warn(check, "correct the key or remove it", "%s", warning)
	}
	if !e.failed(check, e.ConfigErr, "fix the file, or delete it to use the defaults") {
		e.ok(check, "the snapshot may take %s characters", text.Number(e.Config.Budget))
	}
}

func (e *exam) checkLessons() {
	const check = "lessons"
	if e.failed(check, e.LessonsErr, "") {
		return
	}
	src, err := safefile.Read(e.Lessons)
	if e.failed(check, err, "make it a regular file that you can read") {
		return
	}
	file, err := lessons.Parse(src)
	if err != nil {
		const fix = "fix the file; until then every session is told to read all of it"
		e.failed(check, fmt.Errorf("%s: %w", e.Lessons, err), fix)
		return
	}
	switch {
	case src == nil && e.Config.Lessons != "":
		e.warn(check, `create it, or correct "lessons" in holdfast.json`, "%s does not exist", e.Lessons)
	case src == nil:
		e.ok(check, "none yet; `holdfast init` creates the file")
	case file.Unclosed > 0:
		e.warn(check, "close it",
			"%s: the code fence or comment at line %d hides the rest of the file", e.Lessons, file.Unclosed)
	case len(file.Sections) == 0 && len(file.Lessons) > 0:
		e.warn(check, "sort the lessons under ## headings",
			"%s has no sections, so every session is told to read all of it", e.Lessons)
	case file.RedChars() > e.Config.RedWarning:
		e.warn(check, "review your 🔴 lessons with `holdfast lessons check`",
			"%s: its 🔴 lessons add %s to every session", e.Lessons, text.Count(file.RedChars(), "character"))
	default:
		sections := text.Count(len(file.Sections), "section")
		e.ok(check, "%s: %s, %s", e.Lessons, sections, text.Count(len(file.Reds()), "🔴 lesson"))
	}
}
