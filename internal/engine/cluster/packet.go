package cluster

import (
	"encoding/json"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// packet is one message between nodes. Nodes of two versions meet during an upgrade, so a field is never given a new meaning.
type packet struct {
	From string `json:"from"`

	// Packets for everyone are numbered from 1, so that a missing one is noticed.
	Number   int64      `json:"number,omitempty"`
	News     *feed.News `json:"news,omitempty"`
	Beat     *beat      `json:"beat,omitempty"`
	Farewell bool       `json:"farewell,omitempty"`

	// Table is set in a packet for that table's watchers, and in a welcome to it. Serial counts the sender's packets for those watchers.
	Table  string `json:"table,omitempty"`
	Serial int64  `json:"serial,omitempty"`

	// A packet for one node has one of these.
	Question *question `json:"question,omitempty"`
	Answer   *answer   `json:"answer,omitempty"`
}

// beat is a node's heartbeat. It has the node's connected players and live cameras, by table.
type beat struct {
	Players map[string]int                    `json:"players,omitempty"`
	Cameras map[string]map[string]wire.Camera `json:"cameras,omitempty"`
	// Serials has the latest [packet.Serial] of each table, so that the loss of a last packet is noticed too.
	Serials map[string]int64 `json:"serials,omitempty"`
	// TakesTables is true of a node that others may hand their tables to.
	TakesTables bool `json:"takes_tables,omitempty"`
}

type topic string

const (
	toDo    topic = "do"
	toLook  topic = "look"
	toRisk  topic = "risk"
	toWatch topic = "watch"
	// toList asks for the listings of all the tables that a node owns.
	toList topic = "list"
	// toFollow asks a node to read the tables' settings from the database.
	toFollow topic = "follow"
	// toTake asks a node to claim a table whose lease has just been released.
	toTake topic = "take"
)

type question struct {
	ID      uint64      `json:"id"`
	Topic   topic       `json:"topic"`
	Table   string      `json:"table,omitempty"`
	Sender  game.Sender `json:"sender,omitzero"`
	Command []byte      `json:"command,omitempty"`
}

// answer has a document, or a refusal. With neither, the question did not reach a table.
type answer struct {
	ID       uint64           `json:"id"`
	Document json.RawMessage  `json:"document,omitempty"`
	Refusal  *refusal.Refusal `json:"refusal,omitempty"`
	// Welcome is a stream's first message. It comes in a packet of its own, in order with the table's news. The answer that ends
	// the question follows.
	Welcome json.RawMessage `json:"welcome,omitempty"`
}

// halves splits a packet that is too large for NATS in two. What cannot be split is replaced: an answer by a refusal, and
// a single note by one that makes its readers start again.
func (p packet) halves() []packet {
	switch {
	case p.Answer != nil:
		return []packet{{Answer: &answer{ID: p.Answer.ID, Refusal: refusal.Unavailable("unavailable", "The answer is too large for NATS.")}}}
	case p.News == nil:
		return nil
	}
	first, second := *p.News, *p.News
	if middle := len(first.Notes) / 2; middle > 0 {
		first.Notes, second.Notes = first.Notes[:middle], second.Notes[middle:]
		return []packet{{Table: p.Table, News: &first}, {Table: p.Table, News: &second}}
	}
	first.Notes = []feed.Note{{Player: first.Notes[0].Player, Drop: true}}
	return []packet{{Table: p.Table, News: &first}}
}
