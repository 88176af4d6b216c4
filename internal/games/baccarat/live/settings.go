package live

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// settings is a baccarat table in the settings file. docs/reference/settings.md describes each field.
type settings struct {
	common.Settings

	Dealer             string    `toml:"dealer" enum:"auto,human"`
	Procedure          procedure `toml:"procedure" enum:"standard,squeeze,six-scanner"`
	CutCard            int       `toml:"cut_card" doc:"Cards behind the cut card, at least 6."`
	Burn               bool      `toml:"burn" doc:"Cards are burnt at the start of a shoe."`
	SideBetsUntilRound int       `toml:"side_bets_until_round" doc:"0 keeps side bets open for the whole shoe."`
	CloseFavourable    bool      `toml:"close_favourable_side_bets" doc:"Closes a side bet once it favours the player."`

	Scanner        bool              `toml:"scanner" doc:"Face-down cards are scanned as they are dealt."`
	Barcodes       map[string]string `toml:"barcodes"`
	DoubleReadTime game.Duration     `toml:"double_read_time" doc:"A second scan within this time is dropped."`

	ShoeReader     string `toml:"shoe_reader" doc:"A card-reading shoe: tcp://HOST:PORT, or serial:// and a port."`
	ShoeReaderBaud int    `toml:"shoe_reader_baud" doc:"The speed of that serial port."`

	AwayTime    game.Duration `toml:"away_time" doc:"A dealer who is idle this long is shown as away."`
	SqueezeTime game.Duration `toml:"squeeze_time" doc:"How long a squeeze lasts on screen."`
	BettingTime game.Duration `toml:"betting_time" doc:"How long bets are taken."`
	CardTime    game.Duration `toml:"card_time" doc:"The automatic dealer's pause before a card."`
	ResultTime  game.Duration `toml:"result_time" doc:"The automatic dealer's pause after a result."`
	ShuffleTime game.Duration `toml:"shuffle_time" doc:"The automatic dealer's pause before the burn."`
}

func defaultSettings() *settings {
	return &settings{
		Settings: common.Defaults(), Dealer: "auto", Procedure: standard, CutCard: 14, Burn: true, SideBetsUntilRound: 50,
		Scanner: true, ShoeReaderBaud: 4800, DoubleReadTime: game.Duration{Duration: 700 * time.Millisecond},
		AwayTime:    game.Duration{Duration: time.Minute},
		SqueezeTime: game.Duration{Duration: 3 * time.Second},
		BettingTime: game.Duration{Duration: 15 * time.Second},
		CardTime:    game.Duration{Duration: time.Second},
		ResultTime:  game.Duration{Duration: 5 * time.Second},
		ShuffleTime: game.Duration{Duration: 6 * time.Second},
	}
}

func (s *settings) Setup() (game.Setup, error) {
	automatic, dealerErr := game.Automatic(s.Dealer)
	shoePlan := plan{
		Automatic: automatic, Procedure: s.Procedure, Scanner: s.Scanner || automatic,
		Plan: common.Plan{Decks: s.Decks, Burn: s.Burn, Cut: s.CutCard, SixScanner: s.Procedure == sixScanner},
	}
	barcodes, barcodesErr := s.barcodes()
	offer, offerErr := s.Offer(common.FirstTwenty())
	reader, readerErr := s.readerLink(automatic)
	if err := cmp.Or(dealerErr, s.checkChoices(), shoePlan.Check(), s.checkPace(), offerErr, barcodesErr, readerErr); err != nil {
		return game.Setup{}, err
	}
	rtps, exact, err := s.RTPs(offer)
	if !automatic {
		shoePlan.Cut = 0
	}
	checked := config{
		Terms: Terms{Offer: offer, RulesVersion: rulesVersion, SideBetsUntilRound: s.SideBetsUntilRound, CloseFavourable: s.CloseFavourable},
		RTPs:  rtps, Plan: shoePlan, CutCard: s.CutCard, DoubleReadSeconds: s.DoubleReadTime.Seconds(), Barcodes: barcodes,
		Pace: pace{s.BettingTime, s.CardTime, s.ResultTime, s.ShuffleTime, s.SqueezeTime, s.AwayTime}, HasReader: s.ShoeReader != "",
	}
	return game.Setup{
		Config: checked, MinBet: s.MinBet.Amount, MaxBet: s.MaxBet.Amount, Studio: !automatic, ShoeReader: reader,
		RTPs: exact, Warnings: s.Warnings(offer),
	}, err
}

func (s *settings) readerLink(automatic bool) (link shoereader.Link, err error) {
	switch {
	case s.ShoeReaderBaud < 300 || s.ShoeReaderBaud > 115_200:
		return link, game.BadSetting("shoe_reader_baud", "must be from 300 to 115200")
	case s.ShoeReader == "":
		return link, nil
	case automatic:
		return link, game.BadSetting("shoe_reader", `is for a table with dealer = "human"`)
	case s.Procedure == sixScanner:
		return link, game.BadSetting("shoe_reader", "cannot be used at 6 Scanner, which lays six cards whatever the drawing rules say")
	case !s.Scanner:
		return link, game.BadSetting("scanner", "cannot be false at a table with a shoe_reader")
	}
	if link, err = shoereader.ParseLink(s.ShoeReader, s.ShoeReaderBaud); err != nil {
		return link, game.BadSetting("shoe_reader", "%s", err)
	}
	return link, nil
}

// Model treats 6 Scanner as the standard game, because a carried card is as random as the shoe's next card.
func (s *settings) Model() (odds.Model, error) {
	shoe := common.Plan{Decks: s.Decks, Burn: s.Burn, Cut: s.CutCard}
	offer, err := s.Offer(common.FirstTwenty())
	return &common.Model{Plan: shoe, Offer: offer, SideBetsUntilRound: s.SideBetsUntilRound}, cmp.Or(s.checkChoices(), shoe.Check(), err)
}

func (s *settings) checkChoices() error {
	switch {
	case s.Procedure != standard && s.Procedure != squeeze && s.Procedure != sixScanner:
		return game.BadSetting("procedure", `must be "standard", "squeeze" or "six-scanner", not %q`, s.Procedure)
	case s.Procedure == sixScanner && !s.Scanner:
		return game.BadSetting("scanner", "cannot be false at 6 Scanner")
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
		s.SqueezeTime.Within("squeeze_time", 0, time.Minute),
		s.AwayTime.Within("away_time", time.Second, 24*time.Hour),
		s.DoubleReadTime.Within("double_read_time", 0, 10*time.Second),
	)
}

func (s *settings) barcodes() (cards map[string]card.Card, _ error) {
	const mostCodes, longestCode = 1000, 64
	if len(s.Barcodes) > mostCodes {
		return nil, game.BadSetting("barcodes", "can have %d codes", mostCodes)
	}
	if len(s.Barcodes) > 0 {
		cards = map[string]card.Card{}
	}
	for _, written := range slices.Sorted(maps.Keys(s.Barcodes)) {
		code, key := normalCode(written), "barcodes."+written
		c, err := card.Parse(s.Barcodes[written])
		switch {
		case err != nil:
			return nil, game.BadSetting(key, "is wrong: %s", err)
		case code == "" || len(code) > longestCode:
			return nil, game.BadSetting(key, "must be a code of 1 to %d characters", longestCode)
		case cards[code] != 0:
			return nil, game.BadSetting(key, "is there twice, since upper and lower case count alike")
		}
		cards[code] = c
	}
	return cards, nil
}
