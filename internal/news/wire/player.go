package wire

import (
	"encoding/json"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/money"
)

// Site is what the pages need to know of the server's settings.
type Site struct {
	Money       string       `json:"money" enum:"play,real"`
	Currency    string       `json:"currency" doc:"A player's own, and for anyone else the base currency."`
	Decimals    int          `json:"decimals" doc:"That currency's: 2, or 0. Amounts are written with two in either case."`
	Brand       *Brand       `json:"brand,omitempty" doc:"The look of the caller's operator, if it has one."`
	Guests      bool         `json:"guests" doc:"Whether visitors can become players by themselves."`
	Cashier     bool         `json:"cashier" doc:"Whether players can deposit and withdraw play money."`
	MaxDeposit  money.Amount `json:"max_deposit"`
	MinimumAge  int          `json:"minimum_age"`
	HelpURL     string       `json:"help_url" doc:"Where help with gambling problems is found."`
	TimeZone    string       `json:"time_zone,omitempty" doc:"The zone whose days the loss limits go by. Missing for UTC."`
	LockSeconds int          `json:"lock_seconds,omitempty" doc:"For staff: how long the console can be idle before it locks."`
	ICEServers  []ICEServer  `json:"ice_servers,omitempty" doc:"For video, if the caller is signed in."`
	StudioDelay float64      `json:"studio_delay,omitempty" doc:"The seconds from a camera to the relay, according to the settings."`
	Clips       bool         `json:"clips,omitempty" doc:"Whether players can see the recordings of their rounds."`
	Version     string       `json:"version,omitempty" doc:"Sabot's."`
	You         *Me          `json:"you,omitempty" doc:"The caller, if they are signed in."`
}

// Brand is how an operator's pages look.
type Brand struct {
	Name         string `json:"name,omitempty"`
	Logo         string `json:"logo,omitempty" doc:"The path of a picture on this server."`
	AccentColour string `json:"accent_colour,omitempty"`
	FeltColour   string `json:"felt_colour,omitempty"`
}

// Me describes the authenticated caller, who is a player or a member of staff.
type Me struct {
	ID             int64        `json:"id"`
	Role           game.Role    `json:"role" enum:"player,dealer,supervisor,admin,support,risk,finance,partner"`
	Nickname       string       `json:"nickname"`
	Tag            string       `json:"tag,omitempty" doc:"Short, public, unique among players and never changed. Staff have none."`
	Balance        money.Amount `json:"balance" doc:"Stakes on tables are already taken off. Staff have none."`
	Currency       string       `json:"currency,omitempty" doc:"That of every amount which the player is shown. Staff have none."`
	Multiplier     int64        `json:"multiplier,omitempty" doc:"What the chips are multiplied by in that currency. Missing for the base."`
	Wallet         bool         `json:"wallet,omitempty" doc:"The money stays with the operator, and balance is the last known."`
	BalanceVersion int64        `json:"balance_version"`
	Era            string       `json:"era" doc:"Changes when the server is restored from a backup. Versions compare only within one."`
	Debt           money.Amount `json:"debt,omitempty" doc:"What corrections could not take back from the balance."`
	RecoveryCodes  []string     `json:"recovery_codes,omitempty" doc:"Only in the sign-in that confirms a second factor. Each works once."`

	Protection *protection.Protection `json:"protection,omitempty" doc:"Missing for staff."`
}

// Guest is a newly created guest player, with the token that signs them in.
type Guest struct {
	Me

	Token string `json:"token" doc:"Send it as a bearer token. It is shown only this once."`
}

// Remark is one chat message.
type Remark struct {
	ID     int64     `json:"id"`
	At     time.Time `json:"at"`
	Role   game.Role `json:"role" enum:"player,dealer,supervisor,admin"`
	Sender int64     `json:"sender" doc:"Players and staff are numbered separately. It is 0 for another operator's player."`
	Name   string    `json:"name"`
	Tag    string    `json:"tag,omitempty" doc:"Tells players with the same name apart. Staff have none."`
	Text   string    `json:"text"`
}

// Chat is a table's latest chat messages, oldest first.
type Chat struct {
	Remarks []Remark `json:"remarks"`
}

// Transaction is a movement of a player's money outside the games: a deposit, a withdrawal or a guest's starting balance.
type Transaction struct {
	ID      string       `json:"id"`
	Type    string       `json:"type" enum:"grant,deposit,withdrawal" doc:"A grant is a guest's starting balance."`
	Amount  money.Amount `json:"amount"`
	Balance money.Amount `json:"balance" doc:"The balance after it."`
	At      time.Time    `json:"at"`
}

// Transactions is a page of transactions, newest first.
type Transactions struct {
	Transactions []Transaction `json:"transactions"`
	Next         string        `json:"next,omitempty" doc:"The cursor of the next page, if there is one."`
}

// PlayedRound is a round that has ended, and one player's part in it.
type PlayedRound struct {
	Round    string            `json:"round"`
	Table    string            `json:"table"`
	Game     string            `json:"game"`
	EndedAt  time.Time         `json:"ended_at"`
	Void     bool              `json:"void"`
	Record   json.RawMessage   `json:"record" doc:"The cards or dice that were shown, with their times."`
	Bets     []game.SettledBet `json:"bets"`
	Staked   money.Amount      `json:"staked"`
	Returned money.Amount      `json:"returned"`
	Balance  *money.Amount     `json:"balance,omitempty" doc:"The player's balance once the round was paid."`
	Detail   json.RawMessage   `json:"detail,omitempty" doc:"The player's actions, with their times. History leaves them out."`
	Terms    json.RawMessage   `json:"terms,omitempty" doc:"The rules version, odds and limits. History leaves them out."`

	Denomination ledger.Denomination `json:"denomination,omitzero" doc:"The rate and multiplier of the bets. Terms are without them."`

	Corrected   bool         `json:"corrected,omitempty" doc:"A later correction has changed this round's record."`
	VoidedLater bool         `json:"voided_later,omitempty" doc:"It was voided after it was paid. Void stays as the round first ended."`
	Correction  *Correction  `json:"correction,omitempty" doc:"Set on a line of history that is a correction, and not the round itself."`
	Corrections []Correction `json:"corrections,omitempty" doc:"Oldest first. History has them as lines of their own."`
}

// Correction is a change that staff made to a round after it was paid.
type Correction struct {
	At     time.Time       `json:"at"`
	By     string          `json:"by"`
	Reason string          `json:"reason"`
	Void   bool            `json:"void"`
	Record json.RawMessage `json:"record,omitempty" doc:"As it should have been. Missing if only money changed."`
	Change *game.Change    `json:"change,omitempty" doc:"The player's part."`
}

// History is a page of rounds, newest first.
type History struct {
	Rounds []PlayedRound `json:"rounds"`
	Next   string        `json:"next,omitempty" doc:"The cursor of the next page, if there is one."`
}
