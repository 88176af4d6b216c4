package baccarat

import (
	"maps"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/betting"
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
	betting.Limit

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

// Admit checks one bet of the added stakes against its limits and its opposite bet, given what the player already holds.
func (o Offer) Admit(tariff game.Tariff, bet baccarat.Bet, held, added Stakes) error {
	terms, offered := o.Bets[bet]
	if !offered {
		return betting.NotOffered(bet)
	}
	if err := terms.For(tariff).Admit(bet, held[bet], added[bet]); err != nil {
		return err
	}
	if opposite, has := bet.Opposite(); has && !o.OppositeBets && held[opposite]+added[opposite] > 0 {
		return refusal.Conflict("opposite_bets", "You cannot hold both %s and %s.", bet, opposite).On(bet)
	}
	return nil
}

// Convert changes the limits to those of a viewer, in place.
func (o Offer) Convert(viewer game.Viewpoint) {
	for bet, terms := range o.Bets {
		o.Bets[bet] = BetTerms{Limit: terms.For(viewer.Tariff), Pays: terms.Pays}
	}
}

// RTPs works out each bet's exact return from a full shoe. It gives them as players are shown them, and for [game.Setup].
func (o Offer) RTPs(decks int) (shown map[baccarat.Bet]float64, exact []game.RTP, _ error) {
	analysis, err := Analyse(decks, nil)
	if err != nil {
		return nil, nil, err
	}
	shown = map[baccarat.Bet]float64{}
	for _, bet := range o.Offered() {
		share := analysis.Return(o.PayTable(), bet)
		shown[bet], _ = share.Float64()
		exact = append(exact, game.RTP{Bet: bet.String(), Share: share, Setting: "bets." + bet.String() + ".pays"})
	}
	return shown, exact, nil
}

// Offered returns the bets on offer, in their usual order.
func (o Offer) Offered() []baccarat.Bet { return slices.Sorted(maps.Keys(o.Bets)) }
