package audit

import (
	"errors"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Opening is the database at an earlier moment, like the opening balance of an account book. An audit that starts from it takes it
// on trust, and checks only what has happened since. The zero value is the empty database. A checkpoint stores its JSON.
type Opening struct {
	// Entries has the length of each book's journal. Snapshots has only those of the tables' own books, whose journals are long.
	Entries     map[string]int64          `json:"entries"`
	Snapshots   map[string]store.Snapshot `json:"snapshots"`
	LastPayment int64                     `json:"last_payment"`
	Accounts    map[string]openingAccount `json:"accounts"`
	Turnover    []openingTurnover         `json:"turnover"`
	Inventory   Inventory                 `json:"inventory"`
}

type openingAccount struct {
	Balance   int64 `json:"balance,omitempty"`
	Net       int64 `json:"net,omitempty"`
	Undebited int64 `json:"undebited,omitempty"`
}

type openingTurnover struct {
	turnover.Key
	turnover.Sums
}

// ReadOpening returns the opening for the moment that a transaction sees.
func ReadOpening(tx *store.Tx) (Opening, error) {
	o := Opening{Entries: map[string]int64{}, Snapshots: map[string]store.Snapshot{}, Accounts: map[string]openingAccount{}}
	accounts, accountsErr := readAccounts(tx)
	for account, row := range accounts {
		o.Accounts[account.String()] = openingAccount{int64(row.balance), int64(row.net), int64(row.undebited)}
	}
	daily, turnoverErr := reports.Turnover(tx)
	for key, sums := range daily {
		o.Turnover = append(o.Turnover, openingTurnover{key, sums})
	}
	var paymentsErr, inventoryErr error
	o.LastPayment, paymentsErr = lastPaymentSerial(tx)
	o.Inventory, inventoryErr = countRows(tx)
	return o, errors.Join(accountsErr, turnoverErr, paymentsErr, inventoryErr, o.readBooks(tx))
}

func (o *Opening) readBooks(tx *store.Tx) error {
	var name string
	var entries, player int64
	var shared []string
	err := tx.Each(`SELECT name, entries, player_id FROM books`, nil, []any{&name, &entries, &player}, func() error {
		o.Entries[name] = entries
		if player == 0 {
			shared = append(shared, name)
		}
		return nil
	})
	marks, marksErr := tx.Bookmarks(shared...)
	for name, mark := range marks {
		if mark.Damage == nil {
			o.Snapshots[name] = mark.Snapshot
		}
	}
	return errors.Join(err, marksErr)
}

// open sets the replay's sums to those of the opening.
func (a *audit) open() {
	a.Inventory = a.opening.Inventory
	for name, stored := range a.opening.Accounts {
		account := ledger.AccountNamed(name)
		a.replayed[account] = ledger.Balance{Amount: money.Amount(stored.Balance), Net: money.Amount(stored.Net)}
		if player, isPlayers := account.Player(); isPlayers {
			a.undebited[player] = money.Amount(stored.Undebited)
		}
	}
	for _, line := range a.opening.Turnover {
		a.turnover[line.Key] = line.Sums
	}
}

// checkNoBookIsLost finds the books of the opening that are gone or have become shorter.
func (a *audit) checkNoBookIsLost() {
	left := maps.Clone(a.opening.Entries)
	for _, book := range a.stored.books {
		if name := store.BookName(book.Place); book.Entries >= left[name] {
			delete(left, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(left)) {
		a.found("the journal of %s had %d entries at the checkpoint, and now has fewer", name, left[name])
	}
}

// openingState returns a book's state to replay from, and the entry that it includes last. That is never after the opening.
func (a *audit) openingState(book bookAtMoment) (game.State, int64) {
	snapshot := a.opening.Snapshots[store.BookName(book.Place)]
	if state, err := book.game.Load(book.Place, snapshot.State); err == nil {
		return state, snapshot.Entry
	}
	return book.game.New(book.Place), 0
}
