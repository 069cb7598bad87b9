// Package jsonedit reads and edits JSON with comments. An edit changes only the bytes it must:
// the byte order mark, line ends, indentation and comments stay as they are.
//
// Start with Decode to read, and with Append, SetNumber and Remove to edit.
// A path is a list of object keys and array indexes. Of two equal keys the last one counts.
package jsonedit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/tailscale/hujson"

	"holdfast/core/text"
)

// MaxDepth is how deeply objects and arrays may nest.
const MaxDepth = 200

const whitespace = " \t\r\n"

// A document is a text with its syntax tree, whose offsets point into the text.
type document struct {
	src  string
	root *hujson.Value // nil if the text is blank or all comments
}

func parse(src []byte) (document, error) {
	doc := document{src: string(src)}
	// Stray bytes of another encoding do not stop an edit, which leaves them as they are. NUL bytes do.
	if bytes.IndexByte(src, 0) >= 0 {
		return doc, text.CheckUTF8(src)
	}
	// Spaces in place of the byte order mark keep every offset. The newline ends a comment on the last line.
	padded := doc.src + "\n"
	if rest, marked := strings.CutPrefix(padded, text.BOM); marked {
		padded = strings.Repeat(" ", len(text.BOM)) + rest
	}
	if hujson.Extra(padded).IsValid() {
		return doc, nil
	}
	if err := checkDepth(padded); err != nil {
		return doc, err
	}
	root, err := hujson.Parse([]byte(padded))
	if err != nil {
		if _, unpadded := hujson.Parse([]byte(strings.TrimRight(padded, whitespace))); unpadded != nil {
			err = unpadded // names the last line, not the one after it
		}
		return doc, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	doc.root = &root
	return doc, nil
}

// checkDepth runs before the parser, whose recursion has no limit.
func checkDepth(src string) error {
	var tokens scanner.Scanner
	tokens.Init(strings.NewReader(src))
	tokens.Mode = scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	tokens.Error = func(*scanner.Scanner, string) {} // The parser reports these.
	for depth := 0; depth <= MaxDepth; {
		switch tokens.Scan() {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case scanner.EOF:
			return nil
		}
	}
	return fmt.Errorf("line %d: nested deeper than the limit of %d levels", tokens.Line, MaxDepth)
}

// A child is an array's element, or an object's member from its name to its value.
type child struct {
	key         string
	first, last *hujson.Value
}

// comma is the offset of the comma after c, if there is one.
func (c child) comma() int { return c.last.EndOffset + len(c.last.AfterExtra) }

func children(container *hujson.Value) (all []child) {
	switch value := container.Value.(type) {
	case *hujson.Object:
		for i := range value.Members {
			member := &value.Members[i]
			all = append(all, child{member.Name.Value.(hujson.Literal).String(), &member.Name, &member.Value})
		}
	case *hujson.Array:
		for i := range value.Elements {
			all = append(all, child{strconv.Itoa(i), &value.Elements[i], &value.Elements[i]})
		}
	}
	return all
}

func lastIndex(all []child, key string) int {
	for i, c := range slices.Backward(all) {
		if c.key == key {
			return i
		}
	}
	return -1
}

// walk follows path as far as it exists, and returns the value there with the steps that are left.
func (d document) walk(path []string) (*hujson.Value, []string) {
	value := d.root
	for ; value != nil && len(path) > 0; path = path[1:] {
		all := children(value)
		i := lastIndex(all, path[0])
		if i < 0 {
			break
		}
		value = all[i].last
	}
	return value, path
}

func (d document) line(offset int) int {
	return 1 + strings.Count(d.src[:min(offset, len(d.src))], "\n")
}

func (d document) newline() string {
	if strings.Contains(d.src, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// indentAt is the indentation of the line that holds offset.
func (d document) indentAt(offset int) string {
	line := d.src[strings.LastIndexByte(d.src[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// wrongType is the error for a value that is not what its key needs.
func (d document) wrongType(offset int, path []string, want string) error {
	what := "the file"
	if len(path) > 0 {
		what = strconv.Quote(strings.Join(path, "."))
	}
	return fmt.Errorf("line %d: %s must be %s", d.line(offset), what, want)
}
