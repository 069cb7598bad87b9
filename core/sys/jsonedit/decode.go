package jsonedit

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"holdfast/core/text"
)

// Decode is json.Unmarshal for a file that a person wrote. A blank src leaves into alone.
// An error names the line and the cause.
func Decode(src []byte, into any) error { return decode(src, into, false) }

// DecodeLeniently is Decode for an object that another program owns. It skips members of an unexpected type.
func DecodeLeniently(src []byte, into any) error { return decode(src, into, true) }

func decode(src []byte, into any, lenient bool) error {
	doc, err := parse(src)
	if err != nil || doc.root == nil {
		return err
	}
	// Comments become spaces, so the offsets still point into the text.
	doc.root.Standardize()
	standard := doc.root.Pack()
	// Unmarshal would silently change text that is not UTF-8.
	if err := text.CheckUTF8(standard); err != nil && !lenient {
		return err
	}
	err = json.Unmarshal(standard, into)
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	if !isMismatch {
		return err
	}
	if lenient && doc.root.Value.Kind() == '{' {
		return nil
	}
	path := strings.FieldsFunc(mismatch.Field, func(r rune) bool { return r == '.' })
	want := fmt.Sprintf("%s (found: %s)", describe(mismatch.Type), mismatch.Value)
	return doc.wrongType(int(mismatch.Offset), path, want)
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
