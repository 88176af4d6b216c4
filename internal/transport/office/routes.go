package office

import (
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
)

// Route is a page or a form, and the roles that may use it.
type Route struct {
	Pattern string
	roles   []game.Role
	// menu is its name in the menu, if it has one.
	menu  string
	serve func(*Office, visit) (answer, error)
}

var (
	admins      = []game.Role{game.RoleAdmin}
	supervisors = []game.Role{game.RoleSupervisor, game.RoleAdmin}
	everyone    = []game.Role{game.RoleSupervisor, game.RoleAdmin, game.RoleSupport, game.RoleRisk, game.RoleFinance}
	// desk is those who deal with single players.
	desk      = []game.Role{game.RoleSupervisor, game.RoleAdmin, game.RoleSupport, game.RoleRisk}
	reviewers = []game.Role{game.RoleAdmin, game.RoleRisk, game.RoleFinance}
)

// Routes returns every route but the style sheet's.
func Routes() []Route {
	return []Route{
		{"GET /office/{$}", everyone, "Tables", (*Office).tables},
		{"GET /office/tables/{id}", everyone, "", (*Office).table},
		{"GET /office/tables.toml", admins, "", (*Office).exportTables},
		{"GET " + tableFormPath, admins, "", (*Office).openTableForm},
		{"POST " + tableFormPath, admins, "", (*Office).takeTableForm},
		{"GET /office/tables/{id}/close", admins, "", (*Office).closeTable},
		{"POST /office/tables/{id}/close", admins, "", (*Office).closeTable},
		{"POST /office/tables/{id}/reopen", admins, "", (*Office).reopenTable},
		{"GET /office/pause", supervisors, "", (*Office).pause},
		{"POST /office/pause", supervisors, "", (*Office).pause},
		{"GET /office/rounds", everyone, "Rounds", (*Office).findRound},
		{"GET /office/rounds/{id}", everyone, "", (*Office).round},
		{"POST /office/rounds/{id}", supervisors, "", (*Office).amend},
		{"GET /office/players", everyone, "Players", (*Office).players},
		{"GET /office/players/{id}", everyone, "", (*Office).player},
		{"POST /office/players/{id}", supervisors, "", (*Office).restrict},
		{"POST /office/players/{id}/notes", desk, "", (*Office).addNote},
		{"GET " + approvalsPath, everyone, "Approvals", (*Office).approvals},
		{"POST " + approvalsPath + "/{id}", supervisors, "", (*Office).decide},
		{"GET /office/chat", desk, "Chat", (*Office).chatMessages},
		{"POST /office/chat/{id}", supervisors, "", (*Office).deleteChatMessage},
		{"GET /office/jackpots", everyone, "Jackpots", (*Office).jackpots},
		{"GET /office/reports", reviewers, "Reports", (*Office).report},
		{"GET /office/reports.csv", reviewers, "", (*Office).reportAsCSV},
		{"GET /office/dealers.csv", reviewers, "", (*Office).dealersAsCSV},
		{"GET /office/players.csv", reviewers, "", (*Office).playersAsCSV},
		{"GET /office/staff", admins, "Staff and keys", (*Office).staff},
		{"POST /office/staff", admins, "", (*Office).staff},
		{"GET /office/log", reviewers, "Audit log", (*Office).auditLog},
		{"POST /office/sign-out", game.StaffRoles, "", (*Office).signOut},
	}
}

func (r Route) allows(role game.Role) bool { return slices.Contains(r.roles, role) }

// rolesInWords returns a text such as "supervisor or admin".
func (r Route) rolesInWords() string {
	names := make([]string, len(r.roles))
	for i, role := range r.roles {
		names[i] = string(role)
	}
	return strings.Join(names, " or ")
}

func (r Route) largestForm() int64 {
	if r.Pattern == "POST "+tableFormPath {
		// The form has a table's keys twice, and a form's encoding takes up to three bytes for one.
		return 6 * config.LargestKeys
	}
	if strings.HasSuffix(r.Pattern, "/notes") {
		// A note has 400 characters, of up to twelve bytes each in a form.
		return 2 * largestForm
	}
	return largestForm
}
