package ledger_test

import (
	"math"
	"testing"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

var (
	player = ledger.Player(1)
	house  = ledger.House("t")
	stakes = ledger.Stakes("t")
)

func newSheet() *ledger.Sheet {
	return ledger.NewSheet(map[ledger.Account]ledger.Balance{player: {Amount: 10_00, Version: 1}, house: {}, stakes: {}})
}

func move(from, to ledger.Account, amount money.Amount) ledger.Transfer {
	return ledger.Transfer{From: from, To: to, Amount: amount}
}

func TestPostMovesMoneyAndOnlyTheHouseGoesBelowZero(t *testing.T) {
	sheet := newSheet()
	if err := sheet.Post(move(player, stakes, 10_00), move(house, player, 3_00)); err != nil {
		t.Fatal(err)
	}
	for account, want := range map[ledger.Account]ledger.Balance{
		player: {Amount: 3_00, Version: 3, Net: -7_00}, stakes: {Amount: 10_00, Version: 1}, house: {Amount: -3_00, Version: 1},
	} {
		if got := sheet.Changed()[account]; got != want {
			t.Errorf("%s is %+v, want %+v", account, got, want)
		}
	}
}

func TestPostIsAllOrNothing(t *testing.T) {
	for name, c := range map[string]struct {
		last ledger.Transfer
		code string
	}{
		"overdrawn player": {move(player, stakes, 4_01), "insufficient_funds"},
		"overflow":         {move(house, player, math.MaxInt64), "overflow"},
		"overdrawn stakes": {move(stakes, house, 6_01), ""},
		"zero":             {move(house, player, 0), ""},
		"negative":         {move(player, house, -1), ""},
		"to itself":        {move(player, player, 1), ""},
		"unread account":   {move(house, ledger.Player(2), 1), ""},
	} {
		sheet := newSheet()
		err := sheet.Post(move(player, stakes, 6_00), c.last)
		if err == nil || refusal.CodeOf(err) != c.code {
			t.Errorf("%s: got %v, want code %q", name, err, c.code)
		}
		if len(sheet.Changed()) > 0 || sheet.Balance(player).Amount != 10_00 {
			t.Errorf("%s: money moved: %v", name, sheet.Changed())
		}
	}
}

func TestMoneyMovesOnlyWithinACurrency(t *testing.T) {
	yen := currency(t, "JPY")
	sheet := ledger.NewSheet(map[ledger.Account]ledger.Balance{player: {Currency: yen}, house: {}, house.In(yen): {}})
	if err := sheet.Post(move(house, player, 1)); err == nil || len(sheet.Changed()) > 0 {
		t.Errorf("a transfer between two currencies got %v, and changed %v", err, sheet.Changed())
	}
	if err := sheet.Post(move(house.In(yen), player, 5)); err != nil {
		t.Fatal(err)
	}
	if sheet.Balance(player).Amount != 5 || sheet.Balance(house.In(yen)).Amount != -5 || sheet.Balance(house).Amount != 0 {
		t.Errorf("the accounts are %v", sheet.Changed())
	}
}

func TestNothingIsPostedToAnUnknownAccount(t *testing.T) {
	unknown := ledger.AccountNamed("bank")
	sheet := ledger.NewSheet(map[ledger.Account]ledger.Balance{house: {}, unknown: {}})
	if err := sheet.Post(move(house, unknown, 1)); err == nil {
		t.Error("the transfer was made")
	}
}

func TestANetResultThatWouldOverflowIsRefused(t *testing.T) {
	sheet := ledger.NewSheet(map[ledger.Account]ledger.Balance{player: {Net: math.MaxInt64}, house: {}})
	err := sheet.Post(ledger.Transfer{From: house, To: player, Amount: 1, Reason: ledger.Payout})
	if refusal.CodeOf(err) != "overflow" {
		t.Errorf("got %v", err)
	}
}
