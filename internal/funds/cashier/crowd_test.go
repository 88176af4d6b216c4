package cashier_test

import (
	"fmt"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// together makes some payments at the same time, and counts them by the code of their refusal.
func (d desk) together(count int, payment func(i int) store.Payment) map[string]int {
	errs := make([]error, count)
	var all sync.WaitGroup
	for i := range errs {
		all.Go(func() { _, errs[i] = d.Pay(d.t.Context(), payment(i)) })
	}
	all.Wait()
	codes := map[string]int{}
	for _, err := range errs {
		if _, isRefusal := refusal.Of(err); !isRefusal {
			gametest.Must(d.t, err)
		}
		codes[refusal.CodeOf(err)]++
	}
	return codes
}

func TestPaymentsAtTheSameTimeKeepToTheirIDsAndCaps(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		d := openDesk(t)
		for round := range 10 {
			forEither := func(i int) store.Payment {
				return byOperator(withdrawal(ledger.PlayerID(1+i%2), fmt.Sprint(round), 1_00))
			}
			if codes := d.together(4, forEither); codes[""] != 2 || codes["id_reused"] != 2 {
				t.Fatalf("one id for two players got %v", codes)
			}
		}
		// The two have 190.00 between them, and each may have 170.00.
		codes := d.together(200, func(i int) store.Payment { return deposit(ledger.PlayerID(1+i%2), fmt.Sprint(i), 1_00) })
		if codes[""] != 150 || codes["balance_too_large"] != 50 {
			t.Errorf("the deposits got %v", codes)
		}
		d.wantBalance(1, 170_00)
		d.wantBalance(2, 170_00)
		d.wantCleanAudit()
	})
}

func (d desk) wantCleanAudit() {
	d.t.Helper()
	if report, err := audit.Run(d.t.Context(), d.Store, nil); err != nil || len(report.Findings) > 0 {
		d.t.Errorf("the audit found %q, %v", report.Findings, err)
	}
}

func TestEachOfACrowdOfNewGuestsGetsTheirOwnTokenAndBalance(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		d := openDesk(t)
		desk := cashier.NewGuests(d.Store, d.Config, ledger.Denomination{})
		guests := make([]wire.Guest, 600)
		var all errgroup.Group
		for i := range guests {
			all.Go(func() (err error) {
				guests[i], err = desk.Admit(t.Context(), fmt.Sprint("address ", i))
				return err
			})
		}
		gametest.Must(t, all.Wait())
		seen := map[int64]bool{}
		for _, guest := range guests {
			if holder, err := tokens.Identify(t.Context(), d.Store, guest.Token); err != nil || holder.ID != guest.ID || seen[guest.ID] {
				t.Fatalf("the token of guest %d belongs to %+v, %v", guest.ID, holder, err)
			}
			seen[guest.ID] = true
		}
		d.wantBalance(ledger.PlayerID(guests[599].ID), 10_000_00)
		d.wantCleanAudit()
	})
}
