package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

func (a app) lessonsAdd() *cobra.Command {
	var section string
	var red bool
	cmd := &cobra.Command{
		Use:     "add TEXT",
		Short:   "Add a lesson; - reads it from standard input",
		Example: `holdfast lessons add --section Git --red "A stash keeps no untracked files"`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := a.project()
			if err != nil {
				return err
			}
			typed, err := typedText(cmd, args)
			if err != nil {
				return err
			}
			lesson, changes, err := project.AddLesson(section, typed, red)
			if err != nil {
				return err
			}
			warnIfMasked(cmd, typed, lesson.Text)
			return a.showEdit(cmd, project, "added", lesson, changes)
		},
	}
	cmd.Flags().StringVar(&section, "section", "",
		"the heading to add it under, which is created if it is missing (default "+lessons.DefaultSection+")")
	cmd.Flags().BoolVar(&red, "red", false, "mark it 🔴")
	return withJSON(cmd)
}

// A lessonEdit changes one lesson. argument is the text that follows the line, where a command takes one.
type lessonEdit func(p *project.Project, l lessons.Lesson, argument string) (lessons.Lesson, []safefile.Change, error)

func (a app) lessonsEdit(use, short, done string, edit lessonEdit) *cobra.Command {
	var expect string
	cmd := &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.ExactArgs(strings.Count(use, " ")),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := a.project()
			if err != nil {
				return err
			}
			argument, err := typedText(cmd, args[1:])
			if err != nil {
				return err
			}
			lesson, err := lessonAt(project, args[0], expect)
			if err != nil {
				return err
			}
			lesson, changes, err := edit(project, lesson, argument)
			if err != nil {
				return err
			}
			warnIfMasked(cmd, argument, lesson.Section+"\n"+lesson.Text)
			return a.showEdit(cmd, project, done, lesson, changes)
		},
	}
	cmd.Flags().StringVar(&expect, "expect", "", "refuse unless the lesson at that line holds this `text`")
	return withJSON(cmd)
}

// lessonAt finds the lesson that a line or a whole range names.
func lessonAt(project *project.Project, lines, expect string) (lessons.Lesson, error) {
	const fix = "find its line with holdfast lessons list"
	first, last, err := parseLines(lines)
	if err != nil {
		return lessons.Lesson{}, err
	}
	path, file, err := project.ReadLessons()
	if err != nil {
		return lessons.Lesson{}, err
	}
	named := lessons.Range{Start: first, End: last}
	lesson, found := file.At(first)
	isOtherRange := last > first && named != lesson.Range
	// A blank line that is named by mistake must not stand for its whole section.
	isBelowHeading := lesson.Kind == lessons.Heading && lesson.Start != first
	if !found || isOtherRange || isBelowHeading {
		return lessons.Lesson{}, hint.Errorf(fix, "%s: no lesson is at %s", path, named)
	}
	// The expected text may have been copied from list, which masks secrets.
	shown := text.OneLine(maskedLesson(file, lesson).Own)
	expect = text.OneLine(expect)
	if !strings.Contains(text.OneLine(lesson.Own), expect) && !strings.Contains(shown, expect) {
		return lessons.Lesson{}, hint.Errorf(fix, "%s: %s does not hold %q but reads: %s",
			path, named, expect, text.Clip(shown, 100))
	}
	return lesson, nil
}

// maskedLesson returns a lesson of the file as it may be printed.
func maskedLesson(file *lessons.File, lesson lessons.Lesson) lessons.Lesson {
	if file.Masked() == file {
		return lesson
	}
	masked, _ := file.Masked().At(lesson.Start)
	return masked
}

// editedFile returns the version of the lessons file that holds the edited lesson. It comes from the edit itself,
// because another program may have changed the file since.
func editedFile(project *project.Project, changes []safefile.Change) (string, *lessons.File, error) {
	if len(changes) == 0 {
		return project.ReadLessons()
	}
	change := changes[len(changes)-1]
	src := change.After
	if wasArchived(changes) {
		src = change.Before
	}
	file, err := lessons.Parse(src)
	return change.Path, file, err
}

// wasArchived reports whether an edit wrote to the archive as well as to the lessons file.
func wasArchived(changes []safefile.Change) bool { return len(changes) > 1 }

// showEdit prints the lesson that was changed, and warns if the 🔴 lessons now cost too much.
func (a app) showEdit(
	cmd *cobra.Command, project *project.Project, done string, lesson lessons.Lesson, changes []safefile.Change,
) error {
	path, file, err := editedFile(project, changes)
	if err != nil {
		return err
	}
	lesson = maskedLesson(file, lesson)
	if !wasArchived(changes) && lesson.Red && file.RedChars() > project.Config.RedWarning {
		warn(cmd, redCost(project, file)+": review them with holdfast lessons list --red")
	}
	written := []string{}
	for _, change := range changes {
		written = append(written, change.Path)
	}
	var receipt string
	switch len(written) {
	case 0:
		receipt = fmt.Sprintf("left %s in %s as it was", lesson.Range, a.near(path))
	case 1:
		receipt = fmt.Sprintf("%s %s in %s", done, lesson.Range, a.near(path))
	default:
		receipt = fmt.Sprintf("%s %s of %s to %s", done, lesson.Range, a.near(path), a.near(written[0]))
	}
	return show(cmd, struct {
		lessons.Lesson
		Written []string `json:"written"`
	}{lesson, written}, func() string { return receipt + "\n" + lesson.Text })
}
