package baccarat

import (
	"fmt"

	"github.com/sabot-games/sabot/money"
)

// BankerPays is the way in which the house takes its edge on Banker.
type BankerPays string

// The two rules in use.
const (
	// Commission pays 0.95:1.
	Commission BankerPays = "commission"
	// HalfOnSix pays 1:1, but half of that when Banker wins with 6.
	HalfOnSix BankerPays = "half-on-six"
)

// UnmarshalText reads "commission" or "half-on-six".
func (rule *BankerPays) UnmarshalText(text []byte) error {
	switch read := BankerPays(text); read {
	case Commission, HalfOnSix:
		*rule = read
		return nil
	}
	return fmt.Errorf("%.24q is no rule for paying Banker: write %q or %q", text, Commission, HalfOnSix)
}

// PayTable holds the odds of every bet. Make one with [NewPayTable].
type PayTable struct {
	odds      [betCount]money.Odds
	halfOnSix bool
}

// NewPayTable returns the usual odds, with Banker paid by rule. Any rule but [HalfOnSix] is [Commission].
func NewPayTable(rule BankerPays) PayTable {
	t := PayTable{halfOnSix: rule == HalfOnSix, odds: [betCount]money.Odds{
		BetPlayer:      money.NewOdds(1, 1),
		BetBanker:      money.NewOdds(95, 100),
		BetTie:         money.NewOdds(8, 1),
		BetPlayerPair:  money.NewOdds(11, 1),
		BetBankerPair:  money.NewOdds(11, 1),
		BetEitherPair:  money.NewOdds(5, 1),
		BetPerfectPair: money.NewOdds(25, 1),
		BetBig:         money.NewOdds(54, 100),
		BetSmall:       money.NewOdds(3, 2),
		BetSuper6:      money.NewOdds(12, 1),
	}}
	for total, pays := range [...]int64{150, 215, 220, 200, 120, 110, 45, 45, 80, 80} {
		t.odds[Egalite(total)] = money.NewOdds(pays, 1)
	}
	if t.halfOnSix {
		t.odds[BetBanker] = money.NewOdds(1, 1)
	}
	return t
}

// With returns a copy of the table in which bet pays odds.
func (t PayTable) With(bet Bet, odds money.Odds) PayTable {
	t.odds[bet] = odds
	return t
}

// Odds returns what bet pays. Under [HalfOnSix], Banker pays half of it on a 6.
func (t PayTable) Odds(bet Bet) money.Odds { return t.odds[bet] }

// Settle returns what goes back to the player, stake included. Fractions of a cent stay with the house.
// The coup must be finished, and the stake between 0 and [money.Max].
func (t PayTable) Settle(bet Bet, stake money.Amount, coup Coup) money.Amount {
	f := coup.facts()
	switch {
	case t.paysHalf(bet, f):
		return stake + t.odds[bet].Winnings(stake)/2
	case bet.wins(f):
		return stake + t.odds[bet].Winnings(stake)
	case bet.goesBack(f):
		return stake
	}
	return 0
}

func (t PayTable) paysHalf(bet Bet, f facts) bool {
	return t.halfOnSix && bet == BetBanker && BetSuper6.wins(f)
}
