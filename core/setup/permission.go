package setup

import (
	"fmt"
	"regexp"
	"strings"
)

// Claude Code's two tools for shell commands. Each needs a permission rule of its own.
const (
	Bash       = "Bash"
	PowerShell = "PowerShell"
)

// RecallRule is the permission that lets Claude run recall with a tool without asking. Install adds no other.
func RecallRule(tool string) string { return tool + "(holdfast recall *)" }

// The lists of permission rules. One that comes earlier here wins, whatever the scopes.
const (
	Deny  = "deny"
	Ask   = "ask"
	Allow = "allow"
)

var allowPath = []string{"permissions", Allow}

// A Permission is a rule in one of those lists.
type Permission struct {
	List, Rule string
	Site       Site
}

// Restricts reports whether the rule makes Claude Code ask or refuse.
func (p Permission) Restricts() bool { return p.List == Deny || p.List == Ask }

// Effect says what a rule that restricts does.
func (p Permission) Effect() string {
	effect := "Claude has to ask you each time it runs"
	if p.List == Deny {
		effect = "Claude is not allowed to run"
	}
	return fmt.Sprintf("%s `holdfast recall`, because %s has %q under %q", effect, p.Site.Settings, p.Rule, p.List)
}

// RecallPermission returns the rule that decides on recall with a tool. It is empty if none does; Claude then asks.
func RecallPermission(survey []Inspection, tool string) Permission {
	for _, list := range []string{Deny, Ask, Allow} {
		for _, scope := range survey {
			for _, rule := range scope.permissions[list] {
				if coversRecall(rule, tool) {
					return Permission{list, rule, scope.Site}
				}
			}
		}
	}
	return Permission{}
}

// coversRecall reports whether a rule applies to recall whatever its arguments are.
func coversRecall(rule, tool string) bool {
	ruleTool, command, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(rule), ")"), "(")
	if prefix, found := strings.CutSuffix(command, ":*"); found {
		command = prefix + " *"
	}
	const anyRecall = Name + " recall \x00" // Only a wildcard matches this argument.
	return matchesWildcards(ruleTool, tool) && (command == "" || matchesWildcards(command, anyRecall))
}

func matchesWildcards(pattern, s string) bool {
	matched, _ := regexp.MatchString("^"+strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")+"$", s)
	return matched
}

// recallRules returns the rules that install may add, and the user's rule that holds the others back.
// Whoever restricted recall in one shell does not want it allowed in the other. A rule against all of PowerShell,
// however, says nothing about Bash.
func recallRules(survey []Inspection) (rules []string, restriction Permission) {
	bash, powerShell := RecallPermission(survey, Bash), RecallPermission(survey, PowerShell)
	switch {
	case bash.Restricts():
		return nil, bash
	case powerShell.Restricts() && strings.Contains(powerShell.Rule, Name):
		return nil, powerShell
	case powerShell.Restricts():
		return []string{RecallRule(Bash)}, Permission{}
	}
	return []string{RecallRule(Bash), RecallRule(PowerShell)}, Permission{}
}

func isRecallRule(rule string) bool {
	return rule == RecallRule(Bash) || rule == RecallRule(PowerShell)
}
