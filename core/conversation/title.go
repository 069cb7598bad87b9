package conversation

import (
	"cmp"
	"strings"
	"unicode"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
)

// rawTitle is the name that the user or Claude Code gave to the session, or "".
func rawTitle(t *transcript.Transcript) string {
	if isSmallTalk(t.Titles.ByHost) {
		return cmp.Or(t.Titles.ByUser, t.Titles.Summary)
	}
	return cmp.Or(t.Titles.ByUser, t.Titles.ByHost, t.Titles.Summary)
}

// firstRequest names a session that has no title: by its first real request, or else by the best that it has.
func firstRequest(events Events) Text {
	var command, smallTalk Text
	for _, e := range events {
		switch {
		case e.Kind == transcript.Plan:
			heading, _, _ := strings.Cut(strings.TrimLeft(e.Text.masked, "# "), "\n")
			return Text{heading}
		case e.Kind == transcript.Automated, e.Via == transcript.BareCommand:
			command = cmp.Or(command, e.Text)
		case e.Kind != transcript.Prompt || e.RespondsTo() != "": // An answer means nothing without its question.
		case isSmallTalk(strings.ReplaceAll(e.Text.masked, redact.Masked, "")):
			smallTalk = cmp.Or(smallTalk, e.Text)
		default:
			return e.Text
		}
	}
	return cmp.Or(command, smallTalk)
}

// Small talk is made of these words, and these phrases in scripts that do not put spaces between words.
const (
	smallWords = " hi hello hey there claude good morning afternoon evening how are you u doing what s up" +
		" thanks thank yes yeah no ok okay sure please continue proceed resume go on ahead keep going do it let us" +
		" start again test testing ping can hear me i m am back a an the this is from where we left off today" +
		" quick question "
	smallPhrases = "こんにちは こんばんは おはよう ございます お疲れ様 おつかれさま よろしく お願いします お願いいたします " +
		"ありがとう 続けて 続きを ください です はい テスト 你好 您好 早上好 在吗 谢谢 继续 好的 안녕하세요 감사합니다 계속"
)

// isSmallTalk reports a text that does not say what it is about: it has no two words that are not small talk.
// In Chinese, Japanese and Korean, two characters count as a word.
func isSmallTalk(text string) bool {
	const (
		surelyARequest = 200 // A text of more bytes than this is never small talk.
		wordWeight     = 2
	)
	if len(text) > surelyARequest {
		return false
	}
	for phrase := range strings.FieldsSeq(smallPhrases) {
		text = strings.ReplaceAll(text, phrase, " ")
	}
	unspaced := []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai}
	weight := 0
	notInWord := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), notInWord) {
		letters := []rune(word)
		switch {
		case unicode.In(letters[len(letters)-1], unspaced...):
			weight += len(letters)
		case !strings.Contains(smallWords, " "+word+" "):
			weight += wordWeight
		}
	}
	return weight < 2*wordWeight
}
