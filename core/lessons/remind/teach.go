package remind

import (
	"regexp"
	"slices"
	"strings"

	"holdfast/core/lessons"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// This file leads from the entry that matched to the text that teaches something. A lesson that is written as a form
// also has entries that only list its files, or only tell what went wrong.

// smallTopicUnits is the size up to which a file that holds one lesson is given whole.
const smallTopicUnits = 1400

// These patterns match the whole name of a form's field.
var (
	filesField = field(`((key|main|important|related|relevant|affected|changed|modified) )?files?( \w+ed)?|references|` +
		`related|see also|links|(関連|主要|変更)?ファイル|(相关|关键|涉及)?文件|参考|参照`)
	ruleField    = field(`(the )?rules?|ルール|规则`)
	wishField    = field(`what (would|could) have helped|wish ?list`)
	problemField = field(`((the|original) )?(prompt|problem|symptoms?|context|background|error|issue|what happened)|` +
		`症状|問題|问题|现象|背景`)
	answerField = field(`(the )?(solution|fix|rule|resolution|lessons?( learned)?|learnings?|what (i|we) learned)|` +
		`対策|解決策?|教訓|解决(方案|方法)?|教训`)
)

func field(names string) func() *regexp.Regexp { return text.Pattern(`(?i)^\PL*(` + names + `)\PL*$`) }

var (
	// pointer matches an entry that opens with a path, and captures the caption after it.
	pointer = text.Pattern("^[-*+|\\d. ]*\\[?`?([^\\s`|\\]]*[./][^\\s`|\\]]*)`?(?:\\]\\(\\S+\\))?(?:$|(?::| *[—–：|(]| +-+ )(.*)$)")
	// advice matches a caption that says what to do.
	advice = text.Pattern(`(?i)\b(never|always|must|not|don't|only|instead|generated|avoid|before|after)\b|` +
		`禁止|必ず|ない|不要|必须|[.。][ |]*$`)
)

// withoutPointers drops the entries that only name a file: those under a heading such as "Key files", and those in a
// longer list of files with short captions. Every use of the file would bring them, and they say what the file says.
func withoutPointers(documents []document) []document {
	const minList, longestCaption = 3, 100
	isCaptioned := func(doc document) bool {
		// Most entries fail the first test, which is quicker than the pattern.
		if !doc.opensWithName || strings.Contains(doc.entry.Text, "\n") {
			return false
		}
		match := pointer().FindStringSubmatch(doc.entry.Text)
		return match != nil && len(match[2]) <= longestCaption && !advice().MatchString(match[2])
	}
	var kept []document
	for start := 0; start < len(documents); {
		end := start
		for end < len(documents) && isCaptioned(documents[end]) {
			end++
		}
		if end-start < minList {
			end = max(end, start+1)
			for _, doc := range documents[start:end] {
				if !doc.opensWithName || !slices.ContainsFunc(doc.wording.Above, filesField().MatchString) {
					kept = append(kept, doc)
				}
			}
		}
		start = end
	}
	return kept
}

// isWish reports whether an entry is in a form's field for what was missing. What was learned has its own field.
func isWish(wording lessons.Wording) bool {
	isField := func(title string) bool { return len(title) < 40 && wishField().MatchString(title) }
	return isField(wording.Title) || slices.ContainsFunc(wording.Above, isField)
}

// recipe matches a lesson that is only a line of introduction and a block of code, and captures both.
var recipe = text.Pattern("^(.{1,120}:)\\s+```(?:sh|bash|shell|graphql|sql)\n([^`]+)```\\s*$")

// isFollowed reports whether the lesson only shows how to write a command, and the query is written that way already.
func (c *comparison) isFollowed() bool {
	const minWords, minShare = 8, 0.6
	match := recipe().FindStringSubmatch(c.entry.Text)
	if match == nil || advice().MatchString(match[1]) {
		return false
	}
	words, shared := 0, 0
	for _, token := range new(terms.Tokenizer).Tokens(match[2]) {
		// A word in capitals stands for a value.
		if word := match[2][token.Start:token.End]; token.Kind == terms.Word && word != strings.ToUpper(word) {
			words++
			if c.has(token.Term) {
				shared++
			}
		}
	}
	return words >= minWords && float64(shared) >= minShare*float64(words)
}

// match quotes what the entry teaches.
func (c *comparison) match() Match {
	file := c.source.File
	m := Match{Path: c.source.Path, Origin: c.source.Origin, Matched: c.matched()}
	if c.source.Dir != "" {
		m.topic = m.Path
	}
	taught := c.answer()
	quote := file.Quote(taught, c.omitted...)
	m.Range, m.text, m.gist = taught.Range, file.Wording(taught, c.omitted...).Text, quote.Text
	// Many files put a horizontal rule at the end of a lesson.
	m.quote = strings.TrimSuffix(quote.String(), "\n\n"+lessons.QuoteIndent+"---")
	switch {
	case m.topic != "" && file.FitsIn(smallTopicUnits):
		m.Range, m.quote = lessons.Range{Start: 1, End: file.Lines}, file.QuoteWhole()
	case m.topic != "" && taught.Kind != lessons.Row:
		m.quote += c.ruleAfter(taught)
	case taught.Kind == lessons.Row: // Its quote opens with the table's header.
		m.gist = quote.Text[strings.LastIndexByte(quote.Text, '\n')+1:]
	}
	return m
}

// ruleAfter quotes the rule that a file with one lesson draws from its story. Alone, the story can teach the mistake.
func (d *document) ruleAfter(story lessons.Lesson) string {
	file := d.source.File
	for _, lesson := range file.Lessons {
		isLater := lesson.Kind == lessons.Heading && lesson.Start > story.End && !lesson.Retired
		if isLater && ruleField().MatchString(file.Wording(lesson).Title) {
			return "\n" + file.Quote(lesson, d.omitted...).Item(true)
		}
	}
	return ""
}

// answer returns the entry, or the form's solution if the entry is in the field that states the problem.
func (d *document) answer() lessons.Lesson {
	titleOf := func(heading lessons.Lesson) string { return d.source.File.Wording(heading).Title }
	depth := -1 // of the field that states the problem
	for _, lesson := range d.source.File.Lessons {
		switch {
		case lesson.Kind != lessons.Heading:
		case lesson.Holds(d.entry.Start) && problemField().MatchString(titleOf(lesson)):
			depth = lesson.Depth
		case lesson.Start < d.entry.Start:
		case depth < 0 || lesson.Depth < depth:
			return d.entry
		case lesson.Depth == depth && !lesson.Retired && answerField().MatchString(titleOf(lesson)):
			return lesson
		}
	}
	return d.entry
}
