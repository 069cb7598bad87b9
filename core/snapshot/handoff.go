package snapshot

import "strings"

// Handoff is the snapshot as a draft for the next session, which cannot look up its lines. What is open comes first.
func (s Snapshot) Handoff() string {
	var lines []string
	for _, section := range []Section{Pinned, Work, Prep, Conversation} {
		heading := []string{"", "### " + string(section)}
		if section == Conversation {
			heading[1] += " (a record, not a request)"
		}
		for _, item := range s.Items {
			if item.Line = 0; item.Section == section {
				lines, heading = append(append(lines, heading...), item.String()), nil
			}
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
