// Package wire defines the JSON documents of the HTTP API and the WebSocket stream.
//
// The OpenAPI description and the pages' TypeScript types are generated from these types. A type's name becomes its
// schema's name, and a field's doc tag becomes its description. Released clients depend on the schema names and JSON
// field names, so those must not change.
package wire

import (
	"encoding/json"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Status is the part of a table's state that every game has: its round, its phase and who deals.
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
	Name       string `json:"name" doc:"Empty unless the table's settings have one."`
	Game       string `json:"game"`
	Private    bool   `json:"private" doc:"Whether each player has a game of their own here."`
	ForJackpot bool   `json:"for_jackpot" doc:"Whether the table plays for the jackpot."`
	Hidden     bool   `json:"hidden,omitempty" doc:"Only staff find the table in the lobby."`
	Exclusive  bool   `json:"exclusive,omitempty" doc:"Only some operators have the table."`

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

// Table is a snapshot of a table, with only what one caller may see.
type Table struct {
	Listing

	Now     time.Time                  `json:"now"`
	Seq     int64                      `json:"seq" doc:"Grows with every change."`
	Rules   json.RawMessage            `json:"rules" doc:"The game's odds, limits and returns."`
	View    map[string]json.RawMessage `json:"view" doc:"What everyone at the table sees."`
	You     json.RawMessage            `json:"you,omitempty" doc:"A player's own part in the round."`
	Pinned  *ledger.Denomination       `json:"pinned,omitempty" doc:"The rate and multiplier of a player's stakes in play."`
	Debit   string                     `json:"debit,omitempty" doc:"As in a standing."`
	Jackpot *Jackpot                   `json:"jackpot,omitempty" doc:"If the table plays for it. On a stream it is a message of its own."`
	Video   *Video                     `json:"video,omitempty" doc:"At a table where a person deals. On a stream it is a message of its own."`
}

// Balance is the money that a player has available. Stakes that are in play have already been deducted.
type Balance struct {
	Amount  money.Amount `json:"amount"`
	Version int64        `json:"version" doc:"Of two readings, the one with the higher version is newer."`
}

// BalanceOf converts a ledger balance to its API form.
func BalanceOf(b ledger.Balance) Balance { return Balance{Amount: b.Amount, Version: b.Version} }

// News returns the encoded stream message that tells a player about this balance.
func (b Balance) News() []byte { return Message{Type: "balance", Balance: &b}.Encode() }

// Standing is the state of a table for one sender: their bets and their balance. It is the answer to a command, and is also
// sent when something else changes them, such as the settlement of a round.
type Standing struct {
	Round   string          `json:"round"`
	Phase   string          `json:"phase"`
	Seq     int64           `json:"seq"`
	You     json.RawMessage `json:"you,omitempty" doc:"A player's own part in the round, whole."`
	Balance Balance         `json:"balance,omitzero" doc:"Missing for staff."`

	DebtCollected money.Amount `json:"debt_collected,omitempty" doc:"In a standing message: the part of a win that went towards a debt."`
	Debit         string       `json:"debit,omitempty" doc:"A wallet's verdict on this round's stakes: accepted, or a refusal code."`
}
