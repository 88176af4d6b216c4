package baccarat

import (
	"fmt"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/money"
)

// BankerPays is the rule for paying a winning Banker bet. Banker wins more often than Player, so at a plain 1:1 the house
// would lose.
type BankerPays string

// The rules in use.
const (
	// Commission pays 0.95:1.
	Commission BankerPays = "commission"
	// HalfOnSix pays 1:1, but half of that when Banker wins with 6.
	HalfOnSix BankerPays = "half-on-six"
	// PushOnThreeCard7 pays 1:1, but only returns the stake when Banker wins with a 7 of three cards.
	PushOnThreeCard7 BankerPays = "push-on-three-card-7"
)

var bankerRules = [...]BankerPays{Commission, HalfOnSix, PushOnThreeCard7}

// UnmarshalText reads "commission", "half-on-six" or "push-on-three-card-7".
func (rule *BankerPays) UnmarshalText(text []byte) error {
	if !slices.Contains(bankerRules[:], BankerPays(text)) {
		return fmt.Errorf("%.24q is no rule for paying Banker: write %q, %q or %q", text, Commission, HalfOnSix, PushOnThreeCard7)
	}
	*rule = BankerPays(text)
	return nil
}

// PayTable holds the odds that each bet pays. Make one with [NewPayTable], and change it with [PayTable.With].
type PayTable struct {
	odds [betCount]money.Odds
	// rule is an index into bankerRules.
	rule int
}

// NewPayTable returns the usual odds, with Banker paid by rule. An unknown rule is taken as [Commission].
//
//	Player                    1:1
//	Banker                    0.95:1, or 1:1 without a commission
//	Tie                       8:1
//	Player Pair, Banker Pair  11:1
//	Either Pair               5:1
//	Perfect Pair              25:1
//	Big                       0.54:1
//	Small                     1.5:1
//	Super 6                   12:1
//	Égalité 0 to 9            150, 215, 220, 200, 120, 110, 45, 45, 80 and 80 to 1
func NewPayTable(rule BankerPays) PayTable {
	t := PayTable{rule: max(slices.Index(bankerRules[:], rule), 0), odds: [betCount]money.Odds{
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
	if bankerRules[t.rule] != Commission {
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
	if bet >= Bet(betCount) {
		return 0
	}
	prize, isKept := evenMoney()[t.rule][bet].lines.Decide(coup.Ending())
	if !isKept {
		return 0
	}
	return t.scaled(bet, prize).Payout(stake)
}

// Definition returns the lines of a bet at this table's odds. The caller may change them.
func (t PayTable) Definition(bet Bet) Definition {
	return definitionAt(bet, t.odds[bet], bankerRules[t.rule])
}

var evenOdds = money.NewOdds(1, 1)

// evenBet is one of the twenty bets as it would be at odds of 1:1.
type evenBet struct {
	lines   Definition
	formula Formula
}

// evenMoney has the twenty bets under each of the bankerRules. It saves a pay table from building definitions for every call:
// the table finds a prize here, and scales it by its own odds.
var evenMoney = sync.OnceValue(func() *[len(bankerRules)][betCount]evenBet {
	var all [len(bankerRules)][betCount]evenBet
	for i, rule := range bankerRules {
		for _, bet := range Bets() {
			lines := definitionAt(bet, evenOdds, rule)
			formula, _ := lines.Formula() // No built-in bet mixes the two groups of conditions.
			all[i][bet] = evenBet{lines, formula}
		}
	}
	return &all
})

// scaled turns a prize of evenMoney, which is 1:1, half of that or a push, into the prize at this table's odds.
func (t *PayTable) scaled(bet Bet, prize Prize) Prize {
	switch {
	case prize.IsPush():
		return prize
	case prize.Odds == evenOdds:
		return Prize{t.odds[bet]}
	}
	return Prize{t.odds[bet].Half()}
}
