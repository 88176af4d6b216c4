package wire

import (
	"encoding/json"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/money"
)

// Message is one message from the server on a WebSocket stream. Type names the field that holds its content.
//
//nolint:lll // A struct tag cannot be wrapped.
type Message struct {
	Type    string `json:"type" enum:"table,update,standing,balance,protection,players,jackpot,video,chat,retracted,answer,pong,welcome,lobby,listings,last_bets,resync"`
	TableID string `json:"table_id,omitempty" doc:"On GET /stream: the table that the message is about."`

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

	// Only GET /stream has the messages below, and resync, which has no content.
	Welcome  *Welcome                  `json:"welcome,omitempty" doc:"It comes first."`
	Lobby    *Lobby                    `json:"lobby,omitempty" doc:"The whole lobby: at the start, and when a table comes or goes."`
	Listings map[string]ListingChanges `json:"listings,omitempty" doc:"What has changed in the lobby, by table."`
	LastBets []game.SettledBet         `json:"last_bets,omitempty" doc:"After table: the last round that the player played there, if any."`
}

// Welcome is the first message on the stream for several tables.
type Welcome struct {
	Now time.Time `json:"now"`
	You *Me       `json:"you,omitempty" doc:"The caller, if they are signed in."`
}

// ListingChanges has the fields of a [Listing] that have changed. Each replaces the old one whole, and null removes it.
type ListingChanges map[string]json.RawMessage

// Update is a change to the public state of a table. It carries only the fields of the view that changed.
type Update struct {
	Status

	Seq     int64                      `json:"seq"`
	After   int64                      `json:"after" doc:"The seq of the update before. If it is above the last one seen, reconnect."`
	Changes map[string]json.RawMessage `json:"changes" doc:"Fields of the view, each replacing the old one whole."`
	Rules   json.RawMessage            `json:"rules,omitempty" doc:"The table's rules, if they may have changed."`
	Winners *Winners                   `json:"winners,omitempty" doc:"If a round has just been paid, and anyone has won."`

	Name   *string      `json:"name,omitempty" doc:"With min_bet and max_bet, if an admin has changed any of the three."`
	MinBet money.Amount `json:"min_bet,omitzero"`
	MaxBet money.Amount `json:"max_bet,omitzero"`
}

// Winners is the players who got back more from a round than they had staked in it.
type Winners struct {
	Round   string `json:"round"`
	Players int    `json:"players"`
	// Mixed is all that came back to them, stakes included.
	ledger.Mixed
	Top []TopWinner `json:"top" doc:"The five who got back most, highest first."`
}

// TopWinner is one of a round's [Winners].
type TopWinner struct {
	Nickname string `json:"nickname"`
	Tag      string `json:"tag" doc:"Tells players with the same nickname apart."`
	ledger.Mixed
}

// Answer is the reply to a command on the stream. It has a Standing if the command was accepted, and a Problem if not.
type Answer struct {
	ID       string    `json:"id" doc:"The command's id, if it could be read."`
	Standing *Standing `json:"standing,omitempty"`
	Problem  *Problem  `json:"problem,omitempty"`
}
