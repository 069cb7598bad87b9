package transcript

// A Speaker is who an event's text comes from. Its value is the name that commands print.
type Speaker string

// The speakers.
const (
	User   Speaker = "user" // A person typed it.
	Claude Speaker = "claude"
	Tool   Speaker = "tool"
	Host   Speaker = "host" // Claude Code itself, or a hook.

	Agent    Speaker = "agent"    // A teammate, or another session.
	Schedule Speaker = "schedule" // A timer, with a prompt that was written earlier.
	Program  Speaker = "program"  // A program that drives Claude Code.
)

// Speaker is who the event's text comes from.
func (e *Event) Speaker() Speaker {
	switch e.Kind {
	case Prompt:
		if e.Sidechain { // The model writes a subagent's prompt.
			return Claude
		}
		return User
	case Reply, Plan:
		return Claude
	case ToolCall:
		return Tool
	}
	switch e.Via {
	case FromAgent:
		return Agent
	case FromSchedule:
		return Schedule
	case FromProgram:
		return Program
	}
	return Host
}
