package baccarat

import (
	"maps"
	"math/big"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

// largestWin limits a bet that has no maximum of its own: it can win at most this many times the table's maximum.
const largestWin = 25

// Settings is the settings that both tables have. docs/reference/settings.md describes each field.
type Settings struct {
	game.Listing

	Decks        int                         `toml:"decks" doc:"From 1 to 8."`
	BankerPays   baccarat.BankerPays         `toml:"banker_pays" enum:"commission,half-on-six"`
	OppositeBets bool                        `toml:"opposite_bets" doc:"One player can bet on both Player and Banker."`
	MinBet       game.Money                  `toml:"min_bet" doc:"For each bet that has no limits of its own."`
	MaxBet       game.Money                  `toml:"max_bet" doc:"For each bet that has no limits of its own."`
	OfferedBets  *[]string                   `toml:"offered_bets"`
	Bets         map[string]betting.Settings `toml:"bets"`
}

// Defaults returns the settings that hold where the file says nothing.
func Defaults() Settings {
	return Settings{Decks: 8, BankerPays: baccarat.Commission, MinBet: game.Money{Amount: 1_00}, MaxBet: game.Money{Amount: 1000_00}}
}

// Shared lets a caller reach these settings through those of either table, which embed them.
func (s *Settings) Shared() *Settings { return s }

// Offer checks the settings of the bets. The argument lists every bet that the game has.
func (s *Settings) Offer(known []baccarat.Bet) (Offer, error) {
	offer := Offer{BankerPays: s.BankerPays, OppositeBets: s.OppositeBets, Bets: map[baccarat.Bet]BetTerms{}}
	if s.BankerPays != baccarat.Commission && s.BankerPays != baccarat.HalfOnSix {
		return offer, game.BadSetting("banker_pays", `must be "commission" or "half-on-six", not %q`, s.BankerPays)
	}
	if err := (betting.Limit{Min: s.MinBet.Amount, Max: s.MaxBet.Amount}).Check("min_bet", "max_bet"); err != nil {
		return offer, err
	}
	for _, name := range slices.Sorted(maps.Keys(s.Bets)) {
		if bet, err := baccarat.ParseBet(name); err != nil || !slices.Contains(known, bet) {
			return offer, game.BadSetting("bets."+name, "names no bet of this game")
		}
	}
	offered, err := s.offered(known)
	if err != nil {
		return offer, err
	}
	for _, bet := range offered {
		if offer.Bets[bet], err = s.termsOf(bet); err != nil {
			return offer, err
		}
	}
	return offer, nil
}

func (s *Settings) offered(known []baccarat.Bet) (offered []baccarat.Bet, _ error) {
	if s.OfferedBets == nil {
		return known, nil
	}
	if len(*s.OfferedBets) == 0 {
		return nil, game.BadSetting("offered_bets", "must name at least one bet")
	}
	for _, name := range *s.OfferedBets {
		bet, err := baccarat.ParseBet(name)
		if err != nil {
			return nil, game.BadSetting("offered_bets", "is wrong: %s", err)
		}
		if !slices.Contains(known, bet) {
			return nil, game.BadSetting("offered_bets", "is wrong: this game has no %s", bet)
		}
		offered = append(offered, bet)
	}
	return offered, nil
}

func (s *Settings) termsOf(bet baccarat.Bet) (terms BetTerms, err error) {
	own := s.Bets[bet.String()]
	terms = BetTerms{Pays: baccarat.NewPayTable(s.BankerPays).Odds(bet)}
	if own.Pays != nil {
		terms.Pays = *own.Pays
	}
	most := min(s.MaxBet.Amount, stakeThatWins(largestWin*s.MaxBet.Amount, terms.Pays))
	terms.Limit, err = own.Limit(bet, betting.Limit{Min: s.MinBet.Amount, Max: most})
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
