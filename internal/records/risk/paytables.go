package risk

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// bandOdds is the odds against a fair bet being outside its band on one side, at any one look.
const bandOdds = 1e7

type payTableKey struct{ table, id string }

// PayTable is the results of a table under one set of odds and limits.
type PayTable struct {
	Table string `json:"table"`
	ID    string `json:"id"`
	// From and To are the ends of the first and the last round that had a bet.
	From   time.Time            `json:"from"`
	To     time.Time            `json:"to"`
	Rounds int64                `json:"rounds"`
	ByBet  map[string]*BetTally `json:"bets"`
}

// BetTally sums the decisions of one bet, in cents of the base currency. All players' stakes on a bet in a round win or lose together,
// so they count as one stake.
type BetTally struct {
	Bet      string  `json:"bet"`
	Pays     string  `json:"pays"`
	Rounds   int64   `json:"rounds"`
	Staked   float64 `json:"staked"`
	Returned float64 `json:"returned"`
	Expected float64 `json:"expected"`
	Variance float64 `json:"variance"`
	// LargestStake and LargestPrize are the most that one round could lose and could be expected to pay if it won.
	LargestStake float64 `json:"largest_stake"`
	LargestPrize float64 `json:"largest_prize"`
	// IsReported is true from when the bet has left its band until it is well inside again.
	IsReported bool `json:"reported,omitempty"`
}

// Bets returns the tallies by name.
func (p PayTable) Bets() []*BetTally {
	return slices.SortedFunc(maps.Values(p.ByBet), func(a, b *BetTally) int { return cmp.Compare(a.Bet, b.Bet) })
}

// Stakes returns Staked in whole cents.
func (t *BetTally) Stakes() money.Amount { return amount(t.Staked) }

// Payouts returns Returned in whole cents.
func (t *BetTally) Payouts() money.Amount { return amount(t.Returned) }

// ActualRTP returns the share of the stakes that came back.
func (t *BetTally) ActualRTP() float64 { return t.Returned / t.Staked }

// TheoreticalRTP returns the share that the odds give back in the long run.
func (t *BetTally) TheoreticalRTP() float64 { return t.Expected / t.Staked }

// Lowest returns the lower end of the confidence band.
func (t *BetTally) Lowest() float64 { return max(t.TheoreticalRTP()-t.width(t.LargestStake), 0) }

// Highest returns the upper end of the confidence band.
func (t *BetTally) Highest() float64 { return t.TheoreticalRTP() + t.width(t.LargestPrize) }

// IsOutside reports whether the actual RTP is outside the band.
func (t *BetTally) IsOutside() bool { return t.ActualRTP() < t.Lowest() || t.ActualRTP() > t.Highest() }

// width is Bernstein's bound, for results that one round can move by at most largest. Unlike a normal distribution's, it also holds
// for a few rounds of a bet with a high prize.
func (t *BetTally) width(largest float64) float64 {
	surprise := math.Log(bandOdds)
	return (math.Sqrt(2*t.Variance*surprise) + 2*largest*surprise/3) / t.Staked
}

func (t *BetTally) add(d decision) {
	t.Bet = d.bet
	t.Pays = d.Pays
	t.Rounds++
	t.Staked += d.stake
	t.Returned += d.returned
	t.Expected += d.stake * d.RTP
	t.Variance += d.stake * d.stake * d.Variance
	t.LargestStake = max(t.LargestStake, d.stake)
	if d.RTP > 0 {
		// For a bet with one prize, this is that prize.
		t.LargestPrize = max(t.LargestPrize, d.stake*(d.Variance/d.RTP+d.RTP))
	}
}

func (w *Watch) followPayTable(r *Round, totals []decision) {
	if len(totals) == 0 {
		return
	}
	p := remembered(w.payTables, payTableKey{r.Table, r.Terms})
	if p.Rounds == 0 {
		*p = PayTable{Table: r.Table, ID: r.Terms, From: r.EndedAt, ByBet: map[string]*BetTally{}}
	}
	p.Rounds++
	p.To = r.EndedAt
	for _, d := range totals {
		t := remembered(p.ByBet, d.bet)
		t.add(d)
		if math.Abs(t.ActualRTP()-t.TheoreticalRTP()) < t.width(0)/2 {
			t.IsReported = false
		}
		if t.IsReported || !t.IsOutside() {
			continue
		}
		t.IsReported = true
		summary := fmt.Sprintf("The RTP of %s is %s after %d rounds. It should be %s, and chance explains %s to %s.",
			t.Bet, percent(t.ActualRTP()), t.Rounds, percent(t.TheoreticalRTP()), percent(t.Lowest()), percent(t.Highest()))
		text := fmt.Sprintf("Under pay table %s, %s has had stakes of %s and payouts of %s up to here.", p.ID, t.Bet, t.Stakes(), t.Payouts())
		w.find(r, Finding{Kind: TableRTP, Subject: "table " + r.Table, Summary: summary, Evidence: []Evidence{{r.ID.String(), text}}})
	}
}

// PayTables returns every pay table that has had a bet, by table and then newest first.
func PayTables(tx *store.Tx) ([]PayTable, error) {
	all, err := store.List(tx, `SELECT tally FROM pay_tables`, nil, func(p *PayTable) []any { return []any{store.JSONColumn(p)} })
	slices.SortFunc(all, func(a, b PayTable) int { return cmp.Or(cmp.Compare(a.Table, b.Table), b.To.Compare(a.To)) })
	return all, err
}
