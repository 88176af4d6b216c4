package game

import (
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
)

// Floor is the part of a state that staff control: who deals, and whether play may go on. The zero value is a table that no
// dealer holds.
type Floor struct {
	FloorStatus

	// DealerID and Dealer are the person who holds the table.
	DealerID int64  `json:"dealer_id"`
	Dealer   string `json:"dealer"`
	// IsShut is true from when an admin closes the table. Closing and Closed are worked out from it, and never stored.
	IsShut bool `json:"shut,omitempty"`
}

// FloorStatus is the part of the floor that everyone at the table is told.
type FloorStatus struct {
	Held        bool   `json:"held" doc:"The dealer has called a supervisor, and waits."`
	Paused      bool   `json:"paused" doc:"No new round starts."`
	PauseReason string `json:"pause_reason,omitempty"`
	DealerAway  bool   `json:"dealer_away" doc:"The dealer has not acted for a while. Bets stand."`
	Closing     bool   `json:"closing,omitempty" doc:"The table finishes what is in play, and then closes."`
	Closed      bool   `json:"closed,omitempty" doc:"The table has closed. Its history stays."`
	NoVideo     bool   `json:"no_video,omitempty" doc:"The table takes no bets until its video is back."`
	Corrected   Notice `json:"corrected,omitzero" doc:"The latest correction of a round that was paid."`
}

// Notice tells everyone at the table that a paid round was corrected or voided.
type Notice struct {
	Round  string    `json:"round"`
	Reason string    `json:"reason"`
	At     time.Time `json:"at"`
	Void   bool      `json:"void,omitempty" doc:"The round was voided, and all its stakes went back."`
}

// DealerName returns the name of the person who holds the table. At an automatic table nobody does.
func (f *Floor) DealerName(automatic bool) string {
	if automatic {
		return ""
	}
	return f.Dealer
}

// EndRound must be called when a round is paid or voided. It lifts a hold, because only a supervisor can have ended a round
// that was held.
func (f *Floor) EndRound() { f.Held = false }

// admit refuses a dealer's move from a sender who may not deal here just now.
func (f *Floor) admit(sender Sender, automatic bool) error {
	switch {
	case sender == TheTable:
		return nil
	case automatic:
		return refusal.Forbidden("automatic_table", "This table deals by itself.")
	case sender.Role == RoleDealer && f.DealerID != 0 && f.DealerID != sender.ID:
		return refusal.Forbidden("table_taken", "%s is dealing at this table.", f.Dealer)
	case sender.Role == RoleDealer && f.Held:
		return refusal.Conflict("round_held", "The round is held until a supervisor releases it.")
	}
	return nil
}

// noteAction gives a free table to the first dealer who deals at it. A supervisor deals without taking the table.
func (f *Floor) noteAction(by Sender) {
	if f.DealerID == 0 && by.Role == RoleDealer {
		f.giveTo(by)
	}
	if by.Role.Covers(RoleDealer) {
		f.DealerAway = false
	}
}

// giveTo makes someone the table's dealer. The zero Sender frees the table.
func (f *Floor) giveTo(dealer Sender) {
	f.DealerID = dealer.ID
	f.Dealer = dealer.Name
	f.DealerAway = false
}

// dueWhenAway returns the move that tells the players that the dealer, who last acted at since, is away.
func (f *Floor) dueWhenAway(status Status, since time.Time) Due {
	nobodyWaits := !status.InPlay && (f.DealerID == 0 || f.Paused)
	if f.DealerAway || f.Held || nobodyWaits {
		return Due{}
	}
	wait := status.Patience
	if !status.InPlay {
		// Between rounds, a dealer may just be talking.
		wait *= 5
	}
	return Due{Move: dealerMissed{}, Since: since, Wait: wait}
}
