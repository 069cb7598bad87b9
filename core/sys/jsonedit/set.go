package jsonedit

import (
	"strconv"

	"github.com/tailscale/hujson"
)

// SetNumber gives a key of the outermost object a number as its value. A blank src is a new file.
func SetNumber(src []byte, key string, number int) ([]byte, error) {
	doc, err := parseOrCreate(src)
	if err != nil {
		return nil, err
	}
	if doc.root.Value.Kind() != '{' {
		return nil, doc.wrongType(doc.root.StartOffset, nil, "an object")
	}
	value := strconv.Itoa(number)
	old, missing := doc.walk([]string{key})
	if len(missing) > 0 {
		return []byte(doc.insert(doc.root, string(hujson.String(key))+": ", value)), nil
	}
	return []byte(doc.src[:old.StartOffset] + value + doc.src[old.EndOffset:]), nil
}
