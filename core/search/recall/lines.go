package recall

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/search"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

// A lineRange is written L12, L12-40, or L12-40+9000 to skip the first 9,000 characters of what is there.
type lineRange struct{ first, last, skip int }

func (r lineRange) String() string {
	s := "L" + strconv.Itoa(r.first)
	if r.last != r.first {
		s += "-" + strconv.Itoa(r.last)
	}
	if r.skip > 0 {
		s += "+" + strconv.Itoa(r.skip)
	}
	return s
}

var (
	rangeSyntax = text.Pattern(`^[Ll](\d{1,9})(?:-[Ll]?(\d{1,9}))?(?:\+(\d{1,9}))?$`)
	// otherDashes matches the other ways in which a model may write a range, such as L12:40 or L12 - L40.
	otherDashes = text.Pattern(` *(?:–|:|\.\.) *| +- *`)
)

// endOfSession ends a range such as "L12-", which has no last line.
const endOfSession = "999999999"

// maxRanges keeps the command that continues an answer short.
const maxRanges = 20

// parseRanges returns nothing unless all of s is ranges.
func parseRanges(s string) ([]lineRange, error) {
	s = otherDashes().ReplaceAllString(s, "-")
	var ranges []lineRange
	for field := range strings.FieldsFuncSeq(s, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		if strings.HasSuffix(field, "-") {
			field += endOfSession
		}
		numbers := rangeSyntax().FindStringSubmatch(field)
		if numbers == nil {
			return nil, nil
		}
		var r lineRange
		r.first, _ = strconv.Atoi(numbers[1])
		r.last, _ = strconv.Atoi(cmp.Or(numbers[2], numbers[1]))
		r.skip, _ = strconv.Atoi(numbers[3])
		ranges = append(ranges, r)
	}
	for _, r := range ranges {
		if r.first < 1 || r.last < r.first {
			const fix = "lines start at L1, and the lower one comes first, as in L12-40"
			return nil, hint.Errorf(fix, "%s is not a range", r)
		}
	}
	if len(ranges) > maxRanges {
		return nil, hint.Errorf("ask for fewer at a time", "recall takes at most %d ranges", maxRanges)
	}
	return ranges, nil
}

// lines prints whole messages for as long as they fit, and then the command that prints the rest.
func (s *scope) lines(t *conversation.Conversation, ranges []lineRange) (string, error) {
	const reserve = 800 // This is room for that command, and for the notes on what a cut left out.
	answer := notice
	for i, r := range ranges {
		quotes, note, err := s.quotesOn(t, r)
		if err != nil {
			return "", err
		}
		r.last = min(r.last, t.Lines)
		var when time.Time
		if len(quotes) > 0 {
			when = quotes[0].time
		}
		section := "\n\n" + heading(s.name(s.target), when, r.first, r.last) + note
		room := MaxLength - reserve - text.Units(answer+section)
		printed, rest := page(quotes, r, room, i == 0)
		if room <= 0 {
			rest = r
		} else if printed != "" || rest.first == 0 {
			answer += section + printed
		}
		if rest.first == 0 {
			continue
		}
		var later []string
		for _, r := range append([]lineRange{rest}, ranges[i+1:]...) {
			later = append(later, r.String())
		}
		command := s.command(s.target, strings.Join(later, " "))
		return answer + "\n\nThe rest did not fit. " + command + " prints it.", nil
	}
	return answer, nil
}

// page prints the quotes that fit in room, and returns the range of the others. It cuts only a quote that comes first.
func page(quotes []quote, r lineRange, room int, mayCut bool) (printed string, rest lineRange) {
	skip := r.skip
	onLine := 0 // This counts the characters of earlier quotes on the same line, which the rest must skip.
	for i, q := range quotes {
		if i > 0 && q.line != quotes[i-1].line {
			onLine = 0
		}
		length := utf8.RuneCountInString(q.text)
		if skip > 0 && skip >= length {
			skip -= length
			onLine += length
			continue
		}
		from := len(string([]rune(q.text)[:skip]))
		skip = 0
		to := q.endAfter(from, room-text.Units(q.label)-len("\nL123456789 :\n"+quoteMark))
		whole := to == len(q.text) && room > 0
		if !whole && (printed != "" || !mayCut) {
			to = from
		} else {
			block := "\n" + q.print(transcript.Span{Start: from, End: to})
			printed += block
			room -= text.Units(block)
		}
		if !whole {
			return printed, lineRange{q.line, max(q.line, r.last), onLine + utf8.RuneCountInString(q.text[:to])}
		}
		onLine += length
	}
	return printed, lineRange{}
}

// quotesOn returns what was said on some lines. Where nothing was, it returns what else is there, such as tool calls.
func (s *scope) quotesOn(t *conversation.Conversation, r lineRange) (quotes []quote, note string, err error) {
	if r.first > t.Lines {
		return nil, "", hint.Errorf("add --session ID if the line is from another session",
			"the session has %s, so there is no L%d", text.Count(t.Lines, "line"), r.first)
	}
	calls := 0
	events := t.Everything.Range(r.first, r.last)
	for _, e := range events {
		switch {
		case search.IsConversation(e):
			quotes = append(quotes, quoteOf(e))
		case e.Kind == transcript.ToolCall:
			calls++
		}
	}
	if len(quotes) == 0 {
		quotes, err = s.otherQuotes(t, r)
	} else if calls > 0 {
		note = "\n[" + text.Count(calls, "tool call") + " left out. A range with no message in it shows them.]"
	}
	if len(quotes) == 0 && err == nil {
		around := lineRange{first: max(1, r.first-nearby), last: min(t.Lines, r.last+nearby)}
		note = "\nNothing was said or done there. Try " + s.command(s.target, around.String()) + "."
	}
	return quotes, note, err
}

// nearby is how many lines around an empty range are worth a try.
const nearby = 10

func (s *scope) otherQuotes(t *conversation.Conversation, r lineRange) ([]quote, error) {
	file := load.DetailsOf(s.target.Path, t)
	defer file.Close()
	within := func(line int) bool { return line >= r.first && line <= r.last }
	var quotes []quote
	for _, e := range t.Everything {
		if e.Kind != transcript.ToolCall {
			if within(e.Line) && !e.Text.IsEmpty() {
				quotes = append(quotes, quoteOf(e))
			}
			continue
		}
		// A snapshot names the line of a call, and what the model wants from that line is usually the output.
		hasOutput := e.Result != nil && (within(e.Result.Line) || within(e.Line) && r.first == r.last)
		if !within(e.Line) && !hasOutput {
			continue
		}
		detail, err := file.Of(e)
		if err != nil {
			return nil, err
		}
		if within(e.Line) {
			quotes = append(quotes, quote{e.Line, labelOf(e), disarm(detail.Input.String()), e.Time})
		}
		if hasOutput {
			label := fmt.Sprintf("output of L%d", e.Line)
			quotes = append(quotes, quote{e.Result.Line, label, disarm(detail.Output.String()), e.Time})
		}
	}
	slices.SortStableFunc(quotes, func(a, b quote) int { return a.line - b.line })
	return quotes, nil
}
