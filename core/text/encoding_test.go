package text_test

import (
	"strings"
	"testing"

	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

func TestCheckUTF8(t *testing.T) {
	for _, good := range []string{"", "plain\r\n", text.BOM + "教訓 🔴\n", "a real \ufffd"} {
		if err := text.CheckUTF8([]byte(good)); err != nil {
			t.Errorf("%q: %v", good, err)
		}
	}
	for bad, cause := range map[string]string{
		"\xff\xfea\x00":       "but UTF-16",
		"\xfe\xff\x00a":       "but UTF-16",
		"a\x00b\x00":          "NUL bytes",
		"one\ncaf\xe9\nthree": "line 2",
	} {
		err := text.CheckUTF8([]byte(bad))
		if err == nil || !strings.Contains(err.Error(), cause) || hint.Of(err) == "" {
			t.Errorf("%q: got %v, want %q and a hint", bad, err, cause)
		}
	}
}
