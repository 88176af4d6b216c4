package ledger

import (
	"fmt"

	"github.com/sabot-games/sabot/money"
)

// Transfer moves a positive amount between two accounts of the same currency.
type Transfer struct {
	From, To Account
	Amount   money.Amount
	Reason   Reason
}

// check returns an error for a transfer that is wrong whatever the accounts hold. No input can cause one, so it means a bug.
func (t Transfer) check() error {
	switch {
	case t.Amount <= 0 || t.From == t.To:
		return fmt.Errorf("ledger: %+v moves nothing", t)
	case t.From.kind == KindUnknown || t.To.kind == KindUnknown:
		return fmt.Errorf("ledger: %+v lacks an account", t)
	}
	return nil
}

// Reason says why money moved. Reasons are stored, so none is ever renamed.
type Reason string

// The reasons of the transfers that games make.
const (
	Stake        Reason = "stake"
	Refund       Reason = "refund"
	Collection   Reason = "collection"
	Payout       Reason = "payout"
	Contribution Reason = "contribution"
	Carry        Reason = "carry"
	Funding      Reason = "funding"
	Prize        Reason = "prize"
	Correction   Reason = "correction"
)

// The reasons of payments, which move money between a player and the [Cashier].
const (
	Grant      Reason = "grant"
	Deposit    Reason = "deposit"
	Withdrawal Reason = "withdrawal"
)

// IsPlay reports whether a transfer with this reason counts towards a player's net result. All do but payments.
func (r Reason) IsPlay() bool { return r != Grant && r != Deposit && r != Withdrawal }

// ChangesOfBalances returns what some transfers add to each player's balance, or take from it.
func ChangesOfBalances(transfers []Transfer) map[PlayerID]money.Amount {
	changes := map[PlayerID]money.Amount{}
	for _, transfer := range transfers {
		if player, isPlayers := transfer.From.Player(); isPlayers {
			changes[player] -= transfer.Amount
		}
		if player, isPlayers := transfer.To.Player(); isPlayers {
			changes[player] += transfer.Amount
		}
	}
	return changes
}
