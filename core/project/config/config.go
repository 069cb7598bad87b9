// Package config reads and edits holdfast.json: the project's over the user's.
package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"holdfast/core/sys/hint"
	"holdfast/core/sys/jsonedit"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// Name is the file's name, in a project's .claude folder and in the user's.
const Name = "holdfast.json"

// The bounds of a snapshot, in UTF-16 units. The largest is three parts of a brief, less room for the status.
const (
	MinBudget     = 600
	DefaultBudget = 27_000
	MaxBudget     = 29_000
)

// The limits of one file.
const (
	maxSize     = 1 << 20
	maxKeywords = 1000
)

// defaultInstructions is short, because a manual /compact prints it on the screen and into the new context.
const defaultInstructions = "Keep decisions, reasons, rejected options, the user's rules verbatim and open work. " +
	"Drop what is outdated."

// An Origin is where a setting comes from.
type Origin string

// The origins, each overriding the one before.
const (
	Default Origin = "default"
	User    Origin = "user"
	Project Origin = "project"
)

// Config is the settings in force. A file's value replaces that of a field with a key.
type Config struct {
	Enabled      bool   `json:"enabled"` // false: no hooks, no cache, and no search from outside
	Reminders    bool   `json:"reminders"`
	Review       bool   `json:"review"` // a manual /compact shows the page first
	Budget       int    `json:"budget"`
	Instructions string `json:"instructions"`
	StaleDays    int    `json:"stale_days"`
	RedWarning   int    `json:"red_warning"`

	Keywords      []Keyword `json:"-"`
	Lessons       string    `json:"-"`
	LessonsOrigin Origin    `json:"-"`
	Warnings      []string  `json:"-"` // about settings that have no effect
}

// A file has the other keys, for which it matters whose file it is.
type file struct {
	Keywords []string `json:"keywords"`
	Lessons  string   `json:"lessons"`
}

var keys = []string{
	"enabled", "reminders", "keywords", "lessons", "budget", "instructions", "stale_days", "red_warning", "$schema",
	"review",
}

// Load reads the two files; a path may be "". With an error it still returns the settings of the rest.
func Load(userPath, projectPath string) (Config, error) {
	c := Config{
		Enabled:      true,
		Reminders:    true,
		Review:       true,
		Keywords:     defaultKeywords(),
		Budget:       DefaultBudget,
		Instructions: defaultInstructions,
		StaleDays:    30,
		RedWarning:   8000,
	}
	err := errors.Join(c.read(userPath, User), c.read(projectPath, Project))
	return c, err
}

func (c *Config) read(path string, origin Origin) error {
	data, err := safefile.Read(path)
	if err != nil || data == nil {
		return err
	}
	before := *c
	var f file
	var present map[string]json.RawMessage
	if len(data) > maxSize {
		err = errors.New("larger than the limit of 1 MiB")
	} else {
		err = cmp.Or(jsonedit.Decode(data, c), jsonedit.Decode(data, &f), jsonedit.Decode(data, &present))
	}
	if err = cmp.Or(err, c.validate(f)); err != nil {
		*c = before
		c.keepSwitchedOff(data)
		return hint.Errorf(cmp.Or(hint.Of(err), "fix the file, or delete it to use the defaults"), "%s: %w", path, err)
	}
	isSetting := func(key string) bool { return slices.Contains(keys, strings.ToLower(key)) }
	unknown := slices.DeleteFunc(slices.Sorted(maps.Keys(present)), isSetting)
	if len(unknown) == 1 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s: %q is not a setting", path, unknown[0]))
	} else if len(unknown) > 1 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s: %q are not settings", path, unknown))
	}
	for _, entry := range f.Keywords {
		c.Keywords = withKeyword(c.Keywords, entry, origin)
	}
	if f.Lessons != "" {
		c.Lessons, c.LessonsOrigin = f.Lessons, origin
	}
	c.Budget = min(c.Budget, MaxBudget)
	return nil
}

var (
	comments   = text.Pattern(`(?m)(?:^|\s)//.*|(?:^|\s)/\*(?s:.*?)\*/`)
	offSetting = text.Pattern(`(?i)\b(enabled|reminders|review)["']?\s*:\s*["']?false\b`)
)

// keepSwitchedOff applies the switches that a broken file turns off, so that no mistake beside one turns it back on.
// It searches the text, which may not be JSON at all. Without its zero bytes, UTF-16 reads as ASCII.
func (c *Config) keepSwitchedOff(data []byte) {
	source := comments().ReplaceAllString(strings.ReplaceAll(string(data), "\x00", ""), "")
	for _, match := range offSetting().FindAllStringSubmatch(source, -1) {
		_ = json.Unmarshal([]byte(`{"`+match[1]+`": false}`), c) // The pattern allows only a switch's key.
	}
}

func (c *Config) validate(f file) error {
	const tooSmall = "%s is %d, and must be at least %d"
	switch {
	case len(f.Keywords) > maxKeywords:
		return fmt.Errorf("keywords has %d entries, and may have %d", len(f.Keywords), maxKeywords)
	case c.Budget < MinBudget:
		return fmt.Errorf(tooSmall, "budget", c.Budget, MinBudget)
	case c.StaleDays < 0:
		return fmt.Errorf(tooSmall, "stale_days", c.StaleDays, 0)
	case c.RedWarning < 0:
		return fmt.Errorf(tooSmall, "red_warning", c.RedWarning, 0)
	}
	return nil
}
