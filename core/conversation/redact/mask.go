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
	index, handlers := triggers()
	index.FindAnyCase(s, func(i, at int) {
		if f == nil {
			f = &finder{s: s}
		}
		if at < f.last.Start || at >= f.last.End {
			handlers[i](f, at)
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
func Replace(s string, spans []Span) string { return replace(s, spans, Masked) }

func replace(s string, spans []Span, with string) string {
	if len(spans) == 0 {
		return s
	}
	var out strings.Builder
	done := 0
	for _, span := range merge(spans) {
		out.WriteString(s[done:span.Start])
		out.WriteString(with)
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
	last  Span // the latest secret, whose triggers are skipped
	table Span // the latest table that was read, with its header

	starts map[int]bool // of the spans
	leads  map[int]lead // of the words that were judged, by their start
}

// set makes a map only when it is needed, which for most texts is never.
func set[V any](m *map[int]V, at int, value V) {
	if *m == nil {
		*m = map[int]V{}
	}
	(*m)[at] = value
}

func (f *finder) add(span Span) {
	f.spans = append(f.spans, span)
	f.last = span
	set(&f.starts, span.Start, true)
}

// triggers returns the index of the strings near which a secret can be, and for each the function that looks closer.
// One pass finds them all, and most text is read by nothing else.
var triggers = sync.OnceValues(func() (index *text.Phrases, handlers []func(f *finder, at int)) {
	var phrases []string
	on := func(list string, handler func(f *finder, trigger Span)) {
		for phrase := range strings.SplitSeq(list, ",") {
			phrases = append(phrases, text.LowerASCII(phrase))
			handlers = append(handlers, func(f *finder, at int) { handler(f, Span{at, at + len(phrase)}) })
		}
	}
	for k, list := range stems {
		on(list, func(f *finder, stem Span) { f.afterName(readName(f.s, stem, kind(k))) })
	}
	for _, p := range places {
		on(p.triggers, func(f *finder, trigger Span) { f.atPlace(trigger, p) })
	}
	for prefix := range strings.FieldsSeq(tokenPrefixes) {
		on(prefix, func(f *finder, trigger Span) { f.providerToken(trigger.Start, prefix) })
	}
	on("-----begin", (*finder).privateKey)
	on("cookie", (*finder).cookies)
	on("@", (*finder).nearAddress)
	return text.NewPhrases(phrases), handlers
})
