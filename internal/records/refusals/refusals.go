// Package refusals records the players' commands that were refused, with when they arrived. So "I bet in time" has an answer.
//
// A refusal moves no money, so it is not worth a commit of its own. Refusals are collected in memory and stored together, and a
// server that is killed loses those of its last second.
package refusals

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/throttle"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// How often [Recorder.Flush] and [Recorder.Expire] should run.
const (
	FlushInterval  = time.Second
	ExpireInterval = time.Minute
)

const (
	// A player gets this many refusals recorded at once, and then this many a minute. So no program can fill the disk with them.
	perMinute    = 30
	mostUnstored = 50_000
	longestText  = 200
	// MostListed is how many refusals a list has at most.
	MostListed = 100
)

// Refusal is a command that a player sent in vain.
type Refusal struct {
	ArrivedAt time.Time
	Player    ledger.PlayerID
	// Round is the round that the command named, and Command is its type and its stakes, such as "bet banker 10.00".
	Table, Round, Command string
	Code, Sentence        string
}

// Recorder stores refusals. Its methods can be called from any goroutine.
type Recorder struct {
	store    *store.Store
	keepFor  time.Duration
	log      *slog.Logger
	byPlayer *throttle.Throttle

	mu       sync.Mutex
	unstored []Refusal
}

// NewRecorder returns a recorder that keeps refusals for a time. With 0, it records none.
func NewRecorder(db *store.Store, keepFor time.Duration, log *slog.Logger) *Recorder {
	return &Recorder{store: db, keepFor: keepFor, log: log, byPlayer: throttle.New(perMinute/60.0, perMinute)}
}

// Note records a player's command if err says that it was certainly not carried out. It never waits for the database.
func (r *Recorder) Note(arrived time.Time, table string, player ledger.PlayerID, command []byte, err error) {
	refused, isRefusal := refusal.Of(err)
	if !isRefusal || refused.Code == "outcome_unknown" || player == 0 || r.keepFor == 0 {
		return
	}
	if _, hasRoom := r.byPlayer.Allow(fmt.Sprint(player)); !hasRoom {
		return
	}
	noted := Refusal{ArrivedAt: arrived, Player: player, Table: table, Code: refused.Code, Sentence: asLine(refused.Sentence)}
	noted.Round, noted.Command = describe(command)
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.unstored) < mostUnstored {
		r.unstored = append(r.unstored, noted)
	}
}

// describe reads as much of a command as it can.
func describe(command []byte) (round, summary string) {
	var fields struct {
		Type, Round string
		Bets        map[string]any
	}
	_ = json.Unmarshal(command, &fields)
	summary = fields.Type
	for _, bet := range slices.Sorted(maps.Keys(fields.Bets)) {
		summary += fmt.Sprintf(" %s %v", bet, fields.Bets[bet])
	}
	return asLine(fields.Round), asLine(summary)
}

// asLine shortens a text, and leaves it out if it has a character that could not be stored or shown.
func asLine(text string) string {
	line, _ := plaintext.Line(fmt.Sprintf("%.*s", longestText, strings.TrimSpace(text)), longestText)
	return line
}

// Flush stores the refusals that have been noted. If that fails, they wait for the next call.
func (r *Recorder) Flush(ctx context.Context) {
	r.mu.Lock()
	noted := r.unstored
	r.unstored = nil
	r.mu.Unlock()
	if len(noted) == 0 {
		return
	}
	rows := store.NewBulkRows(len(noted),
		"arrived_at BIGINT, player_id BIGINT, table_id TEXT, round TEXT, command TEXT, code TEXT, sentence TEXT")
	for _, n := range noted {
		rows.Add(n.ArrivedAt.UnixMilli(), n.Player, n.Table, n.Round, n.Command, n.Code, n.Sentence)
	}
	const unlessErased = `AND NOT EXISTS (SELECT 1 FROM players WHERE id = bulk_rows.player_id AND erased_at IS NOT NULL)`
	if r.store.Write(ctx, func(tx *store.Tx) error { return tx.Insert("refusals", rows, unlessErased) }) != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.unstored = append(noted, r.unstored[:min(len(r.unstored), mostUnstored-len(noted))]...)
	}
}

// Expire deletes the refusals that have been kept for long enough. It takes at most an hour's worth at a time, so that a shorter
// setting does not hold the database up.
func (r *Recorder) Expire(ctx context.Context) {
	oldest, err := store.Get(ctx, r.store, func(tx *store.Tx) (at time.Time, err error) {
		err = tx.One(`SELECT min(arrived_at) FROM refusals`, nil, store.TimeColumn(&at))
		return at, err
	})
	limit := store.Now().Add(-r.keepFor)
	if err == nil && !oldest.IsZero() && oldest.Before(limit) {
		until := min(limit.UnixMilli(), oldest.Add(time.Hour).UnixMilli())
		err = r.store.Write(ctx, func(tx *store.Tx) error { return tx.Exec(`DELETE FROM refusals WHERE arrived_at < ?`, until) })
	}
	if err != nil && ctx.Err() == nil {
		r.log.Warn("old refusals could not be deleted", "error", err)
	}
}

// OfPlayer returns a player's latest refusals, newest first.
func OfPlayer(tx *store.Tx, player ledger.PlayerID) ([]Refusal, error) {
	return where(tx, `player_id = ?2 ORDER BY arrived_at DESC`, player)
}

// OfRound returns the first refusals of commands that named a round. If player is not 0, it returns only that player's.
func OfRound(tx *store.Tx, round string, player ledger.PlayerID) ([]Refusal, error) {
	return where(tx, `round = ?2 AND CAST(?3 AS BIGINT) IN (0, player_id) ORDER BY arrived_at`, round, player)
}

func where(tx *store.Tx, condition string, args ...any) ([]Refusal, error) {
	query := `SELECT arrived_at, player_id, table_id, round, command, code, sentence FROM refusals WHERE ` + condition + ` LIMIT ?1`
	return store.List(tx, query, append([]any{MostListed}, args...), func(r *Refusal) []any {
		return []any{store.TimeColumn(&r.ArrivedAt), &r.Player, &r.Table, &r.Round, &r.Command, &r.Code, &r.Sentence}
	})
}
