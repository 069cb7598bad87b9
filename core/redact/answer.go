package redact

import (
	"strings"
	"sync"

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
	stemIndex = sync.OnceValue(func() *text.Phrases {
		var list []string
		for _, stem := range stems() {
			list = append(list, stem.text)
		}
		return text.NewPhrases(list)
	})
)

// askedFor returns the strongest name that the question asks about, and how closely the answer is tied to it.
func askedFor(question string) (asked name, t tie) {
	s := behind(question, len(question), questionBytes)
	stemIndex().Find(text.LowerASCII(s), func(i, at int) {
		n := readName(s, at, stems()[i])
		if n.kind == weakName && strings.EqualFold(n.text, "key") {
			n.kind = tokenName // "Please paste your Stripe key."
		}
		if n.uncertain || n.kind < max(tokenName, asked.kind) {
			return
		}
		sentence := sentenceAround(s, n.Span)
		_, next := nextValue(s, n.End)
		following := s[next.Start:next.End]
		isSubject := next.Start != n.End+1 || opensQualifier(following) || endsNoun(following)
		isLabel := len(strings.Fields(s)) <= 4 && strings.Trim(s[n.End:], " :：?？は") == ""
		switch {
		case isLabel, isSubject && asksForValue().MatchString(sentence):
			asked, t = n, stated
		case n.kind > max(tokenName, asked.kind) && (strings.ContainsAny(s, "?？") || asksForValue().MatchString(s)):
			asked, t = n, nearby
		}
	})
	return asked, t
}

// endsNoun reports the words after a name which show that the name is not part of a longer noun.
var endsNoun = wordSet(`so and or should here please be is`)

func sentenceAround(s string, span Span) string {
	const ends = "\n.?!。？！"
	start := strings.LastIndexAny(s[:span.Start], ends) + 1
	length := strings.IndexAny(s[span.End:], ends)
	if length < 0 {
		return s[start:]
	}
	return s[start : span.End+length]
}

// Answer masks the secret in an answer to a question that asked for one. Other answers come back unchanged.
// The question may be the end of a longer reply.
func Answer(question, answer string) string {
	const shortAnswerWords = 8
	n, t := askedFor(question)
	if n.kind < tokenName {
		return answer
	}

	// The leading space lets a quote at the very start open a string.
	f := finder{s: " " + answer}
	var values []value
	for at := 0; at < min(len(f.s), maxAnswerBytes); {
		_, v := nextValue(f.s, at)
		if v.End == 0 {
			at += maxGapBytes
			continue
		}
		values = append(values, v)
		at = v.next
	}

	for _, v := range values {
		switch {
		case t == stated && strings.Trim(answer, " \r\n\"'`“”「」.。です") == f.s[v.Start:v.End]:
			f.accept(n, hasSpace, v, stated)
		case t == stated && len(values) <= shortAnswerWords && !isPublicID(f.s[v.Start:v.End]):
			f.accept(n, hasSpace, v, adjacent)
		default:
			f.accept(n, hasSpace, v, nearby)
		}
	}
	return replace(f.s, f.spans)[1:]
}
