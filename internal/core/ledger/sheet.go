package ledger

import (
	"fmt"
	"maps"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/money"
)

// Balance is what an account holds.
type Balance struct {
	Amount money.Amount
	// Version grows with every transfer, so that of two readings the newer can be told.
	Version int64
}

// Sheet is a working copy of some accounts, on which transfers are tried before they are stored.
type Sheet struct {
	balances map[Account]Balance
	changed  map[Account]Balance
}

// NewSheet takes over balances, which must have an entry for every account that will be used.
func NewSheet(balances map[Account]Balance) *Sheet {
	return &Sheet{balances: balances, changed: make(map[Account]Balance, len(balances))}
}

// Balance returns what an account on the sheet holds now.
func (s *Sheet) Balance(account Account) Balance { return s.balances[account] }

// Changed returns the accounts that transfers have touched.
func (s *Sheet) Changed() map[Account]Balance { return s.changed }

// Post makes all of the transfers, in order, or none. What a player can cause is a refusal; any other error is a bug.
func (s *Sheet) Post(transfers ...Transfer) error {
	draft := make(map[Account]Balance, len(transfers)+1)
	for _, transfer := range transfers {
		if err := transfer.check(); err != nil {
			return err
		}
		if err := s.draftChange(draft, transfer.From, -transfer.Amount); err != nil {
			return err
		}
		if err := s.draftChange(draft, transfer.To, transfer.Amount); err != nil {
			return err
		}
	}
	maps.Copy(s.balances, draft)
	maps.Copy(s.changed, draft)
	return nil
}

func (s *Sheet) draftChange(draft map[Account]Balance, account Account, change money.Amount) error {
	before, ok := draft[account]
	if !ok {
		if before, ok = s.balances[account]; !ok {
			return fmt.Errorf("ledger: %s is not on the sheet, so Needs must name it", account)
		}
	}
	amount, fits := before.Amount.Add(change)
	if !fits {
		return refusal.Conflict("overflow", "That is more money than an account can hold.")
	}
	if amount < 0 && !account.MayOverdraw() {
		if _, isPlayer := account.Player(); isPlayer {
			return refusal.Conflict("insufficient_funds", "That takes %s, and the balance is %s.", -change, before.Amount)
		}
		return fmt.Errorf("ledger: %s would be overdrawn", account)
	}
	draft[account] = Balance{Amount: amount, Version: before.Version + 1}
	return nil
}
