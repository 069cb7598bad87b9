package doctor

import (
	"errors"

	"holdfast/core/brief"
	"holdfast/core/lessons"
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

// checkLessons gives a line to each file or folder of lessons, and to each problem.
func (e *exam) checkLessons() {
	const check, readable = "lessons", "make it a regular text file that you can read"
	read, err := e.Lessons()
	switch {
	case errors.Is(err, project.ErrLessonsMissing):
		e.warn(check, hint.Of(err), "%v", err)
	case err != nil:
		e.failed(check, err, readable)
	case len(read.Sources) == 0:
		e.ok(check, "none yet; `holdfast init` creates the file")
	}
	inFolder := 0
	for i, source := range read.Sources {
		path, file := source.Path, source.File
		switch {
		case file == nil && source.Origin == lessons.Memory:
			e.warn(check, readable, "%v", source.Err)
		case file == nil:
			e.failed(check, source.Err, readable)
		case file.Unclosed > 0:
			const problem = "%s: the code fence or comment at line %d hides the rest of the file"
			e.warn(check, "close it", problem, path, file.Unclosed)
		case source.Dir != "":
		case len(file.Sections) == 0 && !file.FitsIn(brief.WholeFileLimit):
			const problem = "%s has no sections, so every session is told to read all of it"
			e.warn(check, "sort the lessons under ## headings", problem, path)
		default:
			e.ok(check, "%s%s: %s, %s", path, source.Origin.Note(),
				text.Count(len(file.Sections), "section"), text.Count(len(file.Reds()), "🔴 lesson"))
		}
		inFolder++
		if i+1 == len(read.Sources) || read.Sources[i+1].Dir != source.Dir {
			if source.Dir != "" {
				e.ok(check, "%s%s: %s", source.Dir, source.Origin.Note(), text.Count(inFolder, "file"))
			}
			inFolder = 0
		}
	}
	if _, chars := read.Sources.RedCost(); chars > e.Config.RedWarning {
		const fix = "review them with `holdfast lessons list --red`"
		e.warn(check, fix, "the 🔴 lessons add %s to every session", text.Count(chars, "character"))
	}
}
