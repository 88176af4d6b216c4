package baccarat

import (
	"slices"
	"sync"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/money"
)

// endingParts lists a shoe's endings in two parts. No bet depends on both parts, so each bet has to be settled only for the
// different values of its own part, which are far fewer than the endings.
type endingParts struct {
	totals, pairs []baccarat.Ending
	// endings has each ending's indexes into totals and pairs. Not all of them go together: a pair never makes an odd total.
	endings [][2]int
}

var (
	partsOfOneDeck   = sync.OnceValue(func() endingParts { return partsOf(1) })
	partsOfMoreDecks = sync.OnceValue(func() endingParts { return partsOf(baccarat.MaxDecks) })
)

func partsOf(decks int) (parts endingParts) {
	indexIn := func(list *[]baccarat.Ending, part baccarat.Ending) int {
		if !slices.Contains(*list, part) {
			*list = append(*list, part)
		}
		return slices.Index(*list, part)
	}
	for _, e := range baccarat.Endings(decks) {
		totals := baccarat.Ending{PlayerTotal: e.PlayerTotal, BankerTotal: e.BankerTotal, PlayerDrew: e.PlayerDrew, BankerDrew: e.BankerDrew}
		pairs := baccarat.Ending{PlayerPair: e.PlayerPair, BankerPair: e.BankerPair, PairsMatch: e.PairsMatch}
		parts.endings = append(parts.endings, [2]int{indexIn(&parts.totals, totals), indexIn(&parts.pairs, pairs)})
	}
	return parts
}

// Exposure returns the most that the house can lose on some stakes, in any coup that a shoe of that many decks can deal.
func (o Offer) Exposure(decks int, stakes Stakes) (worst money.Amount) {
	parts := partsOfMoreDecks()
	if decks == 1 {
		parts = partsOfOneDeck()
	}
	byTotals, byPairs := make([]money.Amount, len(parts.totals)), make([]money.Amount, len(parts.pairs))
	for bet, stake := range stakes {
		if stake <= 0 {
			continue
		}
		lines := o.Definition(bet)
		payouts, part := byTotals, parts.totals
		if lines.IsAboutPairs() {
			payouts, part = byPairs, parts.pairs
		}
		for i, ending := range part {
			payouts[i] += lines.Settle(min(stake, money.Max), ending)
		}
	}
	staked := stakes.Sum()
	for _, ending := range parts.endings {
		worst = max(worst, byTotals[ending[0]]+byPairs[ending[1]]-staked)
	}
	return worst
}
