package text

import (
	"bytes"
	"unicode/utf8"

	"holdfast/core/sys/hint"
)

const saveAsUTF8 = "save it as UTF-8"

// RefuseUTF16 returns an error if a file's first bytes are the byte order mark of UTF-16.
func RefuseUTF16(start []byte) error {
	if bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff")) {
		return hint.Errorf(saveAsUTF8, "not UTF-8 but UTF-16")
	}
	return nil
}

// CheckUTF8 returns an error that names the cause if data is not UTF-8 text.
func CheckUTF8(data []byte) error {
	if err := RefuseUTF16(data); err != nil {
		return err
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return hint.Errorf(saveAsUTF8, "not UTF-8 text: it holds NUL bytes, as UTF-16 does")
	}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !utf8.Valid(line) {
			return hint.Errorf(saveAsUTF8, "not UTF-8 at line %d", number)
		}
	}
	return nil
}
