// Package chat is the talk at each table.
package chat

import (
	"context"
	"errors"
	"fmt"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/throttle"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	longestRemark = 200
	remarksShown  = 50

	// The limit for each sender.
	remarksPerSecond = 0.5
	remarksAtOnce    = 10
	// The limit for all players at a table together. Every message goes to every reader, and none of them can read faster.
	tableRemarksPerSecond = 5
	tableRemarksAtOnce    = 50
)

// Chat is the chat of all tables.
type Chat struct {
	store *store.Store
	hub   *feed.Hub

	senderPace, tablePace *throttle.Throttle
}

// New returns a chat that keeps its remarks in db and sends them through hub.
func New(db *store.Store, hub *feed.Hub) *Chat {
	return &Chat{
		store: db, hub: hub,
		senderPace: throttle.New(remarksPerSecond, remarksAtOnce), tablePace: throttle.New(tableRemarksPerSecond, tableRemarksAtOnce),
	}
}

// Say stores a remark and sends it to everyone at the table.
func (c *Chat) Say(ctx context.Context, table string, sender game.Sender, text string) (wire.Remark, error) {
	text, err := plaintext.Line(text, longestRemark)
	if err != nil {
		return wire.Remark{}, refusal.Invalid("bad_remark", "The message %s.", err)
	}
	if err := c.admit(ctx, table, sender); err != nil {
		return wire.Remark{}, err
	}
	remark := store.Remark{Table: table, At: store.Now(), By: sender, Text: text}
	err = c.store.Write(ctx, func(tx *store.Tx) error {
		if remark.By.Name, err = speakerOf(tx, sender); err != nil {
			return err
		}
		remark.ID, err = tx.AddRemark(remark)
		return err
	})
	if err != nil {
		return wire.Remark{}, err
	}
	said := shown(remark)
	c.hub.Send(feed.ToTable(table, wire.Message{Type: "chat", Chat: &said}.Encode()))
	return said, nil
}

// admit counts a message against its sender's limit, and a player's also against the table's. A crowd cannot silence staff.
func (c *Chat) admit(ctx context.Context, table string, sender game.Sender) error {
	if wait, ok := c.senderPace.Allow(sender.Key()); !ok {
		return refusal.TooFast("rate_limited", "That is too many messages: wait a moment.").After(wait)
	}
	if sender.Role != game.RolePlayer {
		return nil
	}
	// A muted player is refused first, or they could still use up the limit that they share with the others.
	if _, err := store.Get(ctx, c.store, func(tx *store.Tx) (string, error) { return speakerOf(tx, sender) }); err != nil {
		return err
	}
	if wait, ok := c.tablePace.Allow(table); !ok {
		return refusal.TooFast("rate_limited", "Too many players are writing at this table: wait a moment.").After(wait)
	}
	return nil
}

func speakerOf(tx *store.Tx, sender game.Sender) (name string, _ error) {
	id, isPlayer := sender.Player()
	if !isPlayer {
		return sender.Name, nil
	}
	player, err := tx.Player(id)
	if player.Muted || player.Guard.Blocked {
		return "", refusal.Forbidden("muted", "You cannot write in the chat.")
	}
	return player.Nickname, err
}

// Mute takes a player's voice away, or gives it back.
func (c *Chat) Mute(ctx context.Context, by string, player ledger.PlayerID, muted bool, reason string) error {
	action := map[bool]string{true: "mute", false: "unmute"}[muted]
	return c.store.Write(ctx, func(tx *store.Tx) error {
		entry := store.AuditEntry{Actor: by, Action: action, Subject: fmt.Sprint("player ", player), Detail: reason}
		return errors.Join(tx.SetMuted(player, muted), tx.Log(entry))
	})
}

// Delete takes a remark off every screen. The audit log keeps its text.
func (c *Chat) Delete(ctx context.Context, by string, id int64) error {
	var remark store.Remark
	err := c.store.Write(ctx, func(tx *store.Tx) (err error) {
		if remark, err = tx.DeleteRemark(id); err != nil {
			return err
		}
		subject := fmt.Sprintf("%s %d at table %s", remark.By.Role, remark.By.ID, remark.Table)
		return tx.Log(store.AuditEntry{Actor: by, Action: "delete-remark", Subject: subject, Detail: remark.Text})
	})
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err == nil {
		c.hub.Send(feed.ToTable(remark.Table, wire.Message{Type: "retracted", Retracted: id}.Encode()))
	}
	return err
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
	remark := wire.Remark{ID: r.ID, At: r.At, Role: r.By.Role, Sender: r.By.ID, Name: r.By.Name, Text: r.Text}
	if player, isPlayer := r.By.Player(); isPlayer {
		remark.Tag = player.Tag()
	}
	return remark
}
