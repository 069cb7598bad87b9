package setup

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"holdfast/core/sys/jsonedit"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// RecallRule is the one permission that install adds. It lets Claude run recall without asking.
const RecallRule = "Bash(holdfast recall *)"

var allowPath = []string{"permissions", "allow"}

// settings holds the keys of Claude Code's settings that holdfast reads.
type settings struct {
	Hooks       eventHooks      `json:"hooks"`
	Disabled    *bool           `json:"disableAllHooks"`
	Plugins     map[string]bool `json:"enabledPlugins"`
	CleanupDays json.RawMessage `json:"cleanupPeriodDays"`
	Permissions struct {
		Allow []string `json:"allow"`
	} `json:"permissions"`
}

// parseSettings skips values of an unexpected type, as Claude Code does with many of them.
func parseSettings(src []byte) (settings, error) {
	var parsed settings
	err := jsonedit.DecodeLeniently(src, &parsed)
	return parsed, err
}

// An Inspection is what one scope's settings say, or the reason why they cannot be read.
type Inspection struct {
	Site
	Err          error
	Hooks        []Hook   // holdfast's own
	Launcher     Launcher // of the first hook
	Disabled     *bool    // disableAllHooks, if set
	Plugin       *bool    // whether the plugin is enabled, if set
	CleanupDays  *int     // cleanupPeriodDays, if set; 0 if not a whole number
	AllowsRecall bool
	Standard     bool // plain JSON, without comments or trailing commas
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
		Site:         s,
		Disabled:     parsed.Disabled,
		AllowsRecall: slices.ContainsFunc(parsed.Permissions.Allow, allowsRecall),
		Standard:     jsonedit.IsStandard(src),
	}
	status.Hooks, _ = parsed.Hooks.own()
	if len(status.Hooks) > 0 {
		status.Launcher, _ = parseCommand(status.Hooks[0].Command)
	}
	if parsed.CleanupDays != nil {
		status.CleanupDays = new(0)
		_ = json.Unmarshal(parsed.CleanupDays, status.CleanupDays) // Any other value leaves the 0.
	}
	for id, enabled := range parsed.Plugins {
		if strings.HasPrefix(id, Name+"@") && (enabled || status.Plugin == nil) {
			status.Plugin = &enabled
		}
	}
	return status
}

// allowsRecall also knows the wider rules that a user may have written.
func allowsRecall(rule string) bool {
	rule = strings.Replace(rule, ":*)", " *)", 1)
	return slices.Contains([]string{RecallRule, "Bash(holdfast *)", "Bash(*)", "Bash"}, rule)
}

// installSettings adds the hooks and the recall rule.
func installSettings(src []byte, hooks []Hook) ([]byte, error) {
	src, err := withHooks(src, hooks)
	if err != nil {
		return nil, err
	}
	parsed, err := parseSettings(src)
	if err != nil || slices.Contains(parsed.Permissions.Allow, RecallRule) {
		return src, err
	}
	return jsonedit.Append(src, allowPath, RecallRule)
}

// uninstallSettings removes them, with the keys that this leaves empty.
func uninstallSettings(src []byte) ([]byte, error) {
	parsed, err := parseSettings(src)
	if err == nil {
		isOwn := func(rule string) bool { return rule == RecallRule }
		src, err = jsonedit.RemoveStrings(src, allowPath, parsed.Permissions.Allow, isOwn)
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
