package proposals

import (
	"holdfast/core/claude"
	"holdfast/core/conversation"
	"holdfast/core/project"
	"holdfast/core/session"
)

// A session may name a secret after a proposal has quoted it, so a proposal is masked again whenever it is used.

// sessionSecrets reads each session's secrets once.
type sessionSecrets struct {
	env  claude.Env
	read map[string]*conversation.Secrets
}

func newSecrets(p *project.Project) sessionSecrets {
	return sessionSecrets{p.Env, map[string]*conversation.Secrets{}}
}

// of returns the secrets of the sessions that a proposal quotes, and of the one that runs holdfast.
func (s sessionSecrets) of(proposal Proposal) *conversation.Secrets {
	all := s.ofSession(s.env.SessionID)
	for _, source := range proposal.Sources {
		all = conversation.Join(all, s.ofSession(source.Session))
	}
	return all
}

func (s sessionSecrets) ofSession(id string) *conversation.Secrets {
	if _, isRead := s.read[id]; !isRead {
		s.read[id] = nil // A transcript may be gone by now. Its secrets were masked when the proposal was made.
		if c, err := session.Read(s.env, s.env.Transcript(id)); err == nil {
			s.read[id] = c.Secrets
		}
	}
	return s.read[id]
}

// masked masks stored proposals in place, and returns them.
func masked(p *project.Project, stored []Proposal) []Proposal {
	secrets := newSecrets(p)
	for i := range stored {
		mask(&stored[i], secrets.of(stored[i]))
	}
	return stored
}

// mask masks all the texts of a proposal.
func mask(proposal *Proposal, secrets *conversation.Secrets) {
	texts := []*conversation.Text{&proposal.Text, &proposal.Section}
	for i := range proposal.Sources {
		texts = append(texts, &proposal.Sources[i].About, &proposal.Sources[i].Text)
	}
	for _, each := range texts {
		*each = secrets.Mask(each.String())
	}
}
