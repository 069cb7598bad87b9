package decode

import (
	"errors"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"holdfast/core/claude/fake"
	"holdfast/core/claude/transcript"
)

var anyFile = rapid.Custom(func(t *rapid.T) string {
	groups := []lines{{user("x", `"cwd":"/a","gitBranch":"one","forkedFrom":{"sessionId":"p"},`)},
		{user("y", `"cwd":"/b","forkedFrom":{"sessionId":"q"},`)}, {`{"cwd":"/c","gitBranch":"two"}`}}
	for _, c := range shapes {
		groups = append(groups, c.lines)
	}
	file := "{\"type\":\"mode\"}\n"
	for _, group := range rapid.SliceOfN(rapid.SampledFrom(groups), 1, 12).Draw(t, "groups") {
		file += strings.Join(group, "\n") + "\n"
	}
	return file
})

// inPieces follows a file that grows to each of the sizes in turn.
func inPieces(path, data string, sizes ...int) (*transcript.Transcript, error) {
	reader := Reader{Path: path}
	var err error
	for _, size := range append(sizes, len(data)) {
		if err := os.WriteFile(path, []byte(data[:size]), 0o600); err != nil {
			return nil, err
		}
		_, err = reader.Update()
		reader.Transcript()
	}
	return reader.Transcript(), err
}

func TestReadingInPiecesEqualsReadingWhole(t *testing.T) {
	path := save(t, "")
	rapid.Check(t, func(t *rapid.T) {
		data := anyFile.Draw(t, "file")
		var sizes []int
		for size := 0; size < len(data); size += rapid.IntRange(40, 400).Draw(t, "step") {
			sizes = append(sizes, size)
		}
		got, err := inPieces(path, data, sizes...)
		want, _ := Read(path)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%v\ngot  %+v %s\nwant %+v %s", err, got.Meta, outline(got.Events), want.Meta,
				outline(want.Events))
		}
	})
}

func TestAnyChunkBoundary(t *testing.T) {
	var all lines
	for _, c := range shapes {
		all = append(all, c.lines...)
	}
	data := strings.Join(all, "\n")
	want, path := read(t, "", data), save(t, "")
	for end := 0; end < len(data); end += 97 { // shorter than most lines
		if err := os.WriteFile(path, []byte(strings.Repeat(" ", chunkSize-end)+"\n"+data), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(path); err != nil || outline(got.Events) != outline(want.Events) ||
			got.Damaged != want.Damaged {
			t.Fatalf("a chunk that ends at %d changes the events: %v", end, err)
		}
	}
}

func TestManyChunksKeepTheirOrder(t *testing.T) {
	s := fake.New("s", "/work")
	for i := range 40 {
		s.Run("make", strings.Repeat("x", i*i*300))
	}
	got := read(t, string(s.Bytes()))
	for i, e := range got.Events {
		if e.Line != 2*i+1 || e.Result.Line != 2*i+2 || s.Bytes()[e.Result.Offset-1] != '\n' {
			t.Fatalf("call %d is at L%d, and its result %+v", i, e.Line, e.Result)
		}
	}
	if twice := read(t, string(s.Bytes())+string(s.Bytes())); len(got.Events) != 40 ||
		!reflect.DeepEqual(twice.Events, got.Events) {
		t.Errorf("%d events, and %d after a replay", len(got.Events), len(twice.Events))
	}
}

func TestFollowsAFileThatChanges(t *testing.T) {
	filler := "\n" + strings.Repeat(" ", 2000) + "\n"
	path := save(t, "")
	reader, clock := Reader{Path: path}, time.Now()
	for _, step := range []struct {
		name, data, want string
		renamed          bool
	}{
		{name: "grown", data: user("a") + "\n" + user("b") + "\n", want: "L1 typed a; L2 typed b"},
		{name: "shrunk", data: user("a") + "\n", want: "L1 typed a"},
		{name: "written anew", data: user("c") + filler, want: "L1 typed c"},
		{name: "edited in place", data: user("d") + filler, want: "L1 typed d"},
		{name: "replaced", data: user("e") + filler + user("f"), want: "L1 typed e; L3 typed f", renamed: true},
		{name: "emptied"},
	} {
		clock = clock.Add(time.Second)
		var err error
		if step.renamed {
			err = os.Rename(save(t, step.data), path)
		} else {
			err = errors.Join(os.WriteFile(path, []byte(step.data), 0o600), os.Chtimes(path, clock, clock))
		}
		changed, updateErr := reader.Update()
		again, _ := reader.Update()
		if got := outline(reader.Transcript().Events); err != nil || updateErr != nil || !changed || again ||
			got != step.want {
			t.Errorf("%s: %q, changed %v then %v, %v, %v", step.name, got, changed, again, err, updateErr)
		}
	}
	_ = os.Remove(path)
	if _, err := reader.Update(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("vanished: %v", err)
	}
}

func TestAtKnowsNothingLater(t *testing.T) {
	reader := Reader{Path: save(t, strings.Join(lines{child("p", "1", "a"), bash("1"), result("1", "", "{}"), "broken",
		child("p", "2", "b")}, "\n"))}
	_, err := reader.Update()
	reader.Transcript()
	if past := reader.At(2); err != nil || outline(past.Events) != "L1 typed a; L2 call make" || past.Damaged != 0 ||
		past.Lines != 2 {
		t.Errorf("%s, %v", outline(past.Events), err)
	}
}

func TestLimitsCostOneLine(t *testing.T) {
	withResult := func(outcome string) lines { return lines{bash("1"), result("1", "", outcome), user("a")} }
	for name, c := range map[string]struct {
		lines   lines
		damaged int
	}{
		"deep":               {withResult(strings.Repeat("[", 400) + strings.Repeat("]", 400)), 1},
		"wide":               {withResult("[" + strings.Repeat("1,", maxValues) + "1]"), 1},
		"wide and deep":      {withResult("[" + strings.Repeat("[[[[[[[[[]]]]]]]]],", maxValues/9) + "1]"), 1},
		"commas in a string": {withResult(`"` + strings.Repeat(`\",`, 2*maxValues) + `"`), 0},
	} {
		if got := read(t, c.lines...); got.Damaged != c.damaged || (got.Events[0].Result == nil) != (c.damaged > 0) ||
			outline(got.Events[1:]) != "L3 typed a" {
			t.Errorf("%s: %d damaged, %s", name, got.Damaged, outline(got.Events))
		}
	}
	path := save(t, user("a")+"\n")
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err = file.WriteAt([]byte("\n"+user("b")), MaxLine+1000); err != nil { // leaves a hole
		t.Fatal(err)
	}
	if got, err := Read(path); err != nil || got.Damaged != 1 || outline(got.Events) != "L1 typed a; L3 typed b" {
		t.Errorf("a line over MaxLine: %+v, %v", got, err)
	}
}

func TestRefusesWhatIsNoTranscript(t *testing.T) {
	for data, want := range map[string]string{"\xff\xfe{\x00}\x00": "UTF-16", "\x1f\x8b\x08": "gzip",
		"# Notes\n": "not a transcript"} {
		path := save(t, data)
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) ||
			!strings.Contains(err.Error(), path) {
			t.Errorf("%q: %v", data, err)
		}
	}
	if _, err := Read(t.TempDir()); err == nil {
		t.Error("a folder was read")
	}
	if got := read(t, user("half written")[:20]); got.Damaged != 1 {
		t.Errorf("%+v", got)
	}
}

