// Package wire has the documents of the API. The OpenAPI description and the pages' types are made from them.
package wire

import (
	"encoding/json"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Status is where a table stands.
type Status struct {
	Round     string           `json:"round" doc:"The round's id. Copy it into commands."`
	Phase     string           `json:"phase" doc:"\"betting\" while bets are taken. The other phases are the game's own."`
	ClosesAt  time.Time        `json:"closes_at,omitzero" doc:"When betting closes, by the server's clock."`
	Automatic bool             `json:"automatic" doc:"Whether the table deals by itself."`
	Dealer    string           `json:"dealer" doc:"The person who holds the table, if any."`
	Floor     game.FloorStatus `json:"floor"`
	SetAside  bool             `json:"set_aside" doc:"A fault has stopped the table for now. Stakes on it stand."`
}

// Listing is a table as the lobby shows it.
type Listing struct {
	Status

	ID         string `json:"id"`
	Name       string `json:"name" doc:"Empty unless the operator gave one."`
	Game       string `json:"game"`
	Private    bool   `json:"private" doc:"Whether each player has a game of their own here."`
	ForJackpot bool   `json:"for_jackpot" doc:"Whether the table plays for the jackpot."`

	MinBet       money.Amount    `json:"min_bet"`
	MaxBet       money.Amount    `json:"max_bet"`
	Players      int             `json:"players" doc:"Players who are connected to the table."`
	LobbySummary json.RawMessage `json:"glance" doc:"The game's summary for the lobby."`
}

// Lobby is every table.
type Lobby struct {
	Now     time.Time `json:"now"`
	Tables  []Listing `json:"tables"`
	Jackpot *Jackpot  `json:"jackpot,omitempty" doc:"Missing if no table plays for it."`
}

// Table is a table as one caller may see it.
type Table struct {
	Listing

	Now     time.Time                  `json:"now"`
	Seq     int64                      `json:"seq" doc:"Grows with every change."`
	Rules   json.RawMessage            `json:"rules" doc:"The game's odds, limits and returns."`
	View    map[string]json.RawMessage `json:"view" doc:"What everyone at the table sees."`
	You     json.RawMessage            `json:"you,omitempty" doc:"A player's own part in the round."`
	Jackpot *Jackpot                   `json:"jackpot,omitempty" doc:"If the table plays for it. On a stream it is a message of its own."`
	Video   *Video                     `json:"video,omitempty" doc:"At a table where a person deals. On a stream it is a message of its own."`
}

// Balance is a player's money, without the stakes that are on tables.
type Balance struct {
	Amount  money.Amount `json:"amount"`
	Version int64        `json:"version" doc:"Of two readings, the one with the higher version is newer."`
}

// BalanceOf returns an account's balance as the API writes it.
func BalanceOf(b ledger.Balance) Balance { return Balance{Amount: b.Amount, Version: b.Version} }

// News returns the message that tells a player of the balance.
func (b Balance) News() []byte { return Message{Type: "balance", Balance: &b}.Encode() }

// Standing is where a sender stands, after a command or any other change that concerns them.
type Standing struct {
	Round   string          `json:"round"`
	Phase   string          `json:"phase"`
	Seq     int64           `json:"seq"`
	You     json.RawMessage `json:"you,omitempty" doc:"A player's own part in the round, whole."`
	Balance Balance         `json:"balance,omitzero" doc:"Missing for staff."`
}
