package reports

import (
	"cmp"
	"math"
	"strings"

	"github.com/sabot-games/sabot/internal/base/plaintext"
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
	// HasWallet is true if Balance is only the last that the player's wallet has reported. PaidIn is then whatever play does not explain.
	HasWallet bool
}

// FindAccounts returns the accounts of the players whose number, tag or external id is a text, or whose nickname contains it.
// They are newest first. The list starts at the player with the number start, or at the newest if start is 0.
// With an operator, it has only that operator's players.
func FindAccounts(tx *store.Tx, operator, text string, start int64, limit int) ([]Account, error) {
	const query = `
		SELECT id FROM players WHERE id <= ?2 AND CAST(?7 AS TEXT) IN ('', operator_id)
		AND (folded LIKE ?4 ESCAPE '\' OR folded LIKE ?6 ESCAPE '\' OR external_id = ?1 OR CAST(id AS TEXT) = ?1 OR id = ?5)
		ORDER BY id DESC LIMIT ?3`
	tagged, _ := ledger.PlayerWithTag(text) // Text that is no tag gives 0, which no player has.
	// The first release stored a nickname's lower case in place of its fold.
	folded, lower := store.Containing(plaintext.Fold(text)), store.Containing(strings.ToLower(text))
	args := []any{text, cmp.Or(start, math.MaxInt64), limit, folded, int64(tagged), lower, operator}
	ids, err := store.List(tx, query, args, func(id *ledger.PlayerID) []any { return []any{id} })
	if err != nil {
		return nil, err
	}
	return accountsOf(tx, ids)
}

// AccountOf returns one player's account, or [store.ErrNotFound].
func AccountOf(tx *store.Tx, id ledger.PlayerID) (Account, error) {
	accounts, err := accountsOf(tx, []ledger.PlayerID{id})
	if err != nil {
		return Account{}, err
	}
	return accounts[0], nil
}

// accountsOf returns the account of each player, in the same order.
func accountsOf(tx *store.Tx, ids []ledger.PlayerID) ([]Account, error) {
	players, err := tx.Players(ids)
	if err != nil {
		return nil, err
	}
	var asked []ledger.Account
	for _, id := range ids {
		asked = append(asked, ledger.Player(id), ledger.Debt(id))
	}
	sheet, err := tx.Sheet(asked...)
	if err != nil {
		return nil, err
	}
	accounts := make([]Account, len(ids))
	for i, id := range ids {
		player, found := players[id]
		if !found {
			return nil, store.ErrNotFound
		}
		balance := sheet.Balance(ledger.Player(id))
		if balance.HasWallet {
			player.PaidIn = balance.Amount - balance.Net
		}
		accounts[i] = Account{Player: player, Balance: balance.Amount, Debt: -sheet.Balance(ledger.Debt(id)).Amount, HasWallet: balance.HasWallet}
	}
	return accounts, nil
}

// Net returns what the player has won in all, which is negative for a loss. Stakes that are on a table count as lost.
func (a Account) Net() money.Amount { return a.Balance - a.PaidIn - a.Debt }

// Restrictions names what keeps the player from playing or chatting, such as "blocked, muted". It is empty if nothing does.
func (a Account) Restrictions() string {
	var names []string
	if refused := a.Guard.AdmitPlay(store.Now()); refused != nil {
		names = append(names, strings.ReplaceAll(refusal.CodeOf(refused), "_", " "))
	}
	if !a.ErasedAt.IsZero() {
		names = append(names, "erased")
	}
	if a.Muted {
		names = append(names, "muted")
	}
	return strings.Join(names, ", ")
}
