package ledger

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/money"
)

// Balance is what an account holds.
type Balance struct {
	Amount money.Amount
	// Version grows with every transfer, so that the newer of two readings can be told.
	Version int64
	// Net is the net result of all of a player's play: what has come back to them, less what they have staked. Payments do not
	// change it: see [Reason.IsPlay]. Player protection goes by this sum. It is zero in every account but a [Player]'s.
	Net money.Amount
	// Currency is what the account counts in.
	Currency Currency

	// HasWallet is true of a player whose money stays with their operator. Their account's own balance is Net, which can be
	// below zero. Amount is then what they can stake: their wallet's last known balance, less Undebited.
	HasWallet bool
	// Undebited is such a player's stakes at all tables that the wallet has not been charged yet.
	Undebited money.Amount
}

var errOverflow = refusal.Conflict("overflow", "That is more money than an account can hold.")

// Sheet is a working copy of some accounts, on which transfers are tried before they are stored.
type Sheet struct {
	// opening has the balances as they were read, and changed those that transfers have touched since.
	opening map[Account]Balance
	changed map[Account]Balance
}

// NewSheet returns a sheet that starts from balances, which must have an entry for every account that will be used.
func NewSheet(balances map[Account]Balance) *Sheet {
	return &Sheet{opening: balances, changed: make(map[Account]Balance, len(balances))}
}

// Balance returns what an account on the sheet holds after the transfers posted so far.
func (s *Sheet) Balance(account Account) Balance {
	balance, _ := s.find(account)
	return balance
}

// Include adds the accounts of another sheet, which this one must not have, and which no transfer has touched.
func (s *Sheet) Include(other *Sheet) { maps.Copy(s.opening, other.opening) }

// ForeignCurrencies returns the currencies on the sheet other than the base, each once.
func (s *Sheet) ForeignCurrencies() (currencies []Currency) {
	for _, balance := range s.opening {
		if !balance.Currency.IsBase() && !slices.Contains(currencies, balance.Currency) {
			currencies = append(currencies, balance.Currency)
		}
	}
	return currencies
}

// Learn sets what a wallet player can stake. It is no transfer, because that money is not in the ledger.
func (s *Sheet) Learn(player PlayerID, amount money.Amount) {
	balance := s.Balance(Player(player))
	balance.Amount = amount
	balance.Version++
	s.changed[Player(player)] = balance
}

// AddUndebited changes a wallet player's [Balance.Undebited], up or down.
func (s *Sheet) AddUndebited(player PlayerID, change money.Amount) {
	balance := s.Balance(Player(player))
	balance.Undebited += change
	s.changed[Player(player)] = balance
}

// Changed returns the accounts that transfers have touched.
func (s *Sheet) Changed() map[Account]Balance { return s.changed }

func (s *Sheet) find(account Account) (balance Balance, found bool) {
	balance, found = s.changed[account]
	if !found {
		balance, found = s.opening[account]
	}
	if !account.isPlayers() {
		balance.Currency = account.currency
	}
	return balance, found
}

// Post makes all of the transfers, in order, or none. An error that a player can cause is a refusal, and any other is a bug.
func (s *Sheet) Post(transfers ...Transfer) error {
	draft := make(map[Account]Balance, len(transfers)+1)
	for _, transfer := range transfers {
		if err := transfer.check(); err != nil {
			return err
		}
		if err := s.draftChange(draft, transfer.From, -transfer.Amount, transfer.Reason); err != nil {
			return err
		}
		if err := s.draftChange(draft, transfer.To, transfer.Amount, transfer.Reason); err != nil {
			return err
		}
		if draft[transfer.From].Currency != draft[transfer.To].Currency {
			return fmt.Errorf("ledger: %+v is between two currencies", transfer)
		}
	}
	maps.Copy(s.changed, draft)
	return nil
}

// draftChange writes one side of a transfer into draft, which holds the accounts that the same call of Post has changed.
func (s *Sheet) draftChange(draft map[Account]Balance, account Account, change money.Amount, reason Reason) error {
	before, found := draft[account]
	if !found {
		before, found = s.find(account)
	}
	if !found {
		return fmt.Errorf("ledger: %s is not on the sheet, so Needs must name it", account)
	}
	after, err := before.plus(account, change, reason)
	if err != nil {
		return err
	}
	draft[account] = after
	return nil
}

// plus returns the balance of account after one side of a transfer.
func (b Balance) plus(account Account, change money.Amount, reason Reason) (Balance, error) {
	amount, fits := b.Amount.Add(change)
	switch {
	case !fits:
		return b, errOverflow
	case amount < 0 && b.HasWallet && reason == Correction:
		// The wallet may hold more than is known.
		amount = 0
	case amount < 0 && account.kind == KindPlayer:
		return b, refusal.Conflict("insufficient_funds", "That takes %s, and the balance is %s.", -change, b.Amount)
	case amount < 0 && !account.MayOverdraw():
		return b, fmt.Errorf("ledger: %s would be overdrawn", account)
	}
	after := b
	after.Amount = amount
	after.Version++
	if account.kind == KindPlayer && reason.IsPlay() {
		after.Net, fits = b.Net.Add(change)
	}
	if !fits {
		return b, errOverflow
	}
	return after, nil
}