func TestPeek(t *testing.T) {
	s := fake.New("s", "/launch")
	s.User("first request")
	s.Compact("auto", `mentions "isCompactSummary"`)
	s.Run("make", strings.Repeat("x", 2*peekTail))
	s.Dir, s.Branch = "/elsewhere", "topic"
	s.User("second request")
	if got := read(t, string(s.Bytes())); got.Tokens != s.Tokens {
		t.Errorf("%+v", got.Meta)
	}
	s.Name("its name")
	got, err := Peek(save(t, string(s.Bytes())+`{"type":"ai-title","aiTitle":"the host's"}`))
	if err != nil || got.LaunchDir != "/launch" || got.Branch != "topic" {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestDetail(t *testing.T) {
	s := fake.New("s", "/work")
	command, output := "echo "+strings.Repeat("a ", maxTarget), strings.Repeat("out\n", peekStep)
	s.Run(command, output)
	s.Edit("a.go", "keep\nold", "keep\nnew")
	path := save(t, string(s.Bytes()))
	file := File{Path: path}
	defer file.Close()
	events := read(t, string(s.Bytes())).Events
	for i, want := range []Detail{{command, false, output, ""}, {" keep\n-old\n+new", true, "Updated.", ""}} {
		if got, err := file.Detail(events[i].Place()); err != nil || got != want {
			t.Errorf("%.80v, %v", got, err)
		}
	}
	_ = os.Truncate(path, 0)
	if _, err := file.Detail(events[1].Place()); err == nil {
		t.Error("a call that is gone gave no error")
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range shapes {
		f.Add(strings.Join(c.lines, "\n"), uint(70))
	}
	path := save(f, "")
	f.Fuzz(func(t *testing.T, data string, cut uint) {
		data = "{}\n" + data + "\n" + user("the last word")
		got, err := inPieces(path, data, int(cut%uint(len(data))))
		want, _ := Read(path)
		if err != nil || !reflect.DeepEqual(got, want) || got.Lines != strings.Count(data, "\n")+1 ||
			got.Events[len(got.Events)-1].Text != "the last word" {
			t.Fatalf("%v\ngot  %s\nwant %s", err, outline(got.Events), outline(want.Events))
		}
		if _, err := Peek(path); err != nil {
			t.Fatal(err)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	s := fake.New("s", "/work")
	for range 2000 {
		s.User("Please make the importer skip rows that have no date.")
		s.Edit("import.go", strings.Repeat("if row.Date == \"\" {\n", 20), "continue")
		s.Run("go test ./...", strings.Repeat("ok  \timporter\t0.01s\n", 200))
		s.Say("The importer now skips those rows, and the tests pass.")
	}
	path := save(b, string(s.Bytes()))
	b.SetBytes(int64(len(s.Bytes())))
	for b.Loop() {
		if _, err := Read(path); err != nil {
			b.Fatal(err)
		}
	}
}
