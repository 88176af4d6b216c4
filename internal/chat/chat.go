// Package chat is the talk at each table.
package chat

import (
	"context"

	"github.com/sabot-games/sabot/internal/feed"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/plaintext"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/throttle"
	"github.com/sabot-games/sabot/internal/wire"
)

const (
	longestRemark    = 200
	remarksShown     = 50
	remarksPerSecond = 0.5
	remarksAtOnce    = 10
)

// Chat is the chat of all tables.
type Chat struct {
	store *store.Store
	hub   *feed.Hub
	pace  *throttle.Throttle
}

// New returns a chat that keeps its remarks in db and sends them through hub.
func New(db *store.Store, hub *feed.Hub) *Chat {
	return &Chat{store: db, hub: hub, pace: throttle.New(remarksPerSecond, remarksAtOnce)}
}

// Say stores a remark and sends it to everyone at the table.
func (c *Chat) Say(ctx context.Context, table string, sender game.Sender, text string) (wire.Remark, error) {
	text, err := plaintext.Line(text, longestRemark)
	if err != nil {
		return wire.Remark{}, refusal.Invalid("bad_remark", "The message %s.", err)
	}
	if !c.pace.Allow(sender.Key()) {
		return wire.Remark{}, refusal.TooFast("rate_limited", "That is too many messages: wait a moment.")
	}
	remark := store.Remark{At: store.Now(), By: sender, Text: text}
	err = c.store.Write(ctx, func(tx *store.Tx) error {
		if remark.By.Name, err = tx.NameOf(sender); err != nil {
			return err
		}
		remark.ID, err = tx.AddRemark(table, remark)
		return err
	})
	if err != nil {
		return wire.Remark{}, err
	}
	said := shown(remark)
	c.hub.Broadcast(table, wire.Message{Type: "chat", Chat: &said}.Encode())
	return said, nil
}

// Latest returns what a newcomer to a table can read.
func (c *Chat) Latest(ctx context.Context, table string) (wire.Chat, error) {
	remarks, err := store.Get(ctx, c.store, func(tx *store.Tx) ([]store.Remark, error) { return tx.Remarks(table, remarksShown) })
	latest := wire.Chat{Remarks: []wire.Remark{}}
	for _, remark := range remarks {
		latest.Remarks = append(latest.Remarks, shown(remark))
	}
	return latest, err
}

func shown(r store.Remark) wire.Remark {
	return wire.Remark{ID: r.ID, At: r.At, Role: r.By.Role, Sender: r.By.ID, Name: r.By.Name, Text: r.Text}
}
