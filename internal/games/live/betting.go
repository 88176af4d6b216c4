package live

import (
	"fmt"
	"maps"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/money"
)

// mostActions bounds what one player can add to a round. Taking stakes back stays possible beyond it.
const mostActions = 500

// decideForPlayer never looks at the clock: a bet counts if it was in the queue before the close.
func (s *state) decideForPlayer(player ledger.PlayerID, move game.Move, env game.Env) (game.Event, error) {
	if s.Phase != betting {
		return nil, refusal.Conflict("betting_closed", "No more bets: wait for the next round.")
	}
	w := s.Round.wagerOf(player)
	switch move := move.(type) {
	case betMove:
		if len(move.Bets) == 0 {
			return nil, refusal.Invalid("malformed", `A bet needs "bets", such as {"banker": "10.00"}.`)
		}
		return s.Round.stake(w, staked{Command: "bet", Bets: move.Bets})
	case doubleMove:
		if len(w.Bets) == 0 {
			return nil, refusal.Conflict("nothing_to_double", "There is no bet to double.")
		}
		return s.Round.stake(w, staked{Command: "double", Bets: maps.Clone(w.Bets)})
	case rebetMove:
		return s.Round.rebet(w, env.LastBets)
	case undoMove:
		if len(w.Placed) == 0 {
			return nil, refusal.Conflict("nothing_to_undo", "There is no bet to take back.")
		}
		return undone{}, nil
	case clearMove:
		return cleared{}, nil
	}
	return nil, fmt.Errorf("%T is no player's move", move)
}

func (r *round) rebet(w *wager, last []game.SettledBet) (game.Event, error) {
	if len(last) == 0 {
		return nil, refusal.Conflict("nothing_to_rebet", "You have not played a round at this table yet.")
	}
	event := staked{Command: "rebet", Bets: Stakes{}}
	var whyLeftOut error
	for _, settled := range last {
		bet, err := baccarat.ParseBet(settled.Bet)
		if err != nil {
			return nil, err
		}
		if err := r.takes(bet); err != nil && bet.IsSideBet() {
			event.LeftOut, whyLeftOut = append(event.LeftOut, bet), err
		} else {
			event.Bets[bet] = settled.Stake
		}
	}
	if len(event.Bets) == 0 {
		return nil, whyLeftOut
	}
	return r.stake(w, event)
}

// stake returns event if the round takes every stake in it.
func (r *round) stake(w *wager, event staked) (game.Event, error) {
	if len(w.Actions) >= mostActions {
		return nil, refusal.Conflict("too_many_actions", "A player has %d actions in one round.", mostActions)
	}
	for _, bet := range event.Bets.bets() {
		if event.Bets[bet] <= 0 {
			return nil, refusal.Invalid("bad_amount", "A stake must be above zero.").On(bet)
		}
		if err := r.takes(bet); err != nil {
			return nil, err
		}
		if err := r.withinLimits(bet, w.Bets[bet]+event.Bets[bet]); err != nil {
			return nil, err
		}
		opposite, has := bet.Opposite()
		if has && !r.Terms.OppositeBets && w.Bets[opposite]+event.Bets[opposite] > 0 {
			return nil, refusal.Conflict("opposite_bets", "You cannot hold both %s and %s.", bet, opposite).On(bet)
		}
	}
	return event, nil
}

func (r *round) takes(bet baccarat.Bet) error {
	if _, offered := r.Terms.Bets[bet]; !offered {
		return refusal.Conflict("bet_not_offered", "This table does not offer %s.", bet).On(bet)
	}
	if bet.IsSideBet() && !r.takesSideBets() {
		last := r.Terms.SideBetsUntilRound
		return refusal.Conflict("side_bets_closed", "Side bets closed after round %d of this shoe.", last).On(bet)
	}
	return nil
}

func (r *round) withinLimits(bet baccarat.Bet, stake money.Amount) error {
	limit := r.Terms.Bets[bet]
	switch {
	case stake < limit.Min:
		return refusal.Conflict("below_minimum", "The minimum on %s is %s.", bet, limit.Min).On(bet).WithLimit(limit.Min)
	case stake > limit.Max:
		return refusal.Conflict("above_maximum", "The maximum on %s is %s.", bet, limit.Max).On(bet).WithLimit(limit.Max)
	}
	return nil
}
