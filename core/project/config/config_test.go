package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"holdfast/core/sys/hint"
)

func write(t *testing.T, src string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), Name)
	if err := os.WriteFile(path, []byte(src), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheProjectOverridesTheUser(t *testing.T) {
	c, err := Load(
		write(t, `{"budget": 700, "stale_days": 5, "lessons": "a.md", "keywords": ["mine", "also", "!decided"]}`),
		write(t, "\ufeff// comment\r\n"+`{"budget": 99999, "instructions": "", "keywords": ["!MINE", "Decided", " two\twords "], "budjet": 1,}`))
	if err != nil || c.Budget != MaxBudget || c.StaleDays != 5 || c.Instructions != "" || c.LessonsOrigin != User || len(c.Warnings) != 1 || !strings.Contains(c.Warnings[0], "budjet") {
		t.Errorf("%+v, %v", c, err)
	}
	for _, want := range []Keyword{{"mine", User, true}, {"also", User, false}, {"Decided", Project, false}, {"two words", Project, false}, {"決定", Default, false}} {
		if !slices.Contains(c.Keywords, want) {
			t.Errorf("%v is missing", want)
		}
	}
}

func TestABrokenFileIsNamedAndTheOtherHolds(t *testing.T) {
	user := write(t, `{"budget": 700}`)
	for src, want := range map[string]string{
		"{\n\n\"budget\": }":   "line 3",
		"{\n\"budget\": \"\"}": "line 2",
		`{"budget": 5}`:        "at least 600",
		`{"stale_days": -1}`:   "at least 0",
		`{"keywords": [` + strings.Repeat(`"a",`, maxKeywords+1) + `]}`: "may have 1000",
		strings.Repeat(" ", maxSize) + "{}":                             "1 MiB",
	} {
		path := write(t, src)
		if c, err := Load(user, path); hint.Of(err) == "" || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), want) || c.Budget != 700 {
			t.Errorf("%.40q: %v", src, err)
		}
	}
}

func TestSwapKeyword(t *testing.T) {
	below, _ := Load("", "")
	file := func(list string) string { return "// mine\n{\"keywords\": [" + list + "]}" }
	for _, c := range []struct{ before, remove, add, after string }{
		{`"a"`, "", "b", `"a", "b"`},
		{`"a"`, "", "A", `"a"`},
		{`"a", "b"`, "B", "", `"a"`},
		{`"a", "b"`, "b", "c", `"a", "c"`},
		{`"a"`, "決定", "", `"a", "!決定"`},
		{`"a", "!決定"`, "", "決定", `"a"`},
		{`"a"`, "absent", "", "refused"},
		{`"a"`, "", "!b", "refused"},
	} {
		got, err := SwapKeyword(below, c.remove, c.add)([]byte(file(c.before)))
		if refused := c.after == "refused"; refused != (err != nil) || !refused && string(got) != file(c.after) {
			t.Errorf("%+v: %s, %v", c, got, err)
		}
	}
}

func TestAMistakeDoesNotSwitchAnythingBackOn(t *testing.T) {
	for src, wantOn := range map[string]bool{
		`{"enabled": false, "budget": 500}`:                                        false,
		`{"budget": "large", "enabled": false}`:                                    false,
		`{"lessons": "a//b.md" "enabled": false}`:                                  false,
		`{"enabled": "false"}`:                                                     false,
		"\xff\xfe" + strings.Join(strings.Split(`{"enabled": false}`, ""), "\x00"): false,
		`{"enabled": true, "budget": 500}`:                                         true,
		"{\n// \"enabled\": false,\n\"budget\": 500}":                              true,
		`{ /* "enabled": false, */ "budget": 500}`:                                 true,
	} {
		c, err := Load("", write(t, src))
		quiet, _ := Load("", write(t, strings.Replace(src, "enabled", "reminders", 1)))
		if err == nil || c.Enabled != wantOn || strings.Contains(src, "enabled") && quiet.Reminders != wantOn {
			t.Errorf("%q: enabled %v, reminders %v, %v", src, c.Enabled, quiet.Reminders, err)
		}
	}
}
