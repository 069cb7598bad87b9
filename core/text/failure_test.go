package text_test

import (
	"strings"
	"testing"

	"holdfast/core/text"
)

func TestFailureLinesStartWithWhatSaysMost(t *testing.T) {
	gems := "/home/ana/.local/share/mise/installs/ruby/3.4.1/lib/ruby/gems/3.4.0/gems/pg-1.5/lib"
	for output, want := range map[string]string{
		"FAIL\tshop/pay\t0.1s\n--- FAIL: TestRefund (0.00s)\nFAIL":      "--- FAIL: TestRefund (0.00s)",
		" 5 fail\n(fail) clock > rolls over [0.4ms]":                    "(fail) clock > rolls over [0.4ms]",
		"2 failed, 10 passed in 0.3s\nexit 1":                           "2 failed, 10 passed in 0.3s",
		"Found 1 error.\nsrc/a.ts(3,1): error TS2304: Cannot find 'x'.": "src/a.ts(3,1): error TS2304: Cannot find 'x'.",
		"Traceback (most recent call last):\n  x()\nKeyError: 'port'":   "KeyError: 'port'",
		"# shop\n./main.go:4:2: undefined: queue":                       "./main.go:4:2: undefined: queue",
		"\x1b[31merror[E0425]\x1b[0m: cannot find value `n`\r\n":        "error[E0425]: cannot find value `n`",
		"F401 [*] `os` is unused\nFound 1 error.":                       "F401 [*] `os` is unused",
		"bash: pnpm: command not found":                                 "bash: pnpm: command not found",
		"make: *** [Makefile:3: all] Error 2":                           "make: *** [Makefile:3: all] Error 2",
		"Tests  1 failed | 4 passed (5)":                                "Tests  1 failed | 4 passed (5)",
		gems + "/pg.rb:69:in 'connect': no server (PG::Bad)":            "…/pg.rb:69:in 'connect': no server (PG::Bad)",
		strings.Repeat("step ", 60) + "load: error: the disk is full":   "…error: the disk is full",
	} {
		if got := text.FailureLines(output); len(got) == 0 || got[0] != want {
			t.Errorf("FailureLines(%q) = %q, want %q first", output, got, want)
		}
	}
}

func TestFailureLinesOfOutputWithoutFailure(t *testing.T) {
	for _, output := range []string{
		"", "10 passed, 0 failed", "31 runs, 0 failures, 0 errors", "# fail 0", "✓ shows Error: not found",
		"test result: ok. 4 passed; 0 failed; 0 ignored", "tests/test_error.py::test_failed PASSED",
		"--- PASS: TestError (0.00s)", "✖ 3 problems (0 errors, 3 warnings)", "ok  \tshop/errors\t0.1s",
		"warning: unable to access the cache", "exit: 0", "Fix 3 errors that the linter found",
	} {
		if got := text.FailureLines(output); got != nil {
			t.Errorf("FailureLines(%q) = %q", output, got)
		}
	}
}
