package baccarat

import "github.com/sabot-games/sabot/card"

// bothPairs counts the ways in which both hands can open with a pair. oneSuited counts those in which a given hand has the
// suited pair, and the other hand has the mixed one.
type bothPairs struct{ mixed, oneSuited, suited int64 }

// countPairs fills in the cells about pairs. They depend only on the first four cards.
func (a *Analysis) countPairs(shoe *Shoe, cards int64) {
	// mixed and suited count the ways in which one hand can have such a pair, in the ranks so far.
	var mixed, suited int64
	var different, matching bothPairs
	for rank := card.Ace; rank <= card.King; rank++ {
		ofRank, suitedOfRank, twiceSuited := pairsOfRank(shoe, rank)
		mixedOfRank := pairsAmong(ofRank) - suitedOfRank

		different.mixed += 2 * mixed * mixedOfRank
		different.oneSuited += suited*mixedOfRank + suitedOfRank*mixed
		different.suited += 2 * suited * suitedOfRank
		mixed += mixedOfRank
		suited += suitedOfRank

		secondPairs := pairsAmong(ofRank - 2)
		oneSuited := suitedOfRank*secondPairs - twiceSuited
		matching.mixed += mixedOfRank*secondPairs - oneSuited
		matching.oneSuited += oneSuited
		matching.suited += twiceSuited
	}
	otherHands := pairsAmong(cards - 2)
	onlyMixed := mixed*otherHands - different.mixed - different.oneSuited - matching.mixed - matching.oneSuited
	onlySuited := suited*otherHands - different.suited - different.oneSuited - matching.suited - matching.oneSuited
	neither := (pairsAmong(cards)-mixed-suited)*otherHands - onlyMixed - onlySuited

	set := func(one, other Pair, match bool, ways int64) {
		sequences := ways * pairsAmong(cards-4)
		a.counts[pairsCell(one, other, match)] = sequences
		a.counts[pairsCell(other, one, match)] = sequences
	}
	set(NoPair, NoPair, false, neither)
	set(MixedPair, NoPair, false, onlyMixed)
	set(SuitedPair, NoPair, false, onlySuited)
	for i, both := range [...]bothPairs{different, matching} {
		set(MixedPair, MixedPair, i == 1, both.mixed)
		set(SuitedPair, MixedPair, i == 1, both.oneSuited)
		set(SuitedPair, SuitedPair, i == 1, both.suited)
	}
}

// pairsOfRank returns the number of cards of a rank, the ways to draw a suited pair of them, and the ways to draw two.
func pairsOfRank(shoe *Shoe, rank card.Rank) (cards, suited, twiceSuited int64) {
	for _, copies := range shoe.ofRank(rank) {
		cards += copies
		twiceSuited += pairsAmong(copies) * (2*suited + pairsAmong(copies-2))
		suited += pairsAmong(copies)
	}
	return cards, suited, twiceSuited
}

// pairsAmong returns the ways to draw two of that many cards, in order.
func pairsAmong(cards int64) int64 { return cards * (cards - 1) }
