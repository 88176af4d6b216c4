package ledger_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

func TestWhatAGameStatesIsBookedBetweenTheRightAccounts(t *testing.T) {
	pool, fraction := ledger.Pool("p"), ledger.Fraction("f")
	movements := []ledger.Movement{
		{Kind: ledger.Staked, Player: 1, Amount: 1_00},
		{Kind: ledger.Refunded, Player: 1, Amount: 2_00},
		{Kind: ledger.Decided, Player: 1, Amount: 3_00},
		{Kind: ledger.Returned, Player: 1, Amount: 4_00},
		{Kind: ledger.Decided, Player: 2, Amount: 5_00},
		{Kind: ledger.Returned, Player: 2, Amount: 0},
		{Kind: ledger.DecidedAtOnce, Player: 2, Amount: 6_00},
		{Kind: ledger.Contributed, Pool: pool, Amount: 7_00},
		{Kind: ledger.Contributed, Pool: pool, Amount: -8_00},
		{Kind: ledger.Funded, Pool: pool, Amount: 9_00},
		{Kind: ledger.BonusPaid, Pool: pool, Player: 1, Amount: 10_00},
		{Kind: ledger.JackpotPaid, Pool: pool, Player: 2, Amount: 11_00},
		{Kind: ledger.Carried, Pool: fraction, Amount: 12},
		{Kind: ledger.Carried, Pool: fraction, Amount: -13},
		{Kind: ledger.BalanceCorrected, Player: 1, Amount: 14_00},
		{Kind: ledger.BalanceCorrected, Player: 1, Amount: -15_00},
		{Kind: ledger.DebtCorrected, Player: 1, Amount: 16_00},
		{Kind: ledger.DebtCorrected, Player: 1, Amount: -17_00},
	}
	const want = `
stakes:t house:t 8.00 collection
player:1 stakes:t 1.00 stake
stakes:t player:1 2.00 refund
house:t player:1 4.00 payout
player:2 house:t 6.00 stake
house:t pool:p 7.00 contribution
pool:p house:t 8.00 refund
house:t pool:p 9.00 funding
pool:p player:1 10.00 payout
pool:p player:2 11.00 prize
house::fractions fraction:f 0.12 carry
fraction:f house::fractions 0.13 carry
house:t player:1 14.00 correction
player:1 house:t 15.00 correction
house:t debt:1 16.00 correction
debt:1 house:t 17.00 correction`
	var got strings.Builder
	for _, transfer := range ledger.Book("t", movements) {
		fmt.Fprintf(&got, "\n%s %s %s %s", transfer.From, transfer.To, transfer.Amount, transfer.Reason)
	}
	if got.String() != want {
		t.Errorf("got:%s\n\nwant:%s", got.String(), want)
	}
}

func TestAGameCannotMoveMoneyTheWrongWayWithANegativeAmount(t *testing.T) {
	for _, kind := range []ledger.MovementKind{0, ledger.Staked, ledger.Refunded, ledger.Decided, ledger.Returned, ledger.Funded} {
		rich := ledger.Balance{Amount: 100_00}
		sheet := ledger.NewSheet(map[ledger.Account]ledger.Balance{
			ledger.Player(1): rich, ledger.Stakes("t"): rich, ledger.House("t"): rich, ledger.Pool("p"): rich,
		})
		transfers := ledger.Book("t", []ledger.Movement{{Kind: kind, Player: 1, Pool: ledger.Pool("p"), Amount: -1_00}})
		if err := sheet.Post(transfers...); err == nil {
			t.Errorf("the sheet took %v", transfers)
		}
	}
}
