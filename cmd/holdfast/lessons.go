package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/text"
)

func (a app) lessons() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lessons",
		Short: "List, edit and check the project's lessons",
		Long: "List, edit and check the project's lessons. Name a lesson by its line, as list prints it.\n\n" +
			lessons.Criteria,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	withoutText := func(edit func(lessons.Lesson) lessons.Edit) lessonEdit {
		return func(lesson lessons.Lesson, _ string) lessons.Edit { return edit(lesson) }
	}
	cmd.AddCommand(
		a.lessonsList(),
		a.lessonsAdd(),
		a.lessonsEdit("mark LINE", "Mark a lesson 🔴, so that every session gets it", "marked",
			withoutText(lessons.Mark)),
		a.lessonsEdit("unmark LINE", "Remove a lesson's 🔴", "unmarked", withoutText(lessons.Unmark)),
		a.lessonsEdit("edit LINE TEXT", "Replace a lesson's text; - reads it from standard input", "edited",
			lessons.Replace),
		a.lessonsEdit("move LINE SECTION", "Move a lesson to the end of a section", "moved", lessons.Move),
		a.lessonsEdit("archive LINE", "Move a lesson to the archive", "archived", withoutText(lessons.Remove)),
		a.lessonsCheck(),
		a.lessonsMatch(),
	)
	return cmd
}

func (a app) lessonsList() *cobra.Command {
	var onlyRed bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the lessons with their lines",
		Args:  cobra.NoArgs,
		RunE: a.inProject(func(cmd *cobra.Command, _ []string, project *project.Project) error {
			path, file, err := project.ReadLessons()
			if err != nil {
				return err
			}
			file = file.Masked()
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
		}),
	}
	cmd.Flags().BoolVar(&onlyRed, "red", false, "list only the 🔴 lessons, which every session gets")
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
	return fmt.Sprintf("%s, %s of %s characters", text.Count(len(file.Reds()), lessons.RedMark+" lesson"),
		text.Number(file.RedChars()), text.Number(project.Config.RedWarning))
}

func (a app) lessonsCheck() *cobra.Command {
	return withJSON(&cobra.Command{
		Use:   "check",
		Short: "List lessons that need attention; exits 1 if there are any",
		Long: "List paths and commands that no longer exist, near-duplicates, secrets, marks that do nothing,\n" +
			"and 🔴 lessons that are too long in total.\n\n" +
			"Nothing in the file is run. Put " + lessons.NoCheck + " in a lesson that is right as it stands.",
		Args: cobra.NoArgs,
		RunE: a.inProject(func(cmd *cobra.Command, _ []string, project *project.Project) error {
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
		}),
	})
}
