package game

import (
	"strconv"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// Role is what a sender is. Roles are stored, so none is ever renamed.
type Role string

// The roles.
const (
	RolePlayer     Role = "player"
	RoleDealer     Role = "dealer"
	RoleSupervisor Role = "supervisor"
	RoleAdmin      Role = "admin"
	// RoleOperator is a program with one of the operator's keys. It sends no commands to tables.
	RoleOperator Role = "operator"
	// RoleTable is the table itself: its clock and its automatic dealer.
	RoleTable Role = "table"
)

var staffRank = map[Role]int{RoleDealer: 1, RoleSupervisor: 2, RoleAdmin: 3}

// Covers reports whether r may do what needs the other role. Staff can do what their juniors can, but cannot play.
func (r Role) Covers(other Role) bool {
	return r == other || staffRank[other] > 0 && staffRank[r] > staffRank[other]
}

// Sender is a player, a member of staff or the table. The zero value is an onlooker who has not signed in.
type Sender struct {
	Role Role `json:"role"`
	// ID counts players and staff separately.
	ID int64 `json:"id,omitempty"`
	// Name is set for staff alone. A nickname can change, so a player is known by number.
	Name string `json:"name,omitempty"`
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

// Key tells senders apart for good, also when a member of staff gets another role.
func (s Sender) Key() string {
	if s.Role.Covers(RoleDealer) {
		return "staff:" + strconv.FormatInt(s.ID, 10)
	}
	return string(s.Role) + ":" + strconv.FormatInt(s.ID, 10)
}
