package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/brief"
	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/stats"
	"holdfast/core/text"
)

func (a app) lessons() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lessons",
		Short: "List, edit and check the project's lessons",
		Long: "List, edit and check the project's lessons. Name a lesson by its line, as list prints it: L5.\n" +
			"Outside the project's lessons file, put the file first: .learnings/docker.md:L5.\n" +
			"A file alone stands for the lesson that is all of it.\n\n" +
			lessons.Criteria,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	withText := func(edit func(lessons.Lesson, string) lessons.Edit) lessonEdit {
		return func(p *project.Project, path string, lesson lessons.Lesson, typed string) (project.SavedEdit, error) {
			return p.EditLessons(path, edit(lesson, typed))
		}
	}
	withoutText := func(edit func(lessons.Lesson) lessons.Edit) lessonEdit {
		return withText(func(lesson lessons.Lesson, _ string) lessons.Edit { return edit(lesson) })
	}
	cmd.AddCommand(
		a.lessonsList(),
		a.lessonsAdd(),
		a.lessonsEdit("mark LINE", "Mark a lesson 🔴, so that every session gets it", "marked",
			withoutText(lessons.Mark)),
		a.lessonsEdit("unmark LINE", "Remove a lesson's 🔴", "unmarked", withoutText(lessons.Unmark)),
		a.lessonsEdit("edit LINE TEXT", "Replace a lesson's text; - reads it from standard input", "edited",
			withText(lessons.Replace)),
		a.lessonsEdit("move LINE SECTION", "Move a lesson to the end of a section", "moved",
			(*project.Project).MoveLesson),
		a.lessonsEdit("archive LINE", "Move a lesson to the archive", "archived", withoutText(lessons.Remove)),
		a.lessonsCheck(),
		a.lessonsMatch(),
		a.lessonsEvidence(), a.lessonsPropose(), a.lessonsProposed(), a.lessonsAccept(), a.lessonsDismiss(),
	)
	return cmd
}

// readLessons fails if no file of lessons can be read. Otherwise it only warns of those that cannot.
func readLessons(cmd *cobra.Command, project *project.Project) (read brief.Lessons, complete bool, err error) {
	read, err = project.ReadLessons()
	if len(read.Sources) == 0 {
		return read, false, err
	}
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			warn(cmd, line)
		}
	}
	return read, err == nil, nil
}

// A listedFile is a file of lessons as list prints it.
type listedFile struct {
	Path   string         `json:"path"`
	Origin lessons.Origin `json:"origin"`
	*lessons.File
	Lessons  []listedLesson `json:"lessons"`
	RedChars int            `json:"red_chars"`
}

type listedLesson struct {
	lessons.Lesson
	stats.Use
}

func (a app) lessonsList() *cobra.Command {
	var onlyRed bool
	cmd := &cobra.Command{
		Use:   "list [FILE]",
		Short: "List the lessons with their lines, and how often each was reminded",
		Args:  cobra.MaximumNArgs(1),
		RunE: a.inProject(func(cmd *cobra.Command, args []string, project *project.Project) error {
			read, _, err := readLessons(cmd, project)
			if err != nil {
				return err
			}
			sources := read.Sources
			if len(args) > 0 {
				source, err := a.sourceNamed(sources, args[0])
				if err != nil {
					return err
				}
				sources = lessons.Sources{source}
			}
			return a.showLessons(cmd, project, sources, onlyRed)
		}),
	}
	cmd.Flags().BoolVar(&onlyRed, "red", false, "list only the 🔴 lessons, which every session gets")
	return withJSON(cmd)
}

// showLessons prints the project's lessons file first, and then each other file under its name.
func (a app) showLessons(cmd *cobra.Command, project *project.Project, sources lessons.Sources, onlyRed bool) error {
	place, _ := project.LessonsPath() // readLessons has reported a place that is refused.
	noFile := &lessons.File{Sections: []lessons.Section{}}
	first := listedFile{Path: place, Origin: lessons.ProjectFile, File: noFile, Lessons: []listedLesson{}}
	others := []listedFile{}
	reminders, err := stats.RemindersOf(project)
	if err != nil {
		warn(cmd, "reminders not counted: "+err.Error())
	}
	var out strings.Builder
	for _, source := range sources {
		file := source.File.Masked()
		listed := listedFile{source.Path, source.Origin, file, []listedLesson{}, file.RedChars()}
		chosen := file.Lessons
		if onlyRed {
			chosen = file.Reds()
		}
		for _, lesson := range chosen {
			listed.Lessons = append(listed.Lessons, listedLesson{lesson, reminders.Of(lesson)})
		}
		switch {
		case source.Origin == lessons.ProjectFile:
			first = listed
		case onlyRed && (source.Origin == lessons.Memory || len(listed.Lessons) == 0):
			continue
		default:
			others = append(others, listed)
			fmt.Fprintf(&out, "\n%s%s\n", text.CleanLine(a.near(source.Path)), source.Origin.Note())
		}
		out.WriteString(listLessons(listed.Lessons, onlyRed))
	}
	size := "\n" + text.Count(len(sources), "file")
	if len(sources) == 1 && first.File != noFile {
		size = fmt.Sprintf("%s: %s, about %s tokens", a.near(first.Path),
			text.Count(len(first.Sections), "section"), text.Round(first.Tokens))
	}
	return show(cmd, struct {
		listedFile
		Others []listedFile `json:"other_files"`
	}{first, others}, strings.TrimLeft(out.String()+size, "\n")+"; "+redCost(project, sources))
}

func listLessons(listed []listedLesson, flat bool) string {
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
		if use := lesson.Use; use.Reminded > 0 {
			line += " (" + use.String() + ")"
		}
		fmt.Fprintf(&out, "%-10s %s%s\n", lesson.Range, indent, line)
	}
	return out.String()
}

func redCost(project *project.Project, sources lessons.Sources) string {
	count, chars := sources.RedCost()
	return fmt.Sprintf("%s, %s of %s characters", text.Count(count, lessons.RedMark+" lesson"),
		text.Number(chars), text.Number(project.Config.RedWarning))
}

func (a app) lessonsCheck() *cobra.Command {
	return withJSON(&cobra.Command{
		Use:   "check",
		Short: "List lessons that need attention; exits 1 if there are any",
		Long: "List paths and commands that no longer exist, near-duplicates, secrets, marks that do nothing,\n" +
			"and 🔴 lessons that are too long in total.\n\n" +
			"Nothing in the file is run. Put " + lessons.NoCheck + " in a lesson that is right as it stands.",
		RunE: a.inProject(func(cmd *cobra.Command, _ []string, project *project.Project) error {
			read, complete, err := readLessons(cmd, project)
			if err != nil {
				return err
			}
			findings, err := project.CheckLessons(read.Sources)
			if err != nil {
				return err
			}
			_, redChars := read.Sources.RedCost()
			path, _ := project.LessonsSource() // readLessons has reported a place that is refused.
			var out strings.Builder
			for _, finding := range findings {
				name := text.CleanLine(a.near(finding.Path))
				fmt.Fprintf(&out, "%s:%d: %s: %s\n", name, finding.Line, finding.Kind, finding.Message)
			}
			out.WriteString(text.Count(len(findings), "finding") + "; " + redCost(project, read.Sources))
			err = show(cmd, struct {
				Path     string            `json:"path"`
				Findings []lessons.Finding `json:"findings"`
				RedChars int               `json:"red_chars"`
			}{path, findings, redChars}, out.String())
			if err == nil && (len(findings) > 0 || !complete) {
				return errReported
			}
			return err
		}),
	})
}
