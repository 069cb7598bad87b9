package state

import (
	"slices"
	"time"
)

// A Claim says which installation of the hooks answers an event.
type Claim struct {
	Event string    `json:"event"`
	Owner string    `json:"owner"`
	Time  time.Time `json:"time"`
}

// Claim stores or renews a claim, unless another owner has one that is younger than lifetime.
// It returns the owner whose claim now stands.
func (s Store) Claim(claim Claim, lifetime time.Duration) (string, error) {
	owner := claim.Owner
	err := record[[]Claim](s, "", "claims").Update(func(claims *[]Claim) {
		*claims = slices.DeleteFunc(*claims, func(old Claim) bool {
			renewed := old.Event == claim.Event && old.Owner == claim.Owner
			return renewed || claim.Time.Sub(old.Time).Abs() > lifetime
		})
		if at := slices.IndexFunc(*claims, func(old Claim) bool { return old.Event == claim.Event }); at >= 0 {
			owner = (*claims)[at].Owner
		} else {
			*claims = append(*claims, claim)
		}
	})
	return owner, err
}
