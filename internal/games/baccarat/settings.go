package baccarat

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

const (
	// largestWin limits a bet that has no maximum of its own: it can win at most this many times the table's maximum.
	largestWin = 25
	// mostOwnBets is how many bets of its own a table can define.
	mostOwnBets = 16
)

// Settings is what live and solo tables have in common in the settings file. docs/reference/settings.md describes each field.
type Settings struct {
	game.Listing

	Decks        int                    `toml:"decks" doc:"From 1 to 8."`
	BankerPays   baccarat.BankerPays    `toml:"banker_pays" enum:"commission,half-on-six,push-on-three-card-7"`
	OppositeBets bool                   `toml:"opposite_bets" doc:"One player can bet on both Player and Banker."`
	MinBet       game.Money             `toml:"min_bet" doc:"For each bet that has no limits of its own."`
	MaxBet       game.Money             `toml:"max_bet" doc:"For each bet that has no limits of its own."`
	OfferedBets  *[]string              `toml:"offered_bets"`
	Bets         map[string]BetSettings `toml:"bets"`

	// alsoOffered is what [Settings.OfferAllBuiltIn] adds.
	alsoOffered []Bet
}

// Defaults returns the settings that hold where the file says nothing.
func Defaults() Settings {
	return Settings{Decks: 8, BankerPays: baccarat.Commission, MinBet: game.Money{Amount: 1_00}, MaxBet: game.Money{Amount: 1000_00}}
}

// Shared lets a caller reach these settings through those of either table, which embed them.
func (s *Settings) Shared() *Settings { return s }

// OfferAllBuiltIn adds every built-in bet to those that the settings offer.
func (s *Settings) OfferAllBuiltIn() { s.alsoOffered = builtIn }

// Offer checks the settings of the bets. A table without offered_bets offers the usual ones and its own.
func (s *Settings) Offer(usual []Bet) (Offer, error) {
	offer := Offer{BankerPays: s.BankerPays, OppositeBets: s.OppositeBets, Bets: map[Bet]BetTerms{}}
	if usualBets()[s.BankerPays] == nil {
		return offer, game.BadSetting("banker_pays", `must be "commission", "half-on-six" or "push-on-three-card-7", not %q`, s.BankerPays)
	}
	if err := (betting.Limit{Min: s.MinBet.Amount, Max: s.MaxBet.Amount}).Check("min_bet", "max_bet"); err != nil {
		return offer, err
	}
	own, err := s.ownBets()
	if err != nil {
		return offer, err
	}
	offered, err := s.offered(usual, own)
	if err != nil {
		return offer, err
	}
	// A bet that is not on offer is checked too, except for its limits.
	for _, bet := range slices.Concat(builtIn, own) {
		terms, err := s.Bets[string(bet)].terms(bet, s.BankerPays)
		if err == nil && slices.Contains(offered, bet) {
			terms.Limit, err = s.limitOf(bet, terms.Pays)
			offer.Bets[bet] = terms
		}
		if err != nil {
			return offer, err
		}
	}
	return offer, nil
}

// ownBets returns the bets that these settings define, in order.
func (s *Settings) ownBets() (own []Bet, _ error) {
	for _, name := range slices.Sorted(maps.Keys(s.Bets)) {
		key := "bets." + name
		switch {
		case Bet(name).isBuiltIn():
			continue
		case s.Bets[name].Lines == nil:
			return nil, game.BadSetting(key, "names no bet of this game. A bet of your own needs lines")
		case !betName.MatchString(name):
			return nil, game.BadSetting(key, "must have an id of up to 40 small letters, digits, - and _, which starts with a letter")
		case game.IsReservedBetName(name):
			return nil, game.BadSetting(key, "needs another id, because the reports use this one")
		case len(own) == mostOwnBets:
			return nil, game.BadSetting(key, "is one too many: a table has at most %d bets of its own", mostOwnBets)
		}
		own = append(own, Bet(name))
	}
	return own, nil
}

// Warnings names the table's own bets that offered_bets leaves out.
func (s *Settings) Warnings(offer Offer) (warnings []string) {
	own, _ := s.ownBets() // Making the offer has checked them.
	for _, bet := range own {
		if _, isOffered := offer.Bets[bet]; !isOffered {
			warnings = append(warnings, fmt.Sprintf("The bet %s is defined, but the table does not offer it. Add it to offered_bets.", bet))
		}
	}
	return warnings
}

func (s *Settings) offered(usual, own []Bet) (offered []Bet, _ error) {
	if s.OfferedBets == nil {
		return slices.Concat(usual, own, s.alsoOffered), nil
	}
	if len(*s.OfferedBets) == 0 {
		return nil, game.BadSetting("offered_bets", "must name at least one bet")
	}
	for _, name := range *s.OfferedBets {
		bet := Bet(name)
		if !bet.isBuiltIn() && !slices.Contains(own, bet) {
			return nil, game.BadSetting("offered_bets", "is wrong: %s", unknown(bet))
		}
		offered = append(offered, bet)
	}
	return append(offered, s.alsoOffered...), nil
}

func (s *Settings) limitOf(bet Bet, topOdds money.Odds) (betting.Limit, error) {
	most := min(s.MaxBet.Amount, stakeThatWins(largestWin*s.MaxBet.Amount, topOdds))
	return s.Bets[string(bet)].Limit(bet, betting.Limit{Min: s.MinBet.Amount, Max: most})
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

// RTPs works out each bet's return from a full shoe: in floating point for the players' rules, and exactly for [game.Setup].
// It refuses a line of the settings that the table's own decks can never reach.
func (s *Settings) RTPs(offer Offer) (shown map[Bet]float64, exact []game.RTP, _ error) {
	analysis, err := Analyse(s.Decks, nil)
	if err != nil {
		return nil, nil, err
	}
	shown = map[Bet]float64{}
	formulas := offer.Formulas()
	for i, bet := range offer.Offered() {
		setting := "bets." + bet.String() + ".pays"
		if s.Bets[string(bet)].Lines != nil {
			setting = "bets." + bet.String() + ".lines"
			if err := offer.Definition(bet).Check(s.Decks); err != nil {
				return nil, nil, game.BadSetting(setting, "is wrong: %s", err)
			}
		}
		share := formulas[i].Return(&analysis)
		shown[bet], _ = share.Float64()
		exact = append(exact, game.RTP{Bet: bet.String(), Share: share, Setting: setting})
	}
	return shown, exact, nil
}
