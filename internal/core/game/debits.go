package game

import (
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// A wallet player's money stays with their operator, so their stakes must be debited there before a card or a die moves. This
// package does that for every game, by putting two events ahead of the move that closes betting:
//
//	DebitsAsked     betting is over, and the table asks the wallets
//	DebitsDecided   the stakes that were not debited go back
//
// In a private game, the first of them comes ahead of a [Staker]. Either that move follows, or DebitsDecided refuses it.

// Accepting is the phase in which a table waits for wallets.
const Accepting = "accepting"

// The verdicts on a debit. All but the first are refusal codes.
const (
	DebitAccepted    = "accepted"
	DebitNoFunds     = "insufficient_funds"
	DebitOverLimit   = "wallet_limit"
	DebitNoSession   = "wallet_session"
	DebitUnavailable = "wallet_unavailable"
)

// DebitRefusal returns the refusal of a stake whose debit has got a verdict other than [DebitAccepted].
func DebitRefusal(verdict string) error {
	switch verdict {
	case DebitNoFunds:
		return refusal.Conflict("insufficient_funds", "The wallet does not have that much.")
	case DebitOverLimit:
		return refusal.Conflict("wallet_limit", "The stake is above a limit that the operator has set.")
	case DebitNoSession:
		return refusal.Conflict("wallet_session", "The operator takes no more stakes in this session.")
	}
	return refusal.Conflict("wallet_unavailable", "The operator's wallet does not answer just now, so the stake was not taken.")
}

// ErrAccepting refuses a move that must wait for the wallets.
var ErrAccepting = refusal.Conflict("accepting", "Wait until the bets have been accepted.")

// Debit is what one wallet player has staked in one round.
type Debit struct {
	Player ledger.PlayerID `json:"player"`
	Amount money.Amount    `json:"amount"`
	// ID is that of the call to the wallet.
	ID string `json:"id"`
	// Verdict is empty until the debit is decided.
	Verdict string `json:"verdict,omitempty"`
}

// Debits is the debits of the latest round. Only this package changes it.
type Debits struct {
	ByPlayer map[ledger.PlayerID]Debit `json:"by_player"`
	// Round is the game's round when they were asked for, and AskedAt is when betting closed.
	Round   int64     `json:"round"`
	AskedAt time.Time `json:"asked_at"`
	// AreOpen is true until they are decided. HoldsPlay stays true after that, until the game has closed its betting.
	AreOpen   bool `json:"open"`
	HoldsPlay bool `json:"holds_play"`
}

// Debtor is what a [State] tells its table about debits.
type Debtor interface {
	// Debits must not be changed by the caller.
	Debits() *Debits
	// Undebited returns the part of a wallet player's stakes that has not been debited yet.
	Undebited(ledger.PlayerID) money.Amount
	// Closes reports whether a move would close the betting that is open.
	Closes(Move) bool
}

// slipped is a game's state that keeps bet slips. Package betting implements it.
type slipped interface {
	Bettors() []ledger.PlayerID
	PurseOf(ledger.PlayerID) ledger.Purse
	Undebited(ledger.PlayerID) money.Amount
	// Debited makes a player's undebited stakes stand, and Decline takes those of the step's player off the table.
	Debited(ledger.PlayerID)
	Decline(Step)
}

// Staker is a private game's move that stakes and plays in one step.
type Staker[S any] interface {
	// Stake checks the move's stakes and returns their sum. It draws nothing. The event serves only to work out the exposure.
	Stake(S, Env) (money.Amount, EventOf[S], error)
}

// DebitsAsked is the event that starts the phase [Accepting].
type DebitsAsked struct {
	Debits []Debit `json:"debits"`
	// intended is the event from [Staker.Stake].
	intended Event
}

// DebitsDecided is both the table's move that ends the wait, and its event.
type DebitsDecided struct {
	Aside
	// Refused has the verdict of each debit that does not stand.
	Refused map[ledger.PlayerID]string `json:"refused,omitempty"`
}
