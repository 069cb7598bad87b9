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

// The bounds of a snapshot, in UTF-16 units. The largest is two parts of a brief, less room for the status.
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

// Config is the settings in force.
type Config struct {
	Enabled       bool // false: no hooks, no cache, and no search from outside
	Reminders     bool
	Review        bool // a manual /compact shows the page first
	Keywords      []Keyword
	Lessons       string
	LessonsOrigin Origin
	Budget        int
	Instructions  string
	StaleDays     int
	RedWarning    int
	Warnings      []string // about settings that have no effect
}

type file struct {
	Enabled      *bool    `json:"enabled"`
	Reminders    *bool    `json:"reminders"`
	Review       *bool    `json:"review"`
	Keywords     []string `json:"keywords"`
	Lessons      string   `json:"lessons"`
	Budget       *int     `json:"budget"`
	Instructions *string  `json:"instructions"`
	StaleDays    *int     `json:"stale_days"`
	RedWarning   *int     `json:"red_warning"`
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
	if len(data) > maxSize {
		c.keepSwitchedOff(data)
		return hint.Errorf("fix the file, or delete it to use the defaults", "%s: larger than the limit of 1 MiB", path)
	}
	var f file
	var present map[string]json.RawMessage
	if err := cmp.Or(jsonedit.Decode(data, &f), jsonedit.Decode(data, &present), f.validate()); err != nil {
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
	c.Enabled = *cmp.Or(f.Enabled, &c.Enabled)
	c.Reminders = *cmp.Or(f.Reminders, &c.Reminders)
	c.Review = *cmp.Or(f.Review, &c.Review)
	c.Budget = min(*cmp.Or(f.Budget, &c.Budget), MaxBudget)
	c.Instructions = *cmp.Or(f.Instructions, &c.Instructions)
	c.StaleDays = *cmp.Or(f.StaleDays, &c.StaleDays)
	c.RedWarning = *cmp.Or(f.RedWarning, &c.RedWarning)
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
		switch strings.ToLower(match[1]) {
		case "enabled":
			c.Enabled = false
		case "reminders":
			c.Reminders = false
		case "review":
			c.Review = false
		}
	}
}

func (f file) validate() error {
	if len(f.Keywords) > maxKeywords {
		return fmt.Errorf("keywords has %d entries, and may have %d", len(f.Keywords), maxKeywords)
	}
	atLeast := func(key string, value *int, least int) error {
		if value != nil && *value < least {
			return fmt.Errorf("%s is %d, and must be at least %d", key, *value, least)
		}
		return nil
	}
	return cmp.Or(
		atLeast("budget", f.Budget, MinBudget),
		atLeast("stale_days", f.StaleDays, 0),
		atLeast("red_warning", f.RedWarning, 0),
	)
}
