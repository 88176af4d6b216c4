package game

import (
	"slices"
	"strconv"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Role is what a sender is. Roles are stored, so none is ever renamed.
type Role string

// The roles.
const (
	RolePlayer     Role = "player"
	RoleDealer     Role = "dealer"
	RoleSupervisor Role = "supervisor"
	RoleAdmin      Role = "admin"
	// These three can read what their work needs in the back office. They can change no table, no money and nobody's access.
	RoleSupport Role = "support"
	RoleRisk    Role = "risk"
	RoleFinance Role = "finance"
	// RolePartner is a person who works for one operator. They can read that operator's players and statements, and nothing else.
	RolePartner Role = "partner"
	// RoleOperator is a program with one of the operator's keys. It sends no commands to tables.
	RoleOperator Role = "operator"
	// RoleTable is the table itself: its clock and its automatic dealer.
	RoleTable Role = "table"
)

var staffRank = map[Role]int{RoleDealer: 1, RoleSupervisor: 2, RoleAdmin: 3}

// Covers reports whether someone with the role r may do what needs the other role. An admin may do all that a supervisor may, and
// a supervisor all that a dealer may. No member of staff may play.
func (r Role) Covers(other Role) bool {
	return r == other || staffRank[other] > 0 && staffRank[r] > staffRank[other]
}

// StaffRoles lists the roles that a member of staff can have.
var StaffRoles = []Role{RoleDealer, RoleSupervisor, RoleAdmin, RoleSupport, RoleRisk, RoleFinance, RolePartner}

// IsStaff reports whether r is one of [StaffRoles].
func (r Role) IsStaff() bool { return slices.Contains(StaffRoles, r) }

// IsReadOnly reports whether r is a role of staff who take no part in running the tables.
func (r Role) IsReadOnly() bool { return r.IsStaff() && !r.Covers(RoleDealer) }

// SeesAllPlayers reports whether r may read every player's bets and money. That is all of the studio's staff but dealers.
func (r Role) SeesAllPlayers() bool { return r.IsStudios() && r != RoleDealer }

// IsStudios reports whether r is a role of the studio's own staff, who work for all operators.
func (r Role) IsStudios() bool { return r.IsStaff() && r != RolePartner }

// SeesRisk reports whether r may read a table's exposure and edges, which would help a card counter.
func (r Role) SeesRisk() bool { return r.Covers(RoleSupervisor) || r == RoleRisk }

// Sender is a player, a member of staff or the table. The zero value is an onlooker who has not signed in.
type Sender struct {
	Role Role `json:"role"`
	// ID is the number of the player or of the member of staff. The two are numbered separately.
	ID int64 `json:"id,omitempty"`
	// Name is set for staff alone. A nickname can change, so a player is known by number.
	Name string `json:"name,omitempty"`
	// Approved is the sum that a second person has allowed this sender to move with one command. The journal does not keep it.
	Approved money.Amount `json:"approved,omitempty"`
}

// TheTable is the sender of whatever is [State.Due].
var TheTable = Sender{Role: RoleTable}

// PlayerSender returns the sender that a player is.
func PlayerSender(id ledger.PlayerID) Sender { return Sender{Role: RolePlayer, ID: int64(id)} }

// Player returns the sender's number as a player, or 0 and false for any other sender.
func (s Sender) Player() (ledger.PlayerID, bool) {
	if s.Role != RolePlayer {
		return 0, false
	}
	return ledger.PlayerID(s.ID), true
}

// Key identifies the sender in a receipt, such as "player:7" or "staff:2". It stays the same when a member of staff gets
// another role.
func (s Sender) Key() string {
	if s.Role.IsStaff() {
		return "staff:" + strconv.FormatInt(s.ID, 10)
	}
	return string(s.Role) + ":" + strconv.FormatInt(s.ID, 10)
}
