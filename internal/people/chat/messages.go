package chat

import (
	"cmp"
	"math"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// Message is a stored chat message.
type Message struct {
	ID    int64
	Table string
	At    time.Time
	// By is the sender. For a player, its Name is the nickname that they had when they sent the message.
	By   game.Sender
	Text string
	// Operator is that of a player who has sent the message.
	Operator string
	// IsPrivate is true if that operator did not share its chat at the time. The message stays private if it does so later.
	IsPrivate bool
}

// document returns the message as the API shows it.
func (m Message) document() wire.Remark {
	document := wire.Remark{ID: m.ID, At: m.At, Role: m.By.Role, Sender: m.By.ID, Name: m.By.Name, Text: m.Text}
	if player, isPlayer := m.By.Player(); isPlayer {
		document.Tag = player.Tag()
	}
	return document
}

// speaker returns the operator whose player has sent the message. It is empty for a message from staff.
func (m Message) speaker() string {
	if m.By.Role != game.RolePlayer {
		return ""
	}
	return m.Operator
}

const messageFields = `id, table_id, at, sender_role, sender_id, name, text, operator_id, is_private`

func messageColumns(m *Message) []any {
	return []any{&m.ID, &m.Table, store.TimeColumn(&m.At), &m.By.Role, &m.By.ID, &m.By.Name, &m.Text, &m.Operator, &m.IsPrivate}
}

// AllMessages returns the messages of every table, newest first. It starts at the id start, or at the newest if that is 0.
func AllMessages(tx *store.Tx, start int64, limit int) ([]Message, error) {
	const query = `SELECT ` + messageFields + ` FROM chat WHERE id <= ? ORDER BY id DESC LIMIT ?`
	return store.List(tx, query, []any{cmp.Or(start, math.MaxInt64), limit}, messageColumns)
}

// latestMessages returns a table's latest messages, newest first.
func latestMessages(tx *store.Tx, table string, limit int) ([]Message, error) {
	const query = `SELECT ` + messageFields + ` FROM chat WHERE table_id = ? ORDER BY id DESC LIMIT ?`
	return store.List(tx, query, []any{table, limit}, messageColumns)
}

// messageWithKey returns the message that a sender has stored under an idempotency key.
func messageWithKey(tx *store.Tx, sender game.Sender, key string) (Message, error) {
	const query = `SELECT ` + messageFields + ` FROM chat WHERE sender_role = ? AND sender_id = ? AND request_id = ? AND request_id <> ''`
	var found Message
	err := tx.One(query, []any{sender.Role, sender.ID, key}, messageColumns(&found)...)
	return found, err
}

// insertMessage stores a message and returns its id. It returns [store.ErrNotFound] if the sender has used the key before.
func insertMessage(tx *store.Tx, m Message, key string) (int64, error) {
	const query = `
		INSERT INTO chat (table_id, at, sender_role, sender_id, name, text, operator_id, is_private, request_id)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO NOTHING RETURNING id`
	var id int64
	err := tx.One(query, []any{m.Table, m.At.UnixMilli(), m.By.Role, m.By.ID, m.By.Name, m.Text, m.Operator, m.IsPrivate, key}, &id)
	return id, err
}

// deleteMessage deletes a message and returns it.
func deleteMessage(tx *store.Tx, id int64) (Message, error) {
	var deleted Message
	err := tx.One(`DELETE FROM chat WHERE id = ? RETURNING `+messageFields, []any{id}, messageColumns(&deleted)...)
	return deleted, err
}
