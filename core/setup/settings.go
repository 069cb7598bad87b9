package setup

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"holdfast/core/sys/jsonedit"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// settings holds the keys of Claude Code's settings that holdfast reads.
type settings struct {
	Hooks       eventHooks          `json:"hooks"`
	Disabled    *bool               `json:"disableAllHooks"`
	Plugins     map[string]bool     `json:"enabledPlugins"`
	CleanupDays json.RawMessage     `json:"cleanupPeriodDays"`
	Permissions map[string][]string `json:"permissions"`
}

// parseSettings skips values of an unexpected type, as Claude Code does with many of them.
func parseSettings(src []byte) (parsed settings, err error) {
	err = jsonedit.DecodeLeniently(src, &parsed)
	return parsed, err
}

// An Inspection is what one scope's settings say, or the reason why they cannot be read.
type Inspection struct {
	Site
	Err         error
	Hooks       []Hook // holdfast's own
	Disabled    *bool  // disableAllHooks, if set
	Plugin      *bool  // whether the plugin is enabled, if set
	Mod         *bool  // whether the mod is enabled, if set
	CleanupDays *int   // cleanupPeriodDays, if set; 0 if not a whole number
	Standard    bool   // plain JSON, without comments or trailing commas

	permissions map[string][]string // the rules of each list
}

// Ignored returns the known reason why Claude Code silently ignores the whole file, and its fix, or two empty strings.
func (i Inspection) Ignored() (problem, fix string) {
	switch {
	case i.Err != nil:
	case !i.Standard:
		return i.Settings + " has comments or trailing commas, so Claude Code ignores it", "make it plain JSON"
	case i.CleanupDays != nil && *i.CleanupDays < 1:
		const invalid = "cleanupPeriodDays in %s is not a number of at least 1, so Claude Code ignores the whole file"
		return fmt.Sprintf(invalid, i.Settings), "to keep transcripts, set it to a large number such as 3650"
	}
	return "", ""
}

// Inspect reads the scope's settings.
func (s Site) Inspect() Inspection {
	raw, err := safefile.Read(s.Settings)
	if err != nil {
		return Inspection{Site: s, Err: err}
	}
	src := AsUTF8(raw)
	parsed, err := parseSettings(src)
	if err != nil {
		return Inspection{Site: s, Err: fmt.Errorf("%s: %w", s.Settings, err)}
	}
	status := Inspection{
		Site:        s,
		Disabled:    parsed.Disabled,
		permissions: parsed.Permissions,
		Standard:    jsonedit.IsStandard(src),
	}
	status.Hooks, _ = parsed.Hooks.own()
	if parsed.CleanupDays != nil {
		var days float64
		_ = json.Unmarshal(parsed.CleanupDays, &days) // Any other value leaves the 0.
		status.CleanupDays = new(0)
		if days == math.Trunc(days) {
			*status.CleanupDays = int(min(days, math.MaxInt32))
		}
	}
	for id, enabled := range parsed.Plugins {
		if id == ModID {
			status.Mod = &enabled
		} else if strings.HasPrefix(id, Name+"@") && (enabled || status.Plugin == nil) {
			status.Plugin = &enabled
		}
	}
	return status
}

// installSettings adds the hooks and the rules.
func installSettings(src []byte, hooks []Hook, rules []string) ([]byte, error) {
	parsed, err := parseSettings(src)
	if err == nil {
		src, err = withHooks(src, hooks)
	}
	for _, rule := range rules {
		if err == nil && !slices.Contains(parsed.Permissions[Allow], rule) {
			src, err = jsonedit.Append(src, allowPath, rule)
		}
	}
	return src, err
}

// uninstallSettings removes them, with the keys that this leaves empty.
func uninstallSettings(src []byte) ([]byte, error) {
	parsed, err := parseSettings(src)
	if err == nil {
		src, err = jsonedit.RemoveStrings(src, allowPath, parsed.Permissions[Allow], isRecallRule)
	}
	if err != nil {
		return nil, err
	}
	return withHooks(src, nil)
}

// utf16 is what Windows PowerShell writes. Claude Code reads such settings, so holdfast does too.
var utf16 = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)

// AsUTF8 returns the text of a file that install reads or writes.
func AsUTF8(raw []byte) []byte {
	if text.RefuseUTF16(raw) == nil {
		return raw
	}
	decoded, _ := utf16.NewDecoder().Bytes(raw) // fails only without a byte order mark
	return decoded
}

// keepEncoding lets an edit of UTF-8 text work on settings in either encoding.
func keepEncoding(edit safefile.Edit) safefile.Edit {
	return func(raw []byte) ([]byte, error) {
		before := AsUTF8(raw)
		after, err := edit(before)
		switch {
		case err != nil || after == nil || bytes.Equal(before, raw):
			return after, err
		case bytes.Equal(after, before):
			return raw, nil
		}
		return utf16.NewEncoder().Bytes(after)
	}
}
