package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/snapshot/rank"
)

// labelledFolder writes sessions in which the facts, and nothing else, are in bold.
func labelledFolder(t *testing.T, repositories int) string {
	folder := t.TempDir()
	write := func(name string, data []byte) {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	index := "session\trepository\nunlabelled\tr0\n"
	for n := range repositories {
		name := fmt.Sprint("s", n)
		index += fmt.Sprintf("%s\tr%d\n", name, n)
		s := fake.New(name, "/src/app")
		var facts, useful []string
		line := 0
		for turn := range 30 {
			s.User(fmt.Sprintf("go on with step%d", turn))
			sentences := make([]string, 4)
			for i := range sentences {
				sentences[i] = fmt.Sprintf("Valve v%[1]dx%[2]d feeds tank t%[1]dx%[2]d through pipe p%[1]dx%[2]d.", turn, i)
			}
			fact := sentences[turn%4]
			sentences[turn%4] = "**" + fact + "**"
			line = s.Say(strings.Join(sentences, " "))
			useful = append(useful, fmt.Sprint(line))
			facts = append(facts, fmt.Sprintf(`{"kind":"finding","who":"assistant","evidence":[[[%d,%q]]]}`, line, fact))
		}
		const format = `{"lines":%d,"useful":[%s],"spent":[1,3,5],"facts":[%s]}`
		write("labels/"+name+".json", fmt.Appendf(nil, format, line, strings.Join(useful, ","), strings.Join(facts, ",")))
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err := packer.Write(s.Bytes())
		if err := errors.Join(err, packer.Close()); err != nil {
			t.Fatal(err)
		}
		write("sessions/"+name+".jsonl.gz", packed.Bytes())
	}
	write("sessions.tsv", []byte(index))
	return folder
}

func TestItLearnsWhatMarksAFact(t *testing.T) {
	output := filepath.Join(t.TempDir(), "weights.txt")
	var report strings.Builder
	if err := run(&report, labelledFolder(t, 3), output, false); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(report.String(), "3 long sessions, budget 27000: all 100.0%") {
		t.Errorf("the report is\n%s", report.String())
	}
	table, err := os.ReadFile(output)
	if _, parseErr := rank.ParseWeights(string(table)); err != nil || parseErr != nil {
		t.Fatal(err, parseErr)
	}
	var weights rank.Row
	_, row, _ := strings.Cut(string(table), "\nbold_share")
	if _, err := fmt.Sscan(row, &weights[0], &weights[1], &weights[2], &weights[3]); err != nil || weights[rank.ClaudeFact] < 2 {
		t.Errorf("bold text has the weights %v (%v)", weights, err)
	}
}

func TestASessionIsNeverScoredWithItsOwnRepository(t *testing.T) {
	err := run(new(strings.Builder), labelledFolder(t, 1), "", false)
	if err == nil || !strings.Contains(err.Error(), "two repositories") {
		t.Errorf("one repository gave %v", err)
	}
}
