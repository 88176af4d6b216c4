package protection

import (
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/money"
)

// LimitRequest is a change that a player asks for. What it leaves out stays as it is.
type LimitRequest struct {
	Daily   *string `json:"daily_loss_limit,omitempty" nullable:"false" doc:"An amount, or \"0\" for none. A looser one waits 24 hours."`
	Weekly  *string `json:"weekly_loss_limit,omitempty" nullable:"false"`
	Monthly *string `json:"monthly_loss_limit,omitempty" nullable:"false"`
	OtherLimits

	ReminderMinutes *int `json:"reminder_minutes,omitempty" nullable:"false" minimum:"0" maximum:"1440" doc:"0 for the operator's interval."`
	TimeOutHours    int  `json:"time_out_hours,omitempty" minimum:"1" maximum:"1008" doc:"A break of up to six weeks. It cannot be cut short."`
	ExclusionMonths int  `json:"self_exclusion_months,omitempty" minimum:"6" maximum:"1200" doc:"Nor can this."`
}

// OtherLimits is the limits on stakes and on deposits in a request. They are written like its loss limits.
type OtherLimits struct {
	DailyStakes     *string `json:"daily_stake_limit,omitempty" nullable:"false" doc:"The most that all stakes of a day may add up to."`
	WeeklyStakes    *string `json:"weekly_stake_limit,omitempty" nullable:"false"`
	MonthlyStakes   *string `json:"monthly_stake_limit,omitempty" nullable:"false"`
	DailyDeposits   *string `json:"daily_deposit_limit,omitempty" nullable:"false" doc:"It does not reach into a seamless wallet."`
	WeeklyDeposits  *string `json:"weekly_deposit_limit,omitempty" nullable:"false"`
	MonthlyDeposits *string `json:"monthly_deposit_limit,omitempty" nullable:"false"`
}

// With returns the guard with the requested changes.
func (g Guard) With(m Moment, request LimitRequest) (Guard, error) {
	amounts := ImposedLimits{request.Daily, request.Weekly, request.Monthly, request.OtherLimits}
	g, err := g.withLimits(m, amounts, func(l *limit, amount money.Amount) { *l = l.set(m.Now, amount) })
	if err != nil {
		return g, err
	}
	if request.ReminderMinutes != nil {
		g.Reminder = time.Duration(*request.ReminderMinutes) * time.Minute
	}
	if request.TimeOutHours > 0 {
		g = g.OnBreak(m.Now, Break{Until: m.Now.Add(time.Duration(request.TimeOutHours) * time.Hour)})
	}
	if request.ExclusionMonths > 0 {
		g = g.OnBreak(m.Now, Break{Until: m.Now.AddDate(0, request.ExclusionMonths, 0), IsExclusion: true})
	}
	return g, nil
}

// ImposedLimits is a change of the operator's or the studio's own limits for a player. What it leaves out stays as it is.
type ImposedLimits struct {
	Daily   *string `json:"daily_loss_limit,omitempty" nullable:"false" doc:"An amount, or \"0\" for none. It holds at once."`
	Weekly  *string `json:"weekly_loss_limit,omitempty" nullable:"false"`
	Monthly *string `json:"monthly_loss_limit,omitempty" nullable:"false"`
	OtherLimits
}

// Impose returns the guard with the operator's new limits. The player's own stay as they are.
func (g Guard) Impose(m Moment, request ImposedLimits) (Guard, error) {
	return g.withLimits(m, request, func(l *limit, amount money.Amount) { l.Imposed = amount })
}

// ImposeByStudio is [Guard.Impose] for the studio's limits.
func (g Guard) ImposeByStudio(m Moment, request ImposedLimits) (Guard, error) {
	return g.withLimits(m, request, func(l *limit, amount money.Amount) { l.ByStudio = amount })
}

// withLimits reads each amount that a request has, and calls set with it and the limit that it is for.
func (g Guard) withLimits(m Moment, r ImposedLimits, set func(*limit, money.Amount)) (Guard, error) {
	g = g.at(m)
	for _, kind := range []struct {
		name    string
		limits  *limits
		written []*string
	}{
		{"loss", &g.Limits, []*string{r.Daily, r.Weekly, r.Monthly}},
		{"stake", &g.StakeLimits, []*string{r.DailyStakes, r.WeeklyStakes, r.MonthlyStakes}},
		{"deposit", &g.DepositLimits, []*string{r.DailyDeposits, r.WeeklyDeposits, r.MonthlyDeposits}},
	} {
		for i, written := range kind.written {
			if written == nil {
				continue
			}
			amount, err := money.Parse(*written)
			if err != nil || amount < 0 {
				const sentence = `The %s %s limit must be an amount such as "100.00", or "0" for none.`
				return g, refusal.Invalid("bad_amount", sentence, periods[i].name, kind.name)
			}
			if err := m.Denomination.AdmitCoins(amount); err != nil {
				return g, err
			}
			set(&kind.limits[i], amount)
		}
	}
	// This starts the periods of a kind that had no limit before.
	return g.at(m), nil
}
