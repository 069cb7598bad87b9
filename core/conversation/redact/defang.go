package redact

import (
	"strings"
	"unicode"

	"holdfast/core/text"
)

var (
	// tagStart matches the start of a tag, also with spaces or invisible characters in it.
	tagStart = text.Pattern(`<[\s\p{Cf}]*(/?)[\s\p{Cf}]*([A-Za-z][\w:\p{Cf}-]*)(\s*>|\s+\w+=|\s*$)?`)

	// wrapperTag matches the tags in which Claude Code or the API says who is speaking.
	wrapperTag = text.Pattern(`^(?:system[-_](?:reminder|note|message|prompt|instruction|warning)s?|antml:.*|` +
		`persisted-output|task-notification|(?:teammate|cross-session|agent|non-user)-message|local-command-.*|` +
		`bash-(?:input|stdout|stderr)|function_(?:calls|results)|tool_use_error|ide_(?:selection|opened_file)|` +
		`user-prompt-submit-hook|user_claude_md|pasted_content|scheduled-task|coordinator-task|previous-conversation)$`)

	// ambiguousTag matches the tags that are also usual as placeholders in commands, as in `ssh <user>@<host>`.
	ambiguousTag = text.Pattern(`^(?:user|command-(?:name|message|args)|user[-_](?:message|input|prompt|query)|` +
		`tool[-_](?:call|result|use)|system[-_].*)$`)

	invisible = text.Pattern(`\p{Cf}`)
	isRoleTag = wordSet(`system human assistant invoke`)
)

// Defang disarms the tags with which Claude Code wraps text, by replacing their < with ‹. Quoted text can then
// neither end its wrapper nor open another. Other tags and placeholders, such as Vec<String> and <user-pod>, stay.
func Defang(s string) string {
	if !strings.Contains(s, "<") {
		return s
	}
	matches := tagStart().FindAllStringSubmatchIndex(s, -1)
	closed := map[string]bool{}
	for _, match := range matches {
		if match[3] > match[2] {
			closed[tagName(s, match)] = true
		}
	}
	var brackets []Span
	for _, match := range matches {
		if isWrapper(s, match, closed) {
			brackets = append(brackets, Span{match[0], match[0] + 1})
		}
	}
	return replace(s, brackets, "‹")
}

func tagName(s string, match []int) string {
	return invisible().ReplaceAllString(s[match[4]:match[5]], "")
}

// isWrapper judges one match of tagStart. closed holds the names of the closing tags in s.
func isWrapper(s string, match []int, closed map[string]bool) bool {
	start, end := match[0], match[1]
	complete := match[6] >= 0
	written := tagName(s, match)
	tag := strings.ToLower(written)
	isType := written != tag && written != strings.ToUpper(tag) // Promise<User> and <System /> are code.
	switch {
	case wrapperTag().MatchString(tag):
		return true
	case isRoleTag(tag):
		return complete && (!isType || tag != "system")
	case !ambiguousTag().MatchString(tag), tag == "user" && isType:
		return false
	case closed[written]:
		return true
	}
	// A placeholder is an argument in the middle of a line. A tag starts a line, or has its text right after it.
	startsLine := byteAt(s, skipBack(s, start, maxLeadBytes, isBlank)-1) == '\n'
	next := byteAt(s, end)
	hasContent := text.IsWordByte(next) || next > unicode.MaxASCII || s[end-1] == '='
	return complete && (hasContent || startsLine && next <= ' ')
}
