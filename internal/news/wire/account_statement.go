package wire

import (
	"time"

	"github.com/sabot-games/sabot/money"
)

// AccountStatement sums up one player's money over a period, in their own currency.
type AccountStatement struct {
	From        time.Time    `json:"from"`
	To          time.Time    `json:"to" doc:"When the statement was made."`
	Deposits    money.Amount `json:"deposits" doc:"With a guest's starting balance."`
	Withdrawals money.Amount `json:"withdrawals"`
	Games       []GameTotals `json:"games"`
	Unfinished  []Unfinished `json:"unfinished" doc:"As it is now, whatever the period."`
	Balance     money.Amount `json:"balance"`
}

// GameTotals is a player's rounds of one game. Voided rounds count with their stakes returned.
type GameTotals struct {
	Game        string       `json:"game"`
	Rounds      int64        `json:"rounds"`
	Staked      money.Amount `json:"staked"`
	Returned    money.Amount `json:"returned" doc:"With stakes that came back, and with jackpots."`
	Corrections money.Amount `json:"corrections" doc:"What staff have added to the balance since, or taken from it."`
}

// Unfinished is a table at which a player has stakes, a seat or a bonus.
type Unfinished struct {
	Table  string       `json:"table"`
	Game   string       `json:"game"`
	Staked money.Amount `json:"staked" doc:"What lies on the table."`
}
