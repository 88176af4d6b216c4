package protection

import (
	"time"

	"github.com/sabot-games/sabot/money"
)

// Protection is a guard as its player sees it.
type Protection struct {
	SessionStart time.Time `json:"session_start,omitzero" doc:"The first stake after half an hour without one. Missing between sessions."`
	SessionEnd   time.Time `json:"session_end,omitzero" doc:"When the session ends unless there is another stake."`
	// EvenAt lets a page work out the session's net result from each new balance, without asking again.
	EvenAt          money.Amount `json:"even_at" doc:"The balance at which the session's net result is zero."`
	ReminderAt      time.Time    `json:"reminder_at,omitzero" doc:"From then on, stakes wait for an acknowledgement."`
	ReminderMinutes int          `json:"reminder_minutes" doc:"The interval in force, or 0."`
	LossLimits      []LossLimit  `json:"loss_limits"`
	StakeLimits     []LossLimit  `json:"stake_limits,omitempty" doc:"Missing while none is set."`
	DepositLimits   []LossLimit  `json:"deposit_limits,omitempty" doc:"Likewise."`
	BreakUntil      time.Time    `json:"break_until,omitzero" doc:"The end of a time-out or self-exclusion that is running."`
	SelfExcluded    bool         `json:"self_excluded"`
	Blocked         bool         `json:"blocked"`
}

// LossLimit is one period's limit as its player sees it. The limits on stakes and on deposits have the same form.
type LossLimit struct {
	Period string       `json:"period" enum:"daily,weekly,monthly" doc:"In the server's time_zone. A week starts on Monday."`
	Limit  money.Amount `json:"limit" doc:"0.00 for none."`
	Lost   money.Amount `json:"lost" doc:"In this period, with the stakes on tables. For the other kinds: staked, or deposited."`
	Next   money.Amount `json:"next" doc:"The looser limit that starts at next_at, if that is set."`
	NextAt time.Time    `json:"next_at,omitzero"`

	OperatorLimit money.Amount `json:"operator_limit,omitempty" doc:"Holds beside limit, and the player cannot change it."`
	StudioLimit   money.Amount `json:"studio_limit,omitempty" doc:"The same, for a limit that the studio has set."`
}

// Shown returns the guard as it stands at a moment. The balance serves only to express the session's result as EvenAt.
func (g Guard) Shown(m Moment, balance money.Amount) *Protection {
	g = g.at(m)
	shown := &Protection{
		EvenAt:          balance,
		ReminderAt:      g.reminderAt(m),
		ReminderMinutes: int(g.reminderInterval(m).Minutes()),
		Blocked:         g.IsBlocked(),
	}
	if g.Session.isRunning() {
		wonInSession := m.Net - g.Session.NetAtStart
		shown.EvenAt = balance - wonInSession
		shown.SessionStart = g.Session.Start
		shown.SessionEnd = g.Session.LastStake.Add(sessionGap)
	}
	if m.Now.Before(g.BreakUntil) {
		shown.BreakUntil = g.BreakUntil
		shown.SelfExcluded = g.Excluded
	}
	shown.LossLimits = g.Limits.shown(m)
	if g.StakeLimits.areSet() {
		shown.StakeLimits = g.StakeLimits.shown(m.counting(g.Staked))
	}
	if g.DepositLimits.areSet() {
		shown.DepositLimits = g.DepositLimits.shown(m.counting(g.Deposited))
	}
	return shown
}

func (all limits) shown(m Moment) (shown []LossLimit) {
	for i, l := range all {
		shown = append(shown, LossLimit{
			Period: periods[i].name, Limit: l.Amount, Lost: max(l.lost(m), 0), Next: l.Next, NextAt: l.NextAt,
			OperatorLimit: l.Imposed, StudioLimit: l.ByStudio,
		})
	}
	return shown
}

// Safeguards is a guard's settings, as the operator's feed has them. It has nothing of the player's losses or session.
type Safeguards struct {
	LossLimits        []LimitSetting `json:"loss_limits"`
	StakeLimits       []LimitSetting `json:"stake_limits,omitempty" doc:"Missing while none is set."`
	DepositLimits     []LimitSetting `json:"deposit_limits,omitempty" doc:"Likewise."`
	BreakUntil        time.Time      `json:"break_until,omitzero" doc:"The end of a time-out or self-exclusion."`
	SelfExcluded      bool           `json:"self_excluded"`
	BlockedByStudio   bool           `json:"blocked_by_studio"`
	BlockedByOperator bool           `json:"blocked_by_operator"`
}

// LimitSetting is one period's limits.
type LimitSetting struct {
	Period        string       `json:"period" enum:"daily,weekly,monthly"`
	Limit         money.Amount `json:"limit" doc:"The player's own, or 0.00 for none."`
	OperatorLimit money.Amount `json:"operator_limit"`
	StudioLimit   money.Amount `json:"studio_limit,omitempty"`
	Next          money.Amount `json:"next" doc:"Replaces limit at next_at, if that is set. The feed gets no further line then."`
	NextAt        time.Time    `json:"next_at,omitzero"`
}

// Safeguards returns the guard's settings at the time when it was stored.
func (g Guard) Safeguards(at time.Time) Safeguards {
	shown := Safeguards{BlockedByStudio: g.Blocked, BlockedByOperator: g.BlockedByOperator}
	if at.Before(g.BreakUntil) {
		shown.BreakUntil = g.BreakUntil
		shown.SelfExcluded = g.Excluded
	}
	shown.LossLimits = g.Limits.settings()
	if g.StakeLimits.areSet() {
		shown.StakeLimits = g.StakeLimits.settings()
	}
	if g.DepositLimits.areSet() {
		shown.DepositLimits = g.DepositLimits.settings()
	}
	return shown
}

func (all limits) settings() (settings []LimitSetting) {
	for i, l := range all {
		settings = append(settings, LimitSetting{
			Period: periods[i].name, Limit: l.Amount, OperatorLimit: l.Imposed, StudioLimit: l.ByStudio, Next: l.Next, NextAt: l.NextAt,
		})
	}
	return settings
}
