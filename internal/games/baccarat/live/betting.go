package live

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// decideForPlayer never looks at the clock: a bet counts if it was in the queue before the close.
func (s *state) decideForPlayer(player ledger.PlayerID, move game.Move, env game.Env) (game.Event, error) {
	if s.Phase != betting {
		return nil, game.ErrBettingClosed
	}
	w := s.Round.wagerOf(player)
	switch move := move.(type) {
	case betMove:
		if len(move.Bets) == 0 {
			return nil, game.ErrNoBets
		}
		return s.Round.stake(w, staked{Command: "bet", Bets: move.Bets})
	case doubleMove:
		if len(w.Bets) == 0 {
			return nil, game.ErrNothingToDouble
		}
		return s.Round.stake(w, staked{Command: "double", Bets: maps.Clone(w.Bets)})
	case rebetMove:
		return s.Round.rebet(w, env.LastBets)
	case undoMove:
		if len(w.Placed) == 0 {
			return nil, game.ErrNothingToUndo
		}
		return undone{}, nil
	case clearMove:
		if len(w.Bets) == 0 {
			return cleared{}, game.AdmitAction(len(w.Actions))
		}
		return cleared{}, nil
	}
	return nil, fmt.Errorf("%T is no player's move", move)
}

func (r *round) rebet(w *wager, last []game.SettledBet) (game.Event, error) {
	if len(last) == 0 {
		return nil, game.ErrNothingToRebet
	}
	event := staked{Command: "rebet", Bets: common.Stakes{}}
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
	if err := game.AdmitAction(len(w.Actions)); err != nil {
		return nil, err
	}
	for _, bet := range event.Bets.Bets() {
		if err := cmp.Or(r.takes(bet), r.Rules.Terms.Admit(bet, w.Bets, event.Bets)); err != nil {
			return nil, err
		}
	}
	return event, nil
}

func (r *round) takes(bet baccarat.Bet) error {
	if _, offered := r.Rules.Terms.Bets[bet]; !offered {
		return game.NotOffered(bet)
	}
	if bet.IsSideBet() && !r.takesSideBets() {
		return refusal.Conflict("side_bets_closed", "This round takes no side bets.").On(bet)
	}
	if slices.Contains(r.ClosedBets, bet) {
		return refusal.Conflict("side_bets_closed", "The bet %s is closed for the rest of the shoe.", bet).On(bet)
	}
	return nil
}
