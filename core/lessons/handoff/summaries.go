package handoff

import (
	"bytes"
	"slices"
	"strings"
	"time"
	"unicode"

	"holdfast/core/lessons"
	"holdfast/core/text"
)

// A summary is a heading that reports on one day's work, with its body.
type summary struct {
	lessons.Title
	date time.Time
}

func byDate(a, b summary) int { return a.date.Compare(b.date) }

// Newest returns the date of the newest summary in a handoff file, at midnight UTC.
func Newest(src []byte) (time.Time, bool) {
	// The digits of a date survive most other encodings.
	file, err := lessons.Parse(bytes.ToValidUTF8(src, []byte("?")))
	if err != nil {
		return time.Time{}, false
	}
	all := summaries(file)
	if len(all) == 0 {
		return time.Time{}, false
	}
	return slices.MaxFunc(all, byDate).date, true
}

// pastSummaries returns the summaries that may be archived. The file's title is not one, nor is a date in the future.
func pastSummaries(file *lessons.File, now time.Time) []summary {
	return slices.DeleteFunc(summaries(file), func(s summary) bool { return s.IsFileTitle || s.date.After(Day(now)) })
}

// summaries returns the work summaries in file order. A date alone does not make one, because standing sections have
// dates too, as in "Release rules (agreed 2026-03-01)". A doubtful heading is no summary, so it stays in the file.
func summaries(file *lessons.File) []summary {
	var certain, doubtful []summary
	usesNames := false
	vague := map[string][]summary{}
	skipTo := 0
	for _, heading := range file.Titles() {
		if heading.Start <= skipTo {
			continue
		}
		title, dated := splitAtDate(heading.Name)
		switch {
		case dated && isVague(title.name()) && !heading.IsFileTitle:
			name := strings.TrimFunc(title.name(), func(r rune) bool { return !unicode.IsLetter(r) })
			vague[name] = append(vague[name], summary{heading, title.date})
		case dated && namesSummary(title.name()):
			certain = append(certain, summary{heading, title.date})
			usesNames = usesNames || hasWords(title.before) && !heading.IsFileTitle
		case dated && !hasWords(title.before):
			doubtful = append(doubtful, summary{heading, title.date})
		}
		// Summaries may stand under a heading such as "Work log". The dates under "Decisions" are something else.
		holdsSummaries := heading.IsFileTitle || !dated && namesSummary(title.name())
		if !holdsSummaries {
			skipTo = heading.End
		}
	}
	// "Current state (2026-03-01)" is a standing section, unless the file has one for each day.
	all := certain
	for _, sameName := range vague {
		if len(sameName) > 1 {
			all = append(all, sameName...)
			usesNames = true
		}
	}
	// "2026-03-01: importer" could be anything. It is a summary only in a file that is a log of such headings.
	if len(doubtful) > 1 && !usesNames {
		all = append(all, doubtful...)
	}
	slices.SortFunc(all, func(a, b summary) int { return a.Start - b.Start })
	return all
}

var (
	topicSeparator = text.Pattern(`[:|(—–―]| - `)

	// summaryWord matches the words that only a summary has in its name, and those that go with a date.
	summaryWord = text.Pattern(`\b(?:summary|summaries|sessions?|hand-? ?(?:off|over)s?|work(?:log)?|journal|` +
		`progress|recap|wrap-? ?up|done|day|daily|today|morning|afternoon|evening|night|` +
		`[ap]m|utc|jst|[tz]\d*|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|\d+(?:[ap]m|z))\b|` +
		`作業|サマリー?|まとめ|要約|セッション|引き?継ぎ?|申し送り|進捗|日報|本日|今日|午前|午後|回目|` +
		`[月火水木金土日](?:曜日?)?|工作|总结|總結|小结|摘要|会话|會話|交接|进度|進度|进展|작업|요약|세션|인수인계|일지|진행`)

	// vagueWord matches the other words of a summary's name. A standing section can be named with these too.
	vagueWord = text.Pattern(`\b(?:logs?|history|status|state|updated?|notes|report|end|next|last|latest|previous|` +
		`earlier|recent|current|of|as|on|for|from|the|part)\b|` +
		`概要|報告|記録|履歴|ログ|メモ|内容|状況|前回|次回|今回|最新|過去|時点|[の第志]|记录|상황`)
)

// name returns what a dated title calls itself, without the topic that may follow, as in "Work summary: importer".
func (t datedTitle) name() string {
	name := t.before
	if !hasWords(name) {
		name = strings.TrimLeft(t.after, " )]】:|(—–―-")
	}
	return topicSeparator().Split(name, 2)[0]
}

// namesSummary reports whether a name has no words but those for a summary. A name without words does too.
func namesSummary(name string) bool {
	return !hasWords(summaryWord().ReplaceAllString(withoutVague(name), ""))
}

// isVague reports whether a name has words, and only vague ones.
func isVague(name string) bool { return hasWords(name) && !hasWords(withoutVague(name)) }

func withoutVague(name string) string { return vagueWord().ReplaceAllString(name, " ") }

func hasWords(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }
