package recall

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/search"
	"holdfast/core/session"
	"holdfast/core/text"
)

const (
	// An answer has this many matching commands. It has weak matches only if there is no good one.
	maxCommands, maxWeak = 3, 3
	// It has this many matching messages.
	maxMatches = 5
	// This many of those come from the target session and from the others, if they have good matches.
	minFromTarget, minFromOthers = 2, 1
	// hitsToTry leaves room for the hits that are skipped.
	hitsToTry = 15
	// minShare is the share of the best hit's score that another hit needs. Weaker ones would only cost tokens.
	minShare = 0.7

	// A match, each message around it, and the end that is kept of a cut message have at most this many characters.
	matchLength   = 3000
	contextLength = 900
	endLength     = 250
	// A weak match gets this percent of matchLength, and no messages around it.
	weakPercent = 25
)

// An exchange is one or more matches with the messages around them.
type exchange struct {
	*record
	parts     map[int]part // by place in messages, or for a command in Events
	isCommand bool
}

// A part is a message of an exchange.
type part struct {
	quote
	match bool
	focus int // a cut keeps the text around this byte
}

// words prints the best few exchanges: the target session's first, and then those of the project's other sessions.
func (s *scope) words(ctx context.Context, query string) (string, error) {
	options := search.Options{Text: query, Limit: hitsToTry, Current: s.target.Path, Commands: true}
	records := map[string]*record{}
	// If the target cannot be read, that is reported below, with any other session that cannot.
	if target, err := s.readWithCall(); err == nil {
		records[s.target.Path] = target
		options.CurrentTranscript = target.Conversation
		// The model still has the turn that it is in, and that turn usually holds the very words that it asks for.
		options.SkipFrom = target.asking
	}
	entries, unlisted := s.sessions, s.unreadable
	if s.named {
		entries, unlisted = []session.Entry{s.target}, nil
	}
	matches, _, searchErr := search.FindIn(ctx, s.project.Store(), entries, options)
	matches = choose(matches, s.target.Path)
	exchanges, readErr := s.exchangesOf(matches, records)
	err := errors.Join(unlisted, searchErr, readErr)
	note := ""
	if err != nil {
		const maxError = 600
		note = "\n\nLeft out, because it cannot be read: " + text.Excerpt(err.Error(), maxError)
	}
	if len(exchanges) == 0 {
		return s.nothingFound(err != nil) + note, ctx.Err()
	}
	weak, percent := matches[0].Weak, 100
	if weak {
		percent = weakPercent
	}
	for ; ; percent -= 5 {
		if percent < 20 { // Only very long labels lead here.
			exchanges = exchanges[:len(exchanges)-1]
		}
		if answer := printExchanges(exchanges, max(percent, 20), weak) + note; fits(answer) {
			return answer, nil
		}
	}
}

func (s *scope) nothingFound(incomplete bool) string {
	if incomplete {
		return "The search is incomplete. It found nothing in the transcripts that could be read."
	}
	if s.named {
		return "Nothing said or run in that session matches. Try other words, or leave out --session."
	}
	return "Nothing said or run in this project's sessions matches. Try other words, in the language of the " +
		"conversation. Of a tool's output, only the error is searched. `holdfast recall` lists this session's requests."
}

// choose picks the matches to print. The commands come first if one of them is the best match.
func choose(matches []search.Hit, target string) []search.Hit {
	matches = slices.DeleteFunc(matches, func(m search.Hit) bool { return m.Rewound })
	if len(matches) == 0 || matches[0].Weak {
		return matches[:min(len(matches), maxWeak)]
	}
	matches = slices.DeleteFunc(matches, func(m search.Hit) bool { return m.Weak })
	best := slices.MaxFunc(matches, func(a, b search.Hit) int { return cmp.Compare(a.Score, b.Score) })
	var own, others, commands []search.Hit
	for _, m := range matches {
		isRepeat := func(other search.Hit) bool { return other.Excerpt == m.Excerpt }
		switch {
		case m.Score < best.Score*minShare && !m.HasAllWords:
		case m.IsCommand:
			if len(commands) < maxCommands && !slices.ContainsFunc(commands, isRepeat) {
				commands = append(commands, m)
			}
		case m.Session.Path == target:
			own = append(own, m)
		default:
			others = append(others, m)
		}
	}
	if best.IsCommand {
		return slices.Concat(commands, chooseMessages(own, others))
	}
	return slices.Concat(chooseMessages(own, others), commands)
}

// chooseMessages shares maxMatches between the target session, which comes first, and the others.
func chooseMessages(own, others []search.Hit) []search.Hit {
	fromOwn, fromOthers := min(len(own), minFromTarget), min(len(others), minFromOthers)
	for fromOwn+fromOthers < min(maxMatches, len(own)+len(others)) {
		if fromOthers == len(others) || fromOwn < len(own) && own[fromOwn].Score >= others[fromOthers].Score {
			fromOwn++
		} else {
			fromOthers++
		}
	}
	return slices.Concat(own[:fromOwn], others[:fromOthers])
}

// exchangesOf reads the matches' sessions that are not among the records yet.
func (s *scope) exchangesOf(matches []search.Hit, records map[string]*record) (exchanges []exchange, failures error) {
	for _, m := range matches {
		r, known := records[m.Session.Path]
		if !known {
			var err error
			r, err = s.read(m.Session)
			records[m.Session.Path], failures = r, errors.Join(failures, err)
		}
		if r != nil {
			exchanges = merge(exchanges, r.exchangeAt(m))
		}
	}
	return exchanges, failures
}

// exchangeAt returns a match, the message that it answers, and the user's next message with what that one answers.
func (r *record) exchangeAt(hit search.Hit) exchange {
	if hit.IsCommand {
		return r.commandAt(hit)
	}
	x := exchange{record: r, parts: map[int]part{}}
	at := slices.IndexFunc(r.messages, func(e *conversation.Event) bool { return e.Line == hit.Line })
	if at < 0 {
		return x
	}
	isReply := func(i int) bool { return r.messages[i].Kind == transcript.Reply }
	add := func(i int) {
		if hit.Weak || i < 0 || i >= len(r.messages) || i > at && r.asking > 0 && r.messages[i].Line >= r.asking {
			return
		}
		p := part{quote: r.quoteOf(r.messages[i], r.messages[i].Text)}
		if i == at-1 && isReply(i) { // The user answered the end of this message.
			p.focus = len(p.text)
		}
		x.parts[i] = p
	}

	before := at - 1
	for isReply(at) && before >= 0 && isReply(before) {
		before--
	}
	add(before)
	after := at
	for ; after < len(r.messages) && r.messages[after].Line == hit.Line; after++ {
		q := r.quoteOf(r.messages[after], r.messages[after].Text)
		x.parts[after] = part{quote: q, match: true, focus: min(hit.Offset, len(q.text))}
	}
	next := after
	for next < len(r.messages) && isReply(next) {
		next++
	}
	if next > after {
		add(next - 1)
	}
	add(next)
	return x
}

// merge adds an exchange to the list. It joins all those that share a message, so that none is printed twice.
func merge(exchanges []exchange, x exchange) []exchange {
	if len(x.parts) == 0 {
		return exchanges
	}
	place := slices.IndexFunc(exchanges, x.overlaps)
	if place < 0 {
		return append(exchanges, x)
	}
	joined := exchange{x.record, map[int]part{}, x.isCommand}
	for _, other := range append(slices.Clone(exchanges), x) {
		if !x.overlaps(other) {
			continue
		}
		for i, p := range other.parts {
			if !joined.parts[i].match {
				joined.parts[i] = p
			}
		}
	}
	return slices.Insert(slices.DeleteFunc(exchanges, x.overlaps), place, joined)
}

func (x exchange) overlaps(other exchange) bool {
	for i := range x.parts {
		if _, shared := other.parts[i]; shared && x.record == other.record && x.isCommand == other.isCommand {
			return true
		}
	}
	return false
}

// printExchanges cuts each message to that percent of its usual length.
func printExchanges(exchanges []exchange, percent int, weak bool) string {
	var out strings.Builder
	out.WriteString(notice)
	matchLabel := ", the match"
	if weak {
		out.WriteString("\n\nNothing matches well. These weak matches have only a small part of your words, " +
			"and may be about something else.")
		matchLabel = ", a weak match"
	}
	example := "" // the command for the first message that is cut
	for _, x := range exchanges {
		places := slices.Sorted(maps.Keys(x.parts))
		first, last := x.parts[places[0]], x.parts[places[len(places)-1]]
		out.WriteString("\n\n" + x.heading(first.time, first.line, last.line))
		if x.isCommand {
			out.WriteString(x.printCommands(places, commandLength*percent/100, matchLabel))
			example = cmp.Or(example, x.command(lineRange{first: first.line, last: first.line}.String()))
			continue
		}
		for n, i := range places {
			if n > 0 && i > places[n-1]+1 {
				out.WriteString("\n[" + text.Count(i-places[n-1]-1, "message") + " left out]")
			}
			p := x.parts[i]
			room := contextLength
			if p.match {
				p.label += matchLabel
				room = matchLength
			}
			_, answered := x.parts[i+1]
			spans := p.spans(room*percent/100, answered && x.messages[i+1].Kind == transcript.Prompt)
			out.WriteString("\n" + p.print(spans...))
			if example == "" && spans[0].End-spans[0].Start < len(p.text) {
				example = x.command(lineRange{first: p.line, last: p.line}.String())
			}
		}
	}
	if example != "" {
		out.WriteString("\n\nRecall a line or a range to read it whole, or a command's output, as in " + example + ".")
	}
	return out.String()
}

// spans returns what to print in room: about a third of it before the focus, and the rest after it.
// With keepEnd it adds the end of the text, which is what the next message answers.
func (p part) spans(room int, keepEnd bool) []transcript.Span {
	for p.focus < len(p.text) && !utf8.RuneStart(p.text[p.focus]) {
		p.focus++
	}
	const shortestGap = 150 // Leaving out less would save little more than the note on it costs.
	if p.endAfter(0, room+shortestGap) == len(p.text) {
		return []transcript.Span{{End: len(p.text)}}
	}
	from := p.startBefore(p.focus, room/3)
	to := p.endAfter(from, room)
	if to == len(p.text) {
		return []transcript.Span{{Start: min(from, p.startBefore(to, room)), End: to}}
	}
	if !keepEnd {
		return []transcript.Span{{Start: from, End: to}}
	}
	end := p.startBefore(len(p.text), endLength)
	if end < to+shortestGap {
		return []transcript.Span{{Start: from, End: len(p.text)}}
	}
	return []transcript.Span{{Start: from, End: to}, {Start: end, End: len(p.text)}}
}
