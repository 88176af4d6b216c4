// Package chat stores and delivers the chat messages of each table, and lets supervisors moderate them.
package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/throttle"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	longestMessage = 200
	messagesShown  = 50
	// messagesSearched is how far back a listener's first messages are looked for, if they do not see everyone's.
	messagesSearched = 1000

	// The rate limit for each sender.
	messagesPerSecond = 0.5
	messagesAtOnce    = 10
	// The rate limit for all players at a table who share a chat. Every message goes to each of them, and nobody could read more.
	tableMessagesPerSecond = 5
	tableMessagesAtOnce    = 50
)

// Chat is the chat of all tables.
type Chat struct {
	store     *store.Store
	hub       *feed.Hub
	directory *operators.Directory

	senderLimit, tableLimit *throttle.Throttle
}

// New returns a chat that keeps its messages in db and delivers them through hub.
func New(db *store.Store, hub *feed.Hub, directory *operators.Directory) *Chat {
	return &Chat{
		store:       db,
		hub:         hub,
		directory:   directory,
		senderLimit: throttle.New(messagesPerSecond, messagesAtOnce),
		tableLimit:  throttle.New(tableMessagesPerSecond, tableMessagesAtOnce),
	}
}

// Say stores a message and sends it to everyone at the table. Key is an idempotency key, and may be empty. A message that is
// sent again with the same key is answered as the first time, and not posted again.
func (c *Chat) Say(ctx context.Context, table string, sender game.Sender, key, text string) (wire.Remark, error) {
	text, err := plaintext.Line(text, longestMessage)
	if err != nil {
		return wire.Remark{}, refusal.Invalid("bad_remark", "The message %s.", err)
	}
	if err := c.admit(ctx, table, sender); err != nil {
		return wire.Remark{}, err
	}
	message := Message{Table: table, At: store.Now(), By: sender, Text: text}
	err = c.store.Write(ctx, func(tx *store.Tx) (err error) {
		if err := c.signUnlessMuted(tx, &message); err != nil {
			return err
		}
		message.ID, err = insertMessage(tx, message, key)
		return err
	})
	if key != "" && errors.Is(err, store.ErrNotFound) {
		return c.saidBefore(ctx, message, key)
	} else if err != nil {
		return wire.Remark{}, err
	}
	document := message.document()
	note := feed.Note{Here: wire.Message{Type: "chat", Chat: &document}.Encode(), Speaker: message.speaker()}
	c.hub.Send(feed.News{Table: table, Notes: []feed.Note{note}})
	return document, nil
}

// saidBefore returns the stored message of which this one is a retry.
func (c *Chat) saidBefore(ctx context.Context, retry Message, key string) (wire.Remark, error) {
	first, err := store.Get(ctx, c.store, func(tx *store.Tx) (Message, error) { return messageWithKey(tx, retry.By, key) })
	if err == nil && (first.Table != retry.Table || first.Text != retry.Text) {
		return wire.Remark{}, wire.IDReused()
	}
	return first.document(), err
}

// admit counts a message against its sender's limit. A player's message also counts against the table's limit. A message
// from staff does not, so a crowd cannot silence the dealer.
func (c *Chat) admit(ctx context.Context, table string, sender game.Sender) error {
	if wait, ok := c.senderLimit.Allow(sender.Key()); !ok {
		return refusal.TooFast("rate_limited", "That is too many messages: wait a moment.").After(wait)
	}
	if sender.Role != game.RolePlayer {
		return nil
	}
	// A muted player is refused first, or they could still use up the limit that they share with the others.
	message := Message{By: sender}
	if err := c.store.Read(ctx, func(tx *store.Tx) error { return c.signUnlessMuted(tx, &message) }); err != nil {
		return err
	}
	room := table
	if message.IsPrivate {
		room += "/" + message.Operator
	}
	if wait, ok := c.tableLimit.Allow(room); !ok {
		return refusal.TooFast("rate_limited", "Too many players are writing at this table: wait a moment.").After(wait)
	}
	return nil
}

// signUnlessMuted fills in the nickname and the operator of a player's message. It refuses a player who is muted or blocked.
func (c *Chat) signUnlessMuted(tx *store.Tx, m *Message) error {
	id, isPlayer := m.By.Player()
	if !isPlayer {
		return nil
	}
	player, err := tx.Player(id)
	if player.Muted || player.Guard.IsBlocked() || !player.ErasedAt.IsZero() {
		return refusal.Forbidden("muted", "You cannot write in the chat.")
	}
	m.By.Name = player.Nickname
	m.Operator = player.Operator
	m.IsPrivate = !c.directory.Roster().SharesChat(player.Operator)
	return err
}

// Mute stops a player from writing in any table's chat, or allows it again.
func (c *Chat) Mute(ctx context.Context, by string, player ledger.PlayerID, muted bool, reason string) error {
	entry := store.AuditEntry{Actor: by, Action: "unmute", Subject: store.PlayerSubject(player), Detail: reason}
	if muted {
		entry.Action = "mute"
	}
	return c.store.Write(ctx, func(tx *store.Tx) error {
		stored, err := tx.Player(player)
		if err := cmp.Or(err, players.RefuseErased(stored)); err != nil {
			return err
		}
		return errors.Join(tx.Exec(`UPDATE players SET muted = ? WHERE id = ?`, muted, player), tx.LogAbout(player, entry))
	})
}

// Delete removes a message from the database and from every screen. The audit log keeps its text until its author is
// erased. Deleting a message that does not exist succeeds.
func (c *Chat) Delete(ctx context.Context, by string, id int64) error {
	var deleted Message
	err := c.store.Write(ctx, func(tx *store.Tx) (err error) {
		deleted, err = deleteMessage(tx, id)
		if err != nil {
			return err
		}
		subject := fmt.Sprintf("%s %d at table %s", deleted.By.Role, deleted.By.ID, deleted.Table)
		author, _ := deleted.By.Player()
		return tx.LogAbout(author, store.AuditEntry{Actor: by, Action: "delete-remark", Subject: subject, Detail: deleted.Text})
	})
	if err != nil {
		return store.IgnoreNotFound(err)
	}
	c.hub.Send(feed.ToTable(deleted.Table, wire.Message{Type: "retracted", Retracted: id}.Encode()))
	return nil
}

// Listener returns a message as someone sees it, or false if they do not see it. Speaker is the operator of the player who sent it.
type Listener func(remark wire.Remark, speaker string) (wire.Remark, bool)

// Latest returns the messages that someone sees when they arrive at a table. Their operator is empty if they work for the studio.
func (c *Chat) Latest(ctx context.Context, table, operator string, hear Listener) (latest wire.Chat, _ error) {
	for _, limit := range []int{messagesShown, messagesSearched} {
		messages, err := store.Get(ctx, c.store, func(tx *store.Tx) ([]Message, error) { return latestMessages(tx, table, limit) })
		latest.Remarks = heardAmong(messages, operator, hear)
		if err != nil || len(latest.Remarks) == messagesShown || len(messages) < limit {
			return latest, err
		}
	}
	return latest, nil
}

// heardAmong takes messages that are newest first, and returns the latest that a listener sees, oldest first.
func heardAmong(messages []Message, operator string, hear Listener) []wire.Remark {
	remarks := []wire.Remark{}
	for _, message := range messages {
		if message.IsPrivate && operator != "" && operator != message.Operator {
			continue
		}
		if remark, isHeard := hear(message.document(), message.speaker()); isHeard && len(remarks) < messagesShown {
			remarks = append(remarks, remark)
		}
	}
	slices.Reverse(remarks)
	return remarks
}
