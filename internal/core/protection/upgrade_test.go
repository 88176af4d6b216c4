package protection_test

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/testkit/seeded"
	"github.com/sabot-games/sabot/money"
)

// A player plays at random under the first release's arithmetic. At some step the database is upgraded, and from then on the
// guard, which goes by the ledger's net result, must give the same answers as that arithmetic.
func TestTheNetResultGivesTheAnswersOfFormat1(t *testing.T) {
	var seen coverage
	seeded.Check(t, 200, func(t *rapid.T) {
		c := &comparison{t: t, seen: &seen, now: time.Date(2026, 1, 29, 22, 0, 0, 0, time.UTC)}
		c.sheet = sheetWith(ledger.Balance{}, ledger.Balance{})
		c.pay(500_00)
		for range rapid.IntRange(0, 60).Draw(t, "steps before the upgrade") {
			c.step()
		}
		c.upgrade()
		for range 100 {
			c.compareViews()
			c.step()
		}
	})
	if min(seen.admitted, seen.refused, seen.debts, seen.upgradesInPlay) < 20 {
		t.Errorf("the play was too tame to show much: %+v", seen)
	}
}

// coverage counts the cases that the comparison is about.
type coverage struct{ admitted, refused, debts, upgradesInPlay int }

type comparison struct {
	t     *rapid.T
	seen  *coverage
	now   time.Time
	sheet *ledger.Sheet
	old   format1
	// guard is nil until the upgrade.
	guard *protection.Guard
}

var debt = ledger.Debt(1)

func sheetWith(balance, owed ledger.Balance) *ledger.Sheet {
	return ledger.NewSheet(map[ledger.Account]ledger.Balance{purse: balance, debt: owed, house: {}, ledger.Cashier: {}})
}

// upgrade does what migration 2 does: it starts the net result at the balance less paid_in, and leaves the stored guard alone.
func (c *comparison) upgrade() {
	c.sheet = sheetWith(ledger.Balance{Amount: c.old.balance, Net: c.old.balance - c.old.paidIn}, c.sheet.Balance(debt))
	stored, err := json.Marshal(c.old)
	c.must(err)
	c.guard = &protection.Guard{}
	c.must(json.Unmarshal(stored, c.guard))
	c.guard.Session.Start = c.old.sessionStart
	c.guard.Session.LastStake = c.old.lastStake
	c.guard.Session.NetAtStart = c.old.sessionNet
	if shown := c.old.shown(c.now); !shown.SessionStart.IsZero() && shown.LossLimits[0].Limit > 0 {
		c.seen.upgradesInPlay++
	}
}

func (c *comparison) step() {
	amount := money.Amount(rapid.Int64Range(1, 200).Draw(c.t, "amount")) * 1_01
	actions := []string{"stake", "stake", "stake", "return", "deposit", "withdraw", "take back", "make good", "limit", "wait"}
	switch rapid.SampledFrom(actions).Draw(c.t, "action") {
	case "stake":
		c.stake(min(amount, c.old.balance))
	case "return":
		c.move(purse, amount, rapid.SampledFrom([]ledger.Reason{ledger.Refund, ledger.Payout, ledger.Prize}).Draw(c.t, "reason"))
	case "deposit":
		c.pay(amount)
	case "withdraw":
		c.pay(-min(amount, c.old.balance))
	case "take back":
		covered := min(3*amount, c.old.balance)
		c.move(purse, -covered, ledger.Correction)
		c.move(debt, covered-3*amount, ledger.Correction)
	case "make good":
		paidOff := min(amount, -c.sheet.Balance(debt).Amount)
		c.move(debt, paidOff, ledger.Correction)
		c.move(purse, amount-paidOff, ledger.Correction)
	case "limit":
		c.setLimit(rapid.IntRange(0, 2).Draw(c.t, "period"), rapid.SampledFrom([]money.Amount{50_00, 300_00, 0}).Draw(c.t, "limit"))
	case "wait":
		pauses := []time.Duration{20 * time.Second, 5 * time.Minute, 31 * time.Minute, 13 * time.Hour, 72 * time.Hour}
		c.now = c.now.Add(rapid.SampledFrom(pauses).Draw(c.t, "pause"))
	}
}

func (c *comparison) stake(amount money.Amount) {
	left, admitted := c.old.stake(c.now, amount)
	if c.guard != nil {
		c.compareStake(amount, left, admitted)
	}
	if admitted {
		c.move(purse, -amount, ledger.Stake)
	}
}

func (c *comparison) compareStake(amount, left money.Amount, admitted bool) {
	guard, err := c.guard.Stake(c.moment(), amount)
	if admitted {
		c.must(err)
		c.guard = &guard
		c.seen.admitted++
		return
	}
	refused, isRefusal := refusal.Of(err)
	if !isRefusal || refused.Code != "loss_limit" || refused.Limit != left {
		c.t.Fatalf("a stake of %s got %v, where format 1 left %s to stake", amount, err, left)
	}
	c.seen.refused++
}

func (c *comparison) setLimit(period int, amount money.Amount) {
	c.old.setLimit(c.now, period, amount)
	if c.guard == nil {
		return
	}
	var written [3]*string
	written[period] = new(amount.String())
	guard, err := c.guard.With(c.moment(), protection.LimitRequest{Daily: written[0], Weekly: written[1], Monthly: written[2]})
	c.must(err)
	c.guard = &guard
}

// pay makes a deposit, or with a negative amount a withdrawal.
func (c *comparison) pay(amount money.Amount) {
	c.old.paidIn += amount
	if amount < 0 {
		c.post(ledger.Transfer{From: purse, To: ledger.Cashier, Amount: -amount, Reason: ledger.Withdrawal})
		return
	}
	reason := rapid.SampledFrom([]ledger.Reason{ledger.Deposit, ledger.Grant}).Draw(c.t, "reason")
	c.post(ledger.Transfer{From: ledger.Cashier, To: purse, Amount: amount, Reason: reason})
}

// move has the house pay into an account, or with a negative amount take from it.
func (c *comparison) move(account ledger.Account, amount money.Amount, reason ledger.Reason) {
	if account == debt && amount != 0 {
		c.seen.debts++
	}
	if amount < 0 {
		c.post(ledger.Transfer{From: account, To: house, Amount: -amount, Reason: reason})
		return
	}
	c.post(ledger.Transfer{From: house, To: account, Amount: amount, Reason: reason})
}

func (c *comparison) post(transfer ledger.Transfer) {
	if transfer.Amount != 0 {
		c.must(c.sheet.Post(transfer))
	}
	c.old.balance = c.sheet.Balance(purse).Amount
}

func (c *comparison) moment() protection.Moment {
	return protection.Moment{Now: c.now, Net: c.sheet.Balance(purse).Net}
}

func (c *comparison) compareViews() {
	got := c.guard.Shown(c.moment(), c.sheet.Balance(purse).Amount)
	if want := c.old.shown(c.now); !reflect.DeepEqual(got, want) {
		c.t.Fatalf("the player sees\n%+v\nwhere format 1 showed\n%+v", got, want)
	}
}

func (c *comparison) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}
