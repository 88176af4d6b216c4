package protection_test

import (
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/money"
)

// player loses every stake.
type player struct {
	protection.Moment

	t     *testing.T
	guard protection.Guard
}

func newPlayer(t *testing.T) *player {
	saturday := time.Date(2026, 1, 31, 12, 0, 0, 0, time.UTC)
	return &player{t: t, Moment: protection.Moment{Now: saturday, Balance: 1000_00, PaidIn: 1000_00}}
}

func (p *player) wait(d time.Duration) *player {
	p.Now = p.Now.Add(d)
	return p
}

func (p *player) wish(wish protection.LimitRequest) {
	var err error
	if p.guard, err = p.guard.With(p.Moment, wish); err != nil {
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
		p.guard, p.Balance = guard, p.Balance-amount
	}
}

func TestEachLimitStartsAgainWithItsOwnPeriod(t *testing.T) {
	p := newPlayer(t)
	p.stake(10_00, "")
	p.wish(protection.LimitRequest{Daily: new("20"), Weekly: new("30"), Monthly: new("45")})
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
	p.wish(protection.LimitRequest{Daily: new("10")})
	p.stake(10_00, "")
	p.Balance, p.PaidIn = p.Balance+500_00, p.PaidIn+500_00
	p.stake(1, "loss_limit")
	p.Balance += 20_00
	p.Balance, p.PaidIn = p.Balance-900_00, p.PaidIn-900_00
	p.stake(20_00, "")
}

func TestALimitTightensAtOnceAndLoosensAfter24Hours(t *testing.T) {
	p := newPlayer(t)
	p.wish(protection.LimitRequest{Daily: new("10")})
	p.wish(protection.LimitRequest{Daily: new("50")})
	p.wait(23 * time.Hour).wish(protection.LimitRequest{Daily: new("50")})
	p.wait(time.Hour-time.Second).stake(10_01, "loss_limit")
	p.wait(time.Second).stake(50_00, "")

	p.wish(protection.LimitRequest{Daily: new("0")})
	p.wait(23 * time.Hour).wish(protection.LimitRequest{Daily: new("5")})
	p.wait(48*time.Hour).stake(5_01, "loss_limit")
	p.wish(protection.LimitRequest{Daily: new("6")})
	p.wait(23 * time.Hour).wish(protection.LimitRequest{Daily: new("0")})
	p.wait(23*time.Hour).stake(5_01, "loss_limit")
	p.wait(time.Hour).stake(500_00, "")
}

func TestABreakCannotBeCutShort(t *testing.T) {
	p := newPlayer(t)
	p.wish(protection.LimitRequest{TimeOutHours: 48})
	p.wish(protection.LimitRequest{TimeOutHours: 1})
	p.wait(48*time.Hour-time.Second).stake(1, "on_time_out")
	p.wait(time.Second).stake(1, "")
	p.wish(protection.LimitRequest{ExclusionMonths: 6})
	p.wish(protection.LimitRequest{TimeOutHours: 1})
	p.wait(180*24*time.Hour).stake(1, "self_excluded")
	p.wait(2*24*time.Hour).stake(1, "")
}

func TestTheReminderMustBeAcknowledgedAndHalfAnHourEndsASession(t *testing.T) {
	p := newPlayer(t)
	p.Reminder = 20 * time.Minute
	p.wish(protection.LimitRequest{ReminderMinutes: new(60)})
	p.stake(1_00, "")
	p.guard = p.guard.Acknowledge(p.wait(19 * time.Minute).Moment)
	p.stake(1_00, "")
	p.wait(time.Minute).stake(1_00, "reminder_due")
	p.guard = p.guard.Acknowledge(p.Moment)
	p.wait(19*time.Minute).stake(1_00, "")
	if shown := p.guard.Shown(p.Moment); p.Now.Sub(shown.SessionStart) != 39*time.Minute || p.Balance-shown.EvenAt != -3_00 {
		t.Errorf("the session is %+v", shown)
	}
	p.wait(31*time.Minute).stake(1_00, "")
	if shown := p.guard.Shown(p.Moment); shown.SessionStart != p.Now || p.Balance-shown.EvenAt != -1_00 {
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
