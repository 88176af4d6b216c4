package statements

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/store"
)

const (
	// UpdateInterval is how often [Keeper.Update] should run.
	UpdateInterval = 10 * time.Second
	// lateness is how long a month stays open after its end, for the rounds that were being committed at midnight.
	lateness = time.Minute

	monthLayout = "2006-01"
)

// Terms is what a statement needs to know of its operator.
type Terms struct {
	// TimeZone is a name such as "Europe/Bucharest", and RevenueShare a percentage such as "12%". Both have been checked.
	TimeZone, RevenueShare string
}

func (t Terms) zone() *time.Location {
	zone, err := time.LoadLocation(t.TimeZone)
	if err != nil {
		return time.UTC
	}
	return zone
}

// Keeper adds the results to the statements, freezes the months that are over, and reads statements. Every node of a cluster has one.
type Keeper struct {
	Store *store.Store
	// Terms returns the terms of all operators, by id, as a transaction sees them.
	Terms func(*store.Tx) (map[string]Terms, error)
	Now   func() time.Time

	// updating saves this node from doing the same work twice at once.
	updating sync.Mutex
}

// account is where an operator's statements stand.
type account struct {
	Terms
	zone *time.Location
	// lastFrozen is the latest month that is frozen, or "".
	lastFrozen string
}

func (k *Keeper) readAccounts(tx *store.Tx) (map[string]account, error) {
	all, err := k.Terms(tx)
	if err != nil {
		return nil, err
	}
	accounts := map[string]account{}
	for operator, terms := range all {
		a := account{Terms: terms, zone: terms.zone()}
		if err := tx.One(`SELECT coalesce(max(month), '') FROM statements WHERE operator_id = ?`, []any{operator}, &a.lastFrozen); err != nil {
			return nil, err
		}
		accounts[operator] = a
	}
	return accounts, nil
}

// monthOf returns the month that something at a moment goes into: its own or, if that is frozen, the first that is not.
func (a account) monthOf(at time.Time) string {
	month := at.In(cmp.Or(a.zone, time.UTC)).Format(monthLayout)
	if month <= a.lastFrozen {
		return monthAfter(a.lastFrozen, +1)
	}
	return month
}

// monthAfter returns the month that is some months later than one which is well formed, or earlier for a negative number.
func monthAfter(month string, months int) string {
	start, _ := time.Parse(monthLayout, month)
	return start.AddDate(0, months, 0).Format(monthLayout)
}

// lastOver returns the latest month that can be frozen at a moment.
func (a account) lastOver(now time.Time) string {
	return monthAfter(now.Add(-lateness).In(a.zone).Format(monthLayout), -1)
}

// Update adds all results so far to the statements, and then freezes the months that are over.
func (k *Keeper) Update(ctx context.Context) error {
	k.updating.Lock()
	defer k.updating.Unlock()
	now := k.Now()
	last, err := k.Store.LastFinalResult(ctx)
	for hasMore := true; err == nil && hasMore; {
		hasMore, err = k.addSome(ctx, last)
	}
	if err != nil {
		return err
	}
	return k.freeze(ctx, now)
}

// addSome works the sums out in a reading transaction, so that the tables do not wait for it. It stores them only if no other node
// has added results or frozen a month meanwhile.
func (k *Keeper) addSome(ctx context.Context, last int64) (hasMore bool, _ error) {
	added := lines{}
	var before progress
	var reached int64
	err := k.Store.Read(ctx, func(tx *store.Tx) (err error) {
		if before, err = readProgress(tx); err != nil {
			return err
		}
		accounts, err := k.readAccounts(tx)
		if err != nil {
			return err
		}
		reached, err = added.addResults(tx, before.lastResult, last, func(r result) string { return accounts[r.operator].monthOf(r.at) })
		return err
	})
	if err != nil || reached == before.lastResult {
		return false, err
	}
	err = k.Store.Write(ctx, func(tx *store.Tx) error {
		if now, err := readProgress(tx); err != nil || now != before {
			hasMore = true
			return err
		}
		hasMore = reached-before.lastResult >= resultsAtOnce
		return added.save(tx, reached)
	})
	return hasMore, err
}

// progress changes whenever results are added or a month is frozen.
type progress struct{ lastResult, frozenMonths int64 }

func readProgress(tx *store.Tx) (p progress, err error) {
	if p.lastResult, err = lastAdded(tx); err != nil {
		return p, err
	}
	err = tx.One(`SELECT count(*) FROM statements`, nil, &p.frozenMonths)
	return p, err
}

// freeze stores the terms of each month that is over. It writes only if there is such a month.
func (k *Keeper) freeze(ctx context.Context, now time.Time) error {
	accounts, err := store.Get(ctx, k.Store, k.readAccounts)
	isDue := func(a account) bool { return a.lastFrozen < a.lastOver(now) }
	if err != nil || !slices.ContainsFunc(slices.Collect(maps.Values(accounts)), isDue) {
		return err
	}
	const query = `
		INSERT INTO statements (operator_id, month, time_zone, revenue_share, frozen_at)
		SELECT CAST(?1 AS TEXT), month, CAST(?3 AS TEXT), CAST(?4 AS TEXT), CAST(?5 AS BIGINT)
		FROM (SELECT month FROM statement_lines WHERE operator_id = ?1 AND month < ?2 UNION SELECT ?2) months
		WHERE true ON CONFLICT DO NOTHING`
	return k.Store.Write(ctx, func(tx *store.Tx) error {
		for operator, a := range accounts {
			if !isDue(a) {
				continue
			}
			if err := tx.Exec(query, operator, a.lastOver(now), a.TimeZone, a.RevenueShare, now.UnixMilli()); err != nil {
				return err
			}
		}
		return nil
	})
}
