package decode

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// This file reads the words of the user that arrive inside a tool's result.

const askTool = "AskUserQuestion"

var (
	// refusalOpenings are the sentences with which Claude Code begins the result of a call that the user refused.
	refusalOpenings = []string{
		"The user doesn't want to proceed with this tool use.",
		"Permission for this tool use was denied.",
	}
	answeredQuestion = text.Pattern(`(?m)^- "(.+)"\n\s+Answer: (.+)$`)
)

// rejection emits the reason that the user typed on refusing a call. Any other error is the text of a tool or a hook.
func (d *decoder) rejection(output []byte, callID key) {
	if kind := str(d.record, "toolDenialKind"); kind != "" && kind != "user-rejected" {
		return
	}
	_, reason := splitWrappers(cmp.Or(str(d.record, "userFeedback"), reasonIn(output)), fromPerson)
	// Claude Code writes this reason itself, around the answers that were given so far.
	if strings.HasPrefix(reason, "The user wants to clarify") {
		for _, asked := range answeredQuestion().FindAllStringSubmatch(reason, -1) {
			d.emitAs(plainEvent, callID, answer(asked[1], asked[2]))
		}
		return
	}
	if reason != "" {
		d.emitAs(plainEvent, callID, prompt(transcript.Rejection, reason).Event)
	}
}

func reasonIn(output []byte) string {
	opens := func(opening string) bool { return bytes.HasPrefix(output, []byte(opening)) }
	if !slices.ContainsFunc(refusalOpenings, opens) {
		return ""
	}
	notice, said, _ := strings.Cut(string(output), "\n")
	if !strings.HasSuffix(strings.ToLower(notice), "the user said:") {
		return ""
	}
	reason, _, _ := strings.Cut(said, "\n\nNote: The user's next message") // Claude Code adds this advice.
	return reason
}

// answers emits what the user picked or typed for each question of AskUserQuestion.
func (d *decoder) answers(outcome *value, callID key) {
	outcome.GetObject("answers").Visit(func(name []byte, given *value) {
		question := string(name)
		chosen := strings.TrimSpace(string(joinText(given)))
		notes := strings.TrimSpace(str(outcome, "annotations", question, "notes"))
		said := chosen
		switch {
		case chosen == "" || chosen == "(notes only)": // Claude Code writes this when no option was chosen.
			said = notes
		case notes != "" && notes != chosen:
			said += " (" + notes + ")"
		}
		if said != "" {
			e := answer(question, said)
			e.Option = describeOptions(outcome, question, chosen)
			d.emitAs(plainEvent, callID, e)
		}
	})
}

func answer(question, said string) transcript.Event {
	e := prompt(transcript.Answer, said).Event
	e.About = question
	return e
}

// describeOptions returns the descriptions of the chosen options. Several are chosen as a list or with commas.
func describeOptions(outcome *value, question, chosen string) string {
	labels := ", " + strings.ReplaceAll(chosen, "\n", ", ") + ", "
	var descriptions []string
	for _, asked := range outcome.GetArray("questions") {
		for _, option := range asked.GetArray("options") {
			label, description := str(option, "label"), str(option, "description")
			if !is(asked, "question", question) || !strings.Contains(labels, ", "+label+", ") || description == "" {
				continue
			}
			if label != chosen { // Without its label, it would read as that of the last option.
				description = label + ": " + description
			}
			descriptions = append(descriptions, description)
		}
	}
	return strings.Join(descriptions, "; ")
}
