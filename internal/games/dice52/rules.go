package dice52

import (
	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/odds"
)

// Rules is what the board, the limits panel and the help page are made from.
type Rules struct {
	Terms                Terms                  `json:"terms"`
	Diamonds             []int                  `json:"diamonds" doc:"The odds fields that take the higher maximum."`
	Chances              map[dice52.Bet]float64 `json:"chances" doc:"In one series for the main game, and on one throw for a side bet."`
	Returns              map[dice52.Bet]float64 `json:"returns" doc:"The base stake's is without the bonus, and a white field's per decision."`
	ReturnWithBonus      float64                `json:"return_with_bonus"`
	LadderReturns        []float64              `json:"ladder_returns"`
	BonusChance          float64                `json:"bonus_chance"`
	BonusShare           float64                `json:"bonus_share,omitempty" doc:"This currency's part of the bonus. Missing for all of it."`
	BettingSeconds       float64                `json:"betting_seconds"`
	BetweenThrowsSeconds float64                `json:"between_throws_seconds"`
}

func (c config) rules() Rules {
	board := c.Terms.Board
	rules := Rules{
		Terms: c.Terms, Diamonds: c.Diamonds, Chances: map[dice52.Bet]float64{}, Returns: map[dice52.Bet]float64{},
		ReturnWithBonus: odds.Float(board.ReturnWithBonus()), BonusChance: odds.Float(dice52.ChanceOfReaching(dice52.LastField)),
		BettingSeconds: c.Pace.Betting.Seconds(), BetweenThrowsSeconds: c.Pace.BetweenThrows.Seconds(),
	}
	for _, bet := range board.Bets() {
		rules.Chances[bet] = odds.Float(board.Chance(bet))
		rules.Returns[bet] = odds.Float(board.Return(bet))
	}
	for rung := range board.Ladder {
		rules.LadderReturns = append(rules.LadderReturns, odds.Float(board.LadderReturn(rung+1)))
	}
	return rules
}

func (s *state) Rules() any {
	if s.seriesInPlay() {
		return s.Series.Rules
	}
	return s.NextRules
}
