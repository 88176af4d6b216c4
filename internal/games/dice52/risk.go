package dice52

import (
	"math/big"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

// Exposure assumes the worst next throw. If that is a seven, every seven then rides to the top of the ladder. If it is any other
// throw, the series then goes on to its last field. A white field counts for that one throw only. The shooter's bonus does not
// count, because its pool pays for it.
func (s *state) Exposure(event game.Event) money.Amount {
	if s.Series.Number == 0 {
		return 0
	}
	stakes, board := s.AtRisk(event), s.terms().Board
	top := board.Ladder[len(board.Ladder)-1]
	// These two are the winnings of the sevens that are on the ladder already, if they reach its top and if they are collected now.
	atTheTop := s.ridingWorth(func(r rung) int { return len(r.Ladder) }) - s.Riding.Amount
	collected := s.ridingWorth(func(r rung) int { return r.Sevens }) - s.Riding.Amount
	lostToASeven := stakes.Sum() - stakes[seven]
	worst := max(top.Winnings(min(stakes[seven], money.Max))+atTheTop-lostToASeven, 0)
	track := s.trackPrizes(stakes)
	for n := range rolls {
		if roll := rollOf(n); !roll.IsSeven() {
			worst = max(worst, track+sideLoss(board, stakes, roll)+collected)
		}
	}
	return worst
}

// sideLoss returns what the house loses on the side bets with a throw that is not a seven. It is negative if the house wins.
func sideLoss(board dice52.Board, stakes Stakes, roll dice52.Roll) (loss money.Amount) {
	for bet, stake := range stakes {
		if bet.Wins(roll) {
			loss += board.Pays[bet].Winnings(min(stake, money.Max))
		} else if bet.Loses(roll) {
			loss -= stake
		}
	}
	return loss
}

// trackPrizes returns all that the main game can still win.
func (s *state) trackPrizes(stakes Stakes) (prizes money.Amount) {
	board, reached := s.terms().Board, 0
	// The chip prizes are in proportion to the base stakes, whatever their currencies.
	entered := stakes[base]
	if s.Series.underWay() {
		entered = 0
		reached = s.Series.Field
		for _, seat := range s.Seats {
			if seat.Player != 0 && s.inSeries(seat.Player) {
				d := s.purseOf(seat.Player).Denomination
				entered += d.Value(baseStakeIn(board, d))
			}
		}
	}
	for field, prize := range board.ChipFields {
		if field > reached {
			prizes += inProportion(prize, big.NewRat(int64(entered), int64(board.BaseStake)))
		}
	}
	for bet, stake := range stakes {
		if bet.Kind == dice52.OddsField {
			prizes += board.Pays[bet].Winnings(stake)
		}
	}
	return prizes
}

// ridingWorth returns what the sevens on the ladder bring back, each at the rung that a function chooses.
func (s *state) ridingWorth(at func(rung) int) (worth money.Amount) {
	if s.Riding.IsZero() {
		return 0
	}
	for _, h := range s.Holdings {
		for _, r := range h.Ladder {
			worth += h.Denomination.Value(r.worth(h.Denomination, at(r)))
		}
	}
	return worth
}
