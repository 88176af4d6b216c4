package baccarat

import (
	"cmp"
	"encoding/json"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
)

// PayTableOf is [game.Watched.PayTable] for terms that embed an [Offer]. With 0 decks, it assumes the default number.
func PayTableOf(decks int, terms []byte) (game.PayTable, error) {
	var offer Offer
	if err := json.Unmarshal(terms, &offer); err != nil {
		return game.PayTable{}, err
	}
	return offer.PayTable(cmp.Or(decks, Defaults().Decks))
}

// PayTable returns the odds of the offer's bets from a shoe of some decks.
func (o Offer) PayTable(decks int) (game.PayTable, error) {
	full, err := Analyse(decks, nil)
	if err != nil {
		return game.PayTable{}, err
	}
	bets, formulas := o.Offered(), o.Formulas()
	table := game.PayTable{Bets: map[string]game.Chance{}}
	sides := map[Bet]int{Player: +1, Banker: -1}
	for i, bet := range bets {
		table.Bets[bet.String()] = game.Chance{
			Pays: o.Bets[bet].Pays.String(), RTP: formulas[i].FloatReturn(&full), Variance: odds.Float(formulas[i].Variance(&full)),
			Side: sides[bet], IsSideBet: bet.IsSideBet(), CanPush: true,
		}
	}
	table.SideBetRTPs = func(shown []card.Card) map[string]float64 {
		rest, err := Analyse(decks, shown)
		rtps := map[string]float64{}
		for i, bet := range bets {
			if err == nil && bet.IsSideBet() {
				rtps[bet.String()] = formulas[i].FloatReturn(&rest)
			}
		}
		return rtps
	}
	return table, nil
}
