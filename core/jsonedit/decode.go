package jsonedit

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"holdfast/core/hint"
)

// Decode is json.Unmarshal for a file that a person wrote. A blank src leaves into alone.
// An error names the line and the cause.
func Decode(src []byte, into any) error { return DecodeAt(src, nil, into) }

// DecodeAt decodes only the value at path. If there is none, it leaves into alone.
func DecodeAt(src []byte, path []string, into any) error {
	doc, err := parse(src)
	if err != nil {
		return err
	}
	value := doc.find(path)
	if value == nil {
		return nil
	}
	start := value.StartOffset
	value.BeforeExtra, value.AfterExtra = nil, nil
	value.Standardize()
	standard := value.Pack()
	if !utf8.Valid(standard) { // Unmarshal would turn it into other text without a word
		at := strings.IndexRune(string(standard), utf8.RuneError)
		return hint.Errorf("save the file as UTF-8", "line %d: the text is not UTF-8", doc.line(start+at))
	}
	err = json.Unmarshal(standard, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := strings.FieldsFunc(mismatch.Field, func(r rune) bool { return r == '.' })
		want := fmt.Sprintf("%s (found: %s)", describe(mismatch.Type), mismatch.Value)
		return doc.wrongType(start+int(mismatch.Offset), slices.Concat(path, field), want)
	}
	return err
}

// IsStandard reports whether src is plain JSON, without comments or trailing commas.
func IsStandard(src []byte) bool {
	doc, err := parse(src)
	return err == nil && (doc.root == nil || doc.root.IsStandard())
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "an object"
	case reflect.Float32, reflect.Float64:
		return "a number"
	}
	return "a whole number"
}
