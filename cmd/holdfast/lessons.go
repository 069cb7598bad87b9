package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/hint"
	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/safefile"
	"holdfast/core/text"
)

func (a app) lessons() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lessons",
		Short: "Curate lessons.md",
		Long:  "Curate the project's lessons file. A lesson is named by a line, as list prints it.\n\n" + lessons.Criteria,
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	mark := func(red bool) lessonEdit {
		return func(p *project.Project, l lessons.Lesson, _ string) (lessons.Lesson, []safefile.Change, error) {
			return p.MarkLesson(l, red)
		}
	}
	archive := func(p *project.Project, l lessons.Lesson, _ string) (lessons.Lesson, []safefile.Change, error) {
		return p.ArchiveLesson(l)
	}
	cmd.AddCommand(
		a.lessonsList(),
		a.lessonsAdd(),
		a.lessonsEdit("mark LINE", "Make a lesson 🔴, so that every session is given it", "marked", mark(true)),
		a.lessonsEdit("unmark LINE", "Take a lesson's 🔴 away", "unmarked", mark(false)),
		a.lessonsEdit("edit LINE TEXT", "Replace a lesson's text; - reads it from stdin", "edited", (*project.Project).ReplaceLesson),
		a.lessonsEdit("move LINE SECTION", "Move a lesson to the end of a section", "moved", (*project.Project).MoveLesson),
		a.lessonsEdit("archive LINE", "Move a lesson to the archive", "archived", archive),
		a.lessonsCheck(),
	)
	return cmd
}

func (a app) lessonsList() *cobra.Command {
	var onlyRed bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the lessons with their lines",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := a.project()
			if err != nil {
				return err
			}
			path, file, err := project.ReadLessons()
			if err != nil {
				return err
			}
			listed := file.Lessons
			if onlyRed {
				listed = append([]lessons.Lesson{}, file.Reds()...)
			}
			return show(cmd, struct {
				Path string `json:"path"`
				*lessons.File
				Lessons  []lessons.Lesson `json:"lessons"`
				RedChars int              `json:"red_chars"`
			}{path, file, listed, file.RedChars()}, func() string {
				return listLessons(listed, onlyRed) + fmt.Sprintf("%s: %s, about %s tokens; %s", a.near(path),
					text.Count(len(file.Sections), "section"), text.Round(file.Tokens), redCost(project, file))
			})
		},
	}
	cmd.Flags().BoolVar(&onlyRed, "red", false, "list only what the brief quotes")
	return withJSON(cmd)
}

func listLessons(listed []lessons.Lesson, flat bool) string {
	const width = 100
	var out strings.Builder
	for _, lesson := range listed {
		indent := strings.Repeat("  ", lesson.Depth)
		if flat {
			indent = ""
		}
		line := text.Clip(text.CleanLine(lesson.Own), width)
		if lesson.Red && !strings.Contains(line, lessons.RedMark) {
			line += " " + lessons.RedMark
		}
		if lesson.Retired {
			line += " (retired)"
		}
		fmt.Fprintf(&out, "%-10s %s%s\n", lesson.Range, indent, line)
	}
	return out.String()
}

func redCost(project *project.Project, file *lessons.File) string {
	return fmt.Sprintf("%s in %s of %s characters", text.Count(len(file.Reds()), lessons.RedMark+" lesson"),
		text.Number(file.RedChars()), text.Number(project.Config.RedWarning))
}

func (a app) lessonsAdd() *cobra.Command {
	var section string
	var red bool
	cmd := &cobra.Command{
		Use:     "add TEXT",
		Short:   "Add a lesson; - reads it from stdin",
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
			return a.showEdit(cmd, project, "added", lesson, changes)
		},
	}
	cmd.Flags().StringVar(&section, "section", "", "the heading to add it under, which is started if need be (default "+lessons.DefaultSection+")")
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
	lesson, ok := file.At(first)
	// A slip onto a blank line must not stand for its whole section.
	if !ok || last > first && named != lesson.Range || lesson.Kind == lessons.Heading && lesson.Start != first {
		return lessons.Lesson{}, hint.Errorf(fix, "%s: no lesson is at %s", path, named)
	}
	if !strings.Contains(text.OneLine(lesson.Own), text.OneLine(expect)) {
		return lessons.Lesson{}, hint.Errorf(fix, "%s: %s does not hold %q but reads: %s", path, named, expect, text.Clip(text.OneLine(lesson.Own), 100))
	}
	return lesson, nil
}

// showEdit prints the lesson that was changed, and warns if the 🔴 lessons now cost too much.
func (a app) showEdit(cmd *cobra.Command, project *project.Project, done string, lesson lessons.Lesson, changes []safefile.Change) error {
	path, file, err := project.ReadLessons()
	if err == nil && lesson.Red && file.RedChars() > project.Config.RedWarning {
		warn(cmd, redCost(project, file)+": take stock with holdfast lessons list --red")
	}
	written := []string{}
	for _, change := range changes {
		written = append(written, change.Path)
	}
	return show(cmd, struct {
		lessons.Lesson
		Written []string `json:"written"`
	}{lesson, written}, func() string {
		receipt := fmt.Sprintf("%s %s in %s", done, lesson.Range, a.near(path))
		switch len(written) {
		case 0:
			receipt = fmt.Sprintf("left %s in %s as it was", lesson.Range, a.near(path))
		case 2:
			receipt = fmt.Sprintf("%s %s of %s to %s", done, lesson.Range, a.near(path), a.near(written[0]))
		}
		return receipt + "\n" + lesson.Text
	})
}

func (a app) lessonsCheck() *cobra.Command {
	return withJSON(&cobra.Command{
		Use:   "check",
		Short: "List lessons to prune or mend; exits 1 if there are any",
		Long: "List the paths and commands that are gone, near-duplicates, marks that do nothing, and 🔴 over the warning size.\n" +
			"Nothing in the file is run. Put " + lessons.NoCheck + " in a lesson that is right as it stands.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := a.project()
			if err != nil {
				return err
			}
			path, file, err := project.ReadLessons()
			if err != nil {
				return err
			}
			findings, err := project.CheckLessons(file)
			if err != nil {
				return err
			}
			err = show(cmd, struct {
				Path     string            `json:"path"`
				Findings []lessons.Finding `json:"findings"`
				RedChars int               `json:"red_chars"`
			}{path, findings, file.RedChars()}, func() string {
				var out strings.Builder
				for _, finding := range findings {
					fmt.Fprintf(&out, "%s:%d: %s: %s\n", a.near(path), finding.Line, finding.Kind, finding.Message)
				}
				return out.String() + text.Count(len(findings), "finding") + "; " + redCost(project, file)
			})
			if err == nil && len(findings) > 0 {
				return errReported
			}
			return err
		},
	})
}

// typedText joins the words given, or reads stdin for a lone "-".
func typedText(cmd *cobra.Command, words []string) (string, error) {
	if typed := strings.Join(words, " "); typed != "-" {
		return typed, nil
	}
	const limit = 1 << 20
	typed, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), limit+1))
	if len(typed) > limit {
		return "", fmt.Errorf("stdin: more than the limit of %s bytes", text.Number(limit))
	}
	return string(typed), err
}

// near writes a path from the working directory, where that is below it.
func (a app) near(path string) string {
	if relative, err := filepath.Rel(safefile.Resolve(a.env.WorkDir), path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
