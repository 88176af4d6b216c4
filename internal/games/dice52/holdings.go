package dice52

import (
	"cmp"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// seriesRemembered is the number of series for which a player without stakes can still rebet. After that the player's holding
// is dropped, so the state grows only with the players who are at the table.
const seriesRemembered = 10

// holding is what the table keeps of a player from throw to throw, besides their slip.
type holding struct {
	// Denomination is that of the player's latest stake, and of all that they have in play.
	Denomination ledger.Denomination `json:"denomination,omitzero"`
	// Ladder has the sevens that have won and are not paid yet. Rides is the player's choice for all of them: ride or collect.
	Ladder []rung `json:"ladder"`
	Rides  bool   `json:"rides"`
	// Secured is what the main game has paid in this series.
	Secured money.Amount `json:"secured"`
	// LastMain and LastBlack are what a rebet repeats.
	LastMain  Stakes `json:"last_main,omitempty"`
	LastBlack Stakes `json:"last_black,omitempty"`
	// GaveUpSeat is true from the player's own leave command until they sit down again. It stays false if the table has freed their
	// seat because they were idle.
	GaveUpSeat bool `json:"gave_up_seat,omitempty"`
	// Idle counts the series since the player's last stake.
	Idle int `json:"idle"`
}

// holdingOf returns a player's holding for reading. A player who has none gets an empty one.
func (s *state) holdingOf(player ledger.PlayerID) *holding {
	return cmp.Or(s.Holdings[player], &holding{})
}

// editHolding returns a player's holding for changing it, and makes one if there is none.
func (s *state) editHolding(player ledger.PlayerID) *holding {
	s.Holdings[player] = s.holdingOf(player)
	return s.Holdings[player]
}

// rememberStakes notes, when betting closes, what a later rebet repeats.
func (s *state) rememberStakes() {
	for player, h := range s.Holdings {
		if main := s.held(player).Only(dice52.Bet.IsMain); len(main) > 0 && !s.Series.Started {
			h.LastMain = main
		}
		if black := s.held(player).Only(dice52.Bet.IsBlack); len(black) > 0 {
			h.LastBlack = black
		}
	}
}

// forgetIdleHoldings runs before each series. It resets what every holding counts for one series, and drops those of idle players.
func (s *state) forgetIdleHoldings() {
	for player, h := range s.Holdings {
		h.Secured = 0
		h.Idle++
		if h.Idle > seriesRemembered && len(s.held(player)) == 0 && len(h.Ladder) == 0 {
			delete(s.Holdings, player)
		}
	}
}
