package text

// Fit returns the lines that fit in the budget, in order. If some do not fit, the last line returned is
// notice(n), which says that n lines were left out. A long line does not push out shorter lines after it.
func (b Budget) Fit(lines []string, notice func(leftOut int) string) []string {
	if Cost(lines...) <= b {
		return lines
	}
	b -= Cost(notice(len(lines)))
	var kept []string
	for _, line := range lines {
		if b.Take(line) {
			kept = append(kept, line)
		}
	}
	return append(kept, notice(len(lines)-len(kept)))
}
