package betting

import (
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

// mostActions bounds what one player can add to a round's record. Beyond it, the player can still take stakes back.
const mostActions = 500

// Slip is one player's stakes at a table, and what the player has done in this round.
type Slip[B Bet[B]] struct {
	// Held is every stake that lies on the table.
	Held Stakes[B] `json:"held"`
	// Denomination is that of all those stakes.
	Denomination ledger.Denomination `json:"denomination,omitzero"`
	// AwaitsDebit is true while what a wallet player has placed in this round has not been debited.
	AwaitsDebit bool `json:"awaits_debit,omitempty"`
	// Placed has the stakes of each bet, double and rebet that can still be undone, oldest first. To save memory it shares its
	// maps with Actions and with other slips, so clone a map before you change it.
	Placed []Stakes[B] `json:"placed,omitempty"`
	// LeftOut is the bets that the latest action could not repeat, if it was a rebet.
	LeftOut []B         `json:"left_out,omitempty"`
	Actions []Action[B] `json:"actions,omitempty"`
}

// Action is one accepted command of a player, and the stakes that it placed or took back.
type Action[B Bet[B]] struct {
	At      time.Time `json:"at"`
	Command string    `json:"command"`
	Bets    Stakes[B] `json:"bets"`
}

// Detail is what history keeps of how a player came to hold their bets.
type Detail[B Bet[B]] struct {
	Actions []Action[B] `json:"actions"`
}

// Detail returns the slip's actions for [game.Result].
func (s *Slip[B]) Detail() Detail[B] { return Detail[B]{Actions: game.List(s.Actions)} }

// CanUndo reports whether the player has placed anything in this round that is still there.
func (s *Slip[B]) CanUndo() bool { return len(s.Placed) > 0 }

// AdmitAction refuses a player who has already acted too often in this round.
func (s *Slip[B]) AdmitAction() error {
	return AdmitAction(len(s.Actions))
}

// AdmitAction refuses one more action from a player who has already made that many in the round.
func AdmitAction(actions int) error {
	if actions >= mostActions {
		return refusal.Conflict("too_many_actions", "A player has %d actions in one round.", mostActions)
	}
	return nil
}

// lastPlaced returns what an undo gives back.
func (s *Slip[B]) lastPlaced() Stakes[B] { return s.Placed[len(s.Placed)-1].Clone() }

// allPlaced returns what a clear gives back. Stakes that stand from an earlier round are not part of it.
func (s *Slip[B]) allPlaced() Stakes[B] {
	all := Stakes[B]{}
	for _, stakes := range s.Placed {
		for bet, amount := range stakes {
			all[bet] += amount
		}
	}
	return all
}

// forget takes stakes that have gone back to the player out of what can be undone, beginning with the newest.
func (s *Slip[B]) forget(back Stakes[B]) {
	for bet, amount := range back {
		for i, placed := range slices.Backward(s.Placed) {
			taken := min(amount, placed[bet])
			if taken == 0 {
				continue
			}
			amount -= taken
			left := placed.Clone()
			left[bet] -= taken
			if left[bet] == 0 {
				delete(left, bet)
			}
			s.Placed[i] = left
		}
	}
	s.Placed = slices.DeleteFunc(s.Placed, func(placed Stakes[B]) bool { return len(placed) == 0 })
}
