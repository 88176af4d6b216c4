package dice52

import (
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
	atTheTop := s.ridingWorth(func(r rung) int { return len(r.Ladder) }) - s.Riding
	collected := s.ridingWorth(func(r rung) int { return r.Sevens }) - s.Riding
	worst := max(top.Winnings(min(stakes[seven], money.Max))+atTheTop-(stakes.Sum()-stakes[seven]), 0)
	track := s.trackPrizes(stakes)
	for n := range rolls {
		if roll := rollOf(n); !roll.IsSeven() {
			worst = max(worst, track+sideLoss(board, stakes, roll)+collected)
		}
	}
	return worst
}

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
	entrants := stakes[base] / board.BaseStake
	if s.Series.underWay() {
		entrants = 0
		reached = s.Series.Field
		for _, seat := range s.Seats {
			if seat.Player != 0 && s.inSeries(seat.Player) {
				entrants++
			}
		}
	}
	for field, prize := range board.ChipFields {
		if field > reached {
			prizes += entrants * prize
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
	if s.Riding == 0 {
		return 0
	}
	for _, h := range s.Holdings {
		for _, r := range h.Ladder {
			worth += r.worth(at(r))
		}
	}
	return worth
}
