// Package protection decides whether a player may stake. It applies their limits, the reminder of the time played, a
// time-out or self-exclusion, and a block by staff. Like a game it has no I/O or clock. The table asks it before every stake,
// whatever the game.
//
// It goes by one running sum for each player, their net result: all that has come back from play, less all that they have staked.
// A limit or a session notes that sum when it starts, and the loss since then is the difference. It never needs the balance, so
// the player's money can be kept elsewhere.
//
// A stake counts as lost from the moment it is placed until something comes back for it. A correction counts by what it pays to
// or takes from the player, so the part that is booked as a debt, or that pays one off, does not count.
package protection

import (
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Guard is one player's protection. Its JSON is stored, and its zero value restricts nothing.
type Guard struct {
	// Limits are the loss limits. They follow the loss even while no amount is set, because a limit that is set at noon must count
	// what was lost in the morning. The limits on deposits do the same.
	Limits        limits       `json:"limits,omitzero"`
	DepositLimits limits       `json:"deposit_limits,omitzero"`
	Deposited     money.Amount `json:"deposited,omitempty"`
	// Staked grows only while one of the StakeLimits is set. Otherwise every stake of every player would have to write their guard.
	StakeLimits limits       `json:"stake_limits,omitzero"`
	Staked      money.Amount `json:"staked,omitempty"`
	// Latest is the part of Staked that was placed in the player's latest round.
	Latest roundsStakes `json:"latest,omitzero"`
	// Reminder is the interval between reminders that the player has chosen, or 0.
	Reminder time.Duration `json:"reminder,omitempty"`
	// BreakUntil is the end of a time-out or, if Excluded is set, of a self-exclusion.
	BreakUntil time.Time `json:"break_until,omitzero"`
	Excluded   bool      `json:"excluded,omitempty"`
	// Blocked is the studio's block. The operator's is kept apart, so that neither can lift the other's.
	Blocked           bool `json:"blocked,omitempty"`
	BlockedByOperator bool `json:"blocked_by_operator,omitempty"`
	// Session is stored in columns of its own.
	Session session `json:"-"`
}

type roundsStakes struct {
	Round  Round        `json:"round"`
	Amount money.Amount `json:"amount"`
}

// Round is a round of one table.
type Round struct {
	Table  string `json:"table"`
	Number int64  `json:"number"`
}

// Moment is what a guard must know about the present.
type Moment struct {
	Now time.Time
	// Zone is where days, weeks and months begin. It is UTC if it is nil.
	Zone *time.Location
	// Net is the player's net result so far, which is negative after a loss. The ledger keeps it, as Balance.Net.
	Net money.Amount
	// Reminder is the interval between reminders in the server's settings, or 0 for none.
	Reminder time.Duration
	// Round is the one in which a stake is placed or taken back.
	Round Round
	// Denomination is that of the player. It is needed only to check a new limit.
	Denomination ledger.Denomination
}

// ErrBlocked refuses a player whom the studio or their operator has blocked.
var ErrBlocked = refusal.Forbidden("blocked", "This account is blocked.")

// IsBlocked reports whether either block is in force.
func (g Guard) IsBlocked() bool { return g.Blocked || g.BlockedByOperator }

// IsRestrainedByStudio reports whether the studio has blocked the player, or set a limit.
func (g Guard) IsRestrainedByStudio() bool {
	all := slices.Concat(g.Limits[:], g.StakeLimits[:], g.DepositLimits[:])
	return g.Blocked || slices.ContainsFunc(all, func(l limit) bool { return l.ByStudio > 0 })
}

// AdmitPlay refuses a player who is blocked or on a break. It applies to stakes and deposits, and never to withdrawals.
func (g Guard) AdmitPlay(now time.Time) error {
	switch {
	case g.IsBlocked():
		return ErrBlocked
	case !g.Break().IsRunning(now):
		return nil
	case g.Excluded:
		return refusal.Forbidden("self_excluded", "The player is self-excluded until %s.", g.BreakUntil.Format(time.RFC3339))
	}
	return refusal.Forbidden("on_time_out", "The player is on a time-out until %s.", g.BreakUntil.Format(time.RFC3339))
}

// Stake refuses a stake, or returns the guard to store once the stake has been placed. The moment is the one before the stake.
//
// Most stakes leave the guard equal to what it was, and then it need not be written.
func (g Guard) Stake(m Moment, stake money.Amount) (Guard, error) {
	if err := g.AdmitPlay(m.Now); err != nil {
		return g, err
	}
	g = g.at(m)
	if g.isReminderDue(m) {
		return g, refusal.Conflict("reminder_due", "The reminder of the time played must be acknowledged first.")
	}
	if period, left := g.Limits.exceededBy(m, stake); period != "" {
		return g, refusal.Conflict("loss_limit", "The %s loss limit leaves %s to stake.", period, left).WithLimit(left)
	}
	if period, left := g.StakeLimits.exceededBy(m.counting(g.Staked), stake); period != "" {
		return g, refusal.Conflict("stake_limit", "The %s limit on stakes leaves %s to stake.", period, left).WithLimit(left)
	}
	if g.StakeLimits.areSet() {
		g.Staked += stake
		if g.Latest.Round != m.Round {
			g.Latest = roundsStakes{Round: m.Round}
		}
		g.Latest.Amount += stake
	}
	g.Session = g.Session.withStake(m)
	return g, nil
}

// TakeBack returns the guard to store once a player has taken a stake back, which then no longer counts against a limit on stakes.
// Only the stakes of the player's latest round make room, because an older one may never have been counted in this period.
func (g Guard) TakeBack(m Moment, stake money.Amount) Guard {
	stake = min(stake, g.Latest.Amount)
	if stake == 0 || g.Latest.Round != m.Round {
		return g
	}
	g = g.at(m)
	g.Latest.Amount -= stake
	g.Staked -= stake
	for i, l := range g.StakeLimits {
		g.StakeLimits[i].NetAtStart = max(l.NetAtStart, -g.Staked)
	}
	return g
}

// Deposit refuses a deposit, or returns the guard to store once it has been made.
func (g Guard) Deposit(m Moment, amount money.Amount) (Guard, error) {
	if err := g.AdmitPlay(m.Now); err != nil {
		return g, err
	}
	g.DepositLimits = g.DepositLimits.at(m.counting(g.Deposited))
	if period, left := g.DepositLimits.exceededBy(m.counting(g.Deposited), amount); period != "" {
		return g, refusal.Conflict("deposit_limit", "The %s limit on deposits leaves %s.", period, left).WithLimit(left)
	}
	g.Deposited += amount
	return g, nil
}

// counting returns the moment for limits that a total uses up.
func (m Moment) counting(total money.Amount) Moment {
	m.Net = -total
	return m
}

// at brings the guard up to the present. No timer does that: sessions end, periods begin and waiting limits take effect here.
func (g Guard) at(m Moment) Guard {
	g.Session = g.Session.at(m.Now)
	g.Limits = g.Limits.at(m)
	if g.StakeLimits.areSet() {
		g.StakeLimits = g.StakeLimits.at(m.counting(g.Staked))
	}
	if g.DepositLimits.areSet() {
		g.DepositLimits = g.DepositLimits.at(m.counting(g.Deposited))
	}
	return g
}

// Choices returns the guard without what play and deposits change. It equals the choices of the same guard as it was stored
// earlier, unless someone has changed a limit, a break or a block since.
func (g Guard) Choices(now time.Time) Guard {
	for _, all := range []*limits{&g.Limits, &g.StakeLimits, &g.DepositLimits} {
		for i, l := range all.at(Moment{Now: now}) {
			all[i] = limit{Amount: l.Amount, Imposed: l.Imposed, ByStudio: l.ByStudio, Next: l.Next, NextAt: l.NextAt}
		}
	}
	g.Deposited = 0
	g.Staked = 0
	g.Latest = roundsStakes{}
	g.Session = session{}
	return g
}
