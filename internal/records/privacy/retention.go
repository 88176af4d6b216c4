package privacy

import (
	"context"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/store"
)

// RetentionInterval is how often [Retention.Apply] should run.
const RetentionInterval = time.Minute

// deletedAtOnce keeps each transaction short, so that the tables do not wait for it.
const deletedAtOnce = 2000

// onceExpired is how long a row is kept after its own expiry. It cannot be 0, which means for good.
const onceExpired = time.Millisecond

// Retention says how long each kind of row is kept. With 0, it is kept for good. Package refusals deletes its own.
type Retention struct {
	Store *store.Store

	Chat, Receipts, Tokens time.Duration
	// With Sessions at 0, no new session is recorded. The old ones stay, so that a mistake in the settings cannot delete years of them.
	Sessions time.Duration
}

// Apply deletes what is too old at a moment.
func (r Retention) Apply(ctx context.Context, now time.Time) error {
	var faults error
	for _, kind := range []struct {
		keep time.Duration
		// isOld selects rows that are older than ?1. The key identifies a row.
		table, key, isOld string
	}{
		// The chat has no index on its times, so only its oldest rows are searched.
		{r.Chat, "chat", "id", `at < ?1 AND id < (SELECT min(id) FROM chat) + 100000`},
		{r.Tokens, "tokens", "hash", `player_id IS NOT NULL AND used_at < ?1`},
		{r.Sessions, "sessions", "player_id, address, started_at", `started_at < ?1 AND last_at < ?1`},
		{onceExpired, "tokens", "hash", `expires_at < ?1`},
		{onceExpired, "launches", "hash", `expires_at < ?1`},
		{onceExpired, "round_links", "hash", `expires_at < ?1`},
		{onceExpired, "waiting_breaks", "person", `until < ?1`},
	} {
		if kind.keep > 0 {
			some := `SELECT ` + kind.key + ` FROM ` + kind.table + ` WHERE ` + kind.isOld + ` LIMIT ?2`
			deleteSome := `DELETE FROM ` + kind.table + ` WHERE (` + kind.key + `) IN (` + some + `)`
			faults = errors.Join(faults, r.deleteAll(ctx, some, deleteSome, now.Add(-kind.keep)))
		}
	}
	if r.Receipts > 0 {
		faults = errors.Join(faults, r.deleteReceipts(ctx, now.Add(-r.Receipts)))
	}
	return faults
}

// deleteAll looks before each delete, so that it takes the writer's lock only if there is something to delete.
func (r Retention) deleteAll(ctx context.Context, some, deleteSome string, before time.Time) error {
	for {
		hasSome, err := store.Get(ctx, r.Store, func(tx *store.Tx) (hasSome bool, err error) {
			err = tx.One(`SELECT EXISTS (`+some+`)`, []any{before.UnixMilli(), 1}, &hasSome)
			return hasSome, err
		})
		if err != nil || !hasSome {
			return err
		}
		if err := r.Store.Write(ctx, func(tx *store.Tx) error { return tx.Exec(deleteSome, before.UnixMilli(), deletedAtOnce) }); err != nil {
			return err
		}
	}
}

const receiptsProgress = "receipts"

// deleteReceipts deletes the players' receipts of each round whose successor ended before a time. A retry for such a round is refused as
// being for the wrong round, so it cannot count twice. Staff's receipts stay, because a correction can be sent again at any time.
func (r Retention) deleteReceipts(ctx context.Context, before time.Time) error {
	for rounds, hasMore := 1, true; hasMore; {
		err := r.Store.Write(ctx, func(tx *store.Tx) (err error) {
			var deleted int64
			deleted, hasMore, err = deleteReceiptsOfNext(tx, rounds, before)
			// One round can have a single receipt, or tens of thousands.
			rounds = int(max(1, min(2*int64(rounds), int64(rounds)*deletedAtOnce/max(deleted, 1), deletedAtOnce)))
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func deleteReceiptsOfNext(tx *store.Tx, rounds int, before time.Time) (deleted int64, hasMore bool, _ error) {
	after, afterErr := tx.Progress(receiptsProgress)
	total, totalErr := tx.Progress(store.DeletedReceipts)
	const next = `
		SELECT coalesce(max(ended_at), 0)
		FROM (SELECT ended_at FROM rounds WHERE ended_at > ? AND ended_at < ? ORDER BY ended_at LIMIT ?) AS next`
	var until int64
	if err := errors.Join(afterErr, totalErr, tx.One(next, []any{after, before.UnixMilli(), rounds}, &until)); err != nil || until == 0 {
		return 0, false, err
	}
	// A jackpot bonus takes a round's number without being a round that commands name, hence the 2.
	const deleteOld = `
		DELETE FROM receipts WHERE sender LIKE 'player:%' AND (book, round) IN (
			SELECT book, number - back FROM rounds CROSS JOIN (SELECT 1 AS back UNION ALL SELECT 2) AS steps WHERE ended_at > ? AND ended_at <= ?
		) RETURNING round`
	err := tx.Each(deleteOld, []any{after, until}, []any{new(int64)}, func() error {
		deleted++
		return nil
	})
	return deleted, true, errors.Join(err, tx.SetProgress(receiptsProgress, until), tx.SetProgress(store.DeletedReceipts, total+deleted))
}
