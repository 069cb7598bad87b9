package lessons

// Problem is the kind of a finding.
type Problem string

// What Check looks for.
const (
	MissingPath    Problem = "missing-path"
	MissingCommand Problem = "missing-command"
	Duplicate      Problem = "duplicate"
	IdleMark       Problem = "idle-mark"
	RedCost        Problem = "red-cost"
	UnclosedBlock  Problem = "unclosed-block"
)

// A Finding is a reason to look at a line again.
type Finding struct {
	Line    int     `json:"line"`
	Kind    Problem `json:"kind"`
	Message string  `json:"message"`
}
