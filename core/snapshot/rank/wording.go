package rank

// A Wording is what the cue words of a sentence suggest. Cues exist for English, Japanese and Chinese.
type Wording struct {
	Rule       bool // "never", "make sure"
	Preference bool // "should", "instead"
	Objection  bool // "no", "wrong"
	Negation   bool
}

// WordingOf looks for cue words in a sentence.
func WordingOf(sentence string) Wording {
	found := cuesIn(sentence)
	return Wording{
		Rule:       found&firmRule != 0,
		Preference: found&(preference|limitation) != 0,
		Objection:  found&(objection|retraction) != 0,
		Negation:   found&negation != 0,
	}
}
