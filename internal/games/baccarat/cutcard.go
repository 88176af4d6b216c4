package baccarat

import (
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
)

// cutCardEffects returns how far each bet's RTP over whole shoes lies from its RTP in the first round of a full shoe.
//
// The two differ because of the cut card. A shoe whose early rounds took few cards has room for more rounds, and those extra
// rounds are dealt from the cards that the short ones left behind. To first order, the shift is -cov(L, R) / mean(L), where L is
// the number of cards in a round, and R is the change in RTP from removing those cards. The estimate ignores the burn and the
// position of the cut card, which matter in a small shoe or one that is cut early.
func (m *Model) cutCardEffects() []float64 {
	// Both arrays are indexed by a value: one card that has it, and the share of all cards that have it.
	var cardWorth [10]card.Card
	var share [10]float64
	for _, c := range card.Decks(1) {
		cardWorth[baccarat.Value(c)] = c
		share[baccarat.Value(c)] += 1.0 / card.PerDeck
	}
	meanLength, byValue := lengthsOfCoups(cardWorth, share)
	formulas := m.Offer.Formulas()
	returnsWithout := func(removed ...card.Card) (returns []float64) {
		analysis, _ := Analyse(m.Plan.Decks, removed) // A valid shoe can always be analysed, even with one card removed.
		for _, formula := range formulas {
			returns = append(returns, formula.FloatReturn(&analysis))
		}
		return returns
	}
	full := returnsWithout()
	effects := make([]float64, len(full))
	for value, c := range cardWorth {
		for bet, without := range returnsWithout(c) {
			effects[bet] -= float64((without - full[bet]) * byValue[value] / meanLength)
		}
	}
	return effects
}

// lengthsOfCoups returns the mean of L, the number of cards in a coup. For each card value it also returns the mean of L times
// the number of the coup's cards with that value. Each card is drawn with the probability in share, as from an endless shoe.
func lengthsOfCoups(cardWorth [10]card.Card, share [10]float64) (mean float64, byValue [10]float64) {
	var deal func(coup baccarat.Coup, chance float64)
	deal = func(coup baccarat.Coup, chance float64) {
		length := float64(len(coup.Player) + len(coup.Banker))
		if !coup.Finished() && length < LongestCoup-1 {
			for value, c := range cardWorth {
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
