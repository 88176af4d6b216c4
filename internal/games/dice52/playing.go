package dice52

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

func (s *state) decideForPlayer(player ledger.PlayerID, move game.Move, env game.Env) (game.Event, error) {
	switch move := move.(type) {
	case sitMove:
		return sat{Seat: move.Seat, Nickname: env.Nickname}, cmp.Or(s.seats(player, move.Seat), s.admitAction(player))
	case leaveMove:
		if seat := s.seatOf(player); seat == 0 || s.Seats[seat-1].Leaving {
			return nil, notSeated()
		}
		return left{}, nil
	case throwMove:
		return s.throw(player)
	case rideMove:
		return chose{Rides: true}, s.chooses(player)
	case collectMove:
		return chose{Rides: false}, s.chooses(player)
	}
	if s.Phase != betting {
		return nil, game.ErrBettingClosed
	}
	return s.decideInWindow(player, move, env.Nickname)
}

func (s *state) decideInWindow(player ledger.PlayerID, move game.Move, nickname string) (game.Event, error) {
	stake := func(command string, bets Stakes, ifNone error) (game.Event, error) {
		if len(bets) == 0 {
			return nil, ifNone
		}
		event := staked{Command: command, Bets: bets}
		if bets[base] != 0 {
			event.Nickname = nickname
		}
		return event, s.takes(player, bets)
	}
	h := s.holdingOf(player)
	switch move := move.(type) {
	case betMove:
		return stake("bet", move.Bets, game.ErrNoBets)
	case doubleMove:
		changeable := func(bet dice52.Bet) bool { return bet != base && (!bet.IsMain() || !s.Series.Started) }
		return stake("double", h.Bets.only(changeable), game.ErrNothingToDouble)
	case rebetMove:
		return stake("rebet", s.repeatable(player), game.ErrNothingToRebet)
	case takeDownMove:
		return takenDown(move), s.takesDown(player, move.Bets)
	case undoMove:
		if len(s.Round.wagerOf(player).Placed) == 0 {
			return nil, game.ErrNothingToUndo
		}
		return undone{}, nil
	case clearMove:
		if len(s.Round.wagerOf(player).Placed) == 0 {
			return cleared{}, s.admitAction(player)
		}
		return cleared{}, nil
	}
	return nil, fmt.Errorf("%T is no player's move", move)
}

func (s *state) admitAction(player ledger.PlayerID) error {
	if !s.roundInPlay() {
		return game.AdmitAction(len(s.Round.Afterwards[player]))
	}
	return game.AdmitAction(len(s.Round.wagerOf(player).Actions))
}

// takes refuses stakes unless the table takes them all.
func (s *state) takes(player ledger.PlayerID, stakes Stakes) error {
	if err := s.admitAction(player); err != nil {
		return err
	}
	held := s.holdingOf(player).Bets
	for _, bet := range stakes.bets() {
		limit, offered := s.terms().Limits[bet]
		switch {
		case !offered:
			return game.NotOffered(bet)
		case bet.IsMain() && s.Series.Started:
			return refusal.Conflict("series_under_way", "The main game takes stakes only before a series.").On(bet)
		case bet.IsMain() && s.seatOf(player) == 0:
			return notSeated()
		}
		if err := limit.Admit(bet, held[bet], stakes[bet]); err != nil {
			return err
		}
	}
	if main := stakes.only(dice52.Bet.IsMain); len(main) > 0 && held[base] == 0 && (main[base] == 0 || len(main) == 1) {
		stake := s.terms().Board.BaseStake
		return refusal.Conflict("compulsory_pair", "The main game takes %s on base and an odds field together.", stake).WithLimit(stake)
	}
	return nil
}

func (s *state) takesDown(player ledger.PlayerID, stakes Stakes) error {
	if len(stakes) == 0 {
		return game.ErrNoBets
	}
	held := s.holdingOf(player).Bets
	for _, bet := range stakes.bets() {
		rest := held[bet] - stakes[bet]
		switch {
		case stakes[bet] <= 0:
			return refusal.Invalid("bad_amount", "An amount must be above zero.").On(bet)
		case !bet.IsWhite():
			return refusal.Conflict("not_white", "Only a stake on a white field can be taken down.").On(bet)
		case rest < 0:
			return refusal.Conflict("not_staked", "You have %s on %s.", held[bet], bet).On(bet)
		case rest == 0:
			// Taking everything down is always allowed, as undo and clear are.
			continue
		}
		// A stake that new settings have left above the maximum can still be lowered.
		least := game.Limit{Min: s.terms().Limits[bet].Min, Max: rest}
		if err := cmp.Or(s.admitAction(player), least.Admit(bet, 0, rest)); err != nil {
			return err
		}
	}
	return nil
}

// chooses allows the choice from the win until betting closes. It counts as an action, so it has their bound.
func (s *state) chooses(player ledger.PlayerID) error {
	switch {
	case len(s.holdingOf(player).Ladder) == 0:
		return refusal.Conflict("no_seven", "You have no seven to collect or ride.")
	case s.Phase == throwing || s.Phase == landed:
		return game.ErrBettingClosed
	}
	return s.admitAction(player)
}

func (s *state) throw(player ledger.PlayerID) (game.Event, error) {
	switch {
	case !s.config().Automatic:
		return nil, refusal.Conflict("croupier_throws", "At this table the croupier throws for the shooter.")
	case !s.Series.underWay() || player != s.Series.Shooter:
		return nil, refusal.Conflict("not_shooter", "You do not have the dice.")
	case s.Phase != throwing:
		return nil, refusal.Conflict("not_now", "The dice are thrown once betting has closed.")
	}
	return rolled{Dice: s.Series.nextRoll()}, nil
}

// repeatable returns what a rebet would place.
func (s *state) repeatable(player ledger.PlayerID) Stakes {
	h := s.holdingOf(player)
	bets := h.LastBlack.only(dice52.Bet.IsBlack)
	if !s.Series.Started && s.seatOf(player) > 0 && h.Bets[base] == 0 {
		maps.Copy(bets, h.LastMain)
	}
	return bets
}
