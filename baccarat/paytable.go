package baccarat

import (
	"fmt"

	"github.com/sabot-games/sabot/money"
)

// BankerPays is the rule for paying a winning Banker bet. Banker wins more often than Player, so at a plain 1:1 the house
// would lose.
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

// PayTable holds the odds that each bet pays. Make one with [NewPayTable], and change it with [PayTable.With].
type PayTable struct {
	odds      [betCount]money.Odds
	halfOnSix bool
}

// NewPayTable returns the usual odds, with Banker paid by rule. Any rule other than [HalfOnSix] is taken as [Commission].
//
//	Player                    1:1
//	Banker                    0.95:1, or 1:1 under HalfOnSix
//	Tie                       8:1
//	Player Pair, Banker Pair  11:1
//	Either Pair               5:1
//	Perfect Pair              25:1
//	Big                       0.54:1
//	Small                     1.5:1
//	Super 6                   12:1
//	Égalité 0 to 9            150, 215, 220, 200, 120, 110, 45, 45, 80 and 80 to 1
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

// Odds returns the odds that bet pays. Under [HalfOnSix], a Banker win with a total of 6 pays half of these odds.
func (t PayTable) Odds(bet Bet) money.Odds { return t.odds[bet] }

// Settle returns the payout for a stake on bet: the stake plus its winnings for a win, the stake alone for a push,
// and 0 for a loss. Winnings are rounded down to the cent.
//
// The coup must be finished, and the stake must be between 0 and [money.Max].
func (t PayTable) Settle(bet Bet, stake money.Amount, coup Coup) money.Amount {
	f := coup.facts()
	switch {
	case t.paysHalf(bet, f):
		return stake + t.odds[bet].Winnings(stake)/2
	case bet.wins(f):
		return stake + t.odds[bet].Winnings(stake)
	case bet.isPush(f):
		return stake
	}
	return 0
}

func (t PayTable) paysHalf(bet Bet, f facts) bool {
	return t.halfOnSix && bet == BetBanker && BetSuper6.wins(f)
}
