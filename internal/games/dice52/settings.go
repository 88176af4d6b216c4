package dice52

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
)

// settings is a Dice52 table in the settings file. docs/reference/settings.md describes each field.
type settings struct {
	game.Listing

	Dealer         string `toml:"dealer" enum:"auto,human"`
	UntouchedSeven string `toml:"untouched_seven" enum:"collect,ride" doc:"What a won seven does if its player does not choose."`

	MinBet game.Money `toml:"min_bet" doc:"For each bet that has no limits of its own."`
	MaxBet game.Money `toml:"max_bet" doc:"For each bet that has no limits of its own."`
	// LongOddsMaxBet is the maximum of the rectangular odds fields, and of the black fields but the seven.
	LongOddsMaxBet game.Money                  `toml:"long_odds_max_bet" doc:"The maximum on bets with long odds."`
	Bets           map[string]betting.Settings `toml:"bets"`
	Board          boardSettings               `toml:"board"`

	BettingTime   game.Duration `toml:"betting_time" doc:"How long bets are taken before a series."`
	BetweenThrows game.Duration `toml:"between_throws" doc:"How long bets are taken between throws."`
	ThrowTime     game.Duration `toml:"throw_time" doc:"How long the shooter has to throw."`
	RollTime      game.Duration `toml:"roll_time" doc:"How long the dice roll on screen."`
	ResultTime    game.Duration `toml:"result_time" doc:"The pause after a series."`
	AwayTime      game.Duration `toml:"away_time" doc:"A dealer who is idle this long is shown as away."`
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
	checked := config{
		Automatic: automatic, Terms: terms, Diamonds: game.List(diamonds),
		Pace: pace{s.BettingTime, s.BetweenThrows, s.ThrowTime, s.RollTime, s.ResultTime, s.AwayTime},
	}
	return game.Setup{Config: checked, MinBet: s.MinBet.Amount, MaxBet: s.MaxBet.Amount, Studio: !automatic, RTPs: s.rtps(board)}, nil
}

func (s *settings) rtps(board dice52.Board) (rtps []game.RTP) {
	add := func(bet dice52.Bet, share *big.Rat, how string) {
		complaint := "is refused: " + bet.String() + " returns %s of the stakes" + how + ", and must return less than 100%%"
		setting := s.Board.keyOf(&dice52.BoardError{Bet: bet}, s.Bets)
		rtps = append(rtps, game.RTP{Bet: bet.String() + how, Share: share, Setting: setting, Complaint: complaint})
	}
	add(base, board.ReturnWithBonus(), " with the bonus")
	for rung := range board.Ladder {
		add(seven, board.LadderReturn(rung+1), fmt.Sprint(" on rung ", rung+1))
	}
	for _, bet := range board.Bets() {
		add(bet, board.Return(bet), "")
	}
	return rtps
}

func (s *settings) check() error {
	if s.UntouchedSeven != "collect" && s.UntouchedSeven != "ride" {
		return game.BadSetting("untouched_seven", `must be "collect" or "ride", not %q`, s.UntouchedSeven)
	}
	return cmp.Or(
		betting.Limit{Min: s.MinBet.Amount, Max: s.MaxBet.Amount}.Check("min_bet", "max_bet"),
		betting.Limit{Min: 1, Max: s.LongOddsMaxBet.Amount}.Check("min_bet", "long_odds_max_bet"),
		s.BettingTime.Within("betting_time", 10*time.Millisecond, 24*time.Hour),
		s.BetweenThrows.Within("between_throws", 10*time.Millisecond, 24*time.Hour),
		s.ThrowTime.Within("throw_time", 0, 10*time.Minute),
		s.RollTime.Within("roll_time", 0, time.Minute),
		s.ResultTime.Within("result_time", 0, 10*time.Minute),
		s.AwayTime.Within("away_time", time.Second, 24*time.Hour),
	)
}

func (s *settings) limits(board dice52.Board, diamonds []int) (limits map[dice52.Bet]betting.Limit, err error) {
	limits = map[dice52.Bet]betting.Limit{base: {Min: board.BaseStake, Max: board.BaseStake}}
	for _, bet := range board.Bets()[1:] {
		usual := betting.Limit{Min: s.MinBet.Amount, Max: s.MaxBet.Amount}
		if bet.Kind == dice52.OddsField && !slices.Contains(diamonds, bet.Number) || bet.IsBlack() && bet != seven {
			usual.Max = min(usual.Max, s.LongOddsMaxBet.Amount)
		}
		if limits[bet], err = s.Bets[bet.String()].Limit(bet, usual); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Bets)) {
		if bet, err := dice52.ParseBet(name); err != nil || bet == base || limits[bet] == (betting.Limit{}) {
			return nil, game.BadSetting("bets."+name, "names no odds field or side bet of this board")
		}
	}
	return limits, nil
}
