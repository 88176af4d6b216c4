package api

import (
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
)

// access says who may use a route. Its text appears in the OpenAPI description.
type access string

const (
	forAnyone      access = "anyone"
	forSignedIn    access = "players and staff"
	forPlayers     access = "players"
	forStaff       access = "staff"
	forSupervisors access = "supervisors"
	forOperators   access = "the operator's keys"
)

func (a access) allows(c caller) bool { return a.admit(c) == nil }

// admit returns the refusal for a caller who may not use the route, or nil.
func (a access) admit(c caller) error {
	switch {
	case a == forAnyone:
		return nil
	case !c.signedIn():
		return refusal.UnknownSender("no_token", "This needs a token: send \"Authorization: Bearer TOKEN\".")
	case (a == forOperators) != (c.Role == game.RoleOperator):
		return refusal.Forbidden("forbidden", "The operator's keys are for the routes under /operator, and nothing else is.")
	case a == forPlayers && c.player() == 0:
		return refusal.Forbidden("forbidden", "Only a player can do this.")
	case a == forStaff && !c.Role.Covers(game.RoleDealer), a == forSupervisors && !c.Role.Covers(game.RoleSupervisor):
		return refusal.Forbidden("forbidden", "Only %s can do this.", a)
	}
	return nil
}
