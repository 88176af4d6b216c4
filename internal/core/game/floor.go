package game

import (
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
)

// Floor is the part of a state that staff see to: who deals, and whether play may go on. The zero value is a free table.
type Floor struct {
	FloorStatus

	// DealerID and Dealer are the person who holds the table.
	DealerID int64  `json:"dealer_id"`
	Dealer   string `json:"dealer"`
}

// FloorStatus is what everyone is told of it.
type FloorStatus struct {
	Held        bool   `json:"held" doc:"The dealer has called a supervisor, and waits."`
	Paused      bool   `json:"paused" doc:"No new round starts."`
	PauseReason string `json:"pause_reason,omitempty"`
	DealerAway  bool   `json:"dealer_away" doc:"The dealer has not acted for a while. Bets stand."`
	Corrected   Notice `json:"corrected,omitzero" doc:"The latest correction of a round that was paid."`
}

// Notice tells the table of a correction.
type Notice struct {
	Round  string    `json:"round"`
	Reason string    `json:"reason"`
	At     time.Time `json:"at"`
}

// Scene is what the floor needs to know of the game.
type Scene struct {
	Automatic bool
	// InPlay is true from a round's open to its end.
	InPlay bool
}

// Admit refuses a dealer's command that is not this sender's to give.
func (f *Floor) Admit(sender Sender, automatic bool) error {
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

// Note gives a free table to the first dealer who deals at it. A supervisor deals without taking it.
func (f *Floor) Note(sender Sender) {
	if f.DealerID == 0 && sender.Role == RoleDealer {
		f.DealerID, f.Dealer = sender.ID, sender.Name
	}
	f.DealerAway = f.DealerAway && !sender.Role.Covers(RoleDealer)
}

// EndRound lifts a hold, since only a supervisor can have ended a round that was held.
func (f *Floor) EndRound() { f.Held = false }

// ErrPaused refuses a new round at a paused table.
var ErrPaused = refusal.Conflict("table_paused", "A supervisor has paused this table.")

// Opens refuses a new round while the table is paused.
func (f *Floor) Opens() error {
	if f.Paused {
		return ErrPaused
	}
	return nil
}

// Due returns the move that tells players of a silent dealer, for a table that waits for a person.
func (f *Floor) Due(playersWait bool, since time.Time, patience time.Duration) Due {
	if f.DealerAway || f.Held || !playersWait && (f.DealerID == 0 || f.Paused) {
		return Due{}
	}
	if !playersWait {
		// Between rounds, a dealer may just be talking.
		patience *= 5
	}
	return Due{Move: dealerMissed{}, Since: since, Wait: patience}
}

// Status fills in the floor's part of a game's status.
func (f *Floor) Status(status *Status, automatic bool) {
	status.Automatic, status.Floor = automatic, f.FloorStatus
	if automatic {
		status.Floor.DealerAway = false
	} else {
		status.Dealer = f.Dealer
	}
}
