package lessons

import (
	"slices"
	"strings"

	"holdfast/core/conversation/redact"
	"holdfast/core/text"
)

// Masked returns the file with its secrets masked and every lesson on the same lines. Use it for all that is shown,
// and the original for edits. The file is masked as a whole, because the word that names a secret may be in another
// lesson, such as a table's header.
func (f *File) Masked() *File {
	f.maskOnce.Do(func() {
		secrets := redact.Find(f.text)
		if len(secrets) == 0 {
			return
		}
		masked, err := Parse([]byte(maskSpans(f.text, secrets)))
		if err != nil {
			masked = &File{} // Showing nothing is safer than showing the secrets.
		}
		if f.Title != "" {
			masked.findTitle()
		}
		masked.maskOnce.Do(func() {})
		f.masked = masked
	})
	if f.masked == nil {
		return f
	}
	return f.masked
}

// MaskedLesson returns one of the file's lessons as it may be shown.
func (f *File) MaskedLesson(lesson Lesson) Lesson {
	if f.Masked() != f {
		lesson, _ = f.Masked().At(lesson.Start)
	}
	return lesson
}

// maskSpans masks each span line by line, so that line numbers and indents do not change.
func maskSpans(s string, spans []redact.Span) string {
	var out strings.Builder
	done := 0
	for _, span := range spans {
		out.WriteString(s[done:span.Start])
		for line := range strings.Lines(s[span.Start:span.End]) {
			if secret := strings.TrimSpace(line); secret != "" {
				line = strings.Replace(line, secret, redact.Masked, 1)
			}
			out.WriteString(line)
		}
		done = span.End
	}
	out.WriteString(s[done:])
	return out.String()
}

// maskNew masks the secrets that typed text would add to a file. A secret that is already in the file is left for
// its owner to remove, and text with NoCheck in it is taken as meant.
func (f *File) maskNew(typed string) string {
	if strings.Contains(typed, NoCheck) {
		return typed
	}
	known := map[string]bool{}
	for _, span := range redact.Find(f.text) {
		known[text.OneLine(f.text[span.Start:span.End])] = true
	}
	added := slices.DeleteFunc(redact.Find(typed), func(span redact.Span) bool {
		return known[text.OneLine(typed[span.Start:span.End])]
	})
	return maskSpans(typed, added)
}
