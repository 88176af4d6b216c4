package store_test

import (
	"testing"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestAnAccountInAnotherCurrencyIsStoredApart(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		db := open(t, servers.Database(t), store.ToServe)
		addPlayers(t, db, "a")
		yen, err := ledger.ParseCurrency("JPY")
		must(t, err)
		win := ledger.Transfer{From: ledger.House("t").In(yen), To: ledger.Player(1).In(yen), Amount: 7, Reason: ledger.Payout}
		must(t, db.Write(t.Context(), func(tx *store.Tx) error {
			sheet, err := tx.Sheet(win.From, win.To)
			must(t, err)
			must(t, sheet.Post(win))
			return tx.SavePosted(sheet, "t", 1, win)
		}))

		sheet := get(t, db, func(tx *store.Tx) (*ledger.Sheet, error) { return tx.Sheet(ledger.Player(1), win.To) })
		if got := sheet.Balance(win.To); got != (ledger.Balance{Amount: 7, Version: 1, Net: 7}) {
			t.Errorf("the account in yen is %+v", got)
		}
		if got := sheet.Balance(ledger.Player(1)); got != (ledger.Balance{Amount: 100_00, Version: 1}) {
			t.Errorf("the account in the base currency is %+v", got)
		}
		found := get(t, db, func(tx *store.Tx) (account ledger.Account, err error) {
			const query = `SELECT name FROM accounts WHERE kind = 'player' AND player_id = 1 AND currency = 'JPY'`
			err = tx.One(query, nil, store.AccountColumn(&account))
			return account, err
		})
		if found != win.To {
			t.Errorf("the typed columns lead to %s", found)
		}
	})
}
