package doctor

import (
	"errors"

	"holdfast/core/brief"
	"holdfast/core/project"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

func (e *exam) checkConfig() {
	const check = "config"
	for _, warning := range e.Config.Warnings {
		e.warn(check, "correct the key or remove it", "%s", warning)
	}
	switch {
	case e.ConfigErr != nil:
		e.failed(check, e.ConfigErr, "fix the file, or delete it to use the defaults")
	case !e.Config.Enabled:
		const fix = "to switch them on, remove that line from the project's or your own holdfast.json"
		e.warn(check, fix, `"enabled": false switches all hooks off in this project`)
	case !e.Config.Reminders:
		e.ok(check, `"reminders": false switches reminders off in this project`)
	default:
		e.ok(check, "valid")
	}
}

func (e *exam) checkLessons() {
	const check = "lessons"
	path, file, err := e.ReadLessons()
	switch {
	case errors.Is(err, project.ErrLessonsMissing):
		e.warn(check, hint.Of(err), "%v", err)
	case errors.Is(err, project.ErrNoLessons):
		e.ok(check, "none yet; `holdfast init` creates the file")
	case err != nil:
		e.failed(check, err, "make it a regular text file that you can read")
	case file.Unclosed > 0:
		const problem = "%s: the code fence or comment at line %d hides the rest of the file"
		e.warn(check, "close it", problem, path, file.Unclosed)
	case len(file.Sections) == 0 && !file.FitsIn(brief.WholeFileLimit):
		const problem = "%s has no sections, so every session is told to read all of it"
		e.warn(check, "sort the lessons under ## headings", problem, path)
	case file.RedChars() > e.Config.RedWarning:
		const fix = "review them with `holdfast lessons list --red`"
		e.warn(check, fix, "%s: its 🔴 lessons add %s to every session", path, text.Count(file.RedChars(), "character"))
	default:
		sections := text.Count(len(file.Sections), "section")
		e.ok(check, "%s: %s, %s", path, sections, text.Count(len(file.Reds()), "🔴 lesson"))
	}
}
