package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// pathOf makes a path that the user has typed absolute.
func (a app) pathOf(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(safefile.Resolve(a.env.WorkDir), name)
}

// sourceNamed finds a file of lessons by its path, or by an end of its path that no other has.
func (a app) sourceNamed(sources lessons.Sources, name string) (lessons.Source, error) {
	var alike lessons.Sources
	for _, source := range sources {
		if safefile.Same(source.Path, a.pathOf(name)) {
			return source, nil
		}
		if strings.HasSuffix(source.Path, string(filepath.Separator)+filepath.Clean(name)) {
			alike = append(alike, source)
		}
	}
	if len(alike) != 1 {
		return lessons.Source{}, hint.Errorf("name a file as holdfast lessons list prints it",
			"%s: %s of lessons have that name", name, text.Count(len(alike), "file"))
	}
	return alike[0], nil
}

// maskForSession keeps the secrets of the session that runs this command out of a lesson, even without their names.
func (a app) maskForSession(typed string) string {
	if a.env.SessionID == "" || typed == "" || strings.Contains(typed, lessons.NoCheck) {
		return typed
	}
	c, err := session.Read(a.env, a.env.Transcript(a.env.SessionID))
	if err != nil || !c.Secrets.AreIn(typed) {
		return typed
	}
	return c.Secrets.Mask(typed).String()
}

func (a app) lessonsAdd() *cobra.Command {
	var section, to string
	var red, user bool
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
			path := ""
			if user {
				path = project.UserLessons()
			} else if to != "" {
				path = a.pathOf(to)
			}
			saved, err := project.AddLesson(path, a.maskForSession(section), a.maskForSession(typed), red)
			if err != nil {
				return err
			}
			return a.showSaved(cmd, project, saved, typed, "added")
		}),
	}
	cmd.Flags().StringVar(&section, "section", "",
		"the heading to add it under, which is created if it is missing (default "+lessons.DefaultSection+")")
	cmd.Flags().BoolVar(&red, "red", false, "mark it 🔴")
	cmd.Flags().BoolVar(&user, "user", false, "add it to your own lessons, which hold in all projects")
	cmd.Flags().StringVar(&to, "to", "", "the `file` or folder to add it to, if the project has several")
	cmd.MarkFlagsMutuallyExclusive("user", "to")
	return withJSON(cmd)
}

// A lessonEdit changes one lesson. argument is the text that follows the line, where a command takes one.
type lessonEdit func(p *project.Project, path string, lesson lessons.Lesson, argument string) (project.SavedEdit, error)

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
			source, lines, err := a.sourceOf(project, args[0])
			if err != nil {
				return err
			}
			lesson, err := lessonAt(source, lines, expect)
			if err != nil {
				return err
			}
			saved, err := edit(project, source.Path, lesson, a.maskForSession(argument))
			if err != nil {
				return err
			}
			return a.showSaved(cmd, project, saved, argument, done)
		}),
	}
	cmd.Flags().StringVar(&expect, "expect", "", "refuse unless the lesson at that line holds this `text`")
	return withJSON(cmd)
}

// sourceOf splits an argument such as L5, docker.md:L5 or docker.md into a file and its lines.
func (a app) sourceOf(project *project.Project, arg string) (source lessons.Source, lines string, err error) {
	name, lines := "", arg
	if colon := strings.LastIndexByte(arg, ':'); colon >= 0 && !strings.Contains(arg[colon:], ".") {
		name, lines = arg[:colon], arg[colon+1:]
	} else if strings.Contains(arg, ".") {
		name, lines = arg, ""
	}
	read, err := project.ReadLessons()
	switch {
	case len(read.Sources) == 0:
		return source, lines, err
	case name != "":
		source, notFound := a.sourceNamed(read.Sources, name)
		if notFound != nil {
			return source, lines, errors.Join(notFound, err)
		}
		return source, lines, nil
	case read.Sources[0].Origin == lessons.ProjectFile:
		return read.Sources[0], lines, nil
	}
	example := a.near(read.Sources[0].Path) + ":" + lines
	return source, lines, errors.Join(hint.Errorf("name the file too, as in "+example,
		"%s: the project has no lessons file that could be read", lines), err)
}

// lessonAt finds the lesson that a line or a whole range names. Without lines, it is the one that is the whole file.
func lessonAt(source lessons.Source, lines, expect string) (lessons.Lesson, error) {
	const fix = "find its line with holdfast lessons list"
	path, file := source.Path, source.File
	if lines == "" {
		if source.Dir == "" || len(file.Lessons) == 0 || !file.IsWhole(file.Lessons[0]) {
			return lessons.Lesson{}, hint.Errorf(fix, "%s: the file is not one lesson, so name a line too", path)
		}
		lines = file.Lessons[0].String()
	}
	first, last, err := parseLines(lines)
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
	// The expected text may have been copied from list, which masks secrets and disarms tags.
	shown := disarm(text.OneLine(file.MaskedLesson(lesson).Own))
	expect = text.OneLine(expect)
	if !strings.Contains(text.OneLine(lesson.Own), expect) && !strings.Contains(shown, expect) {
		return lessons.Lesson{}, hint.Errorf(fix, "%s: %s does not hold %q but reads: %s",
			path, named, expect, text.Clip(shown, 100))
	}
	return lesson, nil
}

// showSaved prints the lesson of an edit. It warns if the 🔴 lessons now cost too much.
func (a app) showSaved(cmd *cobra.Command, project *project.Project, saved project.SavedEdit, typed, done string) error {
	warnIfMasked(cmd, typed, saved.Lesson.Section+"\n"+saved.Lesson.Text)
	if saved.Lesson.Red {
		read, _ := project.Lessons()
		if _, chars := read.Sources.RedCost(); chars > project.Config.RedWarning {
			warn(cmd, redCost(project, read.Sources)+": review them with holdfast lessons list --red")
		}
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
		receipt = fmt.Sprintf("%s %s of %s to %s", done, lesson.Range, path, a.near(saved.Archive))
	}
	return show(cmd, struct {
		lessons.Lesson
		Path    string   `json:"path"`
		Written []string `json:"written"`
	}{lesson, saved.Path, written}, receipt+"\n"+lesson.Text)
}
