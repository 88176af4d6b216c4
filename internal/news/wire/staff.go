package wire

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Incident is an entry in a table's incident log, such as a void, a pause or a correction.
type Incident struct {
	game.Sums

	At     time.Time `json:"at"`
	By     string    `json:"by" doc:"The member of staff. Empty for the table itself."`
	Kind   string    `json:"kind" doc:"The command's type, or what the table itself did, such as dealer-away, shoe-fault or collect-debt."`
	Round  string    `json:"round"`
	Reason string    `json:"reason"`

	Player   int64  `json:"player,omitempty" doc:"The player whom an adjustment paid or charged."`
	Nickname string `json:"nickname,omitempty" doc:"That player's current nickname."`
	Tag      string `json:"tag,omitempty" doc:"That player's tag."`
}

// Incidents is a page of a table's log, newest first.
type Incidents struct {
	Incidents []Incident `json:"incidents"`
	Next      string     `json:"next,omitempty" doc:"The cursor of the next page, if there is one."`
}

// Debt is what a player owes because a correction took back more than their balance held.
type Debt struct {
	Player   int64        `json:"player"`
	Nickname string       `json:"nickname"`
	Tag      string       `json:"tag" doc:"Tells players with the same nickname apart."`
	Amount   money.Amount `json:"amount"`

	Currency ledger.Currency `json:"currency,omitzero" doc:"Missing for the base currency."`
}

// Debts is the 1,000 largest debts.
type Debts struct {
	Debts []Debt `json:"debts"`
}

// RoundPlayer is what one player staked and was paid in a round.
type RoundPlayer struct {
	Player   int64        `json:"player"`
	Nickname string       `json:"nickname"`
	Tag      string       `json:"tag" doc:"Tells players with the same nickname apart."`
	Staked   money.Amount `json:"staked"`
	Returned money.Amount `json:"returned"`

	Denomination ledger.Denomination `json:"denomination,omitzero" doc:"That of the two amounts. Missing for the base currency."`
}

// RoundPlayers lists the players of a round, with their amounts as of the round's latest correction.
type RoundPlayers struct {
	Count   int           `json:"count"`
	Players []RoundPlayer `json:"players" doc:"The 100 with the largest returns."`
}

// Done is the empty answer to a request that succeeded and has nothing to return.
type Done struct{}

// Risk is the house's current exposure at a table.
type Risk struct {
	Stakes      money.Amount `json:"stakes" doc:"Those that are in play."`
	Exposure    money.Amount `json:"exposure" doc:"The most that the house can lose on them."`
	MaxExposure money.Amount `json:"max_exposure" doc:"0.00 for no limit."`
	Edges       []game.Edge  `json:"edges,omitempty" doc:"The house's, from the cards shown so far."`
}
