package setup

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"holdfast/core/claude"
	"holdfast/core/sys/jsonedit"
)

const hooksKey = "hooks"

// Timeout is how many seconds Claude Code waits for a hook.
const Timeout = 15

// A handler is one command in the settings. With Args, Claude Code runs it without a shell.
type handler struct {
	Type    string   `json:"type"`
	Command string   `json:"command"`
	Args    []string `json:"args,omitempty"`
	Timeout float64  `json:"timeout"`
}

// shellCommand returns the handler as one line for a shell.
func (h handler) shellCommand() string {
	if h.Args == nil {
		return h.Command
	}
	return shellescape.QuoteCommand(append([]string{h.Command}, h.Args...))
}

type group struct {
	Matcher  string    `json:"matcher,omitempty"`
	Handlers []handler `json:"hooks"`
}

// A Slot is when a hook runs and which part of the brief it prints.
type Slot struct{ Event, Matcher, Part string }

// A Hook is one of holdfast's commands in a settings file.
type Hook struct {
	Slot
	Launcher Launcher
	Command  string
}

// Hooks lists the hooks that an installation should have, sorted by event.
func (l Launcher) Hooks() []Hook {
	slots := []Slot{
		{Event: claude.PostToolUse, Matcher: claude.ToolMatcher()},
		{Event: claude.PostToolUseFailure, Matcher: claude.ToolMatcher()},
		{Event: claude.PreCompact},
		{Event: claude.SessionEnd},
	}
	for part := 1; part <= claude.Parts; part++ {
		slots = append(slots, Slot{Event: claude.SessionStart, Part: fmt.Sprintf("%d/%d", part, claude.Parts)})
	}
	slots = append(slots, Slot{Event: claude.UserPromptSubmit})

	var hooks []Hook
	for _, slot := range slots {
		arguments := "hook"
		if slot.Part != "" {
			arguments += " --part " + slot.Part
		}
		hooks = append(hooks, Hook{slot, l, l.command(arguments)})
	}
	return hooks
}

// Compare goes by slots. It returns the hooks that are absent, there twice, or there and no longer used.
func Compare(found []Hook) (missing, doubled, outdated []Hook) {
	missing = Launcher{}.Hooks()
	var filled []Slot
	for _, hook := range found {
		at := slices.IndexFunc(missing, func(wanted Hook) bool { return wanted.Slot == hook.Slot })
		switch {
		case at >= 0:
			missing = slices.Delete(missing, at, at+1)
			filled = append(filled, hook.Slot)
		case slices.Contains(filled, hook.Slot):
			doubled = append(doubled, hook)
		default:
			outdated = append(outdated, hook)
		}
	}
	return missing, doubled, outdated
}

// eventHooks maps each event to its groups, as the settings do.
type eventHooks map[string][]group

// own lists holdfast's hooks, sorted by event, and the JSON paths that would remove them.
func (e eventHooks) own() (hooks []Hook, paths [][]string) {
	for _, event := range slices.Sorted(maps.Keys(e)) {
		for i, g := range e[event] {
			groupPath := []string{hooksKey, event, strconv.Itoa(i)}
			var inGroup [][]string
			for j, h := range g.Handlers {
				launcher, part, own := parseCommand(h.shellCommand())
				if !own {
					continue
				}
				slot := Slot{event, strings.TrimPrefix(g.Matcher, "*"), part} // A star matches all, as nothing does.
				hooks = append(hooks, Hook{slot, launcher, h.shellCommand()})
				inGroup = append(inGroup, slices.Concat(groupPath, []string{hooksKey, strconv.Itoa(j)}))
			}
			if len(inGroup) > 0 && len(inGroup) == len(g.Handlers) {
				inGroup = [][]string{groupPath}
			}
			paths = append(paths, inGroup...)
		}
	}
	return hooks, paths
}

// withHooks returns the settings with exactly the wanted hooks of holdfast, which are sorted by event.
// Events that are already right are not touched.
func withHooks(src []byte, wanted []Hook) ([]byte, error) {
	parsed, err := parseSettings(src)
	if err != nil {
		return nil, err
	}
	found, paths := parsed.Hooks.own()
	isRight := func(event string) bool { return slices.Equal(ofEvent(found, event), ofEvent(wanted, event)) }
	// A key that is about to be filled again keeps its place in the file.
	prune := func(emptied []string) bool {
		if len(emptied) < 2 {
			return len(wanted) == 0
		}
		return len(ofEvent(wanted, emptied[1])) == 0
	}
	for _, path := range slices.Backward(paths) {
		if isRight(path[1]) {
			continue
		}
		if src, err = jsonedit.Remove(src, path, prune); err != nil {
			return nil, err
		}
	}
	for _, event := range Events(wanted) {
		if isRight(event) {
			continue
		}
		if src, err = appendGroup(src, ofEvent(wanted, event)); err != nil {
			return nil, err
		}
	}
	return src, nil
}

// Events lists the events of hooks that are sorted by event, each once.
func Events(hooks []Hook) []string {
	var events []string
	for _, hook := range hooks {
		events = append(events, hook.Event)
	}
	return slices.Compact(events)
}

func ofEvent(hooks []Hook, event string) []Hook {
	return slices.DeleteFunc(slices.Clone(hooks), func(hook Hook) bool { return hook.Event != event })
}

func appendGroup(src []byte, hooks []Hook) ([]byte, error) {
	added := group{Matcher: hooks[0].Matcher}
	for _, hook := range hooks {
		added.Handlers = append(added.Handlers, handler{Type: "command", Command: hook.Command, Timeout: Timeout})
	}
	return jsonedit.Append(src, []string{hooksKey, hooks[0].Event}, added)
}
