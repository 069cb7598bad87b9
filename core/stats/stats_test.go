package stats_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/claude/fake"
	"holdfast/core/hook"
	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/snapshot/audit"
	"holdfast/core/stats"
	"holdfast/core/text"
)

// A small file would be given whole, and bring no reminder.
var lessonsFile = "# Lessons\n\n## Traps\n\n" +
	"- Never edit `db/schema.sql` by hand. Change the migration.\n" +
	"- The worker leaked its pool when `queue.Close` was skipped.\n" +
	strings.Repeat("- The weather is of no concern here.\n", brief.WholeFileLimit/30)

type history struct {
	*testing.T
	project *project.Project
}

func newHistory(t *testing.T) history {
	home := t.TempDir()
	env := claude.Env{
		Home: home, ConfigDir: filepath.Join(home, ".claude"), StateDir: filepath.Join(home, "state"),
		WorkDir: filepath.Join(home, "shop"),
	}
	h := history{T: t}
	h.must(os.MkdirAll(filepath.Join(env.WorkDir, "docs/session"), 0o700))
	h.must(os.WriteFile(filepath.Join(env.WorkDir, "docs/session/lessons.md"), []byte(lessonsFile), 0o600))
	var err error
	h.project, err = project.Open(env, env.WorkDir)
	h.must(err)
	return h
}

func (h history) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h history) path(id string) string {
	return h.project.Env.TranscriptPath(h.project.Env.WorkDir, id)
}

func (h history) begin(id string) *fake.Session {
	s := fake.New(id, h.project.Env.WorkDir)
	s.User("Never touch the billing tables")
	s.Say("Understood.")
	s.User("Move the export to the nightly job")
	return s
}

// compact adds a compaction whose summary loses the first request, and returns the snapshot of that moment.
func (h history) compact(s *fake.Session) string {
	h.must(s.Save(h.path(s.ID)))
	loaded, err := session.Follow(h.project.Env, h.path(s.ID)).Load()
	h.must(err)
	s.Compact("auto", "They asked: Move the export to the nightly job")
	return loaded.Snapshot().Text
}

func (h history) reminder() string {
	read, err := h.project.ReadLessons()
	h.must(err)
	return hook.Remind(h.project, read, "db/schema.sql").Text
}

func (h history) totals(since time.Time, changed ...*fake.Session) stats.Totals {
	for _, s := range changed {
		h.must(s.Save(h.path(s.ID)))
	}
	totals, err := stats.Of(h.project, false, since)
	h.must(err)
	return totals
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOnlyHoldfastsOwnOutputIsCounted(t *testing.T) {
	h := newHistory(t)
	s := h.begin("a1")
	read, _ := h.project.ReadLessons()
	lessons := read.Pack(1, claude.Cap).Parts[0]
	s.Inject(lessons)
	s.Inject("# Another hook\nIt mentions (holdfast) too.")
	s.Hook("PostToolUse:Read", h.reminder())
	s.Run("cd /tmp && holdfast recall billing", "12345678")
	s.Run("grep 'holdfast recall' README.md; holdfast sessions", "no recall")
	s.Reject("Bash", fake.Input{Command: "holdfast recall export"}, "no")
	agent := fake.New("sub", s.Dir)
	agent.Hook("PostToolUse:Read", h.reminder())
	h.must(agent.Save(strings.TrimSuffix(h.path("a1"), ".jsonl") + "/subagents/agent-1.jsonl"))

	got := h.totals(time.Time{}, s)
	cost := stats.Cost{Briefs: text.Tokens(lessons), Reminders: 2 * text.Tokens(h.reminder()), Recalls: 2}
	expect(t, got.Cost, cost)
	expect(t, got.Counts, stats.Counts{Reminders: 2, Recalls: 1, Tokens: cost.Briefs + cost.Reminders + cost.Recalls})
}

func TestOnlyADeliveredSnapshotHasCarriedAnything(t *testing.T) {
	h := newHistory(t)
	s := h.begin("a1")
	snapshot := h.compact(s)
	s.Inject("Another hook says: Never touch the billing tables")
	before := h.totals(time.Time{}, s)
	expect(t, before.With.Compactions, 0)
	expect(t, before.Without.Own, stats.Items{All: 2, Lost: 1})

	s.Inject(snapshot)
	after := h.totals(time.Time{}, s)
	expect(t, after.Without.Compactions, 0)
	expect(t, after.With.Own, stats.Items{All: 2, Lost: 1, Carried: 1})
	expect(t, after.Sections()[1].Lines[0], "Your own words: 1 of 2 items not found; holdfast carried 1 of those")
}

func TestEveryItemOfADeliveredSnapshotWasCarried(t *testing.T) {
	h := newHistory(t)
	s := h.begin("a1")
	s.Edit("a.go", "old", "new")
	s.Fail("make", "Error 2")
	s.Say("No: ok. Done.")
	s.Inject(h.compact(s))
	other := h.totals(time.Time{}, s).With.Other
	if other.Lost == 0 || other.Carried != other.Lost {
		t.Errorf("got %+v", other)
	}
}

func TestAForkAddsNothingThatItCopied(t *testing.T) {
	h := newHistory(t)
	s := h.begin("m1")
	beforeCompaction := len(s.Bytes())
	s.Inject(h.compact(s))
	s.Hook("PostToolUse:Read", h.reminder())
	s.User("Go on")
	want := h.totals(time.Time{}, s)
	for id, copied := range map[string][]byte{"a1": s.Bytes()[beforeCompaction:], "z1": s.Bytes()} {
		h.must(os.WriteFile(h.path(id), bytes.ReplaceAll(copied, []byte(`"m1"`), []byte(`"`+id+`"`)), 0o600))
	}
	got := h.totals(time.Time{})
	expect(t, got.Sessions, 3)
	expect(t, got.Counts, want.Counts)
	expect(t, got.With, want.With)
}

func TestEachEventHasItsOwnTime(t *testing.T) {
	h := newHistory(t)
	s := h.begin("a1")
	h.compact(s)
	s.Hook("PostToolUse:Read", h.reminder())
	s.Clock = s.Clock.AddDate(0, 0, 2)
	since := s.Clock
	s.Hook("PostToolUse:Read", h.reminder())
	s.User("Go on")
	expect(t, h.totals(since, s).Counts, stats.Counts{Reminders: 1, Tokens: text.Tokens(h.reminder())})
	expect(t, h.totals(time.Time{}).Sections()[2].Lines[1], "reminders   ▇·▇  peak 1")

	given, err := stats.RemindersOf(h.project)
	h.must(err)
	read, _ := h.project.ReadLessons()
	schema, _ := read.Sources[0].File.At(5)
	worker, _ := read.Sources[0].File.At(6)
	expect(t, given.Of(schema).Reminded, 2)
	expect(t, given.Of(schema).LastReminded.Before(since), false)
	expect(t, given.Of(worker), stats.Use{})
}

func TestCompactionsThatAreNotComparedAreStillCounted(t *testing.T) {
	h := newHistory(t)
	s := h.begin("a1")
	for range audit.Latest + 3 {
		s.Compact("auto", "It goes on.")
		s.User("Go on")
	}
	got := h.totals(time.Time{}, s)
	expect(t, got.Compactions, audit.Latest+3)
	expect(t, got.Without.Compactions, audit.Latest)
	sections := got.Sections()
	expect(t, strings.HasSuffix(strings.Join(sections[len(sections)-1].Lines, ""), "leaves out 3."), true)
}
