package turnover

import (
	"maps"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// Key names the stakes in one currency on one bet at one table on one day. Day is a date of the [Calendar], such as 2026-12-31.
type Key struct {
	Day, Table, Bet string
	Currency        ledger.Currency
}

// Daily is the turnover as it is stored, in the base currency. Every report is made from it.
// A line for stakes in another currency counts millionths of a cent: see [Sums.InCents].
type Daily map[Key]Sums

// Add adds sums in a denomination's currency, which are given by the name of their bet, to a table's day.
func (d Daily) Add(table, day string, denomination ledger.Denomination, byBet map[string]Sums) {
	for bet, sums := range byBet {
		key := Key{Day: day, Table: table, Bet: bet, Currency: denomination.Currency}
		d[key] = d[key].Plus(sums.valued(denomination))
	}
}

// AddAll is [Daily.Add] for each denomination of a step.
func (d Daily) AddAll(table, day string, taken Taken) {
	for denomination, byBet := range taken {
		d.Add(table, day, denomination, byBet)
	}
}

// Taken is the turnover of one step, by denomination and by the name of the bet. Each sum is in its own currency.
type Taken map[ledger.Denomination]map[string]Sums

// Add adds to one bet's sums.
func (t Taken) Add(denomination ledger.Denomination, bet string, sums Sums) {
	if t[denomination] == nil {
		t[denomination] = map[string]Sums{}
	}
	t[denomination][bet] = t[denomination][bet].Plus(sums)
}

// DropEmpty removes the lines whose sums are all zero, such as a debt that was paid off on the same day.
func (d Daily) DropEmpty() {
	maps.DeleteFunc(d, func(_ Key, sums Sums) bool { return sums == Sums{} })
}
