package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/sys/hint"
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
		RunE: a.inProject(func(cmd *cobra.Command, args []string, project *project.Project) error {
			typed, err := typedText(cmd, args)
			if err != nil {
				return err
			}
			return a.saveLesson(cmd, project, lessons.Add(section, typed, red), typed, "added")
		}),
	}
	cmd.Flags().StringVar(&section, "section", "",
		"the heading to add it under, which is created if it is missing (default "+lessons.DefaultSection+")")
	cmd.Flags().BoolVar(&red, "red", false, "mark it 🔴")
	return withJSON(cmd)
}

// A lessonEdit changes one lesson. argument is the text that follows the line, where a command takes one.
type lessonEdit func(lesson lessons.Lesson, argument string) lessons.Edit

func (a app) lessonsEdit(use, short, done string, edit lessonEdit) *cobra.Command {
	var expect string
	cmd := &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.ExactArgs(strings.Count(use, " ")),
		RunE: a.inProject(func(cmd *cobra.Command, args []string, project *project.Project) error {
			argument, err := typedText(cmd, args[1:])
			if err != nil {
				return err
			}
			lesson, err := lessonAt(project, args[0], expect)
			if err != nil {
				return err
			}
			return a.saveLesson(cmd, project, edit(lesson, argument), argument, done)
		}),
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
	shown := text.OneLine(file.MaskedLesson(lesson).Own)
	expect = text.OneLine(expect)
	if !strings.Contains(text.OneLine(lesson.Own), expect) && !strings.Contains(shown, expect) {
		return lessons.Lesson{}, hint.Errorf(fix, "%s: %s does not hold %q but reads: %s",
			path, named, expect, text.Clip(shown, 100))
	}
	return lesson, nil
}

// saveLesson makes an edit and prints the lesson. It warns if the 🔴 lessons now cost too much.
func (a app) saveLesson(cmd *cobra.Command, project *project.Project, edit lessons.Edit, typed, done string) error {
	saved, err := project.EditLessons(edit)
	if err != nil {
		return err
	}
	warnIfMasked(cmd, typed, saved.Lesson.Section+"\n"+saved.Lesson.Text)
	if saved.Lesson.Red && saved.File.RedChars() > project.Config.RedWarning {
		warn(cmd, redCost(project, saved.File)+": review them with holdfast lessons list --red")
	}
	written := []string{}
	for _, change := range saved.Changes {
		written = append(written, change.Path)
	}
	lesson, path := saved.File.MaskedLesson(saved.Lesson), a.near(saved.Path)
	receipt := fmt.Sprintf("%s %s in %s", done, lesson.Range, path)
	switch {
	case len(written) == 0:
		receipt = fmt.Sprintf("left %s in %s as it was", lesson.Range, path)
	case saved.Removed != nil:
		lesson = saved.Before.MaskedLesson(*saved.Removed)
		receipt = fmt.Sprintf("%s %s of %s to %s", done, lesson.Range, path, a.near(written[0]))
	}
	return show(cmd, struct {
		lessons.Lesson
		Written []string `json:"written"`
	}{lesson, written}, func() string { return receipt + "\n" + lesson.Text })
}
