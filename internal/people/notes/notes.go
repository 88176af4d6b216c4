// Package notes keeps what staff have written down about a player. Players never see it.
//
// The audit log says who added a note and when. It does not have the text, because nothing can be erased from that log.
package notes

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	longestNote = 400
	mostListed  = 200
)

// Note is a remark about a player.
type Note struct {
	At           time.Time
	Author, Text string
}

// Add stores a note about a player who exists. A second call with the same key stores nothing.
func Add(ctx context.Context, db *store.Store, player ledger.PlayerID, key, author, text string) error {
	text, err := plaintext.Line(text, longestNote)
	if err != nil {
		return refusal.Invalid("bad_remark", "The note %s.", err)
	}
	return db.Write(ctx, func(tx *store.Tx) error {
		stored, err := tx.Player(player)
		if err := cmp.Or(err, players.RefuseErased(stored)); err != nil {
			return err
		}
		const query = `INSERT INTO notes (player_id, request_id, at, author, text) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING at`
		err = tx.One(query, []any{player, key, store.Now().UnixMilli(), author, text}, new(int64))
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		return tx.Log(store.AuditEntry{Actor: author, Action: "add-note", Subject: store.PlayerSubject(player)})
	})
}

// About returns the latest notes about a player, newest first.
func About(tx *store.Tx, player ledger.PlayerID) ([]Note, error) {
	const query = `SELECT at, author, text FROM notes WHERE player_id = ? ORDER BY at DESC LIMIT ?`
	return store.List(tx, query, []any{player, mostListed}, func(n *Note) []any { return []any{store.TimeColumn(&n.At), &n.Author, &n.Text} })
}
