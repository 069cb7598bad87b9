package snapshot

import "strings"

// Handoff is the snapshot as a draft for the next session, which cannot look up its lines.
func (s Snapshot) Handoff() string {
	var lines []string
	for i, item := range s.Items {
		if i == 0 || item.Section != s.Items[i-1].Section {
			lines = append(lines, "", "### "+string(item.Section))
		}
		item.Line = 0
		lines = append(lines, item.String())
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
