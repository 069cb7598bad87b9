package recall

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/text"
)

// A request in an outline is cut to between these lengths, depending on how many there are.
const (
	shortestRequest = 70
	longestRequest  = 300
)

// shortAnswer is the most bytes of a message, such as "yes, do it", that says nothing without the question before it.
const shortAnswer = 24

// A request is a message that starts a turn.
type request struct {
	*conversation.Event
	label string
	said  string
	rank  int // the lowest are listed if not all fit
}

// outline lists a session's requests in order. Each range runs up to the next one, so together they cover all lines.
func (r *record) outline() string {
	requests := r.requests()
	header := notice + "\n\n" + r.heading(time.Time{}, 1, r.Lines) + "\n"
	if len(requests) == 0 {
		return header + "Nothing has been asked yet."
	}
	header += "These are the user's requests, in order. " + r.command("L12-40") + " prints what was said there."
	if compactions := r.Compactions(); len(compactions) > 0 {
		header += fmt.Sprintf(" The conversation was last compacted at L%d.", compactions[len(compactions)-1].Line)
	}
	list := func(count, length int) string { return header + listRequests(requests, r.Lines, count, length) }
	// As many requests as possible are listed, and then each is made as long as the room allows.
	count := sort.Search(min(len(requests), MaxLength), func(n int) bool { return !fits(list(n+1, shortestRequest)) })
	extra := sort.Search(longestRequest-shortestRequest, func(n int) bool {
		return !fits(list(count, shortestRequest+n+1))
	})
	return list(count, shortestRequest+extra)
}

func (r *record) requests() (requests []request) {
	for i, e := range r.messages {
		if !e.IsRequest() {
			continue
		}
		before := r.messages[max(0, i-1)]
		said, source := e.Text.Excerpt(longestRequest), ""
		switch {
		case e.Via == transcript.Answer:
			said = text.Clip(said, shortestRequest) + " (asked “" + e.About.Excerpt(longestRequest) + "”)"
		case e.Speaker != conversation.User:
			source = "from " + e.Label()
		case len(said) <= shortAnswer && before.Kind == transcript.Reply && !r.marks.Dropped(before.Line):
			reply := disarm(before.Text)
			said += " (after “" + text.OneLine(reply[strings.LastIndexByte(reply, '\n')+1:]) + "”)"
		}
		label := aside(r.dropped(e.Line), source)
		requests = append(requests, request{Event: e, label: label, said: said})
	}
	rankRequests(requests)
	return requests
}

// rankRequests puts the first and the latest requests before all others, and ranks those by how much they say.
func rankRequests(requests []request) {
	const latest = 10
	weight := func(i int) int {
		if i == 0 || i >= len(requests)-latest {
			return longestRequest * 10
		}
		return min(len(requests[i].Text.String()), shortestRequest)
	}
	order := make([]int, len(requests))
	for i := range order {
		order[i] = i
	}
	// Among equals, an order that jumps about spreads the listed requests over the whole session.
	scattered := func(i int) uint32 { return uint32(i) * 0x9E3779B1 }
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(weight(b)-weight(a), cmp.Compare(scattered(a), scattered(b)))
	})
	for rank, i := range order {
		requests[i].rank = rank
	}
}

// listRequests lists the count best requests, each cut to length, and counts the others in the range that holds them.
func listRequests(requests []request, lastLine, count, length int) string {
	var out strings.Builder
	day := ""
	for i := 0; i < len(requests); {
		r := requests[i]
		next := i + 1
		for next < len(requests) && requests[next].rank >= count {
			next++
		}
		lines := lineRange{first: r.Line, last: lastLine}
		if next < len(requests) {
			lines.last = max(r.Line, requests[next].Line-1)
		}
		if date := r.Time.Local().Format(time.DateOnly); date != day && !r.Time.IsZero() {
			day = date
			out.WriteString("\n" + day + ":")
		}
		fmt.Fprintf(&out, "\n%s%s %s%s", lines, r.label, quoteMark, text.Clip(r.said, length))
		if hidden := next - i - 1; hidden > 0 {
			fmt.Fprintf(&out, " [and %d more]", hidden)
		}
		i = next
	}
	return out.String()
}
