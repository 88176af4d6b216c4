package protection_test

import (
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/money"
)

var (
	purse = ledger.Player(1)
	house = ledger.House("t")
)

// player loses every stake.
type player struct {
	protection.Moment

	t       *testing.T
	guard   protection.Guard
	balance money.Amount
}

func newPlayer(t *testing.T) *player {
	saturday := time.Date(2026, 1, 31, 12, 0, 0, 0, time.UTC)
	return &player{t: t, Moment: protection.Moment{Now: saturday}, balance: 1000_00}
}

func (p *player) wait(d time.Duration) *player {
	p.Now = p.Now.Add(d)
	return p
}

func (p *player) ask(request protection.LimitRequest) {
	var err error
	if p.guard, err = p.guard.With(p.Moment, request); err != nil {
		p.t.Fatal(err)
	}
}

func (p *player) stake(amount money.Amount, wantRefusal string) {
	p.t.Helper()
	guard, err := p.guard.Stake(p.Moment, amount)
	if refusal.CodeOf(err) != wantRefusal {
		p.t.Fatalf("at %s, a stake of %s gets %v, want %q", p.Now, amount, err, wantRefusal)
	}
	if err == nil {
		p.guard = guard
		p.post(ledger.Transfer{From: purse, To: house, Amount: amount, Reason: ledger.Stake})
	}
}

// post takes the balance and the net result from the ledger, as a table does.
func (p *player) post(transfer ledger.Transfer) {
	p.t.Helper()
	sheet := ledger.NewSheet(map[ledger.Account]ledger.Balance{purse: {Amount: p.balance, Net: p.Net}, house: {}, ledger.Cashier: {}})
	if err := sheet.Post(transfer); err != nil {
		p.t.Fatal(err)
	}
	p.balance = sheet.Balance(purse).Amount
	p.Net = sheet.Balance(purse).Net
}

func TestEachLimitStartsAgainWithItsOwnPeriod(t *testing.T) {
	p := newPlayer(t)
	p.stake(10_00, "")
	p.ask(protection.LimitRequest{Daily: new("20"), Weekly: new("30"), Monthly: new("45")})
	p.stake(10_01, "loss_limit")
	p.stake(10_00, "")
	p.wait(12*time.Hour-time.Second).stake(1, "loss_limit")
	// Sunday starts a day and a month, and Monday a week.
	p.wait(time.Second).stake(10_01, "loss_limit")
	p.stake(10_00, "")
	p.wait(24*time.Hour).stake(20_00, "")
	p.wait(7*24*time.Hour).stake(15_01, "loss_limit")
	p.stake(15_00, "")
}

func TestWinsMakeRoomAndPaymentsDoNot(t *testing.T) {
	p := newPlayer(t)
	p.ask(protection.LimitRequest{Daily: new("10")})
	p.stake(10_00, "")
	p.post(ledger.Transfer{From: ledger.Cashier, To: purse, Amount: 500_00, Reason: ledger.Deposit})
	p.stake(1, "loss_limit")
	p.post(ledger.Transfer{From: house, To: purse, Amount: 20_00, Reason: ledger.Payout})
	p.post(ledger.Transfer{From: purse, To: ledger.Cashier, Amount: 900_00, Reason: ledger.Withdrawal})
	p.stake(20_00, "")
}

func TestALimitTightensAtOnceAndLoosensAfter24Hours(t *testing.T) {
	p := newPlayer(t)
	p.ask(protection.LimitRequest{Daily: new("10")})
	p.ask(protection.LimitRequest{Daily: new("50")})
	p.wait(23 * time.Hour).ask(protection.LimitRequest{Daily: new("50")})
	p.wait(time.Hour-time.Second).stake(10_01, "loss_limit")
	p.wait(time.Second).stake(50_00, "")

	p.ask(protection.LimitRequest{Daily: new("0")})
	p.wait(23 * time.Hour).ask(protection.LimitRequest{Daily: new("5")})
	p.wait(48*time.Hour).stake(5_01, "loss_limit")
	p.ask(protection.LimitRequest{Daily: new("6")})
	p.wait(23 * time.Hour).ask(protection.LimitRequest{Daily: new("0")})
	p.wait(23*time.Hour).stake(5_01, "loss_limit")
	p.wait(time.Hour).stake(500_00, "")
}

func TestABreakCannotBeCutShort(t *testing.T) {
	p := newPlayer(t)
	p.ask(protection.LimitRequest{TimeOutHours: 48})
	p.ask(protection.LimitRequest{TimeOutHours: 1})
	p.wait(48*time.Hour-time.Second).stake(1, "on_time_out")
	p.wait(time.Second).stake(1, "")
	p.ask(protection.LimitRequest{ExclusionMonths: 6})
	p.ask(protection.LimitRequest{TimeOutHours: 1})
	p.wait(180*24*time.Hour).stake(1, "self_excluded")
	p.wait(2*24*time.Hour).stake(1, "")
}

func TestTheReminderMustBeAcknowledgedAndHalfAnHourEndsASession(t *testing.T) {
	p := newPlayer(t)
	p.Reminder = 20 * time.Minute
	p.ask(protection.LimitRequest{ReminderMinutes: new(60)})
	p.stake(1_00, "")
	p.guard = p.guard.Acknowledge(p.wait(19 * time.Minute).Moment)
	p.stake(1_00, "")
	p.wait(time.Minute).stake(1_00, "reminder_due")
	p.guard = p.guard.Acknowledge(p.Moment)
	p.wait(19*time.Minute).stake(1_00, "")
	if shown := p.guard.Shown(p.Moment, p.balance); p.Now.Sub(shown.SessionStart) != 39*time.Minute || p.balance-shown.EvenAt != -3_00 {
		t.Errorf("the session is %+v", shown)
	}
	p.wait(31*time.Minute).stake(1_00, "")
	if shown := p.guard.Shown(p.Moment, p.balance); shown.SessionStart != p.Now || p.balance-shown.EvenAt != -1_00 {
		t.Errorf("the next session is %+v", shown)
	}
}

func TestAClockThatIsSetBackDoesNotPutTheReminderOff(t *testing.T) {
	p := newPlayer(t)
	p.Reminder = 10 * time.Minute
	p.stake(1_00, "")
	p.wait(-time.Hour).stake(1_00, "")
	p.wait(10*time.Minute).stake(1_00, "reminder_due")
}

func TestALossLimitGoesByLocalDaysAndAChangeOfZoneGivesNoSecondAllowance(t *testing.T) {
	newYork, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	p := newPlayer(t)
	// It is noon in UTC on the Saturday before summer time begins in New York.
	p.Now = time.Date(2026, 3, 7, 12, 0, 0, 0, time.UTC)
	p.ask(protection.LimitRequest{Daily: new("10")})
	p.stake(10_00, "")
	p.Zone = newYork
	p.stake(1, "loss_limit")
	p.wait(17*time.Hour-time.Second).stake(1, "loss_limit")
	p.wait(time.Second).stake(10_00, "")
	p.wait(23*time.Hour-time.Second).stake(1, "loss_limit")
	p.wait(time.Second).stake(10_00, "")
}
