package live

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/money"
)

// largestWin is how many times the table's maximum a bet without a maximum of its own can win.
const largestWin = 25

// settings is a baccarat table in the settings file. docs/settings.md describes each field.
type settings struct {
	game.Listing

	Dealer    string `toml:"dealer"`
	Procedure string `toml:"procedure"`
	Decks     int    `toml:"decks"`
	CutCard   int    `toml:"cut_card"`
	Burn      bool   `toml:"burn"`

	BankerPays         baccarat.BankerPays         `toml:"banker_pays"`
	OppositeBets       bool                        `toml:"opposite_bets"`
	SideBetsUntilRound int                         `toml:"side_bets_until_round"`
	MinBet             game.Money                  `toml:"min_bet"`
	MaxBet             game.Money                  `toml:"max_bet"`
	OfferedBets        *[]string                   `toml:"offered_bets"`
	Bets               map[string]game.BetSettings `toml:"bets"`

	BettingTime game.Duration `toml:"betting_time"`
	CardTime    game.Duration `toml:"card_time"`
	ResultTime  game.Duration `toml:"result_time"`
	ShuffleTime game.Duration `toml:"shuffle_time"`
}

func defaultSettings() *settings {
	return &settings{
		Dealer: "auto", Procedure: "standard", Decks: 8, CutCard: 14, Burn: true,
		BankerPays: baccarat.Commission, SideBetsUntilRound: 50,
		MinBet:      game.Money{Amount: 1_00},
		MaxBet:      game.Money{Amount: 1000_00},
		BettingTime: game.Duration{Duration: 15 * time.Second},
		CardTime:    game.Duration{Duration: time.Second},
		ResultTime:  game.Duration{Duration: 5 * time.Second},
		ShuffleTime: game.Duration{Duration: 6 * time.Second},
	}
}

func (s *settings) Setup() (game.Setup, error) {
	automatic, dealerErr := game.Automatic(s.Dealer)
	limitsErr := game.Limit{Min: s.MinBet.Amount, Max: s.MaxBet.Amount}.Check("min_bet", "max_bet")
	if err := cmp.Or(dealerErr, s.checkChoices(), s.checkShoe(), s.checkPace(), limitsErr); err != nil {
		return game.Setup{}, err
	}
	terms, err := s.terms()
	if err != nil {
		return game.Setup{}, err
	}
	returns, err := returnsOf(terms, s.Decks)
	if err != nil {
		return game.Setup{}, err
	}
	shoePlan := plan{Automatic: automatic, Decks: s.Decks, Burn: s.Burn}
	if shoePlan.Automatic {
		shoePlan.Cut = s.CutCard
	}
	rules := Rules{
		Terms: terms, Returns: returns, Decks: s.Decks, Burn: s.Burn, CutCard: s.CutCard, BettingSeconds: s.BettingTime.Seconds(),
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
	case s.BankerPays != baccarat.Commission && s.BankerPays != baccarat.HalfOnSix:
		return game.BadSetting("banker_pays", `must be "commission" or "half-on-six", not %q`, s.BankerPays)
	case s.SideBetsUntilRound < 0:
		return game.BadSetting("side_bets_until_round", "must be a round's number, or 0 for the whole shoe")
	}
	return nil
}

func (s *settings) checkShoe() error {
	if s.Decks < 1 || s.Decks > baccarat.MaxDecks {
		return game.BadSetting("decks", "must be between 1 and %d, not %d", baccarat.MaxDecks, s.Decks)
	}
	// A whole coup must fit behind the cut card, and the burn in front of it.
	if deepest := s.Decks*card.PerDeck - longestBurn; s.CutCard < longestCoup || s.CutCard > deepest {
		return game.BadSetting("cut_card", "must be between %d and %d, not %d", longestCoup, deepest, s.CutCard)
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

func (s *settings) terms() (Terms, error) {
	terms := Terms{
		RulesVersion: rulesVersion, BankerPays: s.BankerPays, OppositeBets: s.OppositeBets,
		SideBetsUntilRound: s.SideBetsUntilRound, Bets: map[baccarat.Bet]BetTerms{},
	}
	for _, name := range slices.Sorted(maps.Keys(s.Bets)) {
		if _, err := baccarat.ParseBet(name); err != nil {
			return terms, game.BadSetting("bets."+name, "names no bet")
		}
	}
	offered, err := s.offered()
	if err != nil {
		return terms, err
	}
	for _, bet := range offered {
		if terms.Bets[bet], err = s.termsOf(bet); err != nil {
			return terms, err
		}
	}
	return terms, nil
}

func (s *settings) offered() ([]baccarat.Bet, error) {
	if s.OfferedBets == nil {
		return baccarat.Bets(), nil
	}
	if len(*s.OfferedBets) == 0 {
		return nil, game.BadSetting("offered_bets", "must name at least one bet")
	}
	var offered []baccarat.Bet
	for _, name := range *s.OfferedBets {
		bet, err := baccarat.ParseBet(name)
		if err != nil {
			return nil, game.BadSetting("offered_bets", "is wrong: %s", err)
		}
		offered = append(offered, bet)
	}
	return offered, nil
}

func (s *settings) termsOf(bet baccarat.Bet) (terms BetTerms, err error) {
	own := s.Bets[bet.String()]
	terms = BetTerms{Pays: baccarat.NewPayTable(s.BankerPays).Odds(bet)}
	if own.Pays != nil {
		terms.Pays = *own.Pays
	}
	most := min(s.MaxBet.Amount, stakeThatWins(largestWin*s.MaxBet.Amount, terms.Pays))
	terms.Limit, err = own.Limit(bet, game.Limit{Min: s.MinBet.Amount, Max: most})
	return terms, err
}

// stakeThatWins returns the largest stake that wins no more than win.
func stakeThatWins(win money.Amount, odds money.Odds) money.Amount {
	stake := new(big.Rat).Quo(big.NewRat(int64(win), 1), odds.Rat())
	cents := new(big.Int).Quo(stake.Num(), stake.Denom())
	if !cents.IsInt64() {
		return money.Max
	}
	return money.Amount(cents.Int64())
}

// returnsOf works out each bet's return from a full shoe, and refuses odds that give the house no edge.
func returnsOf(terms Terms, decks int) (map[baccarat.Bet]float64, error) {
	full, err := baccarat.NewShoe(decks)
	if err != nil {
		return nil, err
	}
	analysis, err := baccarat.Analyse(full)
	if err != nil {
		return nil, err
	}
	returns := map[baccarat.Bet]float64{}
	for _, bet := range slices.Sorted(maps.Keys(terms.Bets)) {
		exact := analysis.Return(terms.payTable(), bet)
		returns[bet], _ = exact.Float64()
		if exact.Cmp(big.NewRat(1, 1)) >= 0 {
			key := "bets." + bet.String() + ".pays"
			return nil, game.BadSetting(key, "returns %.2f%% of the stakes, and must return less than 100%%", 100*returns[bet])
		}
	}
	return returns, nil
}
