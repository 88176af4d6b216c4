package api

import (
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// tags group the operations in the OpenAPI description. Generators of clients make a class of each.
var tags = []*huma.Tag{
	{Name: "Players", Description: "A player's account: name, balance, protection and history."},
	{Name: "Tables", Description: "The lobby, and each table's state, commands, stream and chat."},
	{Name: "Rounds", Description: "Rounds that have ended, and the records that prove them fair."},
	{Name: "Video", Description: "Publishing a camera with WHIP, and watching one with WHEP."},
	{Name: "Staff", Description: "Signing in to the console, and what only staff may read."},
	{Name: "Admin", Description: "Tables, operators, rates and statements."},
	{Name: "Operator", Description: "The routes for an operator's own site."},
}

// tag returns the name of the group in [tags] that a route belongs to.
func (r route) tag() string {
	_, path, _ := strings.Cut(r.pattern, " ")
	switch {
	case r.access == forOperators, path == "/signing-key":
		return "Operator"
	case r.access == forAdmins:
		return "Admin"
	case strings.Contains(path, "/cameras/"), strings.HasPrefix(path, "/video-sessions/"), path == admissionsPath:
		return "Video"
	case slices.Contains([]access{forStaff, forStudio, forOffice, forRisk, forSupervisors}, r.access), strings.HasPrefix(path, "/staff/"):
		return "Staff"
	case strings.HasPrefix(path, "/tables"):
		return "Tables"
	case strings.HasPrefix(path, "/rounds/"), strings.HasPrefix(path, "/disclosures/"):
		return "Rounds"
	}
	return "Players"
}
