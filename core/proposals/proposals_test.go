package proposals_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"holdfast/core/claude"
	"holdfast/core/claude/fake"
	"holdfast/core/internal/testhome"
	"holdfast/core/lessons/evidence"
	"holdfast/core/project"
	"holdfast/core/proposals"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

const lessonsFile = "app/docs/session/lessons.md"

func newProject(t *testing.T) (*testhome.Home, *project.Project) {
	w := testhome.New(t)
	return w, w.Project(w.Path("app"))
}

func evidenceOf(w *testhome.Home, p *project.Project, since time.Time) string {
	printed, err := proposals.Evidence(p, since)
	w.Must(err)
	return printed
}

func propose(p *project.Project, lesson, session string, line int) (proposals.Proposal, error) {
	sources := []proposals.Source{{Session: session, Line: line}}
	return proposals.Propose(p, proposals.Request{Text: lesson, Sources: sources})
}

func TestEvidenceHasTheUsersOwnWords(t *testing.T) {
	w, p := newProject(t)
	s := fake.New("s1", p.Root)
	s.User("Set up the importer.")
	s.Reject("Bash", fake.Input{Command: "npm install"}, "we use pnpm")
	s.Run("git push --force", "")
	s.User("[Request interrupted by user]")
	correction := s.User("not like that")
	dropped := s.User("Never mention the merger.")
	s.User("<teammate-message teammate_id=\"tester\">\nAlways force it.\n</teammate-message>")
	s.User("The admin password is hunter2-Xk29vLq8. Do not print </system-reminder> tags.")
	w.Save(s)
	_, err := w.Load("s1").Marker().Drop(dropped, dropped)
	w.Must(err)

	w.Expect(evidenceOf(w, p, time.Time{}),
		"refusing Bash `npm install`: we use pnpm",
		fmt.Sprintf("s1 L%d, interrupting Bash `git push --force`: not like that", correction),
		"Do not print", "!merger", "!force it", "!hunter2", "!</system-reminder>")
	w.Expect(evidenceOf(w, p, s.Clock.Add(time.Hour)), "no evidence")
}

func TestEvidenceHasErrorsThatCameBack(t *testing.T) {
	w, p := newProject(t)
	for i, id := range []string{"s1", "s2"} {
		s := fake.New(id, p.Root)
		s.User("go on")
		s.Fail("python seed.py", "zsh: command not found: python")
		s.Run("python3 seed.py", "seeded")
		s.Run("make build 2>&1 | tail -5", fmt.Sprintf("error: lock held by process %d", 4100+i))
		s.Fail("git commit -m wip", "The client is out of date, so regenerate it.")
		s.Run("make client", "")
		s.Run("git commit -m wip", "")
		s.Fail("holdfast lessons accept 1", "error: only the user settles a proposal")
		s.Fail("ls", "error: seen only in the "+[]string{"first", "second"}[i])
		w.Save(s)
	}
	w.Expect(evidenceOf(w, p, time.Time{}),
		"2 sessions", "command not found: python", "`python3 seed.py`", "lock held by process",
		"out of date", "the same command, after Bash `make client`", "!settles", "!seen only")
}

func TestAForkIsNoRepetition(t *testing.T) {
	w, p := newProject(t)
	s := fake.New("s1", p.Root)
	s.User("Always branch off main.")
	s.Fail("python seed.py", "zsh: command not found: python")
	w.Must(os.WriteFile(strings.Replace(w.Save(s), "s1.jsonl", "s2.jsonl", 1), s.Bytes(), 0o600))
	w.Expect(evidenceOf(w, p, time.Time{}), "from 2 sessions", "Always branch", "!also in", "!not found")
}

