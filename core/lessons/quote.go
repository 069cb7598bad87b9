package lessons

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/conversation/redact"
)

// QuoteIndent starts every quoted line that has no bullet, so that a lesson cannot forge a heading of the brief.
const QuoteIndent = "    "

// A Quote is a lesson as the model gets it: masked, disarmed, and with the headings and parents that limit it.
type Quote struct {
	Range
	Heading string   // those above the lesson, as in "Database > Production"
	Parents []string // the items and labels that hold it, as a nested list
	Text    string   // the lesson, without its bullet or indent
	Repeats []Range  // where the file has the same 🔴 lesson again
}

// String prints the quote on its own, as in:
//
//	### Database
//	- On the production host:
//	  - L12 🔴 never run migrate
func (q Quote) String() string {
	return strings.Join(append(q.Context(Quote{}), q.Item(true)), "\n")
}

// Context returns the lines to print above the lesson. It leaves out what the previous quote has already printed.
func (q Quote) Context(previous Quote) []string {
	if q.Heading != previous.Heading {
		return append([]string{"### " + cmp.Or(q.Heading, "(under no heading)")}, q.Parents...)
	}
	shared := 0
	for shared < min(len(q.Parents), len(previous.Parents)) && q.Parents[shared] == previous.Parents[shared] {
		shared++
	}
	return slices.Clone(q.Parents[shared:])
}

// Item prints the lesson as a list item below its parents, with or without its line number.
func (q Quote) Item(numbered bool) string {
	if numbered {
		return listItem(len(q.Parents), fmt.Sprintf("L%d %s", q.Start, q.Text))
	}
	return listItem(len(q.Parents), q.Text)
}

func listItem(depth int, content string) string {
	margin := strings.Repeat("  ", depth)
	return margin + "- " + indentRest(content, margin+QuoteIndent)
}

// Quote prepares one of the file's lessons for the model, with all that is nested in it. It leaves out the nested
// lessons that are retired, or that start in one of the omitted ranges.
func (f *File) Quote(lesson Lesson, omitted ...Range) Quote {
	masked := f.Masked()
	i := masked.indexAt(lesson.Start)
	if i == none {
		return Quote{Range: lesson.Range}
	}
	return masked.quote(i, map[int]string{}, omitted...)
}

// RedQuotes prepares the lessons of Reds for the model. A repeated lesson names each heading that it stands under.
func (f *File) RedQuotes() []Quote {
	const mostHeadings = 5
	f = f.Masked()
	prepared := map[int]string{}
	var quotes []Quote
	for _, group := range f.redGroups() {
		quote := f.quote(group[0], prepared)
		headings := []string{quote.Heading}
		for _, repeat := range group[1:] {
			quote.Repeats = append(quote.Repeats, f.Lessons[repeat].Range)
			heading := f.headingsAbove(repeat)
			if len(headings) <= mostHeadings && !slices.Contains(headings, heading) {
				headings = append(headings, heading)
			}
		}
		if len(headings) > mostHeadings {
			headings[mostHeadings] = "other headings"
		}
		if slices.Contains(headings, "") {
			headings = nil // A lesson under no heading holds everywhere.
		}
		quote.Heading = strings.Join(headings, "; also ")
		quotes = append(quotes, quote)
	}
	return quotes
}

// quote quotes lesson i of a masked file. prepared keeps each parent, which may be long, for the other lessons in it.
func (f *File) quote(i int, prepared map[int]string, omitted ...Range) Quote {
	quote := Quote{Range: f.Lessons[i].Range, Heading: f.headingsAbove(i)}
	quote.Text = disarm(f.withoutBullet(i, f.liveText(i, omitted...)))
	for depth, parent := range f.conditions(i) {
		if prepared[parent] == "" {
			prepared[parent] = listItem(depth, disarm(f.withoutBullet(parent, f.Lessons[parent].Own)))
		}
		quote.Parents = append(quote.Parents, prepared[parent])
	}
	return quote
}

// headingsAbove joins the titles above lesson i.
func (f *File) headingsAbove(i int) string {
	const longestTitle = 300
	var titles []string
	for _, heading := range f.headings(i) {
		titles = append(titles, redact.Excerpt(f.title(heading), longestTitle))
	}
	// A label that holds the lesson directly is printed as its parent instead.
	label := f.shapes[i].label
	isLabel := func(holder int) bool { return f.shapes[holder].block == label }
	if label != none && !slices.ContainsFunc(f.ancestors(i), isLabel) {
		titles = append(titles, redact.Excerpt(labelTitle(f.slice(f.blocks[label].Range)), longestTitle))
	}
	return strings.Join(titles, " > ")
}

// QuoteWhole returns the whole file for the model: masked, disarmed and indented. It leaves out retired lessons and
// the comments between lessons, which their author has switched off.
func (f *File) QuoteWhole() string {
	f = f.Masked()
	var hidden []Range
	for _, lesson := range f.Lessons {
		if lesson.Retired {
			hidden = append(hidden, lesson.Range)
		}
	}
	for _, b := range f.blocks {
		if b.kind == commentBlock && b.depth == 0 && b.Start != f.Unclosed && strings.HasPrefix(f.text[b.at:], "<!--") {
			hidden = append(hidden, b.Range)
		}
	}
	slices.SortFunc(hidden, func(a, b Range) int { return a.Start - b.Start })
	shown := f.subtract(Range{1, f.Lines}, hidden)
	for n := 1; n < len(shown); n++ {
		if f.blank(shown[n].Start - 1) {
			shown[n].Start-- // The blank line keeps two paragraphs apart.
		}
	}
	return QuoteIndent + indentRest(disarm(f.join(shown)), QuoteIndent)
}

// headings returns the headings that hold lesson i. The file's own title limits nothing, so it is left out.
func (f *File) headings(i int) []int {
	return slices.DeleteFunc(f.ancestors(i), func(holder int) bool {
		return f.Lessons[holder].Kind != Heading || f.isFileTitle(holder)
	})
}

// conditions returns the items and labels that hold lesson i. A row's table is not one: its text has the header.
func (f *File) conditions(i int) []int {
	return slices.DeleteFunc(f.ancestors(i), func(holder int) bool {
		kind := f.firstBlock(holder).kind
		return kind == headingBlock || kind == tableBlock
	})
}

// withoutBullet removes the heading mark, or the bullet and indent, from the text of lesson i. A step keeps its number.
func (f *File) withoutBullet(i int, lines string) string {
	switch f.Lessons[i].Kind {
	case Heading:
		lines = strings.TrimLeft(lines, " ")
		return lines[len(headingMark().FindString(lines)):]
	case Item:
		number := strings.Trim(bulletOf(lines), "-*+ \t")
		return strings.TrimSpace(number + " " + fromItem(lines))
	default:
		return strings.TrimSpace(lines)
	}
}

func disarm(s string) string { return redact.Defang(redact.Safe(s)) }

// indentRest indents every line but the first. Empty lines stay empty.
func indentRest(s, indent string) string {
	lines := strings.Split(s, "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = indent + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}
