package baccarat

import (
	"maps"
	"math/big"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

// Offer is the bets that a table takes, and what it pays for them.
type Offer struct {
	BankerPays   baccarat.BankerPays       `json:"banker_pays" enum:"commission,half-on-six"`
	OppositeBets bool                      `json:"opposite_bets" doc:"Whether a player may hold both."`
	Bets         map[baccarat.Bet]BetTerms `json:"bets" doc:"The bets on offer."`
}

// BetTerms is one bet's odds, and its limits per player and round.
type BetTerms struct {
	game.Limit

	Pays money.Odds `json:"pays"`
}

// PayTable returns the offer's odds.
func (o Offer) PayTable() baccarat.PayTable {
	pays := baccarat.NewPayTable(o.BankerPays)
	for bet, terms := range o.Bets {
		pays = pays.With(bet, terms.Pays)
	}
	return pays
}

// Settlement returns what the offer pays on a finished coup.
func (o Offer) Settlement(coup baccarat.Coup) Settlement {
	pays := o.PayTable()
	return func(bet baccarat.Bet, stake money.Amount) money.Amount { return pays.Settle(bet, stake, coup) }
}

// Admit refuses to add one of some stakes to those that a player holds, unless the offer allows it.
func (o Offer) Admit(bet baccarat.Bet, held, added Stakes) error {
	terms, offered := o.Bets[bet]
	if !offered {
		return game.NotOffered(bet)
	}
	if err := terms.Admit(bet, held[bet], added[bet]); err != nil {
		return err
	}
	if opposite, has := bet.Opposite(); has && !o.OppositeBets && held[opposite]+added[opposite] > 0 {
		return refusal.Conflict("opposite_bets", "You cannot hold both %s and %s.", bet, opposite).On(bet)
	}
	return nil
}

// Returns works out each bet's exact return from a full shoe, and refuses odds that give the house no edge.
func (o Offer) Returns(decks int) (map[baccarat.Bet]*big.Rat, error) {
	analysis, err := Analyse(decks, nil)
	if err != nil {
		return nil, err
	}
	returns := map[baccarat.Bet]*big.Rat{}
	for _, bet := range slices.Sorted(maps.Keys(o.Bets)) {
		if returns[bet] = analysis.Return(o.PayTable(), bet); returns[bet].Cmp(big.NewRat(1, 1)) >= 0 {
			share, _ := returns[bet].Float64()
			return nil, game.BadSetting("bets."+bet.String()+".pays", "returns %.2f%% of the stakes, and must return less than 100%%", 100*share)
		}
	}
	return returns, nil
}

// Shares returns exact returns as players are shown them.
func Shares(returns map[baccarat.Bet]*big.Rat) map[baccarat.Bet]float64 {
	shares := map[baccarat.Bet]float64{}
	for bet, exact := range returns {
		shares[bet], _ = exact.Float64()
	}
	return shares
}
