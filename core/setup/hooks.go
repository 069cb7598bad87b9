package setup

import (
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"

	"holdfast/core/jsonedit"
	"holdfast/core/text"
)

// Name is the program's name on PATH, and the plugin's.
const Name = "holdfast"

//go:embed plugin/hooks/hooks.json
var pluginHooks []byte

const hooksKey = "hooks"

type handler struct {
	Type    string  `json:"type"`
	Command string  `json:"command"`
	Timeout float64 `json:"timeout"`
}

type group struct {
	Matcher  string    `json:"matcher,omitempty"`
	Handlers []handler `json:"hooks"`
}

// A Hook is one of holdfast's commands in a settings file.
type Hook struct {
	Event, Matcher string
	handler
}

// ownCommand matches what install writes and what a person would write by hand, but no pipeline
// or script that has holdfast in it. Its group is the program, as a word for the shell.
var ownCommand = text.Pattern(`^(?:if command -v .+ >/dev/null; then )?` +
	`((?:'[^']*'|"[^"]*"|\\.|[^\s'";&|<>\\])+) hook(?: --part[ =]\d+/\d+)?(?: \|\| (?:exit \d|true))?(?:; fi)?$`)

var ownProgram = text.Pattern(`(?:^|[/\\'"])` + Name + `[\w.-]*['"]?$`)

// Program is the shell word with which the hook starts holdfast, or "" if the hook is someone else's.
func (h handler) Program() string {
	if match := ownCommand().FindStringSubmatch(strings.TrimSpace(h.Command)); match != nil && ownProgram().MatchString(match[1]) {
		return match[1]
	}
	return ""
}

// Wanted lists the plugin's hooks, made to start holdfast with the shell word program.
func Wanted(program string) []Hook {
	hooks, _ := ownHooks(pluginHooks) // a test parses it
	for i := range hooks {
		hooks[i].Command = strings.ReplaceAll(hooks[i].Command, Name, program)
	}
	return hooks
}

// Compare sorts out found against wanted: what is absent, there twice, or there and not wanted.
func Compare(found, wanted []Hook) (missing, doubled, outdated []Hook) {
	for i, hook := range found {
		if !slices.Contains(wanted, hook) {
			outdated = append(outdated, hook)
		} else if slices.Contains(found[:i], hook) {
			doubled = append(doubled, hook)
		}
	}
	missing = slices.DeleteFunc(slices.Clone(wanted), func(hook Hook) bool { return slices.Contains(found, hook) })
	return missing, doubled, outdated
}

func readEvents(settings []byte) (events map[string][]group, err error) {
	if err := jsonedit.Decode(settings, &struct{}{}); err != nil {
		return nil, err
	}
	err = jsonedit.DecodeAt(settings, []string{hooksKey}, &events)
	return events, err
}

func ownHooks(settings []byte) (hooks []Hook, err error) {
	events, err := readEvents(settings)
	for _, event := range slices.Sorted(maps.Keys(events)) {
		for _, g := range events[event] {
			for _, h := range g.Handlers {
				if h.Program() != "" {
					hooks = append(hooks, Hook{event, g.Matcher, h})
				}
			}
		}
	}
	return hooks, err
}

// addHooks appends a group for each event. The hooks are sorted by event.
func addHooks(settings []byte, hooks []Hook) (_ []byte, err error) {
	var pending group
	for i, hook := range hooks {
		pending.Handlers = append(pending.Handlers, hook.handler)
		if i+1 < len(hooks) && hooks[i+1].Event == hook.Event {
			continue
		}
		if settings, err = jsonedit.Append(settings, []string{hooksKey, hook.Event}, pending); err != nil {
			return nil, err
		}
		pending = group{}
	}
	return settings, nil
}

// removeHooks takes out holdfast's hooks, last first, and the containers they empty if prune agrees.
func removeHooks(settings []byte, prune func(emptied []string) bool) ([]byte, error) {
	events, err := readEvents(settings)
	if err != nil {
		return nil, err
	}
	var paths [][]string
	for _, event := range slices.Sorted(maps.Keys(events)) {
		for i, g := range events[event] {
			path := []string{hooksKey, event, strconv.Itoa(i)}
			var own [][]string
			for j, h := range g.Handlers {
				if h.Program() != "" {
					own = append(own, slices.Concat(path, []string{hooksKey, strconv.Itoa(j)}))
				}
			}
			if len(own) > 0 && len(own) == len(g.Handlers) {
				own = [][]string{path}
			}
			paths = append(paths, own...)
		}
	}
	for _, path := range slices.Backward(paths) {
		if settings, err = jsonedit.Remove(settings, path, prune); err != nil {
			return nil, err
		}
	}
	return settings, nil
}
