package lessons

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"holdfast/core/text"
)

// A topic is a file that is about one subject: a file in a folder of lessons, or in auto memory.

// maxTitleUnits bounds a title that is taken from a lesson's first words.
const maxTitleUnits = 100

// ParseTopic is Parse for a topic, which has a Title.
func ParseTopic(src []byte) (*File, error) {
	f, err := Parse(src)
	if err == nil {
		f.findTitle()
	}
	return f, err
}

// findTitle takes the first of these: the title in the front matter, an opening heading, the description in the front
// matter, and the first sentence.
func (f *File) findTitle() {
	if len(f.Lessons) == 0 {
		return
	}
	heading, opening := "", f.Lessons[0]
	if i := f.firstHeading; i != none && (f.level(i) == 1 || f.IsWhole(f.Lessons[i])) {
		heading = f.title(i)
	}
	// A heading such as "Problem" says less than the text under it.
	if i := slices.IndexFunc(f.Lessons, func(l Lesson) bool { return l.Kind != Heading }); i >= 0 {
		opening = f.Lessons[i]
	}
	title := cmp.Or(f.field("title"), heading, f.field("description"), firstSentence(opening.Body()))
	f.Title = text.OneLine(withoutMarks(title))
}

// IsWhole reports whether a lesson holds all the others of the file.
func (f *File) IsWhole(lesson Lesson) bool {
	return len(f.Lessons) > 0 && lesson.Start == f.Lessons[0].Start && len(f.family(0)) == len(f.Lessons)
}

func firstSentence(s string) string {
	s, _, _ = strings.Cut(strings.TrimSpace(withoutMarks(s)), "\n")
	for _, stop := range []string{". ", "。"} {
		if at := strings.Index(s, stop); at >= minTitleBytes/2 {
			s = s[:at]
		}
	}
	return text.Clip(s, maxTitleUnits)
}

// NewTopic returns the file for a new lesson, whose first lesson holds all of it. Unless the text opens with a title,
// it gets one from its first sentence, after the subject if there is one.
func NewTopic(subject, typed string, red bool) (*File, error) {
	typed, err := cleanTyped(typed)
	if err != nil {
		return nil, err
	}
	blank := new(File)
	typed = blank.maskNew(typed)
	title, body := firstSentence(itemText(typed)), typed
	if rest, hasTitle := strings.CutPrefix(typed, "# "); hasTitle {
		title, body, _ = strings.Cut(rest, "\n")
	} else if _, isCode := text.OpeningFence(title); isCode {
		title = "Lesson"
	} else if opening, rest, found := cutOpening(typed); found {
		title, body = opening, rest
	}
	subject = blank.maskNew(text.CleanLine(subject))
	if subject != DefaultSection && !strings.Contains(strings.ToLower(title), strings.ToLower(subject)) {
		title = subject + ": " + title
	}
	if red && !strings.HasPrefix(title, RedMark) {
		title = RedMark + " " + title
	}
	content := "# " + title
	if body = strings.TrimSpace(body); body != "" {
		// The text is masked already, and a secret that is meant must stay.
		if content, err = (&File{source: source{text: typed}}).FormatTitle(1, title, body); err != nil {
			return nil, err
		}
	}
	return ParseTopic([]byte(content + "\n"))
}

// cutOpening splits a paragraph after its first sentence, if that is short enough to be the title. The sentence then
// need not stand in the file twice.
func cutOpening(typed string) (opening, rest string, found bool) {
	if strings.Contains(typed, "\n") || strings.Contains(typed, RedMark) || itemText(typed) != typed {
		return "", "", false
	}
	opening = typed
	for _, stop := range sentenceEnd().FindAllStringSubmatchIndex(typed, -1) {
		end := max(stop[3], stop[5])
		if inCode := strings.Count(typed[:end], "`")%2 == 1; end >= minTitleBytes/2 && !inCode {
			opening, rest = typed[:end], typed[end:]
			break
		}
	}
	return opening, rest, text.Units(opening) <= 2*maxTitleUnits
}

// sentenceEnd has a full stop in one of its groups. That of "e.g. this" ends no sentence.
var sentenceEnd = text.Pattern(`[^.]{2}(\.) +[\p{Lu}\x60]|(。)`)

// Slug turns the first words of a title into a part of a file's name.
func Slug(title string) string {
	const mostWords, mostUnits = 8, 60
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
	slug := text.Clip(strings.Join(words[:min(len(words), mostWords)], "-"), mostUnits)
	return cmp.Or(strings.TrimRight(slug, "-"+text.Ellipsis), "lesson")
}

// frontMatterLines returns how many lines at the start of the file are YAML front matter, with the blank
// lines that some tools write before it.
func (s source) frontMatterLines() int {
	const mostLines = 200
	isFence := func(n int, fences ...string) bool {
		return slices.Contains(fences, strings.TrimRight(s.line(n), " \t"))
	}
	first := s.trim(Range{1, s.lineCount()}).Start
	if first > s.lineCount() || !isFence(first, "---") {
		return 0
	}
	hasKey := false
	for n := first + 1; n <= min(s.lineCount(), mostLines); n++ {
		switch line := s.line(n); {
		case hasKey && isFence(n, "---", "..."):
			return n
		case strings.HasPrefix(line, "#"):
			// A comment stands right above a key. Otherwise this is a heading between two separators.
			if strings.HasPrefix(line, "##") || n == s.lineCount() || !isKey(s.line(n+1)) && !isComment(s.line(n+1)) {
				return 0
			}
		case !hasKey && !isKey(line):
			return 0
		default:
			hasKey = true
		}
	}
	return 0
}

func isComment(line string) bool { return strings.HasPrefix(line, "# ") }

func isKey(line string) bool {
	key, _, found := strings.Cut(line, ":")
	isForeign := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) && r != '_' && r != '-' }
	return found && key != "" && !strings.ContainsFunc(key, isForeign)
}

// Summary returns what a topic's front matter says it is about. It is for matching, not for showing.
func (f *File) Summary() string {
	if f.Title == "" {
		return ""
	}
	summary := ""
	for _, key := range []string{"title", "description", "symptom", "symptoms"} {
		if value := f.field(key); value != "" {
			summary += "\n" + value
		}
	}
	return summary
}

// field returns the text that a key has in the front matter, on one line.
func (s source) field(key string) string {
	end := s.frontMatterLines()
	for n := 2; n < end; n++ {
		value, found := strings.CutPrefix(s.line(n), key+":")
		if !found {
			continue
		}
		if strings.Trim(value, " >|+-") == "" {
			value = ""
		}
		for n++; n < end && !isKey(s.line(n)) && !isComment(s.line(n)); n++ {
			value += " " + s.line(n)
		}
		value = text.OneLine(value)
		if len(value) > 1 && strings.ContainsAny(value[:1], `"'`) && value[len(value)-1] == value[0] {
			return strings.NewReplacer(`\"`, `"`, `''`, `'`).Replace(value[1 : len(value)-1])
		}
		return value
	}
	return ""
}
