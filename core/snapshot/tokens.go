package snapshot

// TokenLimit is the most tokens that the snapshot may cost. Japanese or Chinese text reaches it before the budget.
func (s *Snapshot) TokenLimit() int { return max(maxTokens, s.Budget/2) }
