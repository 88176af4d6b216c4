package ledger_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/testkit/seeded"
	"github.com/sabot-games/sabot/money"
)

func drawDenomination(t *testing.T, rt *rapid.T) ledger.Denomination {
	text := rapid.SampledFrom([]string{"0.001", "0.0062305296", "1", "4.9737", "160.5", "27000", "99999999.9999999999"}).Draw(rt, "rate")
	rate, err := ledger.ParseRate(text)
	if err != nil || rate.String() != text {
		rt.Fatalf("%s is read as %s, %v", text, rate, err)
	}
	code := rapid.SampledFrom([]string{"JPY", "RON"}).Draw(rt, "code")
	return ledger.Denomination{Currency: currency(t, code), Rate: rate, Multiplier: 100, IsWhole: code == "JPY"}
}

func TestAPoolNeverPaysMoreThanItHoldsAndEachCurrencySumsToZero(t *testing.T) {
	seeded.Check(t, 300, func(rt *rapid.T) {
		d, pool := drawDenomination(t, rt), ledger.Pool("p")
		held := money.Amount(rapid.Int64Range(1, 1_000_000_00).Draw(rt, "pool"))
		accounts := map[ledger.Account]ledger.Balance{pool: {}, ledger.Player(1): {Currency: d.Currency}}
		for _, account := range ledger.ForeignAccountsOfTable("t", []ledger.Currency{d.Currency}) {
			accounts[account] = ledger.Balance{}
		}
		sheet, prize := ledger.NewSheet(accounts), d.Floor(d.Buys(held))
		err := sheet.Post(ledger.Book("t", []ledger.Movement{
			{Kind: ledger.Contributed, Pool: pool, Denomination: d, Amount: held},
			{Kind: ledger.JackpotPaid, Pool: pool, Player: 1, Denomination: d, Amount: prize},
		})...)
		if err != nil {
			rt.Fatal(err)
		}
		sums := map[ledger.Currency]money.Amount{}
		for _, balance := range sheet.Changed() {
			sums[balance.Currency] += balance.Amount
		}
		left := sheet.Balance(pool).Amount
		if sums[d.Currency] != 0 || sums[ledger.Currency{}] != 0 || prize < money.Max-d.Coin() && left > d.Cost(d.Coin()) {
			rt.Fatalf("a prize of %s leaves %s in the pool, and the sums are %v", prize, left, sums)
		}
	})
}

func TestAMixedSumIsEmptyOnceAllIsTakenOutAgain(t *testing.T) {
	seeded.Check(t, 200, func(rt *rapid.T) {
		var sum ledger.Mixed
		var takeOut []func()
		for range rapid.IntRange(1, 8).Draw(rt, "players") {
			d := drawDenomination(t, rt)
			first, total := money.Amount(rapid.Int64Range(1, 999).Draw(rt, "first")), money.Amount(rapid.Int64Range(1000, 9999).Draw(rt, "total"))
			sum = sum.Changed(d, 0, first).Changed(d, first, total)
			takeOut = append(takeOut, func() { sum = sum.Changed(d, total, 0) })
		}
		for _, each := range takeOut {
			if sum.IsZero() {
				rt.Fatal("the sum is empty too early")
			}
			each()
		}
		if !sum.IsZero() {
			rt.Fatalf("%+v is left", sum)
		}
	})
}

func TestOnlyAPlainDecimalIsARate(t *testing.T) {
	for _, text := range []string{"", "0", "0.0000009", "-1", "1e3", "1,5", " 1", "1.", ".5", "100000000", "1.00000000001"} {
		if rate, err := ledger.ParseRate(text); err == nil {
			t.Errorf("%q is read as %s", text, rate)
		}
	}
}