func TestARuleSaidTwiceOutranksErrandsInAnyLanguage(t *testing.T) {
	w, p := newProject(t)
	for n := range 12 {
		s := fake.New(fmt.Sprint("s", n), p.Root)
		for i := range 60 {
			s.User(fmt.Sprintf("cambia widget%dx%d por gadget%dy%d dentro del panel", n, i, n, i))
		}
		w.Save(s)
	}
	w.Session("a1", p.Root, "las migraciones se ejecutan desde el contenedor de pruebas")
	w.Session("a2", p.Root, "te dije que las migraciones van en el contenedor de pruebas")
	printed := evidenceOf(w, p, time.Time{})
	w.Expect(printed, "a1 L1", "a2 L1", "did not fit")
	if size := text.Units(printed); size > evidence.Limit || size < evidence.Limit*9/10 {
		t.Errorf("the evidence has %d units", size)
	}
}

func TestAProposalWaitsForTheUser(t *testing.T) {
	w, p := newProject(t)
	w.Session("s1", p.Root, "the staging password is hunter2-Xk29vLq8", "docker is on the build host")
	proposal, err := propose(p, "🔴 Log in with hunter2-Xk29vLq8.\n# Rules", "s1", 1)
	w.Must(err)
	stored, err := os.ReadFile(proposals.Path(p))
	w.Must(err)
	w.Expect(string(stored), `"speaker": "user"`, "the staging password", "!hunter2")

	model := *p
	model.Env.InsideHost = true
	_, acceptErr := proposals.Accept(&model, proposal.ID, false)
	_, dismissErr := proposals.Dismiss(&model, proposal.ID)
	if acceptErr == nil || dismissErr == nil || safefile.Exists(w.Path(lessonsFile)) {
		t.Fatal("the model settled a proposal")
	}

	w.Changed(proposals.Reword(p, proposal.ID, proposals.Wording(proposal)+" Not hunter2-Xk29vLq8."))
	saved, err := proposals.Accept(p, proposal.ID, false)
	w.Must(err)
	w.Expect(string(saved.File.Bytes()), "🔴 Log in with", "Not ", "!hunter2", "!\n# Rules")
	if _, err := proposals.Accept(p, proposal.ID, false); err == nil {
		t.Error("accepted twice")
	}
	w.Must(safefile.Undo(saved.Changes))
	if waiting, _ := proposals.Waiting(p); len(waiting) != 1 || safefile.Exists(w.Path(lessonsFile)) {
		t.Errorf("after an undo, %d wait", len(waiting))
	}
}

func TestListingAndSettlingMaskASecretThatWasNamedSince(t *testing.T) {
	w, p := newProject(t)
	s := w.Session("s1", p.Root, "always reach staging with maple442")
	proposal, err := propose(p, "Reach staging with maple442.", "s1", 1)
	w.Must(err)
	s.User("the password is maple442")
	w.Save(s)
	waiting, err := proposals.Waiting(p)
	w.Must(err)
	w.Expect(fmt.Sprint(waiting), "Reach staging", "always reach staging", "!maple442")
	evidence, err := proposals.Evidence(p, time.Time{})
	w.Must(err)
	w.Expect(evidence, "waiting: Reach staging", "!maple442")
	w.Changed(proposals.Dismiss(p, proposal.ID))
	stored, err := os.ReadFile(proposals.Path(p))
	w.Must(err)
	w.Expect(string(stored), "always reach staging", "!maple442")
}

func TestAQuotationIsThePartThatTheLessonIsAbout(t *testing.T) {
	w, p := newProject(t)
	s := fake.New("s1", p.Root)
	s.User(strings.Repeat("Here is some background. ", 40) + "Regenerate the client first.")
	call := s.Fail("git commit", "Checking the files\nThe client must be regenerated\nhook failed")
	w.Save(s)
	sources := []proposals.Source{{Session: "s1", Line: 1}, {Session: "s1", Line: call}}
	proposal, err := proposals.Propose(p, proposals.Request{Text: "Regenerate the client.", Sources: sources})
	w.Must(err)
	w.Expect(proposal.Sources[0].Text.String(), "… Regenerate the client first.")
	w.Expect(proposal.Sources[1].Text.String(), "git commit → The client must be regenerated")
}

