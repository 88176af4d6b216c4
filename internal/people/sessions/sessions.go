// Package sessions notes when players are here and from which address, and ends the sessions that have been idle for too long.
//
// Requests are collected in memory and stored together, so a server that is killed loses those of its last few seconds.
package sessions

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// FlushInterval is how often [Tracker.Flush] should run.
	FlushInterval = 15 * time.Second
	// longestGap is the longest time without a request within one recorded session.
	longestGap   = 30 * time.Minute
	mostUnstored = 200_000
)

// Tracker follows the players' requests. Its methods can be called from any goroutine.
type Tracker struct {
	Store *store.Store
	// IdleLimit ends the session of a player who came by a launch link. With 0, none is ended.
	IdleLimit time.Duration
	// Records has sessions recorded with their address. Without it, no address is stored.
	Records bool

	mu       sync.Mutex
	unstored map[visitor]activity
}

type visitor struct {
	player         ledger.PlayerID
	token, address string
}

// activity has the times of a visitor's first and last request since the last flush, and of the last one that was an action.
type activity struct{ first, last, acted time.Time }

// Note takes a player's request. It is an action if the player has done something, and not if their page has only looked.
func (t *Tracker) Note(now time.Time, player ledger.PlayerID, token, address string, isAction bool) {
	who := visitor{player, token, address}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.unstored == nil {
		t.unstored = map[visitor]activity{}
	}
	a, isKnown := t.unstored[who]
	if !isKnown {
		a.first = now
	}
	a.last = now
	if isAction {
		a.acted = now
	}
	if isKnown || len(t.unstored) < mostUnstored {
		t.unstored[who] = a
	}
}

// Flush stores the requests that have been noted, and then deletes the idle tokens. If that fails, the requests wait for the next call.
func (t *Tracker) Flush(ctx context.Context, now time.Time) error {
	t.mu.Lock()
	noted := t.unstored
	t.unstored = nil
	t.mu.Unlock()
	if len(noted) == 0 && t.IdleLimit == 0 {
		return nil
	}
	err := t.Store.Write(ctx, func(tx *store.Tx) error {
		return errors.Join(t.touchTokens(tx, noted), t.record(tx, noted), t.endIdle(tx, now))
	})
	if err != nil {
		for who, a := range noted {
			t.Note(a.last, who.player, who.token, who.address, !a.acted.IsZero())
		}
	}
	return err
}

// touchTokens keeps a token's last use to the day. Where its session can be ended, it keeps the last action exactly.
func (t *Tracker) touchTokens(tx *store.Tx, noted map[visitor]activity) error {
	rows := store.NewBulkRows(len(noted), "token BYTEA, seen BIGINT, day_before BIGINT, acted BIGINT")
	for who, a := range noted {
		rows.Add(tokens.Hash(who.token), a.last.UnixMilli(), a.last.AddDate(0, 0, -1).UnixMilli(), a.acted.UnixMilli())
	}
	const touch = `UPDATE tokens SET used_at = seen FROM bulk_rows WHERE hash = token AND used_at < day_before`
	if t.IdleLimit == 0 {
		return tx.ExecWith(rows, touch)
	}
	return errors.Join(
		tx.ExecWith(rows, touch+` AND expires_at IS NULL`),
		tx.ExecWith(rows, `UPDATE tokens SET used_at = acted FROM bulk_rows WHERE hash = token AND used_at < acted`),
	)
}

// record extends each visitor's running session, or starts one. It leaves out a player who has just been erased.
func (t *Tracker) record(tx *store.Tx, noted map[visitor]activity) error {
	if !t.Records {
		return nil
	}
	// A player can have several tokens at one address.
	spans := map[visitor]activity{}
	for who, a := range noted {
		who.token = ""
		if other, isKnown := spans[who]; isKnown {
			a.first = slices.MinFunc([]time.Time{a.first, other.first}, time.Time.Compare)
			a.last = slices.MaxFunc([]time.Time{a.last, other.last}, time.Time.Compare)
		}
		spans[who] = a
	}
	rows := store.NewBulkRows(len(spans), "player BIGINT, place TEXT, began BIGINT, seen BIGINT, running_from BIGINT")
	for who, a := range spans {
		rows.Add(int64(who.player), who.address, a.first.UnixMilli(), a.last.UnixMilli(), a.first.Add(-longestGap).UnixMilli())
	}
	const isRunning = `player_id = player AND address = place AND last_at >= running_from`
	return errors.Join(
		tx.ExecWith(rows, `UPDATE sessions SET last_at = seen FROM bulk_rows WHERE last_at < seen AND `+isRunning),
		tx.ExecWith(rows, `
			INSERT INTO sessions (player_id, address, started_at, last_at)
			SELECT player, place, began, seen FROM bulk_rows CROSS JOIN players
			WHERE id = player AND erased_at IS NULL AND NOT EXISTS (SELECT 1 FROM sessions WHERE `+isRunning+`)`),
	)
}

// endIdle leaves a guest's token, which is their only way back to their balance. It allows for an action that another node has not
// stored yet.
func (t *Tracker) endIdle(tx *store.Tx, now time.Time) error {
	if t.IdleLimit == 0 {
		return nil
	}
	const query = `DELETE FROM tokens WHERE expires_at IS NOT NULL AND player_id IS NOT NULL AND used_at < ?`
	return tx.Exec(query, now.Add(-t.IdleLimit-FlushInterval).UnixMilli())
}
