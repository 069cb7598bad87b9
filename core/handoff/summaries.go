package lessons

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"holdfast/core/text"
)

// A summary is a heading of the handoff file that reports on one day's work, with its body.
type summary struct {
	lesson int
	date   time.Time
}

// NewestSummary returns the date of the newest summary in a handoff file, at midnight UTC.
func NewestSummary(src []byte) (time.Time, bool) {
	// The digits of a date survive most other encodings.
	f, err := Parse(bytes.ToValidUTF8(src, []byte("?")))
	if err != nil {
		return time.Time{}, false
	}
	all := f.summaries()
	if len(all) == 0 {
		return time.Time{}, false
	}
	return slices.MaxFunc(all, byDate).date, true
}

func byDate(a, b summary) int { return a.date.Compare(b.date) }

// summaries returns the work summaries in file order. A date alone does not make one, because standing sections have
// dates too, as in "Release rules (agreed 2026-03-01)". When in doubt a heading is not a summary, so it stays in the file.
func (f *File) summaries() []summary {
	var named, logged []summary
	for i := 0; i < len(f.Lessons); i++ {
		if f.Lessons[i].Kind != Heading {
			continue
		}
		title, dated := splitAtDate(f.title(i))
		switch {
		case !dated && (f.isFileTitle(i) || namesSummary(title.before)):
			continue // A heading such as "Work log" may hold summaries.
		case !dated:
		case namesSummary(title.name()):
			named = append(named, summary{i, title.date})
		case !hasWords(title.before):
			logged = append(logged, summary{i, title.date})
		}
		if !f.isFileTitle(i) {
			i += len(f.nested(i))
		}
	}
	// "2026-03-01: importer" could be anything. It is a summary only in a file that is a log of such headings.
	hasOtherStyle := slices.ContainsFunc(named, func(s summary) bool {
		title, _ := splitAtDate(f.title(s.lesson))
		return hasWords(title.before) && !f.isFileTitle(s.lesson)
	})
	if len(logged) > 1 && !hasOtherStyle {
		named = append(named, logged...)
		slices.SortFunc(named, func(a, b summary) int { return a.lesson - b.lesson })
	}
	return named
}

var (
	topicSeparator = text.Pattern(`[:|(—–―]| - `)

	// summaryWord matches the words that a summary's name is made of. Some only go with a date, such as weekdays.
	summaryWord = text.Pattern(`\b(?:summary|summaries|sessions?|hand-? ?(?:off|over)s?|work(?:log)?|logs?|journal|` +
		`history|progress|status|state|updated?|notes|recap|report|wrap-? ?up|done|day|daily|end|next|last|latest|` +
		`previous|earlier|recent|current|today|of|as|on|for|from|the|part|morning|afternoon|evening|night|` +
		`[ap]m|utc|jst|[tz]\d*|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|\d+(?:[ap]m|z))\b|` +
		`作業|サマリー?|まとめ|要約|概要|セッション|引き?継ぎ?|申し送り|進捗|日報|報告|記録|履歴|ログ|メモ|内容|状況|` +
		`前回|次回|今回|本日|今日|最新|過去|午前|午後|時点|回目|[の第]|[月火水木金土日](?:曜日?)?|` +
		`工作|总结|總結|小结|摘要|会话|會話|交接|进度|進度|进展|志|记录|작업|요약|세션|인수인계|일지|진행|상황`)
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
func namesSummary(name string) bool { return !hasWords(summaryWord().ReplaceAllString(name, "")) }
