package session_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"holdfast/core/claude/fake"
	"holdfast/core/internal/testhome"
	"holdfast/core/session"
)

const interruption = "[Request interrupted by user]"

func entriesOf(w *testhome.Home, all bool) []session.Entry {
	entries := session.List(w.Project(w.Dir), all)
	return entries
}

func TestWhyASessionIsUnfinished(t *testing.T) {
	todos := fake.Input{Todos: []fake.Todo{{Content: "a", Status: "pending"}, {Content: "b", Status: "completed"}}}
	for name, c := range map[string]struct {
		story      func(*fake.Session)
		want, live string
	}{
		"answered":    {func(s *fake.Session) { s.User("<command-name>/exit</command-name>") }, "", ""},
		"interrupted": {func(s *fake.Session) { s.User(interruption) }, "interrupted", "interrupted"},
		"unanswered":  {func(s *fake.Session) { s.User("and the docs?") }, "unanswered", ""},
		"cut off":     {func(s *fake.Session) { s.Edit("a.go", "a", "b") }, "cut off", ""},
		"taken up again": {func(s *fake.Session) {
			s.User(interruption)
			s.User("go on")
			s.Say("Done.")
		}, "", ""},
		"work left": {func(s *fake.Session) {
			s.Tool("TodoWrite", todos, fake.Outcome{})
			s.Fail("go test ./...", "--- FAIL: TestPay")
			s.Say("One test fails.")
		}, "check failed, 1 open task", "check failed, 1 open task"},
	} {
		t.Run(name, func(t *testing.T) {
			w := testhome.New(t)
			s := w.Session("s", w.Dir, "port the importer")
			c.story(s)
			w.Save(s)
			equal(t, strings.Join(entriesOf(w, false)[0].Status.Unfinished(), ", "), c.want)
			w.GoLive("s")
			equal(t, strings.Join(entriesOf(w, false)[0].Status.Unfinished(), ", "), c.live)
		})
	}
}

func TestAPlanThatAnotherSessionTookOverIsNoInterruption(t *testing.T) {
	const plan = "# Stream the rows\n\nRead one at a time."
	w := testhome.New(t)
	s := w.Session("planner", w.Dir, "plan the importer")
	s.Reject("ExitPlanMode", fake.Input{Plan: plan}, "")
	s.User(interruption)
	w.Save(s)
	equal(t, string(entriesOf(w, false)[0].Status.Stopped), "interrupted")
	next := fake.New("worker", w.Dir)
	next.Clock = s.Clock
	next.User("Implement the following plan:\n\n" + plan)
	w.Save(next)
	equal(t, string(entriesOf(w, false)[1].Status.Stopped), "")
}

func TestFilters(t *testing.T) {
	w := testhome.New(t)
	w.Repository("app")
	var s *fake.Session
	for _, c := range [][3]string{{"a", "main", "scripts/Release.sh"}, {"b", "fix/main-menu", "web/prerelease.sh"}} {
		s = w.Session(c[0], w.Dir, "change a file")
		s.Branch = c[1]
		s.Edit(c[2], "a", "b")
		s.Say("Changed.")
		w.Save(s)
	}
	s.Clock = s.Clock.Add(time.Hour)
	s.User("and commit it")
	w.Save(s)
	for filter, want := range map[session.Filter]string{
		{}: "ba", {Unfinished: true}: "b", {Since: s.Clock.Add(-time.Minute)}: "b",
		{Branch: "main"}: "a", {Branch: "MENU"}: "b", {Branch: "main", Unfinished: true}: "",
		{File: "release.sh"}: "a", {File: "web/"}: "b", {File: `scripts\release.sh`}: "a", {File: "lease.sh"}: "",
		{File: "./web/prerelease.sh"}: "b", {File: filepath.Join(w.Dir, "scripts")}: "a",
	} {
		entries, err := filter.Apply(w.Project(w.Dir), entriesOf(w, false))
		got := ""
		for _, entry := range entries {
			got += entry.ID
		}
		if got != want || err != nil {
			t.Errorf("%+v: got %q, %v; want %q", filter, got, err, want)
		}
	}
}

func TestRowsHaveADayAndAPlace(t *testing.T) {
	w := testhome.New(t)
	w.Repository("app", "topic")
	w.Session("removed", w.Path("app/.claude/worktrees/done"), "first task")
	w.Session("far", "/srv/app", "second task")
	s := w.Session("b", w.Path("topic"), "third task")
	s.Compact("auto", "So far.")
	s.Clock = s.Clock.AddDate(0, 0, 2)
	s.Say("Done.")
	w.Save(s)
	outline := func(all bool, now time.Time) (out string) {
		for _, row := range session.Rows(entriesOf(w, all), all, now) {
			out += "[" + row.Day + ": " + filepath.ToSlash(row.Place) + "]"
		}
		return out
	}
	equal(t, outline(false, s.Clock), "[Today: worktree topic][Tuesday 2026-12-01: worktree done (no longer there)]")
	w.Expect(outline(true, s.Clock.AddDate(0, 0, 1)), "[Yesterday: ", "/app, worktree topic]", ": srv/app (no longer there)]")
	equal(t, session.LastCompacted(w.Project(w.Path("topic"))), w.Env.Transcript("b"))
}
