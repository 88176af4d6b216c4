package wire

import (
	"encoding/json"
	"time"

	"github.com/sabot-games/sabot/internal/core/protection"
)

// Message is one message from the server on a table's WebSocket stream. Type names the one other field that is set.
type Message struct {
	Type string `json:"type" enum:"table,update,standing,balance,protection,players,jackpot,video,chat,retracted,answer,pong"`

	Table      *Table                 `json:"table,omitempty" doc:"The whole table. It comes first."`
	Update     *Update                `json:"update,omitempty"`
	Standing   *Standing              `json:"standing,omitempty" doc:"The player's bets or winnings here have changed."`
	Balance    *Balance               `json:"balance,omitempty" doc:"The player's balance has changed elsewhere."`
	Players    *int                   `json:"players,omitempty" doc:"The number of connected players has changed."`
	Jackpot    *Jackpot               `json:"jackpot,omitempty" doc:"At the start, and at most twice a second when it changes."`
	Video      *Video                 `json:"video,omitempty" doc:"At a studio table: at the start, and when a camera comes or goes."`
	Chat       *Remark                `json:"chat,omitempty"`
	Retracted  int64                  `json:"retracted,omitempty" doc:"The id of a remark that staff have deleted."`
	Protection *protection.Protection `json:"protection,omitempty" doc:"At the start, and when it changes."`
	Answer     *Answer                `json:"answer,omitempty"`
	Pong       time.Time              `json:"pong,omitzero" doc:"The server's time, in answer to a ping."`
}

// Update is a change to the public state of a table. It carries only the fields of the view that changed.
type Update struct {
	Status

	Seq     int64                      `json:"seq"`
	After   int64                      `json:"after" doc:"The seq of the update before. If it is above the last one seen, reconnect."`
	Changes map[string]json.RawMessage `json:"changes" doc:"Fields of the view, each replacing the old one whole."`
	Rules   json.RawMessage            `json:"rules,omitempty" doc:"The table's rules, if they may have changed."`
}

// Answer is the reply to a command on the stream. It has a Standing if the command was accepted, and a Problem if not.
type Answer struct {
	ID       string    `json:"id" doc:"The command's id, if it could be read."`
	Standing *Standing `json:"standing,omitempty"`
	Problem  *Problem  `json:"problem,omitempty"`
}
