package dice52

import (
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// rung is a stake on seven that has won and is on the ladder. It keeps the odds that it was staked at, since it outlasts its series.
type rung struct {
	Stake money.Amount `json:"stake"`
	// Sevens is how many sevens it has won in a row.
	Sevens int          `json:"sevens"`
	Ladder []money.Odds `json:"ladder"`
}

// worth returns what the stake brings back when it is collected after so many sevens.
func (r rung) worth(d ledger.Denomination, sevens int) money.Amount {
	return d.Floor(r.Stake + r.Ladder[sevens-1].Winnings(r.Stake))
}

// climbs reports whether this round's throw puts a stake of the player's on a rung below the top.
func (s *state) climbs(player ledger.PlayerID) bool {
	isNew := s.held(player)[seven] > 0 && len(s.terms().Board.Ladder) > 1
	isBelowTop := func(r rung) bool { return r.Sevens+1 < len(r.Ladder) }
	return s.Round.Dice.IsSeven() && (isNew || slices.ContainsFunc(s.holdingOf(player).Ladder, isBelowTop))
}

// climbLadders moves every seven that has just won one rung up. Those that reached the top have been paid already.
func (s *state) climbLadders() {
	for player, h := range s.Holdings {
		if stake := s.held(player)[seven]; stake > 0 {
			s.Remove(player, seven, stake)
			h.Ladder = append(h.Ladder, rung{Stake: stake, Ladder: s.terms().Board.Ladder})
			s.Riding = s.Riding.Changed(h.Denomination, 0, stake)
		}
		for i := range h.Ladder {
			h.Ladder[i].Sevens++
		}
		h.Rides = len(h.Ladder) > 0 && s.terms().UntouchedSevenRides
	}
}

type (
	rideMove    struct{}
	collectMove struct{}
	chose       struct {
		Rides bool `json:"rides"`
	}
)

func (rideMove) Decide(*state, game.Env) (event, error)    { return chose{Rides: true}, nil }
func (collectMove) Decide(*state, game.Env) (event, error) { return chose{Rides: false}, nil }

// Outcome allows the choice from the win until betting closes.
func (e chose) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	switch {
	case len(s.holdingOf(step.Player()).Ladder) == 0:
		return refusal.Conflict("no_seven", "You have no seven to collect or ride.")
	case s.Phase == throwing || s.Phase == landed:
		return game.ErrBettingClosed
	}
	outcome.Restakes = e.Rides
	return s.SlipOf(step.Player()).AdmitAction()
}

func (e chose) Apply(s *state, step game.Step) {
	s.editHolding(step.Player()).Rides = e.Rides
	if e.Rides {
		s.Note(step, "ride")
	} else {
		s.Note(step, "collect")
	}
	s.SlipChanged(step)
}
