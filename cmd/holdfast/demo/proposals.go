package demo

import (
	"fmt"

	"holdfast/core/claude"
	"holdfast/core/conversation/load"
	"holdfast/core/project"
	"holdfast/core/proposals"
)

// propose leaves the proposals that /find-lessons might make of the demo's sessions.
func propose(env claude.Env) error {
	p, err := project.Open(env, env.WorkDir)
	if err != nil {
		return err
	}
	for _, proposed := range []struct{ session, said, section, lesson string }{
		{englishID, "never touch the billing tables", "Database",
			"🔴 Never change the billing tables. Finance reconciles against them."},
		{englishID, "the alerts match on them", "On call",
			"Keep the wording of the log lines in `importer/` as it is, because the alerts match on it."},
		{englishID, "the staging replica lacks", "Tests",
			"The staging replica lacks the big tenants. Test an import's memory use on a local copy."},
		{japaneseID, "テスト名は必ず日本語で", "Tests", "`api/` のテスト名（`t.Run` の名前）は日本語で書く。"},
	} {
		c, err := load.Read(env.Transcript(proposed.session))
		if err != nil {
			return err
		}
		request := proposals.Request{Text: proposed.lesson, Section: proposed.section}
		for _, e := range c.Events.Mentioning(proposed.said) {
			request.Sources = append(request.Sources, proposals.Source{Session: proposed.session, Line: e.Line})
		}
		if _, err := proposals.Propose(p, request); err != nil {
			return fmt.Errorf("the demo's proposal: %w", err)
		}
	}
	return nil
}
