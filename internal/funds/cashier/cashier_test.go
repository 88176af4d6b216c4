package cashier_test

import (
	"math"
	"testing"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/money"
)

func TestMain(m *testing.M) { servers.Main(m) }

// desk is a cashier on a database with the players 1 and 2, who have 100.00 each.
type desk struct {
	cashier.Cashier

	t *testing.T
}

func openDesk(t *testing.T) desk {
	t.Helper()
	settings, err := config.Parse([]byte("[cashier]\nmax_deposit = \"50\"\nmax_balance = \"170\""))
	gametest.Must(t, err)
	db, err := store.Open(t.Context(), servers.Database(t), store.ToServe)
	gametest.Must(t, err)
	t.Cleanup(func() { gametest.Must(t, db.Close()) })
	for range 2 {
		_, err := cashier.AddGuest(t.Context(), db, 100_00)
		gametest.Must(t, err)
	}
	return desk{Cashier: cashier.Cashier{Store: db, Hub: feed.NewHub(), Config: settings}, t: t}
}

func deposit(player ledger.PlayerID, id string, amount money.Amount) store.Payment {
	return store.Payment{Player: player, ID: id, Reason: ledger.Deposit, Amount: amount}
}

func withdrawal(player ledger.PlayerID, id string, amount money.Amount) store.Payment {
	return store.Payment{Player: player, ID: id, Reason: ledger.Withdrawal, Amount: amount}
}

func byOperator(payment store.Payment) store.Payment {
	payment.ByOperator = true
	return payment
}

func (d desk) pay(asked store.Payment) store.Payment {
	d.t.Helper()
	made, err := d.Pay(d.t.Context(), asked)
	gametest.Must(d.t, err)
	return made
}

func (d desk) wantRefusal(asked store.Payment, code string) {
	d.t.Helper()
	if _, err := d.Pay(d.t.Context(), asked); refusal.CodeOf(err) != code {
		d.t.Errorf("%+v got %v, want %s", asked, err, code)
	}
}

// wantBalance also checks that the payments, which are all that has happened, count as paid in and not as a result of play.
func (d desk) wantBalance(id ledger.PlayerID, want money.Amount) {
	d.t.Helper()
	balance, err := store.Get(d.t.Context(), d.Store, func(tx *store.Tx) (ledger.Balance, error) { return tx.Balance(ledger.Player(id)) })
	gametest.Must(d.t, err)
	player, err := store.Get(d.t.Context(), d.Store, func(tx *store.Tx) (store.Player, error) { return tx.Player(id) })
	gametest.Must(d.t, err)
	if balance.Amount != want || player.PaidIn != want || balance.Net != 0 {
		d.t.Errorf("player %d has %+v and has paid in %s, want %s", id, balance, player.PaidIn, want)
	}
}

func TestAPaymentsIDIsKeptByteForByte(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		d := openDesk(t)
		ids := []string{"a", "A", "a ", "a\x00", "a\x00b", "a\uFFFD", "ä", `'"\?`}
		var made []store.Payment
		for i, id := range ids {
			made = append(made, d.pay(deposit(1, id, money.Amount(i+1))))
		}
		for i, id := range ids {
			if again := d.pay(deposit(1, id, money.Amount(i+1))); again != made[i] {
				t.Errorf("%q was first %+v, and then %+v", id, made[i], again)
			}
		}
		d.wantBalance(1, 100_36)
	})
}

func TestEachPlayerAndTheOperatorHaveIDsOfTheirOwn(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		d := openDesk(t)
		d.pay(deposit(1, "a", 1_00))
		d.pay(deposit(2, "a", 2_00))
		d.pay(byOperator(deposit(1, "a", 4_00)))
		d.wantRefusal(deposit(1, "a", 1_01), "id_reused")
		d.wantRefusal(withdrawal(1, "a", 1_00), "id_reused")
		d.wantRefusal(byOperator(deposit(2, "a", 4_00)), "id_reused")
		d.wantBalance(1, 105_00)
		d.wantBalance(2, 102_00)
	})
}

func TestARefusedPaymentLeavesNothingBehind(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		d := openDesk(t)
		d.pay(deposit(1, "first", 50_00))
		d.wantRefusal(deposit(1, "a", 0), "bad_amount")
		d.wantRefusal(deposit(1, "a", 50_01), "deposit_too_large")
		d.wantRefusal(deposit(1, "a", 20_01), "balance_too_large")
		d.wantRefusal(withdrawal(1, "a", 150_01), "insufficient_funds")
		d.wantRefusal(byOperator(deposit(1, "a", math.MaxInt64)), "overflow")
		d.wantBalance(1, 150_00)

		// The id is still free, and the grant was the player's first payment.
		if made := d.pay(deposit(1, "a", 20_00)); made.Number != 3 || made.Balance != 170_00 {
			t.Errorf("the payment is %+v", made)
		}
		d.pay(byOperator(deposit(1, "above both caps", 1000_00)))
		d.wantBalance(1, 1170_00)
	})
}

func TestABlockStopsNewDepositsButNeitherRetriesNorWithdrawals(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		d := openDesk(t)
		d.pay(deposit(1, "before", 10_00))
		protection := playerprotection.Service{Store: d.Store, Hub: d.Hub, Config: d.Config}
		gametest.Must(t, protection.Block(t.Context(), playerprotection.ByStudio("Ada"), 1, true, "test"))
		d.wantRefusal(deposit(1, "after", 10_00), "blocked")
		d.wantRefusal(byOperator(deposit(1, "after", 10_00)), "blocked")
		d.pay(deposit(1, "before", 10_00))
		d.pay(withdrawal(1, "out", 110_00))
		d.wantBalance(1, 0)
	})
}
