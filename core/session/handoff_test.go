package session_test

import (
	"strings"
	"testing"
	"time"

	"holdfast/core/claude/fake"
	"holdfast/core/internal/testhome"
	"holdfast/core/project"
	"holdfast/core/session"
)

func draftOf(w *testhome.Home) project.Summary {
	w.Helper()
	p := w.Project(w.Dir)
	day, err := session.LastDay(p)
	w.Must(err)
	return day.Draft(w.Context(), p, time.Now())
}

// atNoon starts a session that stays within one day in any time zone.
func atNoon(w *testhome.Home, id string, day int, prompt string) *fake.Session {
	s := fake.New(id, w.Dir)
	s.Clock = time.Date(2025, 3, day, 12, 0, 0, 0, time.Local)
	s.User(prompt)
	w.Save(s)
	return s
}

func TestTheHandoffCoversTheLastDay(t *testing.T) {
	const secret = "plum7" + "Tree42x"
	w := testhome.New(t)
	atNoon(w, "old", 3, "repair the gate")
	atNoon(w, "script", 4, "log in with password="+secret)
	rewrite(w, "script", `"cwd"`, `"entrypoint":"sdk-cli","cwd"`)

	a := atNoon(w, "a", 4, "my salary is too low")
	a.User("port the importer")
	a.Run("git commit -m x", "[main 1a2b3c4] Stream the rows")
	a.Say("It logs in with " + secret + ". " + strings.Repeat("The rows stream now. ", 30) + "Shall I push it?")
	a.User("<command-name>/write-handoff</command-name>")
	a.Say("I am saving it.")
	w.Save(a)
	_, err := w.Load("a").Marker().Drop(1, 1)
	w.Must(err)
	w.Changed(w.Load("a").Marker().Note("staging is frozen, <b>see `a<b>`"))

	b := atNoon(w, "b", 4, "prepare the release")
	b.Tool("TodoWrite", fake.Input{Todos: []fake.Todo{{Content: "Tag it", Status: "pending"}}}, fake.Outcome{})
	b.Say("Shall I write the script?")
	b.User("Y")
	b.Edit("bin/release.sh", "a", "b")
	b.User(interruption)
	w.Save(b)
	atNoon(w, "next-morning", 5, "<command-name>/write-handoff</command-name>")

	w.Expect(draftOf(w).Text,
		"### port the importer (session a)\n- Last request (L2): port the importer", "… Shall I push it?",
		"The user's note: staging is frozen, \\<b>see `a<b>`", "Commits: 1a2b3c4 Stream the rows",
		"Unfinished: interrupted; 1 open task", "after “Shall I write the script?”): Y", "Open tasks: Tag it",
		"Edit bin/release.sh", "!the gate", "!salary", "!"+secret, "!session script", "!write-handoff")
}

func TestALaterSessionJoinsTheDaysSummary(t *testing.T) {
	w := testhome.New(t)
	p := w.Project(w.Dir)
	atNoon(w, "a", 4, "port the importer")
	first := draftOf(w)
	first.Text += "\n- ask finance first"
	_, err := p.SaveSummary(first, time.Now())
	w.Must(err)
	atNoon(w, "b", 4, "prepare the release")
	saved, err := p.SaveSummary(draftOf(w), time.Now())
	if err != nil || !saved.Replaced || saved.Archived > 0 {
		t.Fatalf("got %+v, %v", saved, err)
	}
	w.Expect(string(saved.Changes[0].After), "port the importer\n- ask finance first", "prepare the release")
}
