package rounds

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

func TestAChangeIsSplitBetweenTheBalanceAndADebt(t *testing.T) {
	t.Parallel()
	// Each want has the size, what moves on the balance, the new debt and the debt that is paid off.
	for _, c := range []struct {
		difference, onDebt money.Amount
		want               [4]money.Amount
	}{
		{30, 0, [4]money.Amount{30, 30, 0, 0}},
		{30, 10, [4]money.Amount{30, 20, 0, 10}},
		{-30, 0, [4]money.Amount{30, -30, 0, 0}},
		{-30, -10, [4]money.Amount{30, -20, 10, 0}},
	} {
		change := Change{Change: game.Change{Difference: c.difference, OnDebt: c.onDebt}}
		if got := [4]money.Amount{change.Size(), change.OnBalance(), change.NewDebt(), change.DebtPaidOff()}; got != c.want {
			t.Errorf("%+v gives %v", change, got)
		}
	}
}

func TestAReviewListsTheLargestGainsAndLossesFirst(t *testing.T) {
	t.Parallel()
	changes := []game.Change{{Player: 1, Difference: 5}, {Player: 2}, {Player: 3, Difference: -9}, {Player: 4, Difference: -5}}
	before := slices.Clone(changes)
	if got, want := largestFirst(changes), []game.Change{changes[2], changes[0], changes[3]}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if !reflect.DeepEqual(changes, before) {
		t.Errorf("the correction's own changes have become %+v", changes)
	}
}

func TestARoundsSumsCoverAllPlayersWhicheverAreSelected(t *testing.T) {
	t.Parallel()
	results := []store.Result{
		{Purse: ledger.Purse{Player: 7}, Bets: []game.SettledBet{{Stake: 10, Returned: 20}, {Stake: 5}},
			Detail: []byte(`{"actions":[{"command":"bet"}]}`)},
		{Purse: ledger.Purse{Player: 2}, Bets: []game.SettledBet{{Stake: 100, Returned: 195}}},
	}
	// Player 4 has only an adjustment, and player 7 has been corrected twice.
	changes := []game.Change{{Player: 7, Difference: -20}, {Player: 4, Difference: 3}, {Player: 7, Difference: 15}}
	for selection, want := range map[Selection]string{
		{Limit: 9}:            "2: 0.00, 0 actions; 4: 0.03, 0 actions; 7: -0.05, 1 actions",
		{From: 3, Limit: 1}:   "4: 0.03, 0 actions",
		{Only: "7", Limit: 9}: "7: -0.05, 1 actions",
		{Only: "x", Limit: 9}: "",
	} {
		parts := newParts(results, changes, selection)
		var got []string
		for _, part := range parts.Selected {
			got = append(got, fmt.Sprintf("%d: %s, %d actions", part.Player, part.Difference, len(part.Actions)))
		}
		if strings.Join(got, "; ") != want || parts.Stakes != 115 || parts.Payouts != 215 {
			t.Errorf("%+v gives %q, with stakes of %s and payouts of %s", selection, got, parts.Stakes, parts.Payouts)
		}
	}
}
