package jsonedit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"

	"holdfast/core/text"
)

// Append adds value to the array at path, and creates the objects and the array on the way.
// A blank src is a new file, and a null is replaced.
func Append(src []byte, path []string, value any) ([]byte, error) {
	doc, err := parseOrCreate(src)
	if err != nil {
		return nil, err
	}
	// Each round repairs or creates one step of the path, and then starts again.
	container, missing := doc.walk(path)
	empty, name := emptyFor(missing)
	var edited string
	switch kind := container.Value.Kind(); {
	case kind == 'n':
		edited = doc.src[:container.StartOffset] + empty + doc.src[container.EndOffset:]
	case kind != hujson.Kind(empty[0]):
		return nil, doc.wrongType(container.StartOffset, path[:len(path)-len(missing)], name)
	case len(missing) > 0:
		empty, _ = emptyFor(missing[1:])
		edited = doc.insert(container, string(hujson.String(missing[0]))+": ", empty)
	default:
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false) // People read these files, and commands hold > and &.
		err := encoder.Encode(value)
		return []byte(doc.insert(container, "", strings.TrimSpace(encoded.String()))), err
	}
	return Append([]byte(edited), path, value)
}

// parseOrCreate is parse, but gives a blank text an empty object.
func parseOrCreate(src []byte) (document, error) {
	doc, err := parse(src)
	if err != nil || doc.root != nil {
		return doc, err
	}
	if rest := strings.TrimPrefix(doc.src, text.BOM); rest != "" && !strings.HasSuffix(rest, "\n") {
		doc.src += doc.newline()
	}
	return parse([]byte(doc.src + "{}" + doc.newline()))
}

// emptyFor returns the container that the rest of a path needs.
func emptyFor(rest []string) (empty, name string) {
	if len(rest) > 0 {
		return "{}", "an object"
	}
	return "[]", "a list"
}

// insert adds a last child to the container, laid out like its neighbours. In an object, label is its key and colon.
func (d document) insert(container *hujson.Value, label, value string) string {
	onOwnLine := func(indent string) string {
		var indented bytes.Buffer
		_ = json.Indent(&indented, []byte(value), indent, d.indentStep()) // The value is valid JSON.
		return strings.ReplaceAll("\n"+indent+label+indented.String(), "\n", d.newline())
	}
	siblings := children(container)
	gapStart := container.StartOffset + 1
	closing := container.EndOffset - 1
	outer := d.indentAt(container.StartOffset)
	if len(siblings) == 0 && strings.Trim(d.src[gapStart:closing], whitespace) == "" {
		inserted := label + value
		if container == d.root || strings.Contains(d.src[d.root.StartOffset:d.root.EndOffset], "\n") {
			inserted = onOwnLine(outer+d.indentStep()) + d.newline() + outer
		}
		return d.src[:gapStart] + inserted + d.src[gapStart:]
	}

	var commaBefore, commaAfter string
	var ownLine bool
	indent := outer + d.indentStep()
	if len(siblings) > 0 {
		last := siblings[len(siblings)-1]
		if d.src[last.comma()] == ',' { // The file's style has trailing commas.
			gapStart = last.comma() + 1
			commaAfter = ","
		} else {
			gapStart = last.last.EndOffset
			commaBefore = ","
		}
		ownLine = bytes.ContainsRune(last.first.BeforeExtra, '\n')
		if ownLine {
			indent = d.indentAt(last.first.StartOffset)
		}
	}
	// The entry goes after the comments in the gap, which are about what was there before.
	at := gapStart + len(strings.TrimRight(d.src[gapStart:closing], whitespace))
	if lineEnd := strings.IndexByte(d.src[at:closing], '\n'); lineEnd >= 0 {
		at = len(strings.TrimSuffix(d.src[:at+lineEnd], "\r"))
		ownLine = true
	}
	inserted := " " + label + value
	if ownLine {
		inserted = onOwnLine(indent)
	}
	return d.src[:gapStart] + commaBefore + d.src[gapStart:at] + inserted + commaAfter + d.src[at:]
}

// indentStep is one level of the document's indentation.
func (d document) indentStep() (step string) {
	if top := children(d.root); len(top) > 0 {
		step = strings.TrimPrefix(d.indentAt(top[0].first.StartOffset), d.indentAt(d.root.StartOffset))
	}
	return cmp.Or(step, "  ")
}
