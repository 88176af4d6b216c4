package jackpot

import (
	"math/big"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// carried holds the contributions that do not yet make a whole cent for each pool.
var carried = ledger.Fraction("jackpot")

// Accounts returns the accounts that must be read for a step which touches the jackpot.
func Accounts() []ledger.Account {
	accounts := []ledger.Account{carried, ledger.FractionSource}
	for _, level := range Levels {
		accounts = append(accounts, level.Pool())
	}
	return accounts
}

// Pools is what the jackpot's accounts held at one moment. An event stores it, so that the audit can work out the event's money
// without knowing what other tables did.
type Pools struct {
	Held    [len(Levels)]money.Amount `json:"held"`
	Carried int64                     `json:"carried"`
	// TopUp is what the house adds to the pool that is about to be won. See [Pools.ToppedUp].
	TopUp money.Amount `json:"top_up,omitempty"`
}

// Read returns the pools as they are now.
func Read(balance func(ledger.Account) money.Amount) Pools {
	pools := Pools{Carried: int64(balance(carried))}
	for _, level := range Levels {
		pools.Held[level] = balance(level.Pool())
	}
	return pools
}

// AreBelow reports whether a pool holds less than its starting value.
func (p Pools) AreBelow(terms Terms) bool {
	return slices.ContainsFunc(terms.Levels, func(l LevelTerms) bool { return p.Held[l.Level] < terms.floor(l.Level) })
}

// Fund has the house fill each pool up to its starting value.
func (p Pools) Fund(outcome *game.Outcome, terms Terms) {
	p.noteReadings(outcome)
	for _, level := range terms.Levels {
		outcome.FundPool(level.Level.Pool(), max(terms.floor(level.Level)-p.Held[level.Level], 0))
	}
}

// Contribute splits the jackpot's share of a stake's value evenly between the pools. What does not make a whole cent for each
// pool is carried forward to the next stake.
func (p Pools) Contribute(outcome *game.Outcome, terms Terms, d ledger.Denomination, stake money.Amount) {
	const centForEach = int64(len(Levels)) * ledger.PartsPerCent
	if terms.IsOff {
		return
	}
	p.noteReadings(outcome)
	value := d.ExactValue(min(stake, d.Buys(ledger.MostScaled)))
	parts, _ := splitWhole(value.Mul(value, big.NewRat(terms.Contribution.Millionths(), 1)))
	owed := p.Carried + parts
	for _, level := range Levels {
		outcome.FeedPool(level.Pool(), d, money.Amount(owed/centForEach))
	}
	outcome.Carry(carried, owed%centForEach-p.Carried)
}

// ToppedUp makes sure that a bonus wins at least its level's starting value. A pool can hold less while the jackpot is switched off.
func (p Pools) ToppedUp(terms Terms, level Level) Pools {
	if terms.IsOff {
		p.TopUp = max(terms.Levels[level].Start-p.Held[level], 0)
	}
	return p
}

// Prize returns what a pool pays in a denomination: all the whole coins that it buys.
func (p Pools) Prize(level Level, d ledger.Denomination) money.Amount {
	return d.Floor(d.Buys(p.Held[level] + p.TopUp))
}

// Pay gives a player a pool's prize, and has the house start the pool again. Any rest that is less than a whole coin of the
// player's currency stays in the pool.
func (p Pools) Pay(outcome *game.Outcome, terms Terms, purse ledger.Purse, level Level) {
	p.noteReadings(outcome)
	outcome.FundPool(level.Pool(), p.TopUp)
	outcome.PayJackpot(level.Pool(), purse, level.String(), p.Prize(level, purse.Denomination))
	outcome.FundPool(level.Pool(), terms.floor(level))
}

// noteReadings records in outcome the balances that the step started from, so that the audit can check that the pools really had them.
func (p Pools) noteReadings(outcome *game.Outcome) {
	outcome.Readings = map[ledger.Account]money.Amount{carried: money.Amount(p.Carried)}
	for _, level := range Levels {
		outcome.Readings[level.Pool()] = p.Held[level]
	}
}

// splitWhole returns the whole part of a number that is not negative, and the fraction that is left.
func splitWhole(number *big.Rat) (whole int64, fraction float64) {
	whole = new(big.Int).Quo(number.Num(), number.Denom()).Int64()
	fraction, _ = new(big.Rat).Sub(number, big.NewRat(whole, 1)).Float64()
	return whole, fraction
}
