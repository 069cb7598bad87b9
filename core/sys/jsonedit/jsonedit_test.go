package jsonedit_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"holdfast/core/sys/jsonedit"
	"holdfast/core/text"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // The command line can still choose another.
	os.Exit(m.Run())
}

var words = []string{"words"}

func is(word string) func(string) bool { return func(s string) bool { return s == word } }

func TestDecode(t *testing.T) {
	type config struct {
		Budget int      `json:"budget"`
		Words  []string `json:"words"`
	}
	for _, c := range []struct {
		name, src string
		budget    int
		problem   string
	}{
		{name: "missing", budget: 7},
		{name: "blank", src: text.BOM + " \r\n", budget: 7},
		{name: "only a comment", src: "// later", budget: 7},
		{name: "saved on Windows", src: text.BOM + "{\r\n\"budget\": 1, // why\r\n}\r\n// end", budget: 1},
		{name: "brackets in text",
			src: `{"budget": 2, "words": ["\"` + strings.Repeat("[", 500) + `"]} // ` +
				strings.Repeat("{", 500), budget: 2},
		{name: "cut short", src: "{\n\"budget\":\n", problem: "line 2, column 10: parsing value: unexpected EOF"},
		{name: "missing comma", src: "{\n\"budget\": 1\n\"words\": []}", problem: "line 3"},
		{name: "wrong type", src: "// a\n{\n/* b\n*/\"budget\": \"9\"\n}",
			problem: `line 4: "budget" must be a whole number (found: string)`},
		{name: "wrong root", src: "[]", problem: "line 1: the file must be an object"},
		{name: "UTF-16", src: "\xff\xfe{\x00}\x00", problem: "UTF-16"},
		{name: "UTF-16 without a mark", src: "{\x00}\x00", problem: "UTF-16"},
		{name: "Shift JIS", src: "{\n\"words\": [\"\x8c\x88\"]}", problem: "not UTF-8 at line 2"},
		{name: "too deep", src: "\n" + strings.Repeat("[", 1<<20),
			problem: "line 2: nested deeper than the limit of 200"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := config{Budget: 7}
			err := jsonedit.Decode([]byte(c.src), &got)
			if c.problem == "" && (err != nil || got.Budget != c.budget) {
				t.Errorf("got %+v, %v", got, err)
			}
			if c.problem != "" && (err == nil || !strings.Contains(err.Error(), c.problem)) {
				t.Errorf("got %v, want %q", err, c.problem)
			}
		})
	}
}

func TestAppendFollowsTheLayout(t *testing.T) {
	for _, c := range []struct{ name, src, want string }{
		{"new file", "", "{\n  \"words\": [\n    \"<&>\"\n  ]\n}\n"},
		{"only a comment", "// mine", "// mine\n{\n  \"words\": [\n    \"<&>\"\n  ]\n}\n"},
		{"one line", `{"words": ["a"]}`, `{"words": ["a", "<&>"]}`},
		{"one line, new key", `{"a": 1}`, `{"a": 1, "words": ["<&>"]}`},
		{"tabs and CRLF", text.BOM + "{\r\n\t\"a\": 1\r\n}",
			text.BOM + "{\r\n\t\"a\": 1,\r\n\t\"words\": [\r\n\t\t\"<&>\"\r\n\t]\r\n}"},
		{"comment stays on its line", "{\"words\": [\n    \"a\" // why\n]}",
			"{\"words\": [\n    \"a\", // why\n    \"<&>\"\n]}"},
		{"trailing comma", "{\"words\": [\n \"a\",\n]}", "{\"words\": [\n \"a\",\n \"<&>\",\n]}"},
		{"null", `{"words": null}`, `{"words": ["<&>"]}`},
		{"the last of two keys", `{"words": [], "words": []}`, `{"words": [], "words": ["<&>"]}`},
	} {
		if got, err := jsonedit.Append([]byte(c.src), words, "<&>"); err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v", c.name, got, err)
		}
	}
}

func TestAppendNamesWhatIsInTheWay(t *testing.T) {
	for src, want := range map[string]string{
		"{\n\"a\": {\"b\": true}}": `line 2: "a.b" must be a list`,
		`{"a": []}`:                `line 1: "a" must be an object`,
		`"text"`:                   "line 1: the file must be an object",
	} {
		if _, err := jsonedit.Append([]byte(src), []string{"a", "b"}, 1); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", src, err, want)
		}
	}
}

