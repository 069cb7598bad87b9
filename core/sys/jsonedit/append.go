package jsonedit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"holdfast/core/text"
)

// Append adds value to the array at path, and creates the objects and the array on the way.
// A blank src is a new file, and a null is replaced.
func Append(src []byte, path []string, value any) ([]byte, error) {
	doc, err := parse(src)
	if err != nil {
		return nil, err
	}
	if doc.root == nil {
		if rest := strings.TrimPrefix(doc.src, text.BOM); rest != "" && !strings.HasSuffix(rest, "\n") {
			doc.src += doc.newline()
		}
		return Append([]byte(doc.src+"{}"+doc.newline()), path, value)
	}
	container, missing := doc.walk(path)
	empty, name := "[]", "a list"
	if len(missing) > 0 {
		empty, name = "{}", "an object"
	}
	switch container.Value.Kind() {
	case hujson.Kind(empty[0]):
	case 'n':
		return Append([]byte(doc.src[:container.StartOffset]+empty+doc.src[container.EndOffset:]), path, value)
	default:
		return nil, doc.wrongType(container.StartOffset, path[:len(path)-len(missing)], name)
	}
	added, err := newEntry(missing, value)
	if err != nil {
		return nil, err
	}
	return []byte(doc.insert(container, added)), nil
}

// An entry is a new child: its value as compact JSON and, in an object, what comes before that.
type entry struct{ label, value string }

// newEntry encodes value, inside an array and an object for each of the keys that are missing.
func newEntry(missing []string, value any) (entry, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false) // People read these files, and commands hold > and &.
	if err := encoder.Encode(value); err != nil {
		return entry{}, err
	}
	compact := strings.TrimSpace(encoded.String())
	if len(missing) == 0 {
		return entry{value: compact}, nil
	}
	compact = "[" + compact + "]"
	for _, key := range slices.Backward(missing[1:]) {
		compact = "{" + string(hujson.String(key)) + ":" + compact + "}"
	}
	return entry{string(hujson.String(missing[0])) + ": ", compact}, nil
}

// insert makes added the container's last child, laid out like its neighbours.
func (d document) insert(container *hujson.Value, added entry) string {
	siblings := children(container)
	gapStart := container.StartOffset + 1
	closing := container.EndOffset - 1
	outer := d.indentAt(container.StartOffset)
	if len(siblings) == 0 && strings.Trim(d.src[gapStart:closing], whitespace) == "" {
		inserted := added.label + added.value
		if container == d.root || strings.Contains(d.src[d.root.StartOffset:d.root.EndOffset], "\n") {
			inserted = d.onOwnLine(added, outer+d.indentStep()) + d.newline() + outer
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
	inserted := " " + added.label + added.value
	if ownLine {
		inserted = d.onOwnLine(added, indent)
	}
	return d.src[:gapStart] + commaBefore + d.src[gapStart:at] + inserted + commaAfter + d.src[at:]
}

func (d document) onOwnLine(added entry, indent string) string {
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(added.value), indent, d.indentStep()) // The encoder wrote valid JSON.
	return strings.ReplaceAll("\n"+indent+added.label+indented.String(), "\n", d.newline())
}

// indentStep is one level of the document's indentation.
func (d document) indentStep() (step string) {
	if top := children(d.root); len(top) > 0 {
		step = strings.TrimPrefix(d.indentAt(top[0].first.StartOffset), d.indentAt(d.root.StartOffset))
	}
	return cmp.Or(step, "  ")
}
