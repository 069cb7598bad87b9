package transcript

// A Speaker is who an event's text comes from. Its value is the name that commands print.
type Speaker string

// The speakers.
const (
	User   Speaker = "user" // a person typed it
	Claude Speaker = "claude"
	Tool   Speaker = "tool"
	Host   Speaker = "host" // Claude Code, a hook or another program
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
	return Host
}