func TestRemoveStrings(t *testing.T) {
	for _, c := range []struct{ name, src, want string }{
		{"no such key", `{"a": "x"}`, `{"a": "x"}`},
		{"first, middle and last", `{"words": ["x", "a", "x", 1, "x"]}`, `{"words": ["a", 1]}`},
		{"own line", "{\"words\": [\n  \"x\",\n  \"a\"\n]}", "{\"words\": [\n  \"a\"\n]}"},
		{"comments", "{\"words\": [\n  \"a\", // one\n  \"x\" // two\n]}",
			"{\"words\": [\n  \"a\" // one\n  // two\n]}"},
		{"bracket after a comment", "{\"words\": [\"a\", // one\n\"x\"]}", "{\"words\": [\"a\" // one\n]}"},
		{"emptied", `{"a": 1, "words": ["x"]}`, `{"a": 1}`},
		{"emptied but for a comment", `{"words": [/* mine */ "x"]}`, `{"words": [/* mine */]}`},
	} {
		var read struct{ Words []string }
		_ = jsonedit.DecodeLeniently([]byte(c.src), &read)
		if got, err := jsonedit.RemoveStrings([]byte(c.src), words, read.Words, is("x")); err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v", c.name, got, err)
		}
	}
}

// document draws an object with "words" somewhere in it, or not, and any white space and comments.
func document(t *rapid.T) string {
	gap := func() string {
		gaps := []string{"", "", " ", "\n", "\n\n\t", "\r\n    ", " // note \n", " // note\r\n  ", "/* note */"}
		return rapid.SampledFrom(gaps).Draw(t, "gap")
	}
	list := func(opening, closing string, items []string) string {
		for i, item := range items {
			opening += gap() + item + gap()
			if i < len(items)-1 || rapid.Bool().Draw(t, "trailing comma") {
				opening += ","
			}
		}
		return opening + gap() + closing
	}
	array := list("[", "]", rapid.SliceOfN(rapid.SampledFrom([]string{`"a"`, `"決定"`, `"//"`}), 0, 4).Draw(t, "words"))
	members := rapid.Permutation([]string{`"n": 1`, `"o":{"p":[]}`, `"words":` + gap() + array}).Draw(t, "members")
	return rapid.SampledFrom([]string{"", text.BOM}).Draw(t, "mark") + gap() +
		list("{", "}", members[:rapid.IntRange(0, 3).Draw(t, "kept")]) + gap()
}

type failer interface {
	Fatalf(format string, args ...any)
}

// readWords matches the key exactly, as a path does and a struct's field would not.
func readWords(src []byte) ([]string, error) {
	var members map[string]json.RawMessage
	if err := jsonedit.Decode(src, &members); err != nil || members["words"] == nil {
		return nil, err
	}
	var all []string
	err := json.Unmarshal(members["words"], &all)
	return all, err
}

func decodeWords(t failer, src []byte) []string {
	all, err := readWords(src)
	if err != nil {
		t.Fatalf("%q: %v", src, err)
	}
	return all
}

func checkAppendThenRemove(t failer, src []byte) {
	before := decodeWords(t, src)
	added, err := jsonedit.Append(src, words, "new")
	if err != nil || !slices.Equal(decodeWords(t, added), append(before, "new")) {
		t.Fatalf("append to %q: %q, %v", src, added, err)
	}
	if before != nil && len(before) == 0 { // Remove also takes out the array that it empties.
		return
	}
	restored, err := jsonedit.Remove(added, []string{"words", strconv.Itoa(len(before))})
	if err != nil || string(restored) != string(src) {
		t.Fatalf("%q became %q and then %q, %v", src, added, restored, err)
	}
}

func checkRemove(t failer, src []byte) []byte {
	removed, err := jsonedit.RemoveStrings(src, words, decodeWords(t, src), is("a"))
	if err != nil || !slices.Equal(decodeWords(t, removed), slices.DeleteFunc(decodeWords(t, src), is("a"))) {
		t.Fatalf("remove from %q: %q, %v", src, removed, err)
	}
	return removed
}

func TestAppendThenRemoveRestoresTheBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkAppendThenRemove(t, []byte(document(t))) })
}

func TestRemoveKeepsOtherWordsAndComments(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src := document(t)
		removed := checkRemove(t, []byte(src))
		if strings.Count(string(removed), "note") != strings.Count(src, "note") {
			t.Fatalf("%q lost a comment: %q", src, removed)
		}
	})
}

func FuzzEdit(f *testing.F) {
	for _, seed := range []string{"{}", "{\n}", `{"words":["a","b",]}`,
		text.BOM + "{\r\n\t\"words\": [ // c\r\n\t\t\"a\" /* d */\r\n\t],\r\n\t\"x\": {}\r\n}"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		var present *struct{}
		if jsonedit.Decode(src, &present) != nil || present == nil {
			return
		}
		if _, err := readWords(src); err != nil || bytes.Contains(src, []byte("null")) { // Append replaces a null.
			return
		}
		checkAppendThenRemove(t, src)
		checkRemove(t, src)
	})
}
