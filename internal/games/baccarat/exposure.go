package baccarat

import (
	"sync"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/money"
)

// ending is one of the ways in which a coup can pay the bets.
type ending struct {
	coup baccarat.Coup
	// paying has the bets that bring something back.
	paying []baccarat.Bet
}

// endings plays every kind of opening hand against every other, with every pair of third cards. It keeps one coup for each set
// of bets that get something back.
var endings = sync.OnceValue(func() (all []ending) {
	var hands []baccarat.Hand
	clubs := card.Decks(1)[:card.Ten]
	for _, c := range clubs {
		king, twin := card.New(card.King, card.Clubs), card.New(c.Rank(), card.Spades)
		hands = append(hands, baccarat.Hand{c, king}, baccarat.Hand{c, c}, baccarat.Hand{c, twin})
	}
	pays, seen := baccarat.NewPayTable(baccarat.Commission), map[uint32]bool{}
	for n := range len(hands) * len(hands) * 100 {
		player, banker := hands[n/100/len(hands)], hands[n/100%len(hands)]
		coup, rest, _ := baccarat.Play([]card.Card{player[0], banker[0], player[1], banker[1], clubs[n/10%10], clubs[n%10]})
		// A third card that was not drawn makes no difference, so one value of it is enough.
		if len(rest) == 2 && n%100 != 0 || len(rest) == 1 && n%10 != 0 {
			continue
		}
		e, key := ending{coup: coup}, uint32(0)
		for _, bet := range baccarat.Bets() {
			if pays.Settle(bet, 1, coup) > 0 {
				e.paying = append(e.paying, bet)
				key |= 1 << bet
			}
		}
		if !seen[key] {
			seen[key] = true
			all = append(all, e)
		}
	}
	return all
})

// Exposure returns the most that the house can lose on some stakes in one coup.
func (o Offer) Exposure(stakes Stakes) (worst money.Amount) {
	pays, staked := o.PayTable(), stakes.Sum()
	for _, e := range endings() {
		loss := -staked
		for _, bet := range e.paying {
			if stake := stakes[bet]; stake > 0 {
				loss += pays.Settle(bet, min(stake, money.Max), e.coup)
			}
		}
		worst = max(worst, loss)
	}
	return worst
}
