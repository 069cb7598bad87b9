package setup

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"holdfast/core/claude"
	"holdfast/core/project/state"
	"holdfast/core/sys/parallel"
)

// claimWait keeps a locked or slow state folder from holding back the answer.
const claimWait = 500 * time.Millisecond

// IsDuplicate reports whether another installation has already answered this event, so that this hook must print
// nothing. A hook asks only when it has something to print.
//
// Claude Code runs equal commands once, but it runs both the plugin's and the settings', and those of scopes
// that record different paths. The settings cannot tell which of them Claude Code has loaded, so the first hook to
// get here claims the event. In any doubt the hook answers: a brief that comes twice is better than none.
func IsDuplicate(env claude.Env, projectRoot string, payload claude.Payload, part int) bool {
	label := cmp.Or(os.Getenv(labelVariable), os.Getenv(shortLabelVariable))
	event := fmt.Sprintf("%s/%s/%s/%s/%d", payload.SessionID, payload.AgentID, payload.Event, payload.Source, part)
	claim := state.Claim{Event: event, Owner: label, Time: time.Now()}
	ctx, cancel := context.WithTimeout(context.Background(), claimWait)
	defer cancel()
	wait := parallel.Start(ctx, func() (string, error) {
		return state.Store{Dir: env.StateDir}.Claim(claim, Timeout*time.Second)
	})
	owner, err := wait()
	if err != nil || owner == label {
		return false
	}
	// The claim counts only while both installations exist. One may just have replaced the other.
	installed := []string{pluginLabel} // Claude Code can load a plugin that no settings name.
	for _, scope := range slices.Concat(Survey(env, projectRoot), Survey(env, env.ProjectDir)) {
		for _, hook := range scope.Hooks {
			installed = append(installed, hook.Launcher().Label)
		}
	}
	return slices.Contains(installed, owner) && slices.Contains(installed, label)
}
