package turnover

import "maps"

// Key names one bet at one table on one day. Day is a date of the [Calendar], such as 2026-12-31.
type Key struct{ Day, Table, Bet string }

// Daily is the turnover as it is stored. Every report is made from it.
type Daily map[Key]Sums

// Add adds sums that are given by the name of their bet to a table's day.
func (d Daily) Add(table, day string, byBet map[string]Sums) {
	for bet, sums := range byBet {
		key := Key{Day: day, Table: table, Bet: bet}
		d[key] = d[key].Plus(sums)
	}
}

// DropEmpty removes the lines whose sums are all zero, such as a debt that was paid off on the same day.
func (d Daily) DropEmpty() {
	maps.DeleteFunc(d, func(_ Key, sums Sums) bool { return sums == Sums{} })
}
