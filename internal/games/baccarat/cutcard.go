package baccarat

import (
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
)

// cutCardEffects returns how far each bet's return over whole shoes lies from that of a full shoe's first round.
//
// A shoe whose rounds were short has room for more of them before the cut card, and those come from the cards that the
// short ones left. To first order, the shift is minus the covariance of a round's length with what its cards' removal does
// to the return, divided by the mean length. It leaves out the cut card's place and the burn, which count
// in a small shoe or one that is cut early.
func (m *Model) cutCardEffects() []float64 {
	var worth [10]card.Card
	var share [10]float64
	for _, c := range card.Decks(1) {
		worth[baccarat.Value(c)] = c
		share[baccarat.Value(c)] += 1.0 / card.PerDeck
	}
	meanLength, byValue := lengthsOfCoups(worth, share)
	// A shoe that has passed its check can be analysed, also without one card.
	returnsWithout := func(removed ...card.Card) []float64 {
		analysis, _ := Analyse(m.Plan.Decks, removed)
		return analysis.AppendReturns(nil, m.Offer.PayTable())
	}
	full := returnsWithout()
	effects := make([]float64, len(full))
	for value, c := range worth {
		for bet, without := range returnsWithout(c) {
			effects[bet] -= float64((without - full[bet]) * byValue[value] / meanLength)
		}
	}
	return effects
}

// lengthsOfCoups returns the mean number of cards in a coup and, for each value, the mean of that number times the coup's
// cards of that value. Each card is drawn by its share.
func lengthsOfCoups(worth [10]card.Card, share [10]float64) (mean float64, byValue [10]float64) {
	var deal func(coup baccarat.Coup, chance float64)
	deal = func(coup baccarat.Coup, chance float64) {
		length := float64(len(coup.Player) + len(coup.Banker))
		if !coup.Finished() && length < LongestCoup-1 {
			for value, c := range worth {
				next, _ := coup.Deal(c)
				deal(next, chance*share[value])
			}
			return
		}
		// A sixth card changes no length, and its removal does nothing on average.
		if !coup.Finished() {
			length++
		}
		mean += float64(chance * length)
		for _, c := range slices.Concat(coup.Player, coup.Banker) {
			byValue[baccarat.Value(c)] += float64(chance * length)
		}
	}
	deal(baccarat.Coup{}, 1)
	return mean, byValue
}
