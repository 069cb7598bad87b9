package conversation

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
	"holdfast/core/text"
)

// rawTitle is the name that the user or Claude Code gave to the session, or "".
func rawTitle(t *transcript.Transcript) string {
	if isSmallTalk(t.Titles.ByHost) {
		return cmp.Or(t.Titles.ByUser, t.Titles.Summary)
	}
	return cmp.Or(t.Titles.ByUser, t.Titles.ByHost, t.Titles.Summary)
}

// FirstRequest names a session that has no title: by its first real request, or else by the best that it has.
// A request is not real if it is small talk, if none of it is the user's own writing, or if it only had git run.
func (events Events) FirstRequest() Text {
	var chore, command, pasted, smallTalk Text
	var reply *Event
	for i, e := range events {
		switch {
		case !e.PlanHeading().IsEmpty():
			return e.PlanHeading()
		case e.Kind == transcript.Reply:
			reply = e
		case e.Kind == transcript.Automated, e.Via == transcript.BareCommand:
			command = cmp.Or(command, e.Text)
		case e.Via == transcript.Answer && !command.IsEmpty() && !saysLittle(e.Text.masked):
			return Text{command.Excerpt(nameLength) + ": " + e.Text.masked}
		case e.Kind != transcript.Prompt || e.RespondsTo() != "": // An answer means nothing without its question.
		default:
			own := ownWords(e)
			option := Exchange{Before: reply, Request: e}.chosenOption()
			switch {
			case !option.IsEmpty():
				return option
			case saysLittle(e.Text.masked):
				smallTalk = cmp.Or(smallTalk, e.Text)
			case own.IsEmpty():
				pasted = cmp.Or(pasted, e.Text)
			case len(own.masked) <= surelyARequest && onlyRanGit(events[i+1:]):
				chore = cmp.Or(chore, own)
			default:
				return own
			}
		}
	}
	return cmp.Or(chore, command, pasted, smallTalk)
}

// PlanHeading is the first line of a plan that the event proposes or hands over, if it does.
func (e *Event) PlanHeading() Text {
	var plan Text
	if e.Kind == transcript.Plan {
		plan = e.Text
	} else if e.Kind == transcript.ToolCall && e.Call.Action == transcript.ProposePlan {
		plan = e.Call.Body
	}
	heading, _, _ := strings.Cut(strings.TrimLeft(plan.masked, "# \n"), "\n")
	return Text{text.Excerpt(heading, surelyARequest)}
}

var (
	// notTyped matches a code block, a quoted line, and an element that a program has put on lines of its own.
	notTyped = text.Pattern("(?ms)```.*?(?:```|\\z)|^> [^\n]*|^<[\\w-]+[^>\n]*>.*?</[\\w-]+>[ \t]*$")
	// address matches a URL, of which a title has room for only the end.
	address    = text.Pattern(`https?://\S*?((?:/[^/\s]*){0,2})(\s|$)`)
	blankLine  = text.Pattern(`\n\s*\n`)
	leadIn     = text.Pattern(`\pL[:：?？]\s*$`)
	plainStart = text.Pattern(`^(?:/[\w:-]+|\pL\p{Ll}*,?) `)
)

// ownWords is a prompt without what was pasted into it, from its first paragraph of prose on.
func ownWords(e *Event) Text {
	said := e.Text.masked
	for _, paste := range slices.Backward(e.Pasted) {
		said = said[:paste.Start] + "\n\n" + said[paste.End:]
	}
	if len(said) > 2*messageEdge { // People write before and after what they paste.
		said = text.Head(said, messageEdge) + strings.ToValidUTF8(said[len(said)-messageEdge:], "")
	}
	said = notTyped().ReplaceAllString(said, "\n\n")
	shorten := func(s string) Text {
		return Text{strings.TrimSpace(address().ReplaceAllString(text.Head(s, 4*surelyARequest), text.Ellipsis+"$1$2"))}
	}
	// The first line of a log can read as prose, so it is taken only if no paragraph is.
	firstLine := ""
	paragraphs := blankLine().Split(said, -1)
	for i, paragraph := range paragraphs {
		lines := strings.Split(strings.TrimSpace(paragraph), "\n")
		prose := slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
			line = strings.TrimSpace(address().ReplaceAllString(line, " "))
			isOrder := len(lines) == 1 && plainStart().MatchString(line) // such as "fix src/a_b.go:12"
			return line == "" || !isProse(line) && !isOrder
		})
		switch {
		case saysLittle(strings.Join(prose, " ")):
		case 2*len(prose) > len(lines), lines[0] == prose[0] && leadIn().MatchString(lines[0]):
			return shorten(strings.Join(paragraphs[i:], "\n"))
		case lines[0] == prose[0]:
			firstLine = cmp.Or(firstLine, lines[0])
		}
	}
	return shorten(firstLine)
}

var gitCommand = text.Pattern(`^(?:cd [^\n;&]*(?:&&|;)\s*)?(git|gh) `)

// onlyRanGit reports whether the turn that the events start with ran git, and besides that at most GitHub's gh.
func onlyRanGit(events Events) (ranGit bool) {
	for _, e := range events {
		if e.IsOwnersRequest() && e.RespondsTo() == "" {
			break
		}
		if e.Kind != transcript.ToolCall {
			continue
		}
		program := gitCommand().FindStringSubmatch(e.Call.Target.masked)
		if e.Call.Action != transcript.Shell || program == nil {
			return false
		}
		ranGit = ranGit || program[1] == "git"
	}
	return ranGit
}

// saysLittle is isSmallTalk for a text that may hold a masked secret.
func saysLittle(said string) bool { return isSmallTalk(strings.ReplaceAll(said, redact.Masked, "")) }

// surelyARequest is the size in bytes past which a text is neither small talk nor a chore.
const surelyARequest = 200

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
	const wordWeight = 2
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
