package redact

import (
	"slices"
	"strings"
	"sync"

	"holdfast/core/text"
)

// Masked stands where a secret was.
const Masked = "[masked]"

// A Span is the byte range of a secret.
type Span struct{ Start, End int }

// Mask replaces the secrets in s. Commit hashes and UUIDs stay, unless the text says that they are secrets.
func Mask(s string) string {
	// Masking shortens the text, which can bring another value close enough to a name.
	for spans := Find(s); len(spans) > 0; spans = Find(s) {
		s = Replace(s, spans)
	}
	return s
}

// Find returns the secrets in s, in order and without overlaps.
func Find(s string) []Span {
	var f *finder // Most texts have no trigger, and need none.
	index := triggerIndex()
	index.phrases.FindAnyCase(s, func(i, at int) {
		if f == nil {
			f = &finder{s: s}
		}
		if at < f.last.Start || at >= f.last.End {
			index.handlers[i](f, at)
		}
	})
	if f == nil {
		return nil
	}
	return merge(f.spans)
}

// merge sorts spans and joins those that overlap, in place.
func merge(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	merged := spans[:0]
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.Start < merged[last].End {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// Replace puts Masked in the place of each span. The spans may overlap, and it reorders them.
func Replace(s string, spans []Span) string {
	if len(spans) == 0 {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	done := 0
	for _, span := range merge(spans) {
		out.WriteString(s[done:span.Start])
		out.WriteString(Masked)
		done = span.End
	}
	out.WriteString(s[done:])
	return out.String()
}

// A finder collects the secrets in one text. Its methods look only a fixed distance from where they start, or
// remember how far they have read, so that the time is linear for any input.
type finder struct {
	s     string
	spans []Span
	last  Span                   // the latest secret, whose triggers are skipped
	read  [passwordName + 1]Span // the text last read near each kind of name
	table Span                   // the latest table that was read, with its header
}

func (f *finder) add(span Span) {
	f.spans = append(f.spans, span)
	f.last = span
}

// triggers holds the lower-case strings near which a secret can be, each with the function that looks closer.
// One pass finds them all, and most text is read by nothing else.
type triggers struct {
	phrases  *text.Phrases
	handlers []func(f *finder, at int)
}

var triggerIndex = sync.OnceValue(func() triggers {
	var phrases []string
	var handlers []func(*finder, int)
	on := func(phrase string, handler func(*finder, int)) {
		phrases = append(phrases, text.LowerASCII(phrase))
		handlers = append(handlers, handler)
	}
	for _, stem := range stems() {
		on(stem.text, func(f *finder, at int) { f.afterName(readName(f.s, at, stem)) })
	}
	for _, client := range clients {
		for command := range strings.SplitSeq(client.commands, ",") {
			on(command, func(f *finder, at int) {
				end := at + len(strings.TrimRight(command, " "))
				if isWordBoundary(f.s, at) && strings.Contains(ahead(f.s, end, maxLeadBytes), client.hint) {
					f.argument(end, client.after, client.need)
				}
			})
		}
	}
	for reader := range strings.SplitSeq(stdinReaders, ",") {
		on(reader, (*finder).pipedPassword)
	}
	for prefix := range strings.FieldsSeq(tokenPrefixes) {
		on(prefix, func(f *finder, at int) { f.providerToken(at, prefix) })
	}
	for _, path := range webhookPaths {
		on(path, func(f *finder, at int) { f.webhook(at + len(path)) })
	}
	on("-----begin", (*finder).privateKey)
	on(" / ", (*finder).afterSlash)
	on("cookie", (*finder).cookies)
	on("@", (*finder).userInfo)
	on("@", (*finder).nearAddress)
	return triggers{text.NewPhrases(phrases), handlers}
})
