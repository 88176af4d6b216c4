package live

import (
	"cmp"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/games/punto"
)

// settings is a baccarat table in the settings file. docs/settings.md describes each field.
type settings struct {
	punto.Settings

	Dealer             string `toml:"dealer"`
	Procedure          string `toml:"procedure"`
	CutCard            int    `toml:"cut_card"`
	Burn               bool   `toml:"burn"`
	SideBetsUntilRound int    `toml:"side_bets_until_round"`

	BettingTime game.Duration `toml:"betting_time"`
	CardTime    game.Duration `toml:"card_time"`
	ResultTime  game.Duration `toml:"result_time"`
	ShuffleTime game.Duration `toml:"shuffle_time"`
}

func defaultSettings() *settings {
	return &settings{
		Settings: punto.Defaults(), Dealer: "auto", Procedure: "standard", CutCard: 14, Burn: true, SideBetsUntilRound: 50,
		BettingTime: game.Duration{Duration: 15 * time.Second},
		CardTime:    game.Duration{Duration: time.Second},
		ResultTime:  game.Duration{Duration: 5 * time.Second},
		ShuffleTime: game.Duration{Duration: 6 * time.Second},
	}
}

func (s *settings) Setup() (game.Setup, error) {
	automatic, dealerErr := game.Automatic(s.Dealer)
	shoePlan := plan{Automatic: automatic, Plan: punto.Plan{Decks: s.Decks, Burn: s.Burn, Cut: s.CutCard}}
	offer, offerErr := s.Offer(baccarat.Bets())
	if err := cmp.Or(dealerErr, s.checkChoices(), shoePlan.Check(), s.checkPace(), offerErr); err != nil {
		return game.Setup{}, err
	}
	returns, err := offer.Returns(s.Decks)
	if err != nil {
		return game.Setup{}, err
	}
	if !automatic {
		shoePlan.Cut = 0
	}
	rules := Rules{
		Terms:   Terms{Offer: offer, RulesVersion: rulesVersion, SideBetsUntilRound: s.SideBetsUntilRound},
		Returns: punto.Shares(returns), Decks: s.Decks, Burn: s.Burn, CutCard: s.CutCard, BettingSeconds: s.BettingTime.Seconds(),
	}
	return game.Setup{
		Config: config{Rules: rules, Plan: shoePlan, Pace: pace{s.BettingTime, s.CardTime, s.ResultTime, s.ShuffleTime}},
		MinBet: s.MinBet.Amount, MaxBet: s.MaxBet.Amount,
	}, nil
}

func (s *settings) checkChoices() error {
	switch {
	case s.Procedure != "standard":
		return game.BadSetting("procedure", `must be "standard", not %q`, s.Procedure)
	case s.SideBetsUntilRound < 0:
		return game.BadSetting("side_bets_until_round", "must be a round's number, or 0 for the whole shoe")
	}
	return nil
}

func (s *settings) checkPace() error {
	return cmp.Or(
		s.BettingTime.Within("betting_time", 10*time.Millisecond, 24*time.Hour),
		s.CardTime.Within("card_time", 0, time.Minute),
		s.ResultTime.Within("result_time", 0, 10*time.Minute),
		s.ShuffleTime.Within("shuffle_time", 0, 10*time.Minute),
	)
}
