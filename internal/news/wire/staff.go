package wire

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

// Incident is a line of a table's log.
type Incident struct {
	game.Sums

	At     time.Time `json:"at"`
	By     string    `json:"by" doc:"The member of staff. Empty for the table itself."`
	Kind   string    `json:"kind" doc:"The command's type, or dealer-away."`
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

// Debt is what corrections could not take back from a player.
type Debt struct {
	Player   int64        `json:"player"`
	Nickname string       `json:"nickname"`
	Tag      string       `json:"tag" doc:"Tells players with the same nickname apart."`
	Amount   money.Amount `json:"amount"`
}

// Debts is the 1,000 largest debts.
type Debts struct {
	Debts []Debt `json:"debts"`
}

// RoundPlayer is one player's money in a round.
type RoundPlayer struct {
	Player   int64        `json:"player"`
	Nickname string       `json:"nickname"`
	Tag      string       `json:"tag" doc:"Tells players with the same nickname apart."`
	Staked   money.Amount `json:"staked"`
	Returned money.Amount `json:"returned"`
}

// RoundPlayers is a round's players, with its cards as last corrected.
type RoundPlayers struct {
	Count   int           `json:"count"`
	Players []RoundPlayer `json:"players" doc:"The 100 with the largest returns."`
}

// Done is the answer to a request that has nothing to tell.
type Done struct{}

// Risk is what a table stands to lose.
type Risk struct {
	Stakes      money.Amount `json:"stakes" doc:"Those that are in play."`
	Exposure    money.Amount `json:"exposure" doc:"The most that the house can lose on them."`
	MaxExposure money.Amount `json:"max_exposure" doc:"0.00 for no limit."`
	Edges       []game.Edge  `json:"edges,omitempty" doc:"The house's, from the cards shown so far."`
}
