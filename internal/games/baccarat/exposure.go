package baccarat

import (
	"slices"
	"sync"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/money"
)

// endingParts splits each of a shoe's endings into two parts: its totals and draws, and its pairs. No bet depends on both parts,
// so a bet has to be settled only for the different values of its own part, which are far fewer than the endings.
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
	// indexIn returns the index of a part in a list, to which it adds the part if it is new.
	indexIn := func(list *[]baccarat.Ending, part baccarat.Ending) int {
		if i := slices.Index(*list, part); i >= 0 {
			return i
		}
		*list = append(*list, part)
		return len(*list) - 1
	}
	for _, e := range baccarat.Endings(decks) {
		totals := baccarat.Ending{PlayerTotal: e.PlayerTotal, BankerTotal: e.BankerTotal, PlayerDrew: e.PlayerDrew, BankerDrew: e.BankerDrew}
		pairs := baccarat.Ending{PlayerPair: e.PlayerPair, BankerPair: e.BankerPair, PairsMatch: e.PairsMatch}
		parts.endings = append(parts.endings, [2]int{indexIn(&parts.totals, totals), indexIn(&parts.pairs, pairs)})
	}
	return parts
}

// Exposure returns the most that the house can lose on some stakes, in any coup that a shoe of that many decks can deal.
func (o Offer) Exposure(decks int, stakes Stakes) money.Amount { return o.Exposures(decks).Of(stakes) }

// Exposures is [Offer.Exposure] for many calls. It finds the prizes of each bet only once. It is not safe for concurrent use.
type Exposures struct {
	offer Offer
	parts endingParts
	wins  map[Bet]wins
}

// wins lists the endings in which something comes back for a bet, by prize. They are indexes into the totals or the pairs.
type wins struct {
	areAboutPairs bool
	byPrize       map[baccarat.Prize][]int
}

// Exposures returns the exposures of the offer, for a shoe of that many decks.
func (o Offer) Exposures(decks int) *Exposures {
	parts := partsOfMoreDecks
	if decks == 1 {
		parts = partsOfOneDeck
	}
	return &Exposures{offer: o, parts: parts(), wins: map[Bet]wins{}}
}

// Of returns the exposure of some stakes.
func (e *Exposures) Of(stakes Stakes) (worst money.Amount) {
	byTotals, byPairs := make([]money.Amount, len(e.parts.totals)), make([]money.Amount, len(e.parts.pairs))
	for bet, stake := range stakes {
		if stake <= 0 {
			continue
		}
		won, payouts := e.winsOf(bet), byTotals
		if won.areAboutPairs {
			payouts = byPairs
		}
		for prize, endings := range won.byPrize {
			payout := prize.Payout(min(stake, money.Max))
			for _, i := range endings {
				payouts[i] += payout
			}
		}
	}
	staked := stakes.Sum()
	for _, ending := range e.parts.endings {
		worst = max(worst, byTotals[ending[0]]+byPairs[ending[1]]-staked)
	}
	return worst
}

func (e *Exposures) winsOf(bet Bet) wins {
	won, isKnown := e.wins[bet]
	if isKnown {
		return won
	}
	lines, part := e.offer.Definition(bet), e.parts.totals
	won = wins{areAboutPairs: lines.IsAboutPairs(), byPrize: map[baccarat.Prize][]int{}}
	if won.areAboutPairs {
		part = e.parts.pairs
	}
	for i, ending := range part {
		if prize, isKept := lines.Decide(ending); isKept {
			won.byPrize[prize] = append(won.byPrize[prize], i)
		}
	}
	e.wins[bet] = won
	return won
}
