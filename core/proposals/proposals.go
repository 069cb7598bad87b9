// Package proposals takes lessons from a project's history to its lessons file. Evidence gathers what the sessions
// hold, the user's Claude reads that and calls Propose, and the user settles each proposal with Accept or Dismiss.
// Until then a proposal is only in the state folder.
package proposals

import (
	"errors"
	"slices"
	"strings"

	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
)

// A Proposal is a lesson that Claude suggests.
type Proposal = state.Proposal

// rootOf is the folder that a project's proposals are filed under. That is its place in the main checkout, which all
// worktrees share, or the place that it had before it was moved.
func rootOf(p *project.Project) string {
	main := p.InMainWorktree()
	for _, root := range append([]string{main.Root}, main.FormerRoots()...) {
		if safefile.Exists(p.Store().ProposalsPath(root)) {
			return root
		}
	}
	return main.Root
}

// Path is the file that holds the project's proposals. It need not exist.
func Path(p *project.Project) string { return p.Store().ProposalsPath(rootOf(p)) }

// Waiting lists the proposals that the user has yet to settle, oldest first.
func Waiting(p *project.Project) ([]Proposal, error) {
	all, err := p.Store().Proposals(rootOf(p))
	return masked(p, onlyWaiting(all)), err
}

func onlyWaiting(all []Proposal) []Proposal {
	return slices.DeleteFunc(slices.Clone(all), func(old Proposal) bool { return old.Status != state.Waiting })
}

// Accept adds a proposal to the lessons. With red it is marked 🔴, even if it was not proposed so.
// Undoing the result's changes makes the proposal wait again.
func Accept(p *project.Project, id string, red bool) (saved project.SavedEdit, err error) {
	changes, err := settle(p, id, func(proposal *Proposal) error {
		proposal.Status = state.Accepted
		saved, err = p.AddLesson("", proposal.Section.String(), proposal.Text.String(), red || proposal.Red)
		return err
	})
	if err != nil {
		return project.SavedEdit{}, errors.Join(err, safefile.Undo(saved.Changes))
	}
	saved.Changes = append(saved.Changes, changes...)
	return saved, nil
}

// Dismiss turns a proposal down for good.
func Dismiss(p *project.Project, id string) ([]safefile.Change, error) {
	return settle(p, id, func(proposal *Proposal) error {
		proposal.Status = state.Dismissed
		return nil
	})
}

// Reword replaces the text of a waiting proposal. It is then a 🔴 lesson only if the new text has that mark.
func Reword(p *project.Project, id, typed string) ([]safefile.Change, error) {
	return settle(p, id, func(proposal *Proposal) (err error) {
		proposal.Text, proposal.Red, err = lessonText(typed, newSecrets(p).of(*proposal))
		return err
	})
}

// settle changes a waiting proposal, which only the user may do.
func settle(p *project.Project, id string, change func(*Proposal) error) ([]safefile.Change, error) {
	if p.Env.InsideHost {
		return nil, hint.Errorf("the user can do it with holdfast in a terminal of their own",
			"only the user settles a proposal, and that cannot be done from inside Claude Code")
	}
	return safefile.Changed(p.Store().UpdateProposals(rootOf(p), func(all *[]Proposal) error {
		const fix = "holdfast lessons proposed lists those that wait"
		at := slices.IndexFunc(*all, func(old Proposal) bool { return strings.EqualFold(old.ID, id) })
		if at < 0 {
			return hint.Errorf(fix, "this project has no proposal %q", id)
		}
		proposal := &(*all)[at]
		if proposal.Status != state.Waiting {
			return hint.Errorf(fix, "proposal %s was already %s", id, proposal.Status)
		}
		mask(proposal, newSecrets(p).of(*proposal))
		return change(proposal)
	}))
}

// Wording is a proposal as the user reads and edits it.
func Wording(proposal Proposal) string {
	if proposal.Red {
		return lessons.RedMark + " " + proposal.Text.String()
	}
	return proposal.Text.String()
}
