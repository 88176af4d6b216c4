package api

import (
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
)

// access is who may use a route.
type access string

const (
	anyone      access = "anyone"
	signedIn    access = "players and staff"
	players     access = "players"
	staff       access = "staff"
	supervisors access = "supervisors"
	operators   access = "the operator's keys"
)

func (a access) admit(c caller) error {
	switch {
	case a != anyone && !c.signedIn():
		return refusal.UnknownSender("no_token", "This needs a token: send \"Authorization: Bearer TOKEN\".")
	case a != anyone && (a == operators) != (c.Role == game.RoleOperator):
		return refusal.Forbidden("forbidden", "The operator's keys are for the routes under /operator, and nothing else is.")
	case a == players && c.player() == 0:
		return refusal.Forbidden("forbidden", "Only a player can do this.")
	case a == staff && !c.Role.Covers(game.RoleDealer), a == supervisors && !c.Role.Covers(game.RoleSupervisor):
		return refusal.Forbidden("forbidden", "Only %s can do this.", a)
	}
	return nil
}
