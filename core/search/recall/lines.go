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
func (r *record) lines(ranges []lineRange) (string, error) {
	const reserve = 800 // for that command, and the notes on cuts
	answer := notice
	for i, asked := range ranges {
		quotes, note, err := r.quotesOn(asked)
		if err != nil {
			return "", err
		}
		asked.last = min(asked.last, r.Lines)
		var when time.Time
		if len(quotes) > 0 {
			when = quotes[0].time
		}
		section := "\n\n" + r.heading(when, asked.first, asked.last) + note
		room := MaxLength - reserve - text.Units(answer+section)
		printed, rest := page(quotes, asked, room, i == 0)
		if room <= 0 {
			rest = asked
		} else if printed != "" || rest.first == 0 {
			answer += section + printed
		}
		if rest.first == 0 {
			continue
		}
		var later []string
		for _, next := range append([]lineRange{rest}, ranges[i+1:]...) {
			later = append(later, next.String())
		}
		command := r.command(strings.Join(later, " "))
		return answer + "\n\nThe rest did not fit. " + command + " prints it.", nil
	}
	return answer, nil
}

// page prints the quotes that fit in room, and returns the range of the others. It cuts only a quote that comes first.
func page(quotes []quote, r lineRange, room int, mayCut bool) (printed string, rest lineRange) {
	skip := r.skip
	onLine := 0 // characters of earlier quotes on the same line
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
func (r *record) quotesOn(asked lineRange) (quotes []quote, note string, err error) {
	if asked.first > r.Lines {
		return nil, "", hint.Errorf("add --session ID if the line is from another session",
			"the session has %s, so there is no L%d", text.Count(r.Lines, "line"), asked.first)
	}
	calls := 0
	events := r.Everything.Range(asked.first, asked.last)
	for _, e := range events {
		switch {
		case search.IsConversation(e):
			quotes = append(quotes, r.quoteOf(e, e.Text))
		case e.Kind == transcript.ToolCall:
			calls++
		}
	}
	if len(quotes) == 0 {
		quotes, err = r.otherQuotes(asked)
	} else if calls > 0 {
		note = "\n[" + text.Count(calls, "tool call") + " left out. A range with no message in it shows them.]"
	}
	if len(quotes) == 0 && err == nil {
		around := lineRange{first: max(1, asked.first-nearby), last: min(r.Lines, asked.last+nearby)}
		note = "\nNothing was said or done there. Try " + r.command(around.String()) + "."
	}
	return quotes, note, err
}

// nearby is how many lines around an empty range are worth a try.
const nearby = 10

func (r *record) otherQuotes(asked lineRange) ([]quote, error) {
	details := load.DetailsOf(r.entry.Path, r.Conversation)
	defer details.Close()
	within := func(line int) bool { return line >= asked.first && line <= asked.last }
	var quotes []quote
	for _, e := range r.Everything {
		if e.Kind != transcript.ToolCall {
			if within(e.Line) && !e.Text.IsEmpty() {
				quotes = append(quotes, r.quoteOf(e, e.Text))
			}
			continue
		}
		// A snapshot names the line of a call, and what the model wants from that line is usually the output.
		hasOutput := e.Result != nil && (within(e.Result.Line) || within(e.Line) && asked.first == asked.last)
		if !within(e.Line) && !hasOutput {
			continue
		}
		detail, err := details.Of(e)
		if err != nil {
			return nil, err
		}
		if within(e.Line) {
			quotes = append(quotes, r.quoteOf(e, detail.Input))
		}
		if hasOutput {
			label := fmt.Sprintf("output of L%d", e.Line) + aside(cmp.Or(r.dropped(e.Line), r.dropped(e.Result.Line)))
			quotes = append(quotes, quote{e.Result.Line, label, disarm(detail.Output), e.Time})
		}
	}
	slices.SortStableFunc(quotes, func(a, b quote) int { return a.line - b.line })
	return quotes, nil
}
