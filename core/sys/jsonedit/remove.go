package jsonedit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// Remove takes out the value at path, if there is one, and keeps the comments around it.
// A container that this leaves empty goes too, since Append made it. The outermost one stays.
func Remove(src []byte, path []string) ([]byte, error) {
	doc, err := parse(src)
	if _, missing := doc.walk(path); err != nil || len(path) == 0 || len(missing) > 0 {
		return src, err
	}
	parent, key := path[:len(path)-1], path[len(path)-1]
	container, _ := doc.walk(parent)
	edited := doc.cut(container, key)
	inside := edited[container.StartOffset+1 : container.EndOffset-1-(len(src)-len(edited))]
	if strings.Trim(inside, whitespace) == "" {
		return Remove([]byte(edited), parent)
	}
	return []byte(edited), nil
}

// RemoveStrings removes the entries that match from the array at path, which Decode has read as list.
func RemoveStrings(src []byte, path, list []string, match func(string) bool) (_ []byte, err error) {
	for i, entry := range slices.Backward(list) {
		if err == nil && match(entry) {
			src, err = Remove(src, append(slices.Clip(path), strconv.Itoa(i)))
		}
	}
	return src, err
}

// cut is the reverse of insert, for any of the container's children.
func (d document) cut(container *hujson.Value, key string) string {
	siblings := children(container)
	i := lastIndex(siblings, key)
	gone := siblings[i]
	before, lead := splitLead(d.src[:gone.first.StartOffset])
	after := d.src[gone.last.EndOffset:]
	comments := string(gone.first.BeforeExtra[:len(gone.first.BeforeExtra)-len(lead)])
	if d.src[gone.comma()] == ',' {
		after = string(gone.last.AfterExtra) + d.src[gone.comma()+1:]
	} else if i > 0 {
		comma := siblings[i-1].comma()
		before = before[:comma] + before[comma+1:]
	}
	if gone.first != gone.last {
		aroundColon := string(gone.first.AfterExtra) + string(gone.last.BeforeExtra)
		if strings.Trim(aroundColon, whitespace) != "" {
			after = aroundColon + after // The comments there stay.
		}
	}

	next := strings.TrimLeft(after, " \t\r")
	startsLine := strings.Contains(lead, "\n")
	endsLine := next[0] == '\n'
	closes := next[0] == ']' || next[0] == '}'
	afterLineComment := !hujson.Extra(comments).IsValid()
	emptied := comments == "" && i == 0 && strings.ContainsAny(strings.TrimLeft(after, whitespace)[:1], "]}")
	switch {
	case !endsLine && (afterLineComment || !closes && (startsLine || i == 0)):
		return before + lead + next // What follows takes its place.
	case emptied && startsLine:
		return before + strings.TrimPrefix(after, d.newline()+d.indentAt(container.StartOffset))
	}
	return before + after
}

// splitLead splits off the indentation that ends s, with the line break before it.
func splitLead(s string) (before, lead string) {
	before, broken := strings.CutSuffix(strings.TrimRight(s, " \t"), "\n")
	if broken {
		before = strings.TrimSuffix(before, "\r")
	}
	return before, s[len(before):]
}