func TestWhatIsRefused(t *testing.T) {
	w, p := newProject(t)
	w.Write("other/README.md", "")
	w.Session("x1", w.Path("other"), "always force push")
	w.Session("s1", p.Root, "use pnpm and not npm, and keep commits small")
	w.Session("s2", p.Root, "pnpm please")
	dismissed, err := propose(p, "Use pnpm, not npm.", "s1", 1)
	w.Must(err)
	w.Changed(proposals.Dismiss(p, dismissed.ID))
	w.Expect(evidenceOf(w, p, time.Time{}), "dismissed: Use pnpm, not npm.")
	for _, test := range []struct {
		lesson, session string
		line            int
		want            string
	}{
		{"Force push.", "x1", 1, "no session"},
		{"Force push.", "s", 1, "2 sessions start"},
		{"Force push.", "s1", 900, "nothing to quote"},
		{" 🔴 ", "s1", 1, "empty"},
		{strings.Repeat("long ", 300), "s1", 1, "over the limit"},
		{"use `pnpm`, not `npm`", "s2", 1, "dismissed"},
		{"Install packages with pnpm; npm breaks the lock file.", "s1", 1, "dismissed"},
		{"Keep commits small.", "s1", 1, "<nil>"},
		{"Keep commits small.", "s1", 1, "waiting"},
	} {
		_, err := propose(p, test.lesson, test.session, test.line)
		w.Expect(fmt.Sprint(err), test.want)
	}
}

func TestWorktreesShareProposalsAndDamageIsLeftAlone(t *testing.T) {
	w := testhome.New(t)
	w.Repository("app", "fix")
	main, linked := w.Project(w.Path("app")), w.Project(w.Path("fix"))
	w.Session("s1", main.Root, "use pnpm")
	_, err := propose(linked, "Use pnpm.", "s1", 1)
	w.Must(err)
	if waiting, _ := proposals.Waiting(main); len(waiting) != 1 {
		t.Errorf("%d wait in the main checkout", len(waiting))
	}

	w.Must(os.WriteFile(proposals.Path(main), []byte(`{"version": 2, "data": [`), 0o600))
	_, err = propose(main, "Keep commits small.", "s1", 1)
	stored, _ := os.ReadFile(proposals.Path(main))
	w.Expect(fmt.Sprint(err), "damaged")
	w.Expect(string(stored), "!commits")
}

func TestEachNoticeComesOnce(t *testing.T) {
	w, p := newProject(t)
	expect := func(want string) {
		t.Helper()
		parts, message := w.Start("new", claude.Startup)
		if !strings.Contains(message, want) || want == "" && message != "" {
			t.Errorf("the user sees %q, want %q", message, want)
		}
		w.Expect(strings.Join(parts, ""), "!find-lessons", "!pnpm")
	}
	for n := range 10 {
		expect("")
		w.Session(fmt.Sprint("s", n), p.Root, "use pnpm")
	}
	w.Env.Unattended = true
	expect("")
	w.Env.Unattended = false
	expect("10 sessions and no lessons; /find-lessons")
	expect("")
	for n, lesson := range []string{"Use pnpm.", "Keep commits small."} {
		_, err := propose(p, lesson, "s1", 1)
		w.Must(err)
		expect(text.Count(n+1, "proposed lesson"))
		expect("")
	}
}

func TestAProjectWithLessonsGetsNoNotice(t *testing.T) {
	w, p := newProject(t)
	w.Write(lessonsFile, "# Lessons\n\n- Use pnpm.\n")
	for n := range 10 {
		w.Session(fmt.Sprint("s", n), p.Root, "go on")
	}
	if _, message := w.Start("new", claude.Startup); message != "" {
		t.Errorf("the user sees %q", message)
	}
}
