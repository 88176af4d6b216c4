package dice52

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
)

// settings is a Dice52 table in the settings file. docs/reference/settings.md describes each field.
type settings struct {
	game.Listing

	Dealer         string `toml:"dealer"`
	UntouchedSeven string `toml:"untouched_seven"`

	MinBet game.Money `toml:"min_bet"`
	MaxBet game.Money `toml:"max_bet"`
	// LongOddsMaxBet is the maximum of the rectangular odds fields, and of the black fields but the seven.
	LongOddsMaxBet game.Money                  `toml:"long_odds_max_bet"`
	Bets           map[string]game.BetSettings `toml:"bets"`
	Board          boardSettings               `toml:"board"`

	BettingTime   game.Duration `toml:"betting_time"`
	BetweenThrows game.Duration `toml:"between_throws"`
	ThrowTime     game.Duration `toml:"throw_time"`
	RollTime      game.Duration `toml:"roll_time"`
	ResultTime    game.Duration `toml:"result_time"`
	AwayTime      game.Duration `toml:"away_time"`
}

func defaultSettings() *settings {
	return &settings{
		Dealer: "auto", UntouchedSeven: "collect", Board: defaultBoardSettings(),
		MinBet: game.Money{Amount: 5_00}, MaxBet: game.Money{Amount: 2000_00}, LongOddsMaxBet: game.Money{Amount: 200_00},
		BettingTime:   game.Duration{Duration: 20 * time.Second},
		BetweenThrows: game.Duration{Duration: 5 * time.Second},
		ThrowTime:     game.Duration{Duration: 5 * time.Second},
		RollTime:      game.Duration{Duration: 1200 * time.Millisecond},
		ResultTime:    game.Duration{Duration: 4 * time.Second},
		AwayTime:      game.Duration{Duration: time.Minute},
	}
}

func (s *settings) Setup() (game.Setup, error) {
	automatic, err := game.Automatic(s.Dealer)
	if err := cmp.Or(err, s.check()); err != nil {
		return game.Setup{}, err
	}
	board, diamonds, err := s.Board.board(s.Bets)
	if err != nil {
		return game.Setup{}, err
	}
	terms := Terms{RulesVersion: rulesVersion, Board: board, UntouchedSevenRides: s.UntouchedSeven == "ride"}
	if terms.Limits, err = s.limits(board, diamonds); err != nil {
		return game.Setup{}, err
	}
	p := pace{s.BettingTime, s.BetweenThrows, s.ThrowTime, s.RollTime, s.ResultTime, s.AwayTime}
	cfg := config{Automatic: automatic, Rules: rulesOf(terms, p, diamonds), Pace: p}
	return game.Setup{Config: cfg, MinBet: s.MinBet.Amount, MaxBet: s.MaxBet.Amount, Studio: !automatic}, nil
}

func (s *settings) check() error {
	if s.UntouchedSeven != "collect" && s.UntouchedSeven != "ride" {
		return game.BadSetting("untouched_seven", `must be "collect" or "ride", not %q`, s.UntouchedSeven)
	}
	return cmp.Or(
		game.Limit{Min: s.MinBet.Amount, Max: s.MaxBet.Amount}.Check("min_bet", "max_bet"),
		game.Limit{Min: 1, Max: s.LongOddsMaxBet.Amount}.Check("min_bet", "long_odds_max_bet"),
		s.BettingTime.Within("betting_time", 10*time.Millisecond, 24*time.Hour),
		s.BetweenThrows.Within("between_throws", 10*time.Millisecond, 24*time.Hour),
		s.ThrowTime.Within("throw_time", 0, 10*time.Minute),
		s.RollTime.Within("roll_time", 0, time.Minute),
		s.ResultTime.Within("result_time", 0, 10*time.Minute),
		s.AwayTime.Within("away_time", time.Second, 24*time.Hour),
	)
}

func (s *settings) limits(board dice52.Board, diamonds []int) (limits map[dice52.Bet]game.Limit, err error) {
	limits = map[dice52.Bet]game.Limit{base: {Min: board.BaseStake, Max: board.BaseStake}}
	for _, bet := range board.Bets()[1:] {
		usual := game.Limit{Min: s.MinBet.Amount, Max: s.MaxBet.Amount}
		if bet.Kind == dice52.OddsField && !slices.Contains(diamonds, bet.Number) || bet.IsBlack() && bet != seven {
			usual.Max = min(usual.Max, s.LongOddsMaxBet.Amount)
		}
		if limits[bet], err = s.Bets[bet.String()].Limit(bet, usual); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Bets)) {
		if bet, err := dice52.ParseBet(name); err != nil || bet == base || limits[bet] == (game.Limit{}) {
			return nil, game.BadSetting("bets."+name, "names no odds field or side bet of this board")
		}
	}
	return limits, nil
}
