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
	"holdfast/core/text"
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
	Async   bool     `json:"async,omitempty"`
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

// A Hook is one of holdfast's commands in a settings file.
type Hook struct{ Event, Matcher, Command string }

// Launcher returns how the hook finds holdfast.
func (h Hook) Launcher() Launcher {
	launcher, _ := parseCommand(h.Command)
	return launcher
}

// Hooks lists the hooks that an installation should have, sorted by event.
func (l Launcher) Hooks() []Hook { return l.hooks(l) }

// hooks is Hooks with another launcher for PreCompact.
func (l Launcher) hooks(preCompact Launcher) []Hook {
	command := l.command("hook")
	hooks := []Hook{
		{claude.PostToolUse, claude.ToolMatcher(), command},
		{claude.PostToolUseFailure, claude.ToolMatcher(), command},
		{claude.PreCompact, "", preCompact.shortCommand()},
		{claude.SessionEnd, "", command},
	}
	for part := 1; part <= claude.Parts; part++ {
		arguments := fmt.Sprintf("hook --part %d/%d", part, claude.Parts)
		hooks = append(hooks, Hook{claude.SessionStart, "", l.command(arguments)})
	}
	hooks = append(hooks, Hook{claude.SessionStart, "", l.command("hook " + indexFlag)})
	return append(hooks, Hook{claude.SubagentStart, "", command}, Hook{claude.UserPromptSubmit, "", command})
}

// indexFlag marks the hook that updates the search cache, in the background.
const indexFlag = "--index"

var jobFlag = text.Pattern(`--part[ =]\d+/\d+|` + indexFlag)

// InBackground reports whether Claude Code goes on without waiting for the hook.
func (h Hook) InBackground() bool { return jobFlag().FindString(h.Command) == indexFlag }

// sameJob reports whether two hooks run at the same moments and do the same: print one part of the brief, or index.
func (h Hook) sameJob(other Hook) bool {
	job := func(hook Hook) [3]string {
		part := strings.Replace(jobFlag().FindString(hook.Command), "=", " ", 1)
		return [3]string{hook.Event, strings.TrimPrefix(hook.Matcher, "*"), part}
	}
	return job(h) == job(other)
}

// Compare returns the hooks that an installation lacks, has twice, or has in a form that install no longer writes.
func Compare(found []Hook) (missing, doubled, outdated []Hook) {
	for _, wanted := range (Launcher{}).Hooks() {
		if !slices.ContainsFunc(found, wanted.sameJob) {
			missing = append(missing, wanted)
		}
	}
	for i, hook := range found {
		if slices.ContainsFunc(found[:i], hook.sameJob) {
			doubled = append(doubled, hook)
		} else if !slices.Contains(hook.Launcher().Hooks(), hook) {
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
				if _, own := parseCommand(h.shellCommand()); own {
					hooks = append(hooks, Hook{event, g.Matcher, h.shellCommand()})
					inGroup = append(inGroup, slices.Concat(groupPath, []string{hooksKey, strconv.Itoa(j)}))
				}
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
func withHooks(src []byte, wanted []Hook) ([]byte, error) {
	parsed, err := parseSettings(src)
	found, paths := parsed.Hooks.own()
	if err != nil || slices.Equal(found, wanted) {
		return src, err
	}
	// The new hooks come first, so that no key is emptied and loses its place in the file.
	groups := map[string]group{}
	for _, hook := range wanted {
		added := handler{Type: "command", Command: hook.Command, Timeout: Timeout}
		added.Async = hook.InBackground()
		groups[hook.Event] = group{hook.Matcher, append(groups[hook.Event].Handlers, added)}
	}
	for _, event := range slices.Sorted(maps.Keys(groups)) {
		if src, err = jsonedit.Append(src, []string{hooksKey, event}, groups[event]); err != nil {
			return nil, err
		}
	}
	for _, path := range slices.Backward(paths) {
		if src, err = jsonedit.Remove(src, path); err != nil {
			return nil, err
		}
	}
	return src, nil
}
