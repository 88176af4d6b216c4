package dice52

import (
	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// seriesRemembered is for how many series a player without stakes can still rebet. It bounds the state by the players at hand.
const seriesRemembered = 10

// holding is what one player has at the table, from throw to throw.
type holding struct {
	Bets Stakes `json:"bets"`
	// Ladder has the sevens that have won and are not paid. One choice, Rides, applies to them all.
	Ladder []rung `json:"ladder"`
	Rides  bool   `json:"rides"`
	// Secured is what the main game has paid in this series.
	Secured money.Amount `json:"secured"`
	// LastMain and LastBlack are what a rebet repeats.
	LastMain  Stakes `json:"last_main,omitempty"`
	LastBlack Stakes `json:"last_black,omitempty"`
	Idle      int    `json:"idle"`
}

// rung is a seven on the ladder. It keeps the odds that it was staked at, since it outlasts its series.
type rung struct {
	Stake money.Amount `json:"stake"`
	// Sevens is how many it has won in a row.
	Sevens int          `json:"sevens"`
	Ladder []money.Odds `json:"ladder"`
}

// worth returns what the stake brings back when it is collected after so many sevens.
func (r rung) worth(sevens int) money.Amount { return r.Stake + r.Ladder[sevens-1].Winnings(r.Stake) }

// holdingOf returns a blank for a player who has none, and keepHolding adds that to the state.
func (s *state) holdingOf(player ledger.PlayerID) *holding {
	if h := s.Holdings[player]; h != nil {
		return h
	}
	return &holding{Bets: Stakes{}}
}

func (s *state) keepHolding(player ledger.PlayerID) *holding {
	s.Holdings[player] = s.holdingOf(player)
	return s.Holdings[player]
}

func (s *state) move(player ledger.PlayerID, stakes Stakes, sign money.Amount) {
	for bet, amount := range stakes {
		game.MoveStake(s.keepHolding(player).Bets, s.Crowd, bet, sign*amount)
	}
}

// rememberStakes notes, at the close, what a later rebet repeats.
func (s *state) rememberStakes() {
	for _, h := range s.Holdings {
		if main := h.Bets.only(dice52.Bet.IsMain); len(main) > 0 && !s.Series.Started {
			h.LastMain = main
		}
		if black := h.Bets.only(dice52.Bet.IsBlack); len(black) > 0 {
			h.LastBlack = black
		}
	}
}

func (s *state) forgetIdleHoldings() {
	for player, h := range s.Holdings {
		h.Secured = 0
		if h.Idle++; h.Idle > seriesRemembered && len(h.Bets) == 0 && len(h.Ladder) == 0 {
			delete(s.Holdings, player)
		}
	}
}

// climbLadders moves every seven that has just won, and was not paid for reaching the top, one rung up.
func (s *state) climbLadders() {
	for player, h := range s.Holdings {
		if stake := h.Bets[seven]; stake > 0 {
			s.move(player, Stakes{seven: stake}, -1)
			h.Ladder = append(h.Ladder, rung{Stake: stake, Ladder: s.terms().Board.Ladder})
			s.Riding += stake
		}
		for i := range h.Ladder {
			h.Ladder[i].Sevens++
		}
		h.Rides = len(h.Ladder) > 0 && s.terms().UntouchedSevenRides
	}
}
