package jsonedit

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// RemoveStrings takes the strings that match out of the array at path, and keeps the comments.
// An array that it empties goes too, with the objects that held nothing else: Append made those.
func RemoveStrings(src []byte, path []string, match func(string) bool) ([]byte, error) {
	doc, err := parse(src)
	if err != nil {
		return nil, err
	}
	array := doc.find(path)
	if array == nil {
		return src, nil
	}
	if array.Value.Kind() != '[' {
		return nil, doc.wrongType(array.StartOffset, path, "a list")
	}
	for _, element := range slices.Backward(children(array)) {
		literal, _ := element.last.Value.(hujson.Literal)
		if literal.Kind() != '"' || !match(literal.String()) {
			continue
		}
		src, err = Remove(src, append(slices.Clip(path), element.key), func([]string) bool { return true })
		if err != nil {
			return nil, err
		}
	}
	return src, nil
}

// Remove takes out the value at path, if there is one. Then, for as long as prune agrees,
// it takes out each container that this left empty, up to but not including the outermost.
func Remove(src []byte, path []string, prune func(emptied []string) bool) ([]byte, error) {
	doc, err := parse(src)
	if err != nil || len(path) == 0 || doc.find(path) == nil {
		return src, err
	}
	parent, key := path[:len(path)-1], path[len(path)-1]
	src = []byte(doc.cut(doc.find(parent), key))
	if isEmpty(src, parent) && prune(parent) {
		return Remove(src, parent, prune)
	}
	return src, nil
}

// isEmpty reports whether path holds an object or array with nothing in it, not even a comment.
func isEmpty(src []byte, path []string) bool {
	doc, _ := parse(src)
	value := doc.find(path)
	if value == nil || value.Value.Kind() != '{' && value.Value.Kind() != '[' {
		return false
	}
	return strings.Trim(doc.src[value.StartOffset+1:value.EndOffset-1], whitespace) == ""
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
