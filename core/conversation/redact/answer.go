package redact

import (
	"strings"

	"holdfast/core/text"
)

var (
	// asksForValue matches the questions that a bare value answers, unlike "Should I reset the password?".
	asksForValue = text.Pattern(`(?i)\bwhat(?:'s|’s| is| are| was| password| should .* be\b)|\bwhich password\b|` +
		`\b(?:paste|provide|enter|send|share|give|tell|type|supply|need|let me know)\b|` +
		`教え|入力|貼|何|いただけ|什么|什麼|多少|提供|输入|告诉|发给|\bqual\b`)
	// nextWord matches the word after a name.
	nextWord = text.Pattern(`^ \w+`)
	// endsNoun reports the words after a name which show that the name is not part of a longer noun.
	endsNoun = wordSet(`for of on in at to from that which i you we so and or should here please be is as when if
		protected asks`)
)

// askedFor returns the strongest name at the end of a question, and whether the question asks for that name's value.
func askedFor(question string) (strongest name, asked bool) {
	const questionBytes, labelWords, sentenceEnds = 600, 4, "\n.?!。？！"
	s := behind(question, len(question), questionBytes)
	eachStem(s, func(k kind, stem Span) {
		n := readName(s, stem, k)
		if n.kind == weakName && strings.EqualFold(n.text, "key") {
			n.kind = tokenName // "Please paste your Stripe key."
		}
		if n.uncertain || n.kind < max(loginName, strongest.kind) || n.kind == weakName {
			return
		}
		following := nextWord().FindString(s[n.End:])
		sentenceEnd := n.End + strings.IndexAny(s[n.End:]+".", sentenceEnds)
		sentence := s[strings.LastIndexAny(s[:n.Start], sentenceEnds)+1 : sentenceEnd]
		isLabel := len(strings.Fields(s)) <= labelWords && strings.Trim(s[n.End:], " :：?？は") == ""
		isSubject := following == "" || endsNoun(following[1:])
		isAsked := n.kind >= tokenName && (isLabel || isSubject && asksForValue().MatchString(sentence))
		if isAsked || n.kind > strongest.kind && (strings.ContainsAny(s, "?？") || asksForValue().MatchString(s)) {
			strongest, asked = n, isAsked
		}
	})
	strongest.Span = Span{} // The name is not in the answer's text.
	return strongest, asked
}

// Given returns the secrets that a message gives without a name, because what was said before it had the name.
// The question came directly before the message, and the earlier text, if any, before that.
func Given(message, question, earlier string) (secrets []string) {
	const maxAnswerBytes, shortWords = 2000, 8
	f := finder{s: ahead(message, 0, maxAnswerBytes)}
	isShort := strings.Count(f.s, " ") < shortWords
	words := casualWords(f.s, 0, len(f.s), mixed)
	whole := strings.Trim(f.s, " \r\n\"'`“”「」.。です")
	start := strings.Index(f.s, whole)
	isOneValue := whole != "" && (!strings.ContainsAny(whole, " \n") || isQuote(byteAt(f.s, start-1)))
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
		if quoted || !isWide(whole) {
			f.accept(n, value{Span{start, start + len(whole)}, quoted}, stated)
		}
	}
	for _, word := range words {
		l := leadOf(f.s, word)
		if isShort && asked || isOneValue {
			l = max(l, introduction)
		}
		need := minGradeNear[n.kind][l]
		if n.pair {
			need = min(need, minGradeNear[loginName][l])
		}
		if !f.addCasual(word, l, need) && isShort && l != anyLead {
			f.addCasual(word, l, varied) // "try it with X"
		}
	}
	for _, span := range merge(f.spans) {
		secrets = append(secrets, f.s[span.Start:span.End])
	}
	return secrets
}
