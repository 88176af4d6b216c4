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
	forTheTable    access = "players, dealers, supervisors and admins"
	forPlayers     access = "players"
	forStaff       access = "staff"
	forStudio      access = "the studio's staff"
	forDealers     access = "dealers, supervisors and admins"
	forOffice      access = "the studio's staff other than dealers"
	forRisk        access = "supervisors, admins and risk staff"
	forSupervisors access = "supervisors"
	forAdmins      access = "admins"
	forOperators   access = "the operator's keys"
)

// includes reports whether a player or member of staff with a role has this access. [access.admit] deals with everyone else.
func (a access) includes(role game.Role) bool {
	switch a {
	case forTheTable:
		return !role.IsReadOnly()
	case forPlayers:
		return role == game.RolePlayer
	case forStaff:
		return role.IsStaff()
	case forStudio:
		return role.IsStudios()
	case forDealers:
		return role.Covers(game.RoleDealer)
	case forOffice:
		return role.SeesAllPlayers()
	case forRisk:
		return role.SeesRisk()
	case forSupervisors:
		return role.Covers(game.RoleSupervisor)
	case forAdmins:
		return role.Covers(game.RoleAdmin)
	case forAnyone, forSignedIn, forOperators:
	}
	return true
}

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
	case !a.includes(c.Role):
		return refusal.Forbidden("forbidden", "Only %s can do this.", a)
	}
	return nil
}
