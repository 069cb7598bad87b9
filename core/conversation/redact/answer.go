package redact

import (
	"slices"
	"strings"

	"holdfast/core/text"
)

const (
	// questionBytes is how much of the end of a reply is searched for a question.
	questionBytes = 600
	// maxAnswerBytes is how much of an answer is searched for the secret.
	maxAnswerBytes = 2000
)

var (
	// asksForValue matches the questions that a bare value answers, unlike "Should I reset the password?".
	asksForValue = text.Pattern(`(?i)\bwhat(?:'s|’s| is| are| was| password| should .* be\b)|\bwhich password\b|` +
		`\b(?:paste|provide|enter|send|share|give|tell|type|supply|need|let me know)\b|` +
		`教え|入力|貼|何|いただけ|什么|什麼|多少|提供|输入|告诉|发给|\bqual\b`)
	// nextWord matches the word after a name.
	nextWord = text.Pattern(`^ \w+`)
)

// askedFor returns the strongest name that the question mentions, and whether it asks for that name's value.
func askedFor(question string) (strongest name, asked bool) {
	s := behind(question, len(question), questionBytes)
	eachStem(s, func(stem stem, at int) {
		n := readName(s, at, stem)
		if n.kind == weakName && strings.EqualFold(n.text, "key") {
			n.kind = tokenName // "Please paste your Stripe key."
		}
		if n.uncertain || n.kind < max(loginName, strongest.kind) || n.kind == weakName {
			return
		}
		following := nextWord().FindString(s[n.End:])
		isSubject := following == "" || endsNoun(following[1:])
		isLabel := len(strings.Fields(s)) <= 4 && strings.Trim(s[n.End:], " :：?？は") == ""
		isAsked := isLabel || isSubject && asksForValue().MatchString(sentenceAround(s, n.Span))
		isAsked = isAsked && n.kind >= tokenName
		if isAsked || n.kind > strongest.kind && (strings.ContainsAny(s, "?？") || asksForValue().MatchString(s)) {
			strongest = n
			asked = isAsked
		}
	})
	return strongest, asked
}

// endsNoun reports the words after a name which show that the name is not part of a longer noun.
var endsNoun = wordSet(`for of on in at to from that which i you we so and or should here please be is as when if
	protected asks`)

func sentenceAround(s string, span Span) string {
	const ends = "\n.?!。？！"
	start := strings.LastIndexAny(s[:span.Start], ends) + 1
	length := strings.IndexAny(s[span.End:], ends)
	if length < 0 {
		return s[start:]
	}
	return s[start : span.End+length]
}

// Given returns the secrets that a message gives without a name, because what was said before it had the name.
// The question came directly before the message, and the earlier text, if any, before that.
func Given(message, question, earlier string) (secrets []string) {
	const shortWords = 8
	f := finder{s: ahead(message, 0, maxAnswerBytes)}
	isShort := strings.Count(f.s, " ") < shortWords
	words := slices.Collect(casualWords(f.s, 0, len(f.s)))
	whole := strings.Trim(f.s, " \r\n\"'`“”「」.。です")
	start := strings.Index(f.s, whole)
	isOneValue := !strings.ContainsAny(whole, " \n") || isQuote(byteAt(f.s, start-1))
	if len(words) == 0 && !isOneValue {
		return nil
	}
	n, asked := askedFor(question)
	if n.kind == notAName && len(words) > 0 {
		n, _ = askedFor(earlier)
	}

	if asked && isOneValue {
		quoted := isQuote(byteAt(f.s, start-1)) || hasAnyPrefix(f.s, "「", "“") ||
			isWide(whole) && endsInNumber().MatchString(whole)
		if whole != "" && (quoted || !isWide(whole)) {
			n.Span = Span{} // The name is in another text.
			f.accept(n, value{Span{start, start + len(whole)}, quoted}, stated)
		}
	}
	for _, secret := range words {
		l := leadOf(f.s, secret)
		if isShort && asked || isOneValue {
			l = max(l, introduction)
		}
		f.addCasual(secret, l, minGradeNear[n.kind][l])
		if isShort && l != anyLead {
			f.addCasual(secret, l, varied) // "try it with X"
		}
		if n.pair {
			f.addCasual(secret, l, minGradeNear[loginName][l])
		}
	}
	for _, span := range merge(f.spans) {
		secrets = append(secrets, f.s[span.Start:span.End])
	}
	return secrets
}
