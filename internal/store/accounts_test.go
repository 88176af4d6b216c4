package store_test

import (
	"testing"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestAnAccountInAnotherCurrencyIsStoredApart(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		db := open(t, servers.Database(t), store.ToServe)
		addPlayers(t, db, "a")
		yen, err := ledger.ParseCurrency("JPY")
		must(t, err)
		win := ledger.Transfer{From: ledger.House("t").In(yen), To: ledger.Player(2), Amount: 7, Reason: ledger.Payout}
		must(t, db.Write(t.Context(), func(tx *store.Tx) error {
			_, err := players.Create(tx, store.Home{Operator: store.DefaultOperator, Currency: yen}, "b", "")
			must(t, err)
			sheet, err := tx.Sheet(win.From, win.To)
			must(t, err)
			must(t, sheet.Post(win))
			return tx.SavePosted(sheet, store.Entry{Book: "t", Number: 1, Transfers: []ledger.Transfer{win}})
		}))

		sheet := get(t, db, func(tx *store.Tx) (*ledger.Sheet, error) { return tx.Sheet(ledger.House("t"), win.From, win.To) })
		if got := sheet.Balance(win.To); got != (ledger.Balance{Amount: 7, Version: 1, Net: 7, Currency: yen}) {
			t.Errorf("the player's account is %+v", got)
		}
		if inYen, inBase := sheet.Balance(win.From).Amount, sheet.Balance(ledger.House("t")).Amount; inYen != -7 || inBase != 0 {
			t.Errorf("the house has %d in yen and %d in the base currency", inYen, inBase)
		}
		found := get(t, db, func(tx *store.Tx) (account ledger.Account, err error) {
			const query = `SELECT name FROM accounts WHERE kind = 'player' AND player_id = 2 AND currency = 'JPY'`
			err = tx.One(query, nil, store.AccountColumn(&account))
			return account, err
		})
		if found != win.To {
			t.Errorf("the typed columns lead to %s", found)
		}
	})
}
