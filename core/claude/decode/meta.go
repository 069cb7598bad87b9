package decode

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"holdfast/core/claude/transcript"
)

// readMeta takes from a record what it says about the session as a whole.
func (d *decoder) readMeta(record *value) {
	meta := &d.out.meta
	switch string(record.GetStringBytes("type")) {
	case "user":
		if record.GetBool("isSidechain") { // A subagent can work in a worktree of its own.
			break
		}
		update(&meta.LastDir, record.GetStringBytes("cwd"))
		update(&meta.Branch, record.GetStringBytes("gitBranch"))
		update(&meta.Version, record.GetStringBytes("version"))
		update(&meta.ForkedFrom, record.GetStringBytes("forkedFrom", "sessionId"))
		if meta.Driver != transcript.Person {
			meta.Driver = max(meta.Driver, driver(record))
		}
	case "relocated":
		update(&meta.LastDir, record.GetStringBytes("relocatedCwd"))
	case "custom-title":
		meta.OfferTitle(str(record, "customTitle"), transcript.TitleFromUser)
	case "ai-title":
		title := str(record, "aiTitle")
		meta.OfferTitle(title, rankUnlessSmallTalk(title, transcript.TitleFromHost))
	}
	if meta.LaunchDir == "" {
		meta.LaunchDir = str(record, "cwd")
	}
}

// update spares an allocation when the value is the same as before, which it nearly always is.
func update(field *string, to []byte) {
	if len(to) > 0 && *field != string(to) {
		*field = string(to)
	}
}

// driver reads a user record's entrypoint. That is "cli" in a terminal, and starts with "sdk" under claude -p.
func driver(record *value) transcript.Driver {
	entrypoint := record.GetStringBytes("entrypoint")
	switch {
	case bytes.HasPrefix(entrypoint, []byte("sdk")):
		return transcript.Script
	case len(entrypoint) > 0:
		return transcript.Person
	case is(record, "promptSource", "sdk"):
		return transcript.Script
	}
	return transcript.UnknownDriver
}

// offerTitle takes from an event what it says about the session as a whole: its time, and perhaps a title.
func (d *decoder) offerTitle(e *transcript.Event) {
	meta := &d.out.meta
	if e.Sidechain {
		return
	}
	switch {
	case e.Kind == transcript.Plan:
		heading, _, _ := strings.Cut(strings.TrimLeft(e.Text, "# "), "\n")
		meta.OfferTitle(heading, transcript.TitleFromRequest)
	case e.Kind == transcript.Prompt:
		if isRequest(e.Via) && meta.TitleRank() < transcript.TitleFromRequest {
			meta.OfferTitle(e.Text, rankUnlessSmallTalk(e.Text, transcript.TitleFromRequest))
		}
	case startsWork(e), e.Kind == transcript.Automated:
		meta.OfferTitle(e.Text, transcript.TitleFromCommand)
	case e.Kind != transcript.Reply && e.Kind != transcript.ToolCall:
		return // Opening a session and typing /exit does not make it the newest.
	}
	if e.Time.After(meta.LastMessage) {
		meta.LastMessage = e.Time
	}
}

// replaceRewoundTitle names a session after the prompt that was sent instead, if the one that named it was rewound.
func replaceRewoundTitle(t *transcript.Transcript) {
	if t.TitleRank() != transcript.TitleFromRequest {
		return
	}
	wasRewound := false
	for i := range t.Events {
		e := &t.Events[i]
		switch {
		case e.Kind == transcript.Plan:
			return
		case e.Kind != transcript.Prompt || e.Sidechain || !isRequest(e.Via):
		case wasRewound && !e.Abandoned: // Of two requests the first would win, so this one takes the next rank.
			t.OfferTitle(e.Text, transcript.TitleFromSummary)
			return
		case rankUnlessSmallTalk(e.Text, transcript.TitleFromRequest) == transcript.TitleFromSmallTalk:
		case !e.Abandoned:
			return
		default:
			wasRewound = true
		}
	}
}

// isRequest leaves out answers and refusals, which mean nothing without what came before them.
func isRequest(via transcript.Via) bool {
	return via == transcript.Typed || via == transcript.MidTurn || via == transcript.Command
}

// startsWork reports a bare slash command that is not one of Claude Code's own.
func startsWork(e *transcript.Event) bool {
	if e.Kind != transcript.Aside || !strings.HasPrefix(e.Text, "/") {
		return false
	}
	name, _, _ := strings.Cut(e.Text, " ")
	return name != "/compact" && !slices.Contains(hostCommands, name)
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

// rankUnlessSmallTalk gives rank to a text that says what it is about: it has two words that are not small talk.
// In Chinese, Japanese and Korean, two characters count as a word.
func rankUnlessSmallTalk(text string, rank transcript.TitleRank) transcript.TitleRank {
	const (
		surelyARequest = 200 // A text of more bytes than this is never small talk.
		wordWeight     = 2
	)
	if len(text) > surelyARequest {
		return rank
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
	if weight < 2*wordWeight {
		return transcript.TitleFromSmallTalk
	}
	return rank
}
