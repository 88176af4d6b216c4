package reports_test

import (
	"testing"

	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
)

func TestAPlayersNetResultLeavesOutDepositsAndCountsADebt(t *testing.T) {
	t.Parallel()
	account := reports.Account{Player: store.Player{PaidIn: 100_00}, Balance: 130_00, Debt: 50_00}
	if net := account.Net(); net != -20_00 {
		t.Errorf("the net result is %s", net)
	}
}

func TestAnAccountNamesItsRestrictions(t *testing.T) {
	t.Parallel()
	blocked := protection.Guard{Blocked: true}
	for want, player := range map[string]store.Player{
		"":               {},
		"muted":          {Muted: true},
		"blocked":        {Guard: blocked},
		"blocked, muted": {Guard: blocked, Muted: true},
	} {
		if got := (reports.Account{Player: player}).Restrictions(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
