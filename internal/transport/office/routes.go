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
	serve handler
}

var (
	admins      = []game.Role{game.RoleAdmin}
	supervisors = []game.Role{game.RoleSupervisor, game.RoleAdmin}
	everyone    = []game.Role{game.RoleSupervisor, game.RoleAdmin, game.RoleSupport, game.RoleRisk, game.RoleFinance}
	// desk is those who deal with single players.
	desk        = []game.Role{game.RoleSupervisor, game.RoleAdmin, game.RoleSupport, game.RoleRisk}
	reviewers   = []game.Role{game.RoleAdmin, game.RoleRisk, game.RoleFinance}
	riskStaff   = []game.Role{game.RoleSupervisor, game.RoleAdmin, game.RoleRisk}
	accountants = []game.Role{game.RoleAdmin, game.RoleFinance}
)

// andPartners adds the operators' own people to a route's roles. Its handler must then show them only what [visit.operator] has.
func andPartners(roles []game.Role) []game.Role { return append(slices.Clone(roles), game.RolePartner) }

// Routes returns every route but the style sheet's.
func Routes() []Route {
	return slices.Concat(floorRoutes(), playerRoutes(), moneyRoutes(), oversightRoutes())
}

func floorRoutes() []Route {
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
		{"GET /office/rounds/{id}/clips/{camera}", everyone, "", (*Office).roundsClip},
		{"POST /office/rounds/{id}/hold", desk, "", (*Office).holdRecordings},
		{"POST /office/rounds/{id}/release", supervisors, "", (*Office).releaseRecordings},
		{"GET /office/recordings", everyone, "", (*Office).recordings},
	}
}

func playerRoutes() []Route {
	return []Route{
		{"GET /office/players", andPartners(everyone), "Players", (*Office).players},
		{"GET /office/players/{id}", andPartners(everyone), "", (*Office).player},
		{"GET /office/players/{id}/rounds/{round}", andPartners(everyone), "", (*Office).playersRound},
		{"GET /office/players/{id}/rounds/{round}/clips/{camera}", andPartners(everyone), "", (*Office).playersRoundsClip},
		{"POST /office/players/{id}", supervisors, "", backTo((*Office).player, (*Office).restrict)},
		{"POST /office/players/{id}/notes", desk, "", backTo((*Office).player, (*Office).addNote)},
		{"POST /office/players/{id}/limits", riskStaff, "", backTo((*Office).player, (*Office).setLimits)},
		{"GET /office/players/{id}/export", desk, "", (*Office).exportPlayer},
		{"GET /office/players/{id}/erasure", admins, "", (*Office).erasePlayer},
		{"POST /office/players/{id}/erasure", admins, "", (*Office).erasePlayer},
		{"GET " + alertsPath, riskStaff, "Risk", (*Office).alerts},
		{"GET " + alertsPath + "/{id}", riskStaff, "", (*Office).alert},
		{"POST " + alertsPath + "/{id}", riskStaff, "", backTo((*Office).alert, (*Office).reviewAlert)},
		{"GET " + approvalsPath, everyone, "Approvals", (*Office).approvals},
		{"POST " + approvalsPath + "/{id}", supervisors, "", (*Office).decide},
		{"GET /office/chat", desk, "Chat", (*Office).chatMessages},
		{"POST /office/chat/{id}", supervisors, "", (*Office).deleteChatMessage},
		{"GET /office/chat.csv", desk, "", (*Office).chatAsCSV},
	}
}

func moneyRoutes() []Route {
	return []Route{
		{"GET " + jackpotsPath, everyone, "Jackpots", (*Office).jackpots},
		{"GET " + jackpotsPath + ".csv", everyone, "", (*Office).prizesAsCSV},
		{"POST " + jackpotsPath + "/switch", admins, "", backTo((*Office).jackpots, (*Office).switchJackpot)},
		{"POST " + jackpotsPath + "/move", supervisors, "", backTo((*Office).jackpots, (*Office).movePool)},
		{"GET /office/reports", reviewers, "Reports", (*Office).report},
		{"GET /office/reports.csv", reviewers, "", (*Office).reportAsCSV},
		{"GET /office/summary.csv", reviewers, "", (*Office).summaryAsCSV},
		{"GET /office/reports/pay-tables", reviewers, "", (*Office).payTables},
		{"GET /office/pay-tables.csv", reviewers, "", (*Office).payTablesAsCSV},
		{"GET /office/dealers.csv", reviewers, "", (*Office).dealersAsCSV},
		{"GET /office/players.csv", andPartners(reviewers), "", (*Office).playersAsCSV},
		{"GET " + statementsPath, andPartners(accountants), "Statements", (*Office).statement},
		{"GET " + statementsPath + ".csv", andPartners(accountants), "", (*Office).statementAsCSV},
		{"GET " + operatorsPath, accountants, "Operators", (*Office).operators},
		{"GET " + operatorFormPath, admins, "", (*Office).openOperatorForm},
		{"POST " + operatorFormPath, admins, "", (*Office).takeOperatorForm},
		{"GET " + walletsPath, andPartners(everyone), "Wallets", (*Office).wallets},
		{"GET " + walletsPath + ".csv", andPartners(accountants), "", (*Office).walletCallsAsCSV},
		{"POST " + walletsPath + "/retry", supervisors, "", (*Office).retryCalls},
		{"POST " + walletsPath + "/settle", admins, "", (*Office).settleCall},
		{"POST " + walletsPath + "/key", admins, "", (*Office).replaceKey},
		{"GET " + currenciesPath, reviewers, "Currencies", (*Office).currencies},
		{"POST " + currenciesPath, admins, "", backTo((*Office).currencies, (*Office).setRate)},
	}
}

func oversightRoutes() []Route {
	return []Route{
		{"GET /office/staff", admins, "Staff and keys", (*Office).staff},
		{"POST /office/staff", admins, "", backTo((*Office).listStaff, (*Office).staff)},
		{"GET /office/log", reviewers, "Audit log", (*Office).auditLog},
		{"GET /office/log.csv", reviewers, "", (*Office).auditLogAsCSV},
		{"GET " + compliancePath, reviewers, "Compliance", (*Office).compliance},
		{"POST " + compliancePath, reviewers, "", (*Office).checkSelf},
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
	if r.Pattern == "POST "+operatorFormPath {
		// A logo that is too large must still get here, so that the form can be shown again with all that was typed.
		return 8 << 20
	}
	if strings.HasSuffix(r.Pattern, "/notes") || r.Pattern == "POST "+alertsPath+"/{id}" {
		// A note has 400 characters, of up to twelve bytes each in a form.
		return 2 * largestForm
	}
	return largestForm
}
