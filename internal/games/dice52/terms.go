package dice52

import (
	"math/big"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
)

// rulesVersion goes up when the same dice and stakes would be paid differently.
const rulesVersion = 1

// config is a table's settings with nothing left to a default, as the journal keeps them.
type config struct {
	Automatic bool  `json:"automatic"`
	Rules     Rules `json:"rules"`
	Pace      pace  `json:"pace"`
}

type pace struct {
	Betting       game.Duration `json:"betting"`
	BetweenThrows game.Duration `json:"between_throws"`
	Throw         game.Duration `json:"throw"`
	Roll          game.Duration `json:"roll"`
	Result        game.Duration `json:"result"`
	Away          game.Duration `json:"away"`
}

// Terms is what a series is played and paid under.
type Terms struct {
	RulesVersion        int                       `json:"rules_version"`
	Board               dice52.Board              `json:"board"`
	Limits              map[dice52.Bet]game.Limit `json:"limits" doc:"Every bet's, per player."`
	UntouchedSevenRides bool                      `json:"untouched_seven_rides"`
}

// Rules is what the board, the limits panel and the help page are made from.
type Rules struct {
	Terms                Terms                  `json:"terms"`
	Diamonds             []int                  `json:"diamonds" doc:"The odds fields that take the higher maximum."`
	Chances              map[dice52.Bet]float64 `json:"chances" doc:"In one series for the main game, and on one throw for a side bet."`
	Returns              map[dice52.Bet]float64 `json:"returns" doc:"The base stake's is without the bonus, and a white field's per decision."`
	ReturnWithBonus      float64                `json:"return_with_bonus"`
	LadderReturns        []float64              `json:"ladder_returns"`
	BonusChance          float64                `json:"bonus_chance"`
	BettingSeconds       float64                `json:"betting_seconds"`
	BetweenThrowsSeconds float64                `json:"between_throws_seconds"`
}

func rulesOf(terms Terms, p pace, diamonds []int) Rules {
	number := func(exact *big.Rat) float64 {
		value, _ := exact.Float64()
		return value
	}
	board := terms.Board
	rules := Rules{
		Terms: terms, Diamonds: game.List(diamonds), Chances: map[dice52.Bet]float64{}, Returns: map[dice52.Bet]float64{},
		ReturnWithBonus: number(board.ReturnWithBonus()), BonusChance: number(dice52.ChanceOfReaching(dice52.LastField)),
		BettingSeconds: p.Betting.Seconds(), BetweenThrowsSeconds: p.BetweenThrows.Seconds(),
	}
	for _, bet := range board.Bets() {
		rules.Chances[bet], rules.Returns[bet] = number(board.Chance(bet)), number(board.Return(bet))
	}
	for rung := range board.Ladder {
		rules.LadderReturns = append(rules.LadderReturns, number(board.LadderReturn(rung+1)))
	}
	return rules
}
