package snapshot

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
)

// The scored set is the made-up sessions in testdata. Each step opens a line with "user: ", "claude: " or "edit: ",
// and the facts that must survive are in {{double braces}}.
var (
	stepStart  = regexp.MustCompile(`(?m)^(user|claude|edit): `)
	markedFact = regexp.MustCompile(`\{\{(.*?)\}\}`)
)

type scoredFact struct{ speaker, words string }

func scoredSession(t *testing.T, name string) (in Input, facts []scoredFact) {
	script, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	bodies := stepStart.Split(string(script), -1)[1:]
	in = input(t, func(s *fake.Session) {
		for i, start := range stepStart.FindAllStringSubmatch(string(script), -1) {
			for _, match := range markedFact.FindAllStringSubmatch(bodies[i], -1) {
				facts = append(facts, scoredFact{start[1], match[1]})
			}
			body := markedFact.ReplaceAllString(strings.TrimSpace(bodies[i]), "$1")
			switch start[1] {
			case "user":
				s.User(body)
			case "claude":
				s.Say(body)
			case "edit":
				s.Edit(body, "a", "b")
			}
		}
	})
	return in, facts
}

// Each session is scored at many tight budgets, so that the score follows the whole order of the ranking.
// Each speaker has a floor, since many wrong edits trade one's facts for the other's. The floors are a little under
// today's scores, which -v prints. Raise them when the ranking improves.
func TestFactsSurviveATightBudget(t *testing.T) {
	floors := map[string]float64{"user": 90.5, "claude": 72}
	carried, all := map[string]float64{}, map[string]float64{}
	for name, roomy := range map[string]int{"ferry": 3000, "library": 3000, "greenhouse": 1800} {
		in, facts := scoredSession(t, name)
		for in.Budget = roomy * 2 / 5; in.Budget <= roomy; in.Budget += roomy / 40 {
			got := Build(in).Text
			for _, fact := range facts {
				all[fact.speaker]++
				if strings.Contains(got, fact.words) {
					carried[fact.speaker]++
				} else if in.Budget == roomy {
					t.Errorf("%s loses %q even at a budget of %d:\n%s", name, fact.words, roomy, got)
				}
			}
		}
	}
	for speaker, floor := range floors {
		score := 100 * carried[speaker] / all[speaker]
		t.Logf("%s: %.1f%% of the facts are carried", speaker, score)
		if score < floor {
			t.Errorf("%s: the score is under %.1f%%", speaker, floor)
		}
	}
}
