package main

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/snapshot/rank"
	"holdfast/core/snapshot/work"
)

// A session is a labelled transcript, cut at the line that its labels were made for.
type session struct {
	name       string
	repository string
	labels     labels
	transcript *conversation.Conversation
	work       work.State
	examples   [rank.ModelCount][]example
	heldOut    rank.Weights // fitted without its repository
}

type labels struct {
	Lines  int    `json:"lines"`
	Useful []int  `json:"useful"` // lines whose message still matters
	Spent  []int  `json:"spent"`
	Facts  []fact `json:"facts"`
}

type fact struct {
	Kind      string     `json:"kind"`
	Who       string     `json:"who"`
	Evidence  [][]phrase `json:"evidence"`  // wordings; one must be carried whole
	Corrected []phrase   `json:"corrected"` // any of these corrects a stale statement
	InSummary *bool      `json:"in_summary"`
}

// A phrase is written as [line, text].
type phrase struct {
	line int
	text string
}

func (p *phrase) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[2]any{&p.line, &p.text})
}

// set is "long" for a session in which every message is labelled too.
func (s *session) set() string {
	if s.labels.Useful != nil {
		return "long"
	}
	return "short"
}

// plain drops case, white space and Markdown marks, which do not count when a phrase is looked for.
func plain(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("*`_#>|\\", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(s))
}

func loadSessions(folder string) ([]*session, error) {
	index, err := os.ReadFile(filepath.Join(folder, "sessions.tsv"))
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(index))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("sessions.tsv: %w", err)
	}
	if len(rows) < 2 || len(rows[0]) < 2 {
		return nil, errors.New("sessions.tsv needs a header, and then a session's name and repository on each line")
	}
	var sessions []*session
	for _, row := range rows[1:] {
		s := &session{name: row[0], repository: row[1]}
		data, err := os.ReadFile(filepath.Join(folder, "labels", s.name+".json"))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			err = json.Unmarshal(data, &s.labels)
		}
		if err == nil {
			err = s.read(filepath.Join(folder, "sessions", s.name+".jsonl.gz"))
		}
		if err != nil {
			return nil, fmt.Errorf("session %s: %w", s.name, err)
		}
		s.makeExamples()
		sessions = append(sessions, s)
	}
	return sessions, nil
}

// read unpacks the transcript into a temporary file, since package claude reads files.
func (s *session) read(path string) error {
	packed, err := os.Open(path)
	if err != nil {
		return err
	}
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp("", "fitweights-*.jsonl")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, unpacked)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	var reader load.Reader
	if _, err := reader.Update(file.Name()); err != nil {
		return err
	}
	s.transcript = reader.Until(s.labels.Lines, nil)
	s.work = work.Of(s.transcript, work.Options{})
	return nil
}
