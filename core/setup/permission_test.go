package setup_test

import (
	"strings"
	"testing"

	"holdfast/core/setup"
)

func TestARestrictionInAnyScopeStays(t *testing.T) {
	for permissions, want := range map[string]int{ // how many rules install adds
		`"ask": ["Bash(holdfast recall *)"]`:        0,
		`"deny": ["Bash(holdfast recall:*)"]`:       0,
		`"deny": ["Bash(holdfast:*)"]`:              0,
		`"ask": ["Bash(hold*)"]`:                    0,
		`"ask": ["Bash(* recall *)"]`:               0,
		`"ask": [7, "Bash"], "defaultMode": "plan"`: 0,
		`"deny": ["*"]`:                             0,
		`"ask": ["PowerShell(holdfast recall *)"]`:  0,
		`"deny": ["PowerShell"]`:                    1,
		`"ask": ["Bash(holdfast recall --all *)"]`:  2,
		`"deny": ["Bash(holdfast show *)", "Read"]`: 2,
	} {
		for _, scope := range setup.Scopes {
			m := newMachine(t)
			m.write(m.site(scope).Settings, `{"permissions": {`+permissions+`}}`)
			before := m.tree()
			user := m.site(setup.User)
			result := m.install(user, onPath)
			const rule = "recall *)"
			added := strings.Count(m.tree()[user.Settings], rule) - strings.Count(before[user.Settings], rule)
			if added != want || result.Restriction.Restricts() != (want == 0) {
				t.Errorf("%s in %s: added %d rules, %+v", permissions, scope, added, result.Restriction)
			}
			m.uninstall(user)
			m.expectTree(before)
		}
	}
}
