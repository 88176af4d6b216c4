package reports

import (
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Account is a player and their money.
type Account struct {
	store.Player

	Balance money.Amount
	// Debt is what corrections could not take back from the balance. It is positive or 0.
	Debt money.Amount
}

// AccountsOf returns the account of each player, in the same order.
func AccountsOf(tx *store.Tx, players []store.Player) ([]Account, error) {
	var asked []ledger.Account
	for _, player := range players {
		asked = append(asked, ledger.Player(player.ID), ledger.Debt(player.ID))
	}
	sheet, err := tx.Sheet(asked...)
	if err != nil {
		return nil, err
	}
	accounts := make([]Account, len(players))
	for i, player := range players {
		accounts[i] = Account{
			Player:  player,
			Balance: sheet.Balance(ledger.Player(player.ID)).Amount,
			Debt:    -sheet.Balance(ledger.Debt(player.ID)).Amount,
		}
	}
	return accounts, nil
}

// AccountOf returns one player's account, or [store.ErrNotFound].
func AccountOf(tx *store.Tx, id ledger.PlayerID) (Account, error) {
	player, err := tx.Player(id)
	if err != nil {
		return Account{}, err
	}
	accounts, err := AccountsOf(tx, []store.Player{player})
	if err != nil {
		return Account{}, err
	}
	return accounts[0], nil
}

// Net returns what the player has won in all, which is negative for a loss. Stakes that are on a table count as lost.
func (a Account) Net() money.Amount { return a.Balance - a.PaidIn - a.Debt }

// Restrictions names what keeps the player from playing or chatting, such as "blocked, muted". It is empty if nothing does.
func (a Account) Restrictions() string {
	var names []string
	if refused := a.Guard.AdmitPlay(store.Now()); refused != nil {
		names = append(names, strings.ReplaceAll(refusal.CodeOf(refused), "_", " "))
	}
	if a.Muted {
		names = append(names, "muted")
	}
	return strings.Join(names, ", ")
}
